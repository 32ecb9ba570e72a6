// One frame: the base, the pegs from back to front, and then all that must never be hidden.

import { lastCell, MARK_LOOKS, pegOf, placeOf } from "./scene.js";

/** @import { Brush } from "./brush.js" */
/** @import { Model } from "./model.js" */

const GOLD = "#ffc83d";
const LAST_MOVE = "#5ff0e0";
const DARK = "#14202a";
const LABELS = "#24140a";
const BASE_THICKNESS = 0.45;
const BADGE_ROOM = 44; // With fewer pixels between two pegs, their badges would touch.
const LABEL_ROOM = 20; // With fewer pixels between pegs, some rows and columns get no number.
const BADGE_COLORS = {
  best: [DARK, "#6dff8f"],
  plain: ["#ffffff", "#1d2c36"],
  win: ["#ffffff", "#0d7440"],
  draw: ["#ffffff", "#55606e"],
  loss: ["#ffffff", "#a82d1e"],
};

export class Painter {
  /**
   * @param {Brush} brush
   * @param {Model} model
   * @param {Scene} scene
   */
  constructor(brush, model, scene) {
    this.brush = brush;
    this.model = model;
    this.scene = scene;
  }

  /**
   * @param {number} flight the share of its fall that the last bead has yet to make
   * @param {Peg | null} pointed
   */
  paint(flight, pointed) {
    const { brush, model, scene } = this;
    this.paintBase(pointed);
    if (!scene.hidesLabels) this.paintLabels();
    for (const { peg, at } of model.backToFront())
      this.paintPeg(peg, at, peg === scene.last ? flight : 0, peg === pointed);
    const last = flight ? null : lastCell(scene);
    if (scene.line && !flight) this.paintLine(scene.line, last ?? scene.line[0]);
    else if (last) this.paintLastMove(last);
    if (scene.trace?.length) {
      const spots = scene.trace.map((cell) => model.middle(cell));
      const width = 0.1 * spots[0].size;
      brush.stroke(spots, MARK_LOOKS.threat.color, width, [width, 2.2 * width]);
    }
    for (const mark of scene.marks ?? []) this.paintMark(mark);
    this.paintBadges(pointed);
  }

  /**
   * The pixels between two pegs, in the middle of the board.
   * @param {number} height
   */
  pixelsApart(height) {
    const { spacing, camera } = this.model;
    return (spacing * camera.project([0, 0, height]).size) / devicePixelRatio;
  }

  /**
   * If all the badges would hide the beads, only the best peg and the pointed one get theirs.
   * @param {Peg | null} pointed
   */
  paintBadges(pointed) {
    const { brush, model } = this;
    const { width, length, height } = model.size;
    const pegsApart = this.pixelsApart(model.tip);
    const isCrowded = Math.min(width, length, height) > 1 && pegsApart < BADGE_ROOM;
    for (const [peg, { text, tone }] of this.scene.badges ?? [])
      if (!isCrowded || tone === "best" || peg === pointed)
        brush.pill(text, model.spot(placeOf(peg), model.tip + 0.2), BADGE_COLORS[tone]);
  }

  /** @param {Peg | null} pointed */
  paintBase(pointed) {
    const { brush, model } = this;
    const { camera } = model;
    const [w, l] = model.halves;
    const corners = [
      [-w, -l],
      [w, -l],
      [w, l],
      [-w, l],
    ];
    /** @type {(corner: number[], up: number) => Spot} */
    const at = (corner, up) => camera.project([...corner, up]);
    const sides = corners.map((corner, i) => [corner, corners[(i + 1) % 4]]);
    for (const [a, b] of sides) {
      const facing = at(a, 0).x > at(b, 0).x;
      const [right] = camera.turned([b[1] - a[1], a[0] - b[0]]);
      const light = 33 - (7 * right) / Math.hypot(b[0] - a[0], b[1] - a[1]);
      const face = [at(a, 0), at(b, 0), at(b, -BASE_THICKNESS), at(a, -BASE_THICKNESS)];
      if (facing) brush.fill(face, `hsl(28 45% ${light}%)`);
    }
    const { width, height } = brush.context.canvas;
    const wood = brush.context.createLinearGradient(0, 0, width, height);
    wood.addColorStop(0.3, "#d3a56d");
    wood.addColorStop(0.9, "#b07f4a");
    brush.fill(
      corners.map((corner) => at(corner, 0)),
      wood,
    );
    const squash = Math.sin(camera.pitch);
    for (const { peg, at } of model.pegs) {
      const foot = model.spot(at, 0);
      if (peg === pointed) brush.disc(foot, 0.8, squash, "#ffffff80");
      brush.disc(foot, this.scene.beads.get(peg)?.length ? 0.5 : 0.18, squash, "#4a2c1048");
    }
  }

