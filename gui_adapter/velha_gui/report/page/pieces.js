// Pieces of the report: long runs of rows, and names.

import { element } from "../../board_view/dom.js";
import { figure, sideName, tr } from "./words.js";

const ROWS_AT_FIRST = 50;
const JOINTS = /[_/\\](?=[\p{L}\d])|\.(?=\p{L})|\p{Ll}(?=\p{Lu})/gu;
const MOST_JOINTS = 40;

/**
 * Append a node for each item. The end of a long run waits for a button, or for the printer.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => Node} draw
 */
export function appendFolded(parent, items, draw, atFirst = ROWS_AT_FIRST) {
  let shown = items.length > 1.2 * atFirst ? atFirst : items.length;
  parent.append(...items.slice(0, shown).map(draw));
  if (shown === items.length) return;
  const unfold = () => {
    for (; shown < items.length; shown++) parent.append(draw(items[shown]));
    button.remove();
  };
  const label = tr("Show all {count}", { count: figure(items.length) });
  const button = element("button", { class: "soft unfold", onclick: unfold }, label);
  (parent.closest(".scroll") ?? parent).after(button);
  addEventListener("beforeprint", unfold);
}

/**
 * Text that may also wrap at the joints of `long_names`, `LongNames` and `long/paths`.
 * @param {string} text
 */
export function wrappable(text) {
  const pieces = text.replace(JOINTS, "$&\n").split("\n", MOST_JOINTS + 1);
  if (pieces.length > MOST_JOINTS) return [text];
  return pieces.flatMap((piece, index) => (index ? [element("wbr"), piece] : [piece]));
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
