// The 3D board together with the flat levels. A view sets what they show, and what may be played.

import { Board } from "../../../board_view/board.js";
import { byId, clamp, find } from "../../../board_view/dom.js";
import { countOf, landing, pegOf, placeOf } from "../../../board_view/scene.js";
import { announce, clearNotice, showNotice } from "../notice.js";
import { button, iconButton, toggle } from "../ui.js";
import { moveText, sideName, tr } from "../words.js";
import { Levels } from "./levels.js";
import { showRules } from "./rules.js";
import { typedNumbers, typedPeg } from "./typing.js";

/**
 * @typedef {object} Picker
 * @property {Side | null} side the colour of the ghost; with none, a full peg may be picked too
 * @property {(peg: Peg) => unknown} picked
 * @property {boolean} [countsEveryClick] otherwise a double click picks once
 */

/** @type {BoardKind} */
export const SCORE_FOUR = { width: 4, length: 4, height: 4, k: 4, game: "n=4" };

export class Stage {
  kind = SCORE_FOUR;
  board = new Board(find("board", HTMLCanvasElement));
  levels = new Levels(byId("levels"));
  /** @type {Scene} */
  scene = { beads: new Map() };
  /** @type {Picker | null} */
  picker = null;
  /** Why no peg may be picked, while there is no picker. */
  refusal = "";
  isSecondClick = false;
  /** @type {Peg | null} */
  pointed = null;
  /** @type {(peg: Peg | null) => void} */
  onPoint = () => {};
  caption = "";
  awaitsSecondTap = false;
  /** What has been typed of a peg. Pointing in any other way ends it. */
  typed = "";

  constructor() {
    const { board, levels } = this;
    board.onPoint = levels.onPoint = (peg) => this.point(peg);
    levels.onPick = board.onPick = (peg, byFinger) => (byFinger ? this.tap(peg) : this.click(peg));
    // A click takes the focus from any control. Only a key press gives the focus to the board.
    board.canvas.onmousedown = levels.box.onmousedown = (event) => {
      event.preventDefault();
      this.isSecondClick = event.detail > 1;
      const active = document.activeElement;
      if (active instanceof HTMLElement && active !== board.canvas) active.blur();
    };
    board.canvas.onblur = () => this.point(null);
    board.canvas.onwheel = (event) => {
      event.preventDefault();
      board.zoom(event.deltaY < 0 ? 1.08 : 1 / 1.08);
    };
  }

  /** Ready for a new view, in the page's language. */
  reset() {
    const { board } = this;
    this.onPoint = () => {};
    this.allow(null);
    this.point(null);
    board.canvas.ariaLabel = tr("The board. The arrows choose a peg, and Enter plays on it.");
    byId("levels").ariaLabel = tr("The levels");
    byId("view-tools").replaceChildren(
      iconButton("plus", tr("Zoom in"), () => board.zoom(1.15)),
      iconButton("minus", tr("Zoom out"), () => board.zoom(1 / 1.15)),
      iconButton("reset", tr("Reset the view"), () => board.resetView()),
    );
    const flat = toggle(tr("Levels"), this.levels.isAlone, (isOn) => this.levels.standAlone(isOn));
    flat.classList.add("upright");
    byId("stage-tools").replaceChildren(
      button(tr("Rules"), () => showRules(this.kind.game)),
      flat,
    );
  }

  /**
   * The last bead falls if it is the only new one.
   * @param {BoardKind} size
   * @param {Scene} scene
   * @param {string} caption
   */
  show(size, scene, caption) {
    const drop = countOf(scene.beads) === countOf(this.scene.beads) + 1;
    const { model } = this.board;
    this.kind = size;
    this.board.setSize(size);
    this.levels.setSize(size);
    if (model !== this.board.model) this.pointed = null;
    this.scene = scene;
    this.caption = caption;
    this.paint(drop);
  }