  /** Number the columns (x) and the rows (y) along the two edges nearest the reader. */
  paintLabels() {
    const { model } = this;
    const { camera, size } = model;
    const margin = 0.92 / model.spacing;
    const front = Math.cos(camera.yaw) >= 0 ? size.length + margin : 1 - margin;
    const side = Math.sin(camera.yaw) < 0 ? size.width + margin : 1 - margin;
    /** @type {(axis: string, number: number, place: number[]) => void} */
    const label = (axis, number, place) =>
      this.brush.text(`${number < 10 ? axis : ""}${number}`, model.spot(place, 0), LABELS, 0.34);
    const step = Math.ceil(LABEL_ROOM / this.pixelsApart(0));
    for (let x = 1; x <= size.width; x += step) label("x", x, [x, front]);
    for (let y = 1; y <= size.length; y += step) label("y", y, [side, y]);
  }

  /**
   * From the bottom up.
   * @param {Peg} peg
   * @param {number[]} at
   * @param {number} flight of its top bead
   * @param {boolean} lit
   */
  paintPeg(peg, at, flight, lit) {
    const { brush, model } = this;
    const beads = this.scene.beads.get(peg) ?? [];
    let covered = 0;
    beads.forEach((side, level) => {
      const falls = level === beads.length - 1;
      const lift = falls ? (model.tip - level) * (1 - (1 - flight) ** 2) : 0;
      if (lift) this.paintRod(at, covered, level + lift + 0.5, lit);
      brush.bead(model.spot(at, level + lift + 0.48), side);
      covered = level + lift + 0.94;
    });
    if (covered < model.tip) this.paintRod(at, covered, model.tip, lit);
  }

  /**
   * @param {number[]} at
   * @param {number} from
   * @param {number} to
   * @param {boolean} lit
   */
  paintRod(at, from, to, lit) {
    const { brush, model } = this;
    const ends = [model.spot(at, from), model.spot(at, to)];
    brush.context.globalAlpha = lit ? 1 : model.rodOpacity;
    brush.stroke(ends, "#6f4e2a", 0.14 * ends[0].size);
    brush.stroke(ends, lit ? "#ffffff" : "#c9a577", (lit ? 0.1 : 0.07) * ends[0].size);
    brush.context.globalAlpha = 1;
  }

  /** @param {Cell} cell */
  sideOn(cell) {
    return this.scene.beads.get(pegOf(cell))?.[cell[2] - 1];
  }

  /** @param {Cell} cell */
  paintLastMove(cell) {
    const [spot, side] = [this.model.middle(cell), this.sideOn(cell) ?? 0];
    this.brush.bead(spot, side, 0.75);
    this.brush.ring(spot, LAST_MOVE);
    this.brush.disc(spot, 0.12, 1, side ? LAST_MOVE : "#0b5f5c");
  }

  /**
   * The last bead has a star, for those who cannot tell its ring's colour from the line's.
   * @param {Cell[]} line
   * @param {Cell} last
   */
  paintLine(line, last) {
    const { brush, model } = this;
    const side = this.sideOn(last) ?? 0;
    const spots = line.map((cell) => model.middle(cell));
    Object.assign(brush.context, { shadowColor: GOLD, shadowBlur: 0.45 * spots[0].size });
    brush.stroke(spots, GOLD, 0.2 * spots[0].size);
    for (const spot of spots) brush.ring(spot, GOLD);
    brush.context.shadowBlur = 0;
    for (const spot of spots.sort((a, b) => a.size - b.size)) {
      brush.bead(spot, side);
      brush.ring(spot, GOLD);
    }
    if (!this.scene.last) return;
    brush.ring(model.middle(last), LAST_MOVE);
    brush.star(model.middle(last), side ? LAST_MOVE : "#0b5f5c");
  }

  /** @param {Mark} mark */
  paintMark({ kind, cell, side, text }) {
    const { brush } = this;
    const { color, sign } = MARK_LOOKS[kind];
    const spot = this.model.middle(cell);
    if (side !== undefined && this.sideOn(cell) === undefined) brush.bead(spot, side, 0.62);
    brush.ring(spot, color, sign ? 0.1 : 0.045);
    if (text ?? sign) brush.pill(text ?? sign, spot, [DARK, color]);
  }
}
