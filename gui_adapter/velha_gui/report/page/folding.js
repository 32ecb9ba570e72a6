// A long list shows its first rows, and a button for the rest.

import { element } from "../../board_view/dom.js";
import { formatNumber, tr } from "./words.js";

const ROWS_AT_FIRST = 50;

/**
 * Append a node for each item. A long list is completed by its button, or before printing.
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
  const label = tr("Show all {count}", { count: formatNumber(items.length) });
  const button = element("button", { class: "soft unfold", onclick: unfold }, label);
  (parent.closest(".scroll") ?? parent).after(button);
  addEventListener("beforeprint", unfold);
}
