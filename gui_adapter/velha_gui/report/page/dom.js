// Building blocks. Strings only ever enter the page as text nodes or attribute values, so
// nothing that an entrant wrote can become markup.

const ROWS_AT_FIRST = 50;
const JOINTS = /[_/\\](?=[\p{L}\d])|\.(?=\p{L})|\p{Ll}(?=\p{Lu})/gu;
const MOST_JOINTS = 40;

/**
 * The element with this id, which must be of this kind.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function find(id, kind) {
  const node = document.getElementById(id);
  if (node instanceof kind) return node;
  throw new TypeError(`#${id} is not a ${kind.name}`);
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | object>} attributes
 * @param {...(Node | string)} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") Object.assign(node.style, value);
    else if (typeof value === "function") Object.assign(node, { [name]: value });
    else node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * Append a node for each item. The end of a long run waits for a button, or for the printer.
 * @template T
 * @param {HTMLElement} parent
 * @param {T[]} items
 * @param {(item: T) => Node} draw
 * @param {string} noun
 */
export function appendFolded(parent, items, draw, noun, atFirst = ROWS_AT_FIRST) {
  let shown = items.length > 1.2 * atFirst ? atFirst : items.length;
  parent.append(...items.slice(0, shown).map(draw));
  if (shown === items.length) return;
  const unfold = () => {
    for (; shown < items.length; shown++) parent.append(draw(items[shown]));
    button.remove();
  };
  const label = `Show all ${counted(items.length, noun)}`;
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
    element("span", { class: `bead ${color}`, role: "img", "aria-label": color }),
    element("span", { class: "name" }, ...wrappable(name)),
  );
}

/**
 * Call `moved` when a mouse or finger goes down, and as it drags.
 * @param {GlobalEventHandlers & Element} node
 * @param {(event: PointerEvent, previous: PointerEvent) => void} moved
 */
export function onDrag(node, moved) {
  /** @type {PointerEvent} */
  let previous;
  node.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    previous = event;
    moved(event, event);
  };
  node.onpointermove = (event) => {
    if (!event.isPrimary || !node.hasPointerCapture(event.pointerId)) return;
    moved(event, previous);
    previous = event;
  };
}

/** @type {(value: number, lowest: number, highest: number) => number} */
export const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);

/** @param {number} number */
export const figure = (number) => number.toLocaleString("en");

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;
