// Building blocks for the board and the pages around it. Strings only ever enter a page as text
// nodes or attribute values, so nothing that somebody else wrote can become markup.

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
 * @param {string} kind its class
 * @param {string} outline
 */
export function svgPath(kind, outline) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", kind);
  path.setAttribute("d", outline);
  return path;
}

/**
 * Call `moved` with the share of a node's width at which a mouse or finger goes down, and drags.
 * @param {GlobalEventHandlers & Element} node
 * @param {(share: number) => void} moved
 */
export function onScrub(node, moved) {
  /** @param {PointerEvent} event */
  const scrub = (event) => {
    const { left, width } = node.getBoundingClientRect();
    moved(clamp((event.x - left) / width, 0, 1));
  };
  node.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    node.setPointerCapture(event.pointerId);
    scrub(event);
  };
  node.onpointermove = (event) => {
    if (event.isPrimary && node.hasPointerCapture(event.pointerId)) scrub(event);
  };
}

/** @type {(value: number, lowest: number, highest: number) => number} */
export const clamp = (value, lowest, highest) => Math.min(Math.max(value, lowest), highest);
