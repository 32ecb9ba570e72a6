// One exercise of a lesson, or one puzzle: its task, the answer to each try, and the progress.

import { element } from "../../../board_view/dom.js";
import { addressOf, navigate, positionAfter, replaceAddress } from "../address.js";
import { call, LatestTask, pause } from "../api.js";
import { setViewKeys } from "../keys.js";
import { announce } from "../notice.js";
import { refute } from "../stage/playback.js";
import { markOn, sceneOf, stepsOf } from "../stage/scenes.js";
import { ThreatsToggle } from "../stage/threats.js";
import { bead, button, link, menu, paragraphs, replaceKeepingFocus, row } from "../ui.js";
import { boardName, moveText, tr } from "../words.js";
import { chapterParts } from "./chapters.js";

const ANSWER_MS = 550;
const STEPS_SHOWN = 8;

/** @param {ViewContext} context */
export const showLesson = (context) => showExercise(context, "lessons");

/** @param {ViewContext} context */
export const showPuzzle = (context) => showExercise(context, "puzzles");

/**
 * @param {ViewContext} context
 * @param {Tab} tab
 */
async function showExercise(context, tab) {
  const { fields, signal } = context;
  const deck = { tab, theme: fields.get("theme") || null, game: fields.get("game") ?? "n=4" };
  const place = { ...deck, name: fields.get("id"), played: history.state?.played };
  new ExerciseView(context, deck, await call("exercise", place, signal)).begin();
}

class ExerciseView {
  card = element("div", { class: "card" });
  chapters = element("div", { class: "chapters" });
  threats = new ThreatsToggle(() => this.showBoard());
  /** @type {Mark[]} A hint, or the last wrong move. */
  marks = [];

  /**
   * @param {ViewContext} context
   * @param {{ tab: Tab, theme: string | null, game: string }} deck
   * @param {Exercise} exercise
   */
  constructor(context, deck, exercise) {
    this.context = context;
    this.deck = deck;
    this.exercise = exercise;
    this.task = new LatestTask(context.signal);
  }

  begin() {
    const { context, exercise } = this;
    const warnings = exercise.warnings.map((warning) =>
      element("p", { class: "messages faulty" }, warning),
    );
    const heading = this.deck.tab === "lessons" ? this.lessonHeading() : this.puzzleHeading();
    context.panel.append(heading, this.card, this.threats.words, ...warnings, this.chapters);
    setViewKeys({
      h: () => this.hint(),
      n: () => navigate(this.addressFor(this.exercise.next)),
      t: () => this.threats.button.click(),
    });
    this.accept(exercise);
    this.showCard(exercise.rest ? [] : [exercise.advice], exercise.rest ? "right" : "");
    this.showBoard();
    announce(`${exercise.title}. ${exercise.task}`);
    // A phone has room for the task and the board, or for a new lesson's text.
    const [[first]] = exercise.chapters[exercise.chapter].exercises;
    if (this.deck.tab === "puzzles" || first === exercise.name) return scrollTo(0, 0);
    context.stage.reveal();
    this.card.scrollIntoView({ block: "nearest" });
  }

  lessonHeading() {
    const { title, chapters, chapter } = this.exercise;
    return element(
      "div",
      { class: "lesson" },
      element("p", { class: "label" }, title),
      element("h1", {}, chapters[chapter].title),
      element("p", {}, chapters[chapter].text),
    );
  }

  puzzleHeading() {
    const { title, themes, boards, board } = this.exercise;
    /** @type {(game: string, theme: string) => void} */
    const open = (game, theme) => navigate(addressOf("puzzles", { game, theme }));
    const offered = { "": tr("All puzzles"), ...themes };
    const heading = element(
      "div",
      { class: "title" },
      element("h1", {}, title),
      menu(tr("Theme"), offered, this.deck.theme ?? "", (theme) => open(board.game, theme)),
    );
    const names = Object.fromEntries(boards.map((game) => [game, boardName(game)]));
    if (boards.length > 1) heading.append(menu(tr("Board"), names, board.game, (g) => open(g, "")));
    return heading;
  }

  /** @param {string} name */
  addressFor(name) {
    return addressOf(this.deck.tab, { theme: this.deck.theme ?? "", id: name });
  }

  /** What tells the server where the player is. */
  get place() {
    const { name, moves, opening } = this.exercise;
    return { ...this.deck, name, played: moves.slice(opening).join(" ") };
  }

