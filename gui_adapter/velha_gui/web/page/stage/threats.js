// The button that shows each side's threats on the board, with the count of safe moves.

import { element } from "../../../board_view/dom.js";
import { positionAfter } from "../address.js";
import { call } from "../api.js";
import { announce } from "../notice.js";
import { paragraphs, toggle } from "../ui.js";
import { tr } from "../words.js";

export class ThreatsToggle {
  isOn = sessionStorage.getItem("threats") === "true";
  button = toggle(tr("Threats"), this.isOn, (isOn) => this.switchTo(isOn));
  words = element("div", { class: "messages" });
  /** @type {Mark[]} */
  marks = [];
  /** The position that `marks` and `words` are for. */
  key = "";
  isJustOn = false;

  /** @param {() => unknown} redraw shows the board again, and must call `follow` */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /** @param {boolean} isOn */
  switchTo(isOn) {
    this.isOn = this.isJustOn = isOn;
    sessionStorage.setItem("threats", String(isOn));
    this.redraw();
  }

  /**
   * Say which position is on the board. A new one has no marks until the server has answered.
   * @param {PositionInfo | null | undefined} info
   * @param {AbortSignal} signal
   */
  async follow(info, signal) {
    const position = this.isOn && info && !info.verdict && positionAfter(info);
    const key = position ? JSON.stringify(position) : "";
    if (key === this.key) return;
    Object.assign(this, { key, marks: [] });
    if (!position) return this.words.replaceChildren();
    const { marks, words } = await call("threats", position, signal);
    if (key !== this.key) return;
    this.marks = marks;
    this.words.replaceChildren(...paragraphs(words));
    if (this.isJustOn) announce(words.join(". "));
    this.isJustOn = false;
    this.redraw();
  }
}
