// How a game ended, and through whose fault.

/** @type {Record<string, string>} */
const RESULTS = { "1/2-1/2": "½–½", "1-0": "1–0", "0-1": "0–1", "*": "*" };

/** @type {Record<string, string>} */
const CAUSES = {
  time: "out of time",
  crash: "crash",
  illegal: "illegal move",
  protocol: "unreadable answer",
};

/** What the list can be narrowed to. */
export const ENDINGS = new Map([
  ["line", "Ended by a line"],
  ["full", "Drawn on a full board"],
  ["resigned", "Resigned"],
  ["forfeit", "Any forfeit"],
  ...Object.entries(CAUSES).map(
    ([cause, words]) => /** @type {const} */ ([cause, `Forfeit: ${words}`]),
  ),
  ["unfinished", "Unfinished"],
  ["duplicate", "Duplicates"],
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
  return isForfeit(cause) ? `forfeited: ${CAUSES[cause]}` : cause;
}

/**
 * @param {Game} game
 * @param {string[]} names of White and Black
 */
export function endingInWords(game, names) {
  const faults = names.flatMap((name, side) =>
    faultOf(game, side) ? [`${name} (${side ? "Black" : "White"}) ${faultOf(game, side)}`] : [],
  );
  if (faults.length === 2) return `Forfeited by both. ${faults.join("; ")}`;
  if (faults.length) return faults[0];
  const winner = names.find((_, side) => wonBy(game, side));
  if (game.reason === "line" && winner !== undefined) return `${winner} won with a line`;
  return ENDINGS.get(game.reason) ?? game.reason;
}
