// The page's language. It is given the translations of just the messages that its scripts use.

import { byId } from "../../board_view/dom.js";

/** @type {Record<string, string | string[]>} A plural has the list of its forms. */
const messages = JSON.parse(byId("messages").textContent ?? "");

/** @typedef {Record<string, string | number>} Fields */

/** @type {(text: string, fields: Fields) => string} */
const filledIn = (text, fields) => text.replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/** @type {(message: string, fields?: Fields) => string} */
export const tr = (message, fields = {}) => filledIn(String(messages[message] ?? message), fields);

/** @param {number} number */
export const formatNumber = (number) => number.toLocaleString(document.documentElement.lang);

/**
 * The page's security policy lets it run no rule from a catalogue, so it knows two forms only.
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
function plural(one, many, count, shown = String(count)) {
  const forms = messages[one] ?? [one, many];
  return filledIn(forms[count === 1 ? 0 : forms.length - 1], { count: shown });
}

/** @param {number} count */
export const gameCount = (count) =>
  plural("{count} game", "{count} games", count, formatNumber(count));

/**
 * As in PGN, White's move and Black's reply have the same number.
 * @param {number} ply from 1
 */
export const moveNumber = (ply) => Math.ceil(ply / 2);

/** @param {number} plies */
export const moveCount = (plies) => plural("{count} move", "{count} moves", moveNumber(plies));

/** @param {number} side 0 for White, 1 for Black */
export const sideName = (side) => (side ? tr("Black") : tr("White"));
