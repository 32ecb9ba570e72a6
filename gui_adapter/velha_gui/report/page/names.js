// Entrants' names, which may be long.

import { element } from "../../board_view/dom.js";
import { sideName } from "./words.js";

const BREAKS = /[_/\\](?=[\p{L}\d])|\.(?=\p{L})|\p{Ll}(?=\p{Lu})/gu;
const MAX_BREAKS = 40;

/**
 * Text that may also wrap between the words of `long_names`, `LongNames` and `long/paths`.
 * @param {string} text
 */
export function wrappable(text) {
  const words = text.replace(BREAKS, "$&\n").split("\n", MAX_BREAKS + 1);
  if (words.length > MAX_BREAKS) return [text];
  return words.flatMap((word, index) => (index ? [element("wbr"), word] : [word]));
}

/**
 * @param {string} name
 * @param {number} side 0 for White, 1 for Black
 */
export function playerLabel(name, side, won = false) {
  const color = side ? "black" : "white";
  return element(
    "span",
    { class: won ? "player winner" : "player" },
    element("span", { class: `bead ${color}`, role: "img", "aria-label": sideName(side) }),
    element("span", { class: "name" }, ...wrappable(name)),
  );
}
