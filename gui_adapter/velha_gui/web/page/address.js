// Addresses: `#view?field=value`. What the page shows can always be opened again from its address.

import { clamp } from "../../board_view/dom.js";

/**
 * @param {string} view
 * @param {Record<string, string | number>} fields the empty ones are left out
 */
export function addressOf(view, fields = {}) {
  const given = Object.entries(fields).filter(([, value]) => value !== "");
  const query = String(new URLSearchParams(given.map(([name, value]) => [name, String(value)])));
  return `#${view}${query && "?"}${query.replace(/%2C|%2F|%3D/g, decodeURIComponent)}`;
}

/** @param {string} address */
export function go(address) {
  location.hash = address;
}

/**
 * Correct the address of the view that is on show.
 * @param {string} address
 * @param {object | null} memory what else a reload should bring back
 */
export function rename(address, memory = null) {
  history.replaceState(memory, "", address);
}

/**
 * @param {Facts} facts
 * @returns {Place}
 */
export const placeAfter = ({ board, start, moves }, played = moves) => ({
  game: board.game,
  fen: start,
  moves: played.join(" "),
});

/**
 * A game as a request to change it names it.
 * @param {Match} game
 */
export const asShown = ({ name, moves, verdict }) => ({
  name,
  moves: moves.join(" "),
  over: Boolean(verdict),
});

/**
 * A whole number of an address, brought within its limits.
 * @param {string | null} text
 * @param {number} lowest
 * @param {number} highest
 */
export const numberIn = (text, lowest, highest) =>
  clamp(Number.parseInt(text ?? "", 10) || 0, lowest, highest);

/**
 * @param {URLSearchParams} fields
 * @returns {Place}
 */
export const placeIn = (fields) => ({
  game: fields.get("game") ?? "n=4",
  fen: fields.get("fen") ?? "",
  moves: fields.get("moves") ?? "",
});
