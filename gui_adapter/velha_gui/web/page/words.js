// The page's language. Its messages are in the same catalogues as the terminal's.

export const LANGUAGES = { en: "English", pt: "Português", et: "Eesti" };

/** @type {Record<string, string>} */
let messages = {};

/** @param {Record<string, string>} translations */
export function setMessages(translations) {
  messages = translations;
}

/**
 * @param {string} message
 * @param {Record<string, string | number>} fields
 */
export function tr(message, fields = {}) {
  return (messages[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));
}

/** @param {Side} side */
export const sideName = (side) => (side ? tr("Black") : tr("White"));

/** @param {Peg} peg */
export const moveText = (peg) => `(${peg})`;

/** @type {(side: Side, peg: Peg) => string} */
export const playsText = (side, peg) =>
  tr("{side} plays {move}", { side: sideName(side), move: moveText(peg) });

/** @param {Side} side */
export const toMoveText = (side) => tr("{side} to move", { side: sideName(side) });

/** @param {BoardKind} board */
export const ruleText = ({ k }) => tr("{k} beads of your colour in a line win.", { k });

/** @param {number} beads how many are on the board before the move */
export const moveNumber = (beads) => `${Math.floor(beads / 2) + 1}${beads % 2 ? "…" : "."}`;

/** @param {string} game its settings */
export function boardName(game) {
  if (game === "game=classic") return tr("Tic-tac-toe");
  if (game === "game=connect4") return tr("Connect Four");
  const [width, length = width, height = width, k] = game.match(/\d+/g) ?? [];
  const size = `${width}×${length}×${height}`;
  return k ? tr("{size}, {k} in a line", { size, k }) : size;
}
