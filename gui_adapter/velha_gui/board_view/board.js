// The 3D board, for the game's page and for the report alike. It knows no rules, server or page:
// it is given a scene to show, and says which peg is pointed at or picked.

import { Brush } from "./brush.js";
import { listenToGestures } from "./gestures.js";
import { Model } from "./model.js";
import { Painter } from "./painter.js";

const DROP_MS = 260;

/** @type {Record<string, number[]>} Each arrow key as a step to the right and down. */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Board {
  model = new Model({ width: 1, length: 1, height: 1 });
  /** @type {Scene} */
  scene = { beads: new Map() };
  /** @type {Peg | null} The peg that is lit. */
  pointed = null;
  /** @type {(peg: Peg | null) => void} */
  onPoint = () => {};
  /** @type {(peg: Peg | null, byFinger: boolean) => void} */
  onPick = () => {};
  landsAt = 0;
  frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.brush = new Brush(canvas);
    listenToGestures(canvas, {
      point: (event) => this.onPoint(event && this.pegUnder(event)),
      tap: (event) => this.onPick(this.pegUnder(event), event.pointerType === "touch"),
      drag: (right, down) => this.turn(right / 110, down / 160),
      pinch: (factor) => this.zoom(factor),
    });
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /**
   * Change to a board of this size. The same size keeps the view that the reader chose.
   * @param {BoardSize} size
   */
  setSize({ width, length, height }) {
    const old = this.model.size;
    if (width === old.width && length === old.length && height === old.height) return;
    this.model = new Model({ width, length, height });
    this.show({ beads: new Map() });
  }

  /**
   * @param {Scene} scene
   * @param {boolean} drop whether the last bead is seen to fall
   */
  show(scene, drop = false) {
    if (scene.last !== this.scene.last) this.landsAt = 0;
    if (drop && !matchMedia("(prefers-reduced-motion)").matches)
      this.landsAt = performance.now() + DROP_MS;
    this.scene = scene;
    this.redraw();
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.model.camera.turn(yaw, pitch);
    this.redraw();
  }

  /** @param {string} arrow the name of a key */
  turnBy(arrow) {
    const [right, down] = ARROWS[arrow];
    this.turn(0.15 * right, 0.1 * down);
  }

  /** @param {number} factor */
  zoom(factor) {
    this.model.camera.magnify(factor);
    this.redraw();
  }

  resetView() {
    this.model = new Model(this.model.size);
    this.redraw();
  }

  /** @param {PointerEvent} event */
  pegUnder({ offsetX, offsetY }) {
    return this.model.pegAt(
      offsetX * devicePixelRatio,
      offsetY * devicePixelRatio,
      this.scene.beads,
    );
  }

  redraw() {
    this.frame ||= requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { canvas, model } = this;
    this.frame = 0;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    model.camera.fit(canvas.width, canvas.height);
    const flight = Math.max(0, (this.landsAt - performance.now()) / DROP_MS);
    new Painter(this.brush, model, this.scene).paint(flight, this.pointed);
    if (flight) this.redraw();
  }
}
