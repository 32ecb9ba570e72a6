// The controls that the views are made of.

import { element, find, svgPath } from "../../board_view/dom.js";
import { sideName, tr } from "./words.js";

const ICONS = {
  first: "M4 3v10M12 3L7 8l5 5",
  back: "M10.5 3L5.5 8l5 5",
  forward: "M5.5 3l5 5-5 5",
  last: "M12 3v10M4 3l5 5-5 5",
  close: "M4 4l8 8M12 4l-8 8",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  reset: "M3 8a5 5 0 1 0 1.6-3.7M3 2v3h3",
  help: "M5.5 5.5a2.5 2.5 0 1 1 3.6 2.2C8.3 8.1 8 8.6 8 9.5M8 12.5v.1",
  theme: "M13 9.5A5.5 5.5 0 1 1 6.5 3a4.5 4.5 0 0 0 6.5 6.5z",
};

/**
 * @param {string} label
 * @param {() => unknown} pressed
 * @param {string} kind
 */
export const button = (label, pressed, kind = "") =>
  element("button", { type: "button", class: `button ${kind}`, onclick: () => pressed() }, label);

/** @type {(label: string, address: string, kind?: string) => HTMLAnchorElement} */
export const link = (label, address, kind = "") =>
  element("a", { class: `button ${kind}`, href: address }, label);

/**
 * @param {keyof typeof ICONS} icon
 * @param {string} label
 * @param {() => unknown} pressed
 */
export function iconButton(icon, label, pressed) {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.setAttribute("viewBox", "0 0 16 16");
  picture.append(svgPath("", ICONS[icon]));
  const node = button("", pressed, "icon");
  node.append(picture);
  return Object.assign(node, { title: label, ariaLabel: label });
}

/**
 * A button that stays down.
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => unknown} changed
 */
export function toggle(label, isOn, changed) {
  const node = button(label, () => {
    node.ariaPressed = String(node.ariaPressed !== "true");
    changed(node.ariaPressed === "true");
  });
  node.ariaPressed = String(isOn);
  return node;
}

/**
 * Radio buttons that look like one control.
 * @param {string} label
 * @param {Record<string, string>} choices their words, by value
 * @param {string} chosen
 * @param {(value: string) => unknown} changed
 */
export function radioGroup(label, choices, chosen, changed) {
  const options = Object.entries(choices).map(([value, words]) => {
    const input = element("input", { type: "radio", name: label, onchange: () => changed(value) });
    input.checked = value === chosen;
    // After a mouse click, give up the focus, so that the arrow keys still go to the view.
    input.onclick = ({ detail }) => void (detail && input.blur());
    return element("label", {}, input, element("span", {}, words));
  });
  return element("div", { class: "segments", role: "radiogroup", "aria-label": label }, ...options);
}

/**
 * @param {string} label
 * @param {Record<string, string>} choices their words, by value
 * @param {string} chosen
 * @param {(value: string) => unknown} changed
 */
export function menu(label, choices, chosen, changed) {
  const options = Object.entries(choices).map(([value, words]) => new Option(words, value));
  const node = element("select", { "aria-label": label }, ...options);
  return Object.assign(node, { value: chosen, onchange: () => changed(node.value) });
}

/**
 * Whether the value is valid. If not, the browser will show our advice, in the page's language.
 * @param {HTMLInputElement} input
 * @param {string} advice
 */
export function checkInput(input, advice) {
  input.setCustomValidity("");
  if (!input.validity.valid) input.setCustomValidity(advice);
  return input.validity.valid;
}

/** @type {(label: string, ...controls: (Node | string)[]) => HTMLElement} */
export const field = (label, ...controls) =>
  element("div", { class: "field" }, element("span", { class: "label" }, label), ...controls);

/** @type {(...controls: (Node | string)[]) => HTMLElement} */
export const row = (...controls) => element("div", { class: "row" }, ...controls);

/** @type {(lines: string[]) => HTMLElement[]} */
export const paragraphs = (lines) => lines.map((line) => element("p", {}, line));

/** @param {Side} side */
export const bead = (side) =>
  element("span", { class: `bead side-${side}`, role: "img", "aria-label": sideName(side) });

/**
 * @param {Side} side
 * @param {string} name which may be empty
 */
export const player = (side, name) =>
  element("span", { class: "player" }, bead(side), element("bdi", {}, name || sideName(side)));

/**
 * Replace a node's children. If one had the focus, the new child with the same text gets it.
 * @param {HTMLElement} node
 * @param {...(Node | string)} children
 */
export function replaceKeepingFocus(node, ...children) {
  const had = node.contains(document.activeElement) ? document.activeElement : null;
  node.replaceChildren(...children);
  if (!had) return;
  const controls = [...node.querySelectorAll("button, a")].filter(
    (each) => each instanceof HTMLElement,
  );
  const successor = controls.find((each) => each.textContent === had.textContent);
  if (had.isConnected && had instanceof HTMLElement) had.focus({ preventScroll: true });
  else successor?.focus({ preventScroll: true });
}

/**
 * @param {string} title
 * @param {...(Node | string)} content
 */
export function openDialog(title, ...content) {
  const dialog = find("dialog", HTMLDialogElement);
  const close = iconButton("close", tr("Close"), () => dialog.close());
  dialog.replaceChildren(
    element("div", { class: "title" }, element("h2", {}, title), close),
    ...content,
  );
  dialog.ariaLabel = title;
  dialog.showModal();
  return dialog;
}

/**
 * @param {string} question
 * @param {string} label the words on the button that does it
 * @param {() => unknown} confirmed
 */
export function confirmFirst(question, label, confirmed) {
  const confirm = () => {
    dialog.close();
    confirmed();
  };
  const dialog = openDialog(
    question,
    row(
      button(tr("Cancel"), () => dialog.close()),
      button(label, confirm, "main"),
    ),
  );
}