  /** On a phone, a control far down the page may have changed the board. */
  reveal() {
    byId("stage").scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {Picker | null} picker
   * @param {string} refusal what to tell a player who picks a peg although there is no picker
   */
  allow(picker, refusal = tr("You cannot move here now.")) {
    this.picker = picker;
    this.refusal = refusal;
    this.paint();
  }

  /** @param {Peg | null} peg */
  mayPick(peg) {
    if (!peg || !this.picker) return false;
    return this.picker.side === null || landing(this.scene.beads, peg)[2] <= this.size.height;
  }

  get size() {
    return this.board.model.size;
  }

  /** @param {Peg | null} peg */
  point(peg, byFinger = false) {
    if (peg === this.pointed && !this.typed) return;
    this.pointed = peg;
    this.typed = "";
    this.awaitsSecondTap = byFinger;
    this.paint();
    this.onPoint(peg);
  }

  /** @param {Peg | null} peg */
  click(peg) {
    if (!this.isSecondClick || this.picker?.countsEveryClick) this.pick(peg);
    this.isSecondClick = false;
  }

  /**
   * A finger cannot hover, so its first tap only shows the ghost.
   * @param {Peg | null} peg
   */
  tap(peg) {
    if (peg && (peg === this.pointed || !this.mayPick(peg))) this.pick(peg, true);
    else this.point(peg, true);
  }

  /** @param {Peg | null} peg */
  pick(peg, byFinger = false) {
    if (!peg) return;
    if (!this.picker) return showNotice("refusal", this.refusal);
    if (!this.mayPick(peg)) {
      const isFlat = this.size.height === 1;
      return showNotice(
        "refusal",
        isFlat ? tr("That cell is already taken.") : tr("That peg is full."),
      );
    }
    clearNotice("refusal");
    if (byFinger || this.awaitsSecondTap) this.point(null);
    this.picker.picked(peg);
  }

  /** @param {string} text */
  type(text) {
    const peg = typedPeg(text, this.size);
    clearNotice("refusal");
    this.board.canvas.focus({ preventScroll: true });
    if (peg) this.pointAndAnnounce(placeOf(peg));
    else this.point(null);
    this.typed = text;
    this.paint();
  }

  get typedText() {
    return moveText(typedNumbers(this.typed, this.size).join());
  }

  pickTyped() {
    const { pointed, typedText, size } = this;
    this.point(pointed);
    if (pointed) return this.pick(pointed);
    const message = tr("{move} is not a peg: x goes from 1 to {width}, and y from 1 to {length}.", {
      move: typedText,
      width: size.width,
      length: size.length,
    });
    showNotice("refusal", message);
  }

  /**
   * Move the pointer in the screen's directions. If it is hidden, show it first.
   * @param {number[]} step to the right and down
   */
  stepPointer([right, down]) {
    const [dx, dy] = this.pointed ? this.board.model.stepFor(right, down) : [0, 0];
    const [x, y] = placeOf(this.pointed ?? this.scene.last ?? "1,1");
    this.pointAndAnnounce([x + dx, y + dy]);
  }

  /** @param {number[]} place */
  pointAndAnnounce([x, y]) {
    const peg = pegOf([clamp(x, 1, this.size.width), clamp(y, 1, this.size.length)]);
    this.board.canvas.focus({ preventScroll: true });
    this.point(peg);
    const beads = this.scene.beads.get(peg)?.map(sideName).join(", ") || tr("empty");
    announce(
      [`${moveText(peg)}: ${beads}`, this.scene.badges?.get(peg)?.text].filter(Boolean).join(". "),
    );
  }

  paint(drop = false) {
    const { board, pointed, picker } = this;
    const live = this.mayPick(pointed) ? pointed : null;
    let scene = this.scene;
    if (live && picker && picker.side !== null) {
      /** @type {Mark} */
      const ghost = { kind: "pointer", cell: landing(scene.beads, live), side: picker.side };
      scene = { ...scene, marks: [ghost, ...(scene.marks ?? [])] };
    }
    /** @type {Map<Peg, Badge>} */
    const name = new Map(live ? [[live, { text: moveText(live), tone: "plain" }]] : []);
    board.pointed = live ?? (document.activeElement === board.canvas ? pointed : null);
    board.canvas.classList.toggle("playable", Boolean(live));
    board.show({ ...scene, badges: new Map([...name, ...(scene.badges ?? [])]) }, drop);
    this.levels.show(scene, board.pointed);
    const again =
      live && this.awaitsSecondTap && tr("Tap again for {move}.", { move: moveText(live) });
    byId("caption").textContent = again || (this.typed && this.typedText) || this.caption;
  }
}
