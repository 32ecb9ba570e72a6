// The page's language. It is given the translations of just the messages that its scripts use.

import { byId } from "../../board_view/dom.js";

/** @type {Record<string, string>} */
const messages = JSON.parse(byId("messages").textContent ?? "");

/**
 * @param {string} message
 * @param {Record<string, string | number>} fields
 */
export function tr(message, fields = {}) {
  return (messages[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

/** @param {number} number */
export const figure = (number) => number.toLocaleString(document.documentElement.lang);

/** @param {number} number */
export const gameCount = (number) =>
  number === 1 ? tr("{count} game", { count: 1 }) : tr("{count} games", { count: figure(number) });

/** @param {number} count */
export const moveCount = (count) =>
  count === 1 ? tr("{count} move", { count }) : tr("{count} moves", { count });

/** @param {number} side 0 for White, 1 for Black */
export const sideName = (side) => (side ? tr("Black") : tr("White"));
