// Messages outside the views: the error bar, and announcements for screen readers.

import { byId, element } from "../../board_view/dom.js";
import { iconButton } from "./ui.js";
import { tr } from "./words.js";

const KEPT_ANNOUNCEMENTS = 6;

/**
 * @param {string} topic
 * @param {string} text
 * @param {HTMLElement} [action] takes the place of the button that closes it. Such a notice stays
 *   until it is cleared, because something waits for it.
 */
export function showNotice(topic, text, action) {
  const bar = byId("notice");
  if (!bar.hidden && bar.dataset.isAsking === "true" && !action) return;
  if (!bar.hidden && bar.firstChild?.textContent === text && bar.dataset.topic === topic) return;
  const close = iconButton("close", tr("Close"), () => clearNotice(topic));
  bar.replaceChildren(element("p", {}, text), action ?? close);
  Object.assign(bar.dataset, { topic, isAsking: Boolean(action) });
  bar.hidden = false;
}

/** @param {string} topic */
export function clearNotice(topic) {
  if (byId("notice").dataset.topic === topic) byId("notice").hidden = true;
}

/** @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(element("p", {}, text));
  if (log.childElementCount > KEPT_ANNOUNCEMENTS) log.firstChild?.remove();
}
