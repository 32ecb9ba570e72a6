// The keyboard: the board's keys, a view's own, and the list of them.

import { ARROWS } from "../../board_view/board.js";
import { element } from "../../board_view/dom.js";
import { appendKey } from "./stage/typing.js";
import { openDialog } from "./ui.js";
import { tr } from "./words.js";

/** @import { Stage } from "./stage/stage.js" */

/** @type {Record<string, () => unknown>} */
let viewKeys = {};

/**
 * Set the current view's keys. While the board has the focus, the arrows go to the board.
 * @param {Record<string, () => unknown>} keys
 */
export function setViewKeys(keys) {
  viewKeys = keys;
}

/** @param {Stage} stage */
export function listenToKeys(stage) {
  const { board } = stage;

  /** @param {KeyboardEvent} event */
  function actionFor({ key, shiftKey, target }) {
    const onBoard = target === board.canvas;
    const { typed } = stage;
    const own = viewKeys[key.length === 1 ? key.toLowerCase() : key];
    const isComma = ",;.-".includes(key) || (key === " " && stage.size.length > 1);
    if (/^\d$/.test(key) || (typed && isComma))
      return () => stage.type(appendKey(typed, isComma ? "," : key));
    if (typed && key === "Backspace") return () => stage.type(typed.slice(0, -1));
    if (typed && key === "Escape") return () => stage.type("");
    if (typed && ["Enter", " "].includes(key)) return () => stage.pickTyped();
    if (key in ARROWS && shiftKey) return () => board.turnBy(key);
    if (key in ARROWS && (onBoard || !own)) return () => stage.stepPointer(ARROWS[key]);
    if (onBoard && stage.pointed && ["Enter", " "].includes(key))
      return () => stage.pick(stage.pointed);
    if (onBoard && key === "Escape") return () => board.canvas.blur();
    if ("+=-".includes(key)) return () => board.zoom(key === "-" ? 1 / 1.15 : 1.15);
    return key === "?" ? showKeys : own;
  }

  addEventListener("keydown", (event) => {
    if (isForControl(event) || event.ctrlKey || event.altKey || event.metaKey) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || event.key in ARROWS) action();
  });
}

/**
 * A radio button or a slider takes only the keys that move it.
 * @param {KeyboardEvent} event
 */
function isForControl({ key, target }) {
  if (!(target instanceof Element)) return false;
  if (target.matches("[type=radio], [type=range]")) return key.length > 1 || key === " ";
  return Boolean(target.closest("input, select, textarea, dialog"));
}

export function showKeys() {
  const uses = [
    [tr("Click or tap"), tr("Play on a peg. A finger taps twice.")],
    [tr("Drag, Shift + arrows"), tr("Turn the board")],
    [tr("Wheel, pinch, + −"), tr("Zoom")],
    ["← ↑ ↓ →, Enter", tr("Choose a peg, and play on it")],
    ["2 3 Enter", tr("Play on {move}", { move: "(2,3)" })],
    ["← → Home End", tr("Step through a game. Down chooses a peg, and Esc leaves the board.")],
    ["H, T, U", tr("Hint, threats, undo")],
    ["N", tr("Next exercise, puzzle or mistake")],
  ];
  const rows = uses.flatMap(([keys, use]) => [element("dt", {}, keys), element("dd", {}, use)]);
  openDialog(tr("Mouse and keys"), element("dl", {}, ...rows));
}
