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
export function navigate(address) {
  location.hash = address;
}

/**
 * Change the address without opening another view.
 * @param {string} address
 * @param {object | null} state what else a reload should bring back
 */
export function replaceAddress(address, state = null) {
  history.replaceState(state, "", address);
}

/**
 * @param {PositionInfo} info
 * @returns {PositionFields}
 */
export const positionAfter = ({ board, start, moves }, played = moves) => ({
  game: board.game,
  fen: start,
  moves: played.join(" "),
});

/**
 * The game as the page shows it. Each request to change the game includes this.
 * @param {LiveGame} game
 */
export const asShown = ({ name, moves, verdict }) => ({
  name,
  moves: moves.join(" "),
  over: Boolean(verdict),
});

/**
 * A whole number from an address, clamped to its limits.
 * @param {string | null} text
 * @param {number} lowest
 * @param {number} highest
 */
export const numberIn = (text, lowest, highest) =>
  clamp(Number.parseInt(text ?? "", 10) || 0, lowest, highest);

/**
 * @param {URLSearchParams} fields
 * @returns {PositionFields}
 */
export const positionIn = (fields) => ({
  game: fields.get("game") ?? "n=4",
  fen: fields.get("fen") ?? "",
  moves: fields.get("moves") ?? "",
});
