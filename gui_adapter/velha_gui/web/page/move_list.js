// The moves of a game as a numbered list, and the buttons that step through it.

import { element } from "../../board_view/dom.js";
import { iconButton } from "./ui.js";
import { moveNumber, moveText, tr } from "./words.js";

/**
 * @typedef {object} ListedMove
 * @property {Peg} peg
 * @property {number} beads how many were on the board before it
 * @property {boolean} isCurrent
 * @property {() => unknown} [chosen]
 * @property {string} [sign]
 * @property {ListedMove[][]} [branches] other lines from the position before it
 */

export class MoveList {
  node = element("div", { class: "move-list", role: "group", "aria-label": tr("Moves") });

  /** @param {ListedMove[]} moves */
  show(moves) {
    this.node.replaceChildren(...listed(moves));
    const current = this.node.querySelector("[aria-current]");
    if (current instanceof HTMLElement)
      this.node.scrollTop = current.offsetTop - this.node.clientHeight / 2;
  }
}

/**
 * @param {ListedMove[]} moves
 * @returns {HTMLElement[]}
 */
function listed(moves) {
  /** @type {HTMLElement[]} */
  const nodes = [];
  /** @type {HTMLElement | null} */
  let turn = null;
  for (const { peg, beads, isCurrent, chosen, sign = "", branches = [] } of moves) {
    if (!turn || beads % 2 === 0) {
      turn = element(
        "span",
        { class: "turn" },
        element("span", { class: "number" }, moveNumber(beads)),
      );
      nodes.push(turn);
    }
    const move = chosen ? element("button", { tabindex: -1, onclick: chosen }) : element("span");
    move.className = sign ? "move faulty" : "move";
    move.append(moveText(peg) + sign);
    if (isCurrent) move.ariaCurrent = "true";
    turn.append(move);
    for (const branch of branches) {
      nodes.push(element("div", { class: "branch" }, ...listed(branch)));
      turn = null;
    }
  }
  return nodes;
}

/**
 * The four buttons, and the keys that do the same.
 * @param {(step: number) => unknown} step is given ±1, or ±Infinity for the ends
 */
export function stepper(step) {
  const keys = {
    Home: () => step(-Infinity),
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    End: () => step(Infinity),
  };
  const node = element(
    "div",
    { class: "row stepper" },
    iconButton("first", tr("First position"), keys.Home),
    iconButton("back", tr("Previous move"), keys.ArrowLeft),
    iconButton("forward", tr("Next move"), keys.ArrowRight),
    iconButton("last", tr("Last position"), keys.End),
  );
  return { node, keys };
}
