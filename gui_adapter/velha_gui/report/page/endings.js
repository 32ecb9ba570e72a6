// How a game ended, and through whose fault.

import { sideName, tr } from "./words.js";

/** @type {Record<string, string>} */
const RESULTS = { "1/2-1/2": "½–½", "1-0": "1–0", "0-1": "0–1", "*": "*" };

/** @type {Record<string, string>} */
const CAUSES = {
  time: tr("out of time"),
  crash: tr("crash"),
  illegal: tr("illegal move"),
  protocol: tr("unreadable answer"),
};

/** What the list can be narrowed to. */
export const ENDINGS = new Map([
  ["line", tr("Ended by a line")],
  ["full", tr("Drawn on a full board")],
  ["resigned", tr("Resigned")],
  ["forfeit", tr("Any forfeit")],
  ...Object.entries(CAUSES).map(
    ([cause, words]) => /** @type {const} */ ([cause, tr("Forfeit: {cause}", { cause: words })]),
  ),
  ["unfinished", tr("Unfinished")],
  ["duplicate", tr("Duplicates")],
]);

/** @param {string | null | undefined} ending */
export const isForfeit = (ending) => ending === "forfeit" || Object.hasOwn(CAUSES, ending ?? "");

/** @type {(game: Game, side: number) => boolean} */
export const wonBy = (game, side) => game.result === (side ? "0-1" : "1-0");

/** @param {Game} game */
export const resultOf = (game) => (game.lostBy?.every(Boolean) ? "0–0" : RESULTS[game.result]);

/**
 * Whether the game ended so for one side: a forfeit or a resignation is the loser's alone.
 * @param {Game} game
 * @param {number} side
 * @param {string} ending
 */
export function endedBy(game, side, ending) {
  if (ending === "duplicate") return Boolean(game.duplicate);
  if (!game.lostBy) return game.reason === ending;
  return ending === "forfeit" ? isForfeit(game.lostBy[side]) : game.lostBy[side] === ending;
}

/**
 * The words to stand beside the name of a side that forfeited or resigned.
 * @param {Game} game
 * @param {number} side
 */
export function faultOf(game, side) {
  const cause = game.lostBy?.[side] ?? "";
  return isForfeit(cause)
    ? tr("forfeited: {cause}", { cause: CAUSES[cause] })
    : cause && tr("resigned");
}

/**
 * @param {Game} game
 * @param {string[]} names of White and Black
 */
export function endingInWords(game, names) {
  const faults = names.flatMap((name, side) =>
    faultOf(game, side) ? [`${name} (${sideName(side)}) ${faultOf(game, side)}`] : [],
  );
  if (faults.length === 2) return `${tr("Forfeited by both.")} ${faults.join("; ")}`;
  if (faults.length) return faults[0];
  const winner = names.find((_, side) => wonBy(game, side));
  if (game.reason === "line" && winner !== undefined)
    return tr("{name} won with a line", { name: winner });
  return ENDINGS.get(game.reason) ?? game.reason;
}