  /** @param {Exercise} exercise */
  accept(exercise) {
    this.exercise = exercise;
    replaceAddress(this.addressFor(exercise.name), { played: this.place.played });
    replaceKeepingFocus(this.chapters, ...chapterParts(exercise, (name) => this.addressFor(name)));
  }

  /** @param {Peg} move */
  async attempt(move) {
    const [{ stage }, before, signal] = [this.context, this.exercise, this.task.restart()];
    stage.allow(null);
    stage.show(before.board, sceneOf(before, [...before.moves, move]), tr("Thinking…"));
    const shown = pause(ANSWER_MS, signal);
    this.marks = [];
    try {
      const answer = await call("attempt", { ...this.place, move }, signal);
      const { isRight, messages, refutation, rest } = answer;
      this.accept(answer);
      announce([...messages, answer.task].join(" "));
      if (!isRight) this.marks = [markOn("wrong", sceneOf(answer), move)];
      // The board plays a refutation, so its list of moves is only announced.
      const said = refutation ? messages.slice(0, 1) : messages;
      this.showCard(isRight ? said : [...said, answer.advice], isRight ? "right" : "wrong");
      this.card.scrollIntoView({ block: "nearest" });
      if (refutation) await refute(stage, answer, answer.moves, refutation, signal);
      else if (!rest) await shown;
    } finally {
      if (!signal.aborted) this.showBoard();
    }
  }

  async hint() {
    if (this.exercise.rest || !this.context.stage.picker) return;
    const signal = this.task.restart();
    this.showBoard();
    const { move } = await call("exercise_hint", this.place, signal);
    const words = tr("Hint: {move}", { move: moveText(move) });
    announce(words);
    this.marks = [markOn("hint", sceneOf(this.exercise), move)];
    this.showCard([this.exercise.advice, words], "");
    this.showBoard();
  }

  showBoard() {
    const { exercise, threats } = this;
    const [{ stage, signal }, { rest, side }] = [this.context, exercise];
    const scene = sceneOf(exercise);
    threats.follow(exercise, signal);
    const marks = rest?.length
      ? stepsOf(scene.beads, rest.slice(0, STEPS_SHOWN))
      : [...threats.marks, ...this.marks];
    stage.show(exercise.board, { ...scene, marks }, exercise.task);
    const picker = { side, picked: (/** @type {Peg} */ move) => this.attempt(move) };
    stage.allow(rest ? null : picker, tr("This is solved already."));
  }

  /**
   * @param {string[]} lines
   * @param {"" | "right" | "wrong"} mode
   */
  showCard(lines, mode) {
    const { rest, side, task, closing } = this.exercise;
    this.card.dataset.mode = mode;
    replaceKeepingFocus(
      this.card,
      element("h2", {}, bead(side), " ", task),
      ...paragraphs([...lines, ...(rest ? closing : [])].filter(Boolean)),
      row(...(rest ? this.actionsAfter(rest) : this.actionsDuring())),
    );
  }

  actionsDuring() {
    const skip = link(tr("Skip"), this.addressFor(this.exercise.next));
    return [button(tr("Hint"), () => this.hint()), this.threats.button, skip];
  }

  /** @param {Peg[]} rest */
  actionsAfter(rest) {
    const { exercise, deck } = this;
    const whole = positionAfter(exercise, [...exercise.moves, ...rest]);
    const analyse = link(tr("Analyse"), addressOf("analysis", { ...whole, ply: exercise.opening }));
    const next = this.addressFor(exercise.next);
    if (deck.tab === "puzzles") return [analyse, link(tr("Next puzzle"), next, "main")];
    const { exercises, theme } = exercise.chapters[exercise.chapter];
    if (exercises.at(-1)?.[0] !== exercise.name) return [analyse, link(tr("Next"), next, "main")];
    const isLast = exercise.chapter === exercise.chapters.length - 1;
    const further = isLast
      ? link(tr("The Munich proof"), addressOf("analysis", this.context.setup.munich))
      : theme && theme in exercise.themes
        ? link(tr("More puzzles"), addressOf("puzzles", { theme }))
        : analyse;
    const isDone = isLast && exercise.closing.length > 0;
    return [
      further,
      isDone ? link(tr("New game"), "#new", "main") : link(tr("Next lesson"), next, "main"),
    ];
  }
}
