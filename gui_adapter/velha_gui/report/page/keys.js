// The keyboard. Its keys work while the board is in sight.

import { ARROWS } from "../../board_view/board.js";
import { byId } from "../../board_view/dom.js";

/** @import { Replay } from "./replay.js" */

/**
 * @param {Replay} replay
 * @param {(step: number) => void} changeGame
 */
export function listenToKeys(replay, changeGame) {
  addEventListener("keydown", (event) => {
    const action = actionFor(event, replay, changeGame);
    if (!action) return;
    event.preventDefault();
    // If held down, Space would keep pausing, and N would fill the browser's history.
    if (!event.repeat || event.key.startsWith("Arrow")) action();
  });
  releaseAfterPointing();
}

/** A clicked control gives up the focus, so that the keys go on working on the board. */
function releaseAfterPointing() {
  let tabbed = false;
  /** @param {string} controls */
  const release = (controls) => {
    const focused = document.activeElement;
    if (!tabbed && focused instanceof HTMLElement && focused.matches(controls)) focused.blur();
  };
  addEventListener("keydown", ({ key }) => {
    tabbed ||= key === "Tab";
  });
  addEventListener("pointerdown", () => {
    tabbed = false;
  });
  addEventListener("click", ({ detail }) => detail && release("button"));
  addEventListener("change", () => release("select, #page-number"));
}

/**
 * The action of a key. There is none if the browser should handle it.
 * @param {KeyboardEvent} event
 * @param {Replay} replay
 * @param {(step: number) => void} changeGame
 */
function actionFor({ key, shiftKey, ctrlKey, altKey, metaKey, target }, replay, changeGame) {
  const { top, bottom } = byId("replay").getBoundingClientRect();
  /** @param {string} controls */
  const within = (controls) => target instanceof Element && target.matches(controls);
  if (ctrlKey || altKey || metaKey || within("select, #page-number")) return null;
  if (bottom <= 0 || top > innerHeight) return null;
  const letter = key.toLowerCase();
  if (letter === "n" || letter === "p") return () => changeGame(letter === "n" ? 1 : -1);
  if (!replay.game) return null;
  if (shiftKey && key in ARROWS) return () => replay.board.turnBy(key);
  if (key === " ") return within("button") ? null : () => replay.togglePlay();
  const ply = { ArrowLeft: replay.ply - 1, ArrowRight: replay.ply + 1, Home: 0, End: Infinity }[
    key
  ];
  return ply === undefined ? null : () => replay.seek(ply);
}
