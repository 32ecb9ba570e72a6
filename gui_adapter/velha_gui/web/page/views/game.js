// A game being played. The server has the game; this shows it, and asks for each change.

import { element } from "../../../board_view/dom.js";
import { addressOf, asShown, navigate, positionAfter, replaceAddress } from "../address.js";
import { call, LatestTask, pause, Refusal } from "../api.js";
import { setViewKeys } from "../keys.js";
import { MoveList } from "../move_list.js";
import { announce, clearNotice, showNotice } from "../notice.js";
import { markOn, sceneOf, turnOf } from "../stage/scenes.js";
import { ThreatsToggle } from "../stage/threats.js";
import { button, confirmFirst, link, paragraphs, player, replaceKeepingFocus, row } from "../ui.js";
import { boardName, playsText, ruleText, toMoveText, tr } from "../words.js";
import { showNewGame } from "./new_game.js";

const MIN_REPLY_MS = 420; // Time to see one's own bead land.
const LONG_THOUGHT_MS = 1800;

/**
 * Without a game's name: the last game if it is unfinished, or else a new one.
 * @param {ViewContext} context
 */
export async function showGame(context) {
  const name = context.fields.get("id") ?? (await call("setup", {}, context.signal)).unfinished;
  if (name === null) return showNewGame(context);
  await new GameView(context, await call("game", { name }, context.signal)).advance();
}

class GameView {
  players = element("div", { class: "players" });
  status = element("div", { class: "status" });
  messages = element("div", { class: "messages" });
  actions = element("div", { class: "actions" });
  list = new MoveList();
  /** @type {Calls["hint"] | null} */
  hint = null;
  threats = new ThreatsToggle(() => this.show());
  thinksLong = false;
  /** Why the computer has not moved, if it has stopped trying. */
  failure = "";

