// One puzzle, and the player's progress through the others.

import { element } from "../../../board_view/dom.js";
import { addressOf, navigate, positionAfter, replaceAddress } from "../address.js";
import { call, LatestTask, pause } from "../api.js";
import { setViewKeys } from "../keys.js";
import { announce } from "../notice.js";
import { markOn, sceneOf, stepsOf } from "../scenes.js";
import { bead, button, link, menu, paragraphs, replaceKeepingFocus, row } from "../ui.js";
import { boardName, moveText, tr } from "../words.js";

const ANSWER_MS = 550;
const STEPS_SHOWN = 8;

/** @param {ViewContext} context */
export async function showPuzzle({ fields, stage, panel, signal }) {
  let puzzle = await call(
    "puzzle",
    {
      name: fields.get("id"),
      game: fields.get("game") ?? "n=4",
      found: history.state?.found,
      last: history.state?.last,
    },
    signal,
  );
  const { name, board } = puzzle;
  const task = new LatestTask(signal);
  const [card, progress] = [
    element("div", { class: "lesson" }),
    element("div", { class: "grades" }),
  ];

  /** @param {Peg} move */
  async function attempt(move) {
    const [signal, before] = [task.restart(), puzzle];
    stage.allow(null);
    stage.show(board, sceneOf(before, [...before.moves, move]), stage.caption);
    const shown = pause(ANSWER_MS, signal);
    const after = await call("attempt", { name, found: before.found, move }, signal).catch(
      (error) => {
        if (!signal.aborted) show();
        throw error;
      },
    );
    puzzle = after;
    remember();
    const isWrong = after.found === before.found;
    announce(after.messages.join(" "));
    showCard(after.messages.slice(after.rest ? 1 : 0), isWrong ? "mistake" : "corrected");
    if (!after.rest) await shown;
    show(isWrong ? [markOn("wrong", sceneOf(after), move)] : []);
  }

  function remember() {
    const last = puzzle.rest && puzzle.moves.at(-1);
    replaceAddress(addressOf("puzzles", { id: name }), { found: puzzle.found, last });
  }

  async function hint() {
    if (puzzle.rest || !stage.picker) return;
    const { move } = await call("puzzle_hint", { name, found: puzzle.found }, task.restart());
    const words = tr("Hint: {move}", { move: moveText(move) });
    announce(words);
    showCard([words], "");
    show([markOn("hint", sceneOf(puzzle), move)]);
  }

  /** @param {Mark[]} marks */
  function show(marks = []) {
    const { rest, side, task } = puzzle;
    const scene = sceneOf(puzzle);
    stage.show(
      board,
      { ...scene, marks: rest ? stepsOf(scene.beads, rest.slice(0, STEPS_SHOWN)) : marks },
      task,
    );
    stage.allow(rest ? null : { side, picked: attempt }, tr("This puzzle is solved."));
    replaceKeepingFocus(progress, ...gradeParts(puzzle));
  }

  /** @type {(lines: string[], mode: string) => void} */
  function showCard(lines, mode) {
    const { rest, moves, opening, next } = puzzle;
    const whole = { ...positionAfter(puzzle, [...moves, ...(rest ?? [])]), ply: opening };
    const first = rest
      ? link(tr("Analyse"), addressOf("analysis", whole))
      : button(tr("Hint"), hint);
    const onward = link(
      rest ? tr("Next puzzle") : tr("Skip"),
      addressOf("puzzles", { id: next }),
      rest ? "main" : "",
    );
    card.dataset.mode = mode;
    replaceKeepingFocus(
      card,
      element("h2", {}, bead(puzzle.side), " ", puzzle.task),
      ...paragraphs(lines),
      row(first, onward),
    );
  }

  const title = element("div", { class: "title" }, element("h1", {}, puzzle.title));
  if (puzzle.boards.length > 1) {
    const boards = Object.fromEntries(puzzle.boards.map((game) => [game, boardName(game)]));
    title.append(
      menu(tr("Board"), boards, board.game, (game) => navigate(addressOf("puzzles", { game }))),
    );
  }
  const warnings = puzzle.warnings.map((warning) =>
    element("p", { class: "messages faulty" }, warning),
  );
  panel.append(title, card, ...warnings, progress);
  remember();
  setViewKeys({ h: hint, n: () => navigate(addressOf("puzzles", { id: puzzle.next })) });
  if (puzzle.rest) showCard([], "corrected");
  else showCard([puzzle.advice], "");
  show();
  announce(`${puzzle.title}. ${puzzle.task}`);
}

/**
 * A bar for each grade, and under this puzzle's a square for each of its puzzles.
 * @param {Puzzle} current
 */
function gradeParts(current) {
  const marks = {
    solved: tr("solved"),
    helped: tr("solved with help"),
    missed: tr("not solved yet"),
  };
  let number = 0;
  return current.grades.flatMap(({ title, puzzles }, grade) => {
    const open = puzzles.filter(([, mark]) => mark === null || mark === "missed");
    const [done, first] = [puzzles.length - open.length, number + 1];
    number += puzzles.length;
    if (puzzles.length === 0) return [];
    const href = addressOf("puzzles", { id: (open[0] ?? puzzles[0])[0] });
    const bar = element("progress", { value: done, max: puzzles.length, "aria-hidden": true });
    const count = element("span", { class: "muted" }, `${done} / ${puzzles.length}`);
    const heading = element(
      "a",
      { class: "grade", href, "aria-current": grade === current.grade },
      element("span", {}, title),
      bar,
      count,
    );
    if (grade !== current.grade) return [heading];
    const squares = puzzles.map(([id, mark], index) => {
      const label = `${first + index}${mark ? `: ${marks[mark]}` : ""}`;
      return element("a", {
        class: mark ?? "",
        href: addressOf("puzzles", { id }),
        title: label,
        "aria-label": label,
        "aria-current": id === current.name,
        tabindex: -1,
      });
    });
    return [heading, element("div", { class: "squares" }, ...squares)];
  });
}