  /**
   * @param {ViewContext} context
   * @param {LiveGame} game
   */
  constructor(context, game) {
    this.context = context;
    this.game = game;
    /** Aborted when the position changes: the computer's search, and a hint. */
    this.task = new LatestTask(context.signal);
    this.signal = this.task.restart();
    const title = element(
      "div",
      { class: "title" },
      element("h1", {}, boardName(game.board.game)),
      link(tr("New game"), "#new"),
    );
    context.panel.append(
      title,
      this.players,
      this.status,
      this.actions,
      this.messages,
      this.threats.words,
      this.list.node,
    );
    setViewKeys({
      h: () => this.askHint(),
      t: () => this.threats.button.click(),
      u: () => this.undo(),
    });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal: context.signal });
    addEventListener("focus", () => this.refresh(), { signal: context.signal });
  }

  /** The game may have gone on in another tab, or in the terminal. */
  async refresh() {
    const { name, moves, verdict } = this.game;
    if (document.hidden || !this.context.stage.picker) return;
    const now = await call("game", { name }, this.signal);
    if (String([now.moves, now.verdict]) !== String([moves, verdict])) await this.accept(now);
  }

  get turn() {
    return this.game.moves.length % 2;
  }

  get awaitsPerson() {
    return !this.game.verdict && this.game.people.includes(this.turn);
  }

  /** Show the game as it stands, and have the computer move if it is its turn. */
  async advance() {
    const { game } = this;
    const signal = this.leavePosition();
    replaceAddress(addressOf("play", { id: game.name }));
    this.show();
    if (game.verdict) return;
    if (this.awaitsPerson) return;
    pause(LONG_THOUGHT_MS, signal).then(() => {
      this.thinksLong = true;
      this.show();
    });
    try {
      const [after] = await Promise.all([
        call("reply", { name: game.name }, signal),
        pause(MIN_REPLY_MS, signal),
      ]);
      return this.accept(after);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failure = error.message;
      announce(this.failure);
      this.show();
    }
  }

  leavePosition() {
    this.hint = null;
    this.thinksLong = false;
    this.failure = "";
    this.signal = this.task.restart();
    return this.signal;
  }

  /** @param {LiveGame} game */
  async accept(game) {
    const before = this.game.moves.length;
    this.game = game;
    for (const [ply, peg] of game.moves.entries())
      if (ply >= before) announce(playsText(ply % 2, peg));
    if (game.moves.length < before) announce(tr("Taken back."));
    if (game.verdict) announce([...game.verdict, game.nextStep].join(" "));
    await this.advance();
  }

  /**
   * If the server refuses, the game goes on as it was.
   * @param {"move" | "undo" | "resign"} name
   * @param {object} request
   */
  async change(name, request = {}) {
    const shown = asShown(this.game);
    const signal = this.leavePosition();
    this.context.stage.allow(null, name === "move" ? this.whyNoMove() : undefined);
    clearNotice("refusal");
    const game = await call(name, { ...shown, ...request }, signal).catch((error) => {
      if (!signal.aborted) this.advance();
      throw error;
    });
    if (game.wasBehind)
      showNotice(
        "refusal",
        tr("The game had changed in another window. This is how it stands now."),
      );
    await this.accept(game);
  }

  /** @param {Peg} move */
  play(move) {
    const { game } = this;
    clearNotice("engine");
    this.context.stage.show(
      game.board,
      sceneOf(game, [...game.moves, move]),
      this.context.stage.caption,
    );
    return this.change("move", { move });
  }

  get mayUndo() {
    const { moves, opening, people, verdict, line } = this.game;
    const hasMoved = moves.some((_, ply) => ply >= opening && people.includes(ply % 2));
    return hasMoved || (people.length > 0 && Boolean(verdict) && !line);
  }

  async undo() {
    if (this.mayUndo) await this.change("undo");
  }

  async askHint() {
    if (!this.awaitsPerson) return;
    this.messages.replaceChildren(...paragraphs([tr("Thinking…")]));
    const { signal } = this;
    this.hint = await call("hint", positionAfter(this.game), signal).catch((error) => {
      if (!signal.aborted) this.show();
      throw error;
    });
    announce(this.hint.words);
    this.show();
  }

  /** @param {number | null} skill */
  async rematch(skill) {
    const { name } = await call("rematch", { name: this.game.name, skill }, this.task.restart());
    navigate(addressOf("play", { id: name }));
  }

  show() {
    const { game, hint, turn } = this;
    const { stage } = this.context;
    this.threats.follow(game, this.context.signal);
    const scene = sceneOf(game);
    scene.marks = [...this.threats.marks, ...(hint ? [markOn("hint", scene, hint.move)] : [])];
    const last = scene.last && playsText(1 - turn, scene.last);
    stage.show(game.board, scene, last ?? ruleText(game.board));
    stage.allow(
      this.awaitsPerson ? { side: turnOf(scene), picked: (peg) => this.play(peg) } : null,
      this.whyNoMove(),
    );

    const seats = game.players.map((name, side) => player(side, name));
    seats[turn].classList.toggle("to-move", !game.verdict);
    this.players.replaceChildren(...seats);
    this.status.classList.toggle("over", Boolean(game.verdict));
    this.status.replaceChildren(...paragraphs(this.statusLines()));
    this.messages.replaceChildren(...paragraphs(hint ? [hint.words] : []));
    replaceKeepingFocus(
      this.actions,
      ...(game.verdict ? this.actionsAfter() : this.actionsDuring()),
    );
    this.list.show(
      game.moves.map((peg, ply) => ({ peg, beads: ply, isCurrent: ply === game.moves.length - 1 })),
    );
  }

  whyNoMove() {
    if (this.game.verdict) return tr("The game is over.");
    if (this.game.people.length === 2) return undefined;
    return tr("Your move was not played, because it was the computer's turn.");
  }

  statusLines() {
    const { verdict, line, nextStep, people } = this.game;
    // The board shows the winning line better than its cells would.
    if (verdict) return [line ? verdict[0] : verdict.join(" "), nextStep].filter(Boolean);
    if (this.failure) return [tr("The computer could not move."), this.failure];
    if (!this.awaitsPerson) return [tr("The computer is thinking…")];
    if (people.length === 1) return [tr("Your move")];
    // A name from a file may be a program's. Nobody should wait for it to move.
    const haveNames = this.game.players.some(Boolean);
    return [
      toMoveText(this.turn),
      ...(haveNames ? [tr("Two people take turns on this screen.")] : []),
    ];
  }

  undoButton() {
    return Object.assign(
      button(tr("Undo"), () => this.undo()),
      { disabled: !this.mayUndo },
    );
  }

  actionsDuring() {
    const { name, people } = this.game;
    const first = this.thinksLong
      ? button(tr("Move now"), () => call("move_now", { name }, this.signal))
      : Object.assign(
          button(tr("Hint"), () => this.askHint()),
          { disabled: !this.awaitsPerson },
        );
    const resign = button(tr("Resign"), () =>
      confirmFirst(tr("Resign this game?"), tr("Resign"), () => this.change("resign")),
    );
    resign.disabled = people.length === 0;
    const analyse = link(tr("Analyse"), addressOf("analysis", positionAfter(this.game)));
    const again = button(tr("Try again"), () => this.advance(), "main");
    return [
      row(this.failure ? again : first, this.threats.button, this.undoButton()),
      row(analyse, resign),
    ];
  }

  actionsAfter() {
    const { name, nextSkill } = this.game;
    const next = nextSkill
      ? [
          button(
            tr("Play skill {skill}", { skill: nextSkill }),
            () => this.rematch(nextSkill),
            "main",
          ),
        ]
      : [];
    return [
      row(link(tr("Review the game"), addressOf("review", { id: name }), "main"), ...next),
      row(
        button(tr("Rematch"), () => this.rematch(null)),
        link(tr("Analyse"), addressOf("analysis", positionAfter(this.game))),
        this.undoButton(),
      ),
    ];
  }
}
