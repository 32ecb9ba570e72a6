// The board of pegs and beads, painted back to front on a canvas. It knows no rules: the
// winning line comes with the game.

import { Camera } from "./camera.js";
import { clamp, element, onDrag } from "./dom.js";

/** @typedef {{at: [number, number], beads: number[]}} Peg `beads` holds the ply of each. */

const BEAD_SHADES = [
  ["#ffffff", "#f3e6c8", "#a8946a"],
  ["#8996ad", "#2b3342", "#090c12"],
];
const GOLD = "#ffc83d";
const LAST_MOVE = "#5ff0e0";
const LABELS = "#24140a";
const BASE_THICKNESS = 0.45;
const DROP_MS = 260;

export class Board {
  /** @type {BoardSize} */
  size = { width: 1, length: 1, height: 1, name: "" };
  camera = new Camera(1, 1, 1, 0, 1);
  halves = [1, 1];
  spacing = 1;
  rodOpacity = 1;
  /** @type {Peg[]} */
  pegs = [];
  lastPly = -1;
  landsAt = 0;
  frame = 0;

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = contextOf(canvas);
    this.sprites = BEAD_SHADES.map(beadSprite);
    onDrag(canvas, (now, before) => this.turn((now.x - before.x) / 110, (now.y - before.y) / 160));
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /**
   * Change to a board of this size. The same size keeps the view that the reader chose.
   * @param {BoardSize} size
   */
  setSize(size) {
    if (size === this.size) return;
    this.size = size;
    const { width, length, height } = size;
    const wall = width === 1 || length === 1;
    const crowded = width * length > 49;
    this.rodOpacity = crowded && height > 1 ? 0.3 : 1;
    this.spacing = wall || height === 1 ? 1.25 : crowded ? 1.5 : 2.3; // Room to see between pegs.
    this.halves = [width, length].map((pegs) => ((pegs - 1) * this.spacing) / 2 + 1.3);
    const pitch = height === 1 ? 1.1 : wall ? 0.3 : 0.52;
    const yaw = height === 1 ? 0 : width === 1 ? 1.35 : wall ? -0.2 : -0.3;
    this.camera = new Camera(this.halves[0], this.halves[1], height + 0.4, yaw, pitch);
  }

  /**
   * @param {number[]} moves pegs, numbered in reading order from 0
   * @param {number[][] | undefined} line its cells, as [x, y, level]
   * @param {boolean} drop whether the last bead is seen to fall
   */
  show(moves, line, drop) {
    const { width, length } = this.size;
    this.pegs = Array.from({ length: width * length }, (_, peg) => ({
      at: pegAt(peg, width),
      beads: [],
    }));
    for (const [ply, peg] of moves.entries()) this.pegs[peg].beads.push(ply);
    this.lastPly = moves.length - 1;
    this.line = line;
    const still = !drop || matchMedia("(prefers-reduced-motion)").matches;
    this.landsAt = still ? 0 : performance.now() + DROP_MS;
    this.redraw();
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.camera.turn(yaw, pitch);
    this.redraw();
  }

  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.paint());
  }

  paint() {
    const { canvas, camera } = this;
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    camera.fit(canvas.width, canvas.height);
    const flight = Math.max(0, (this.landsAt - performance.now()) / DROP_MS);
    this.paintBase();
    this.paintLabels();
    /** @param {Peg} peg */
    const range = (peg) => camera.range(this.point(...peg.at, 0));
    for (const peg of [...this.pegs].sort((a, b) => range(b) - range(a)))
      this.paintPeg(peg, flight);
    if (flight) this.redraw();
    else if (this.line) this.paintLine(this.line);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} up
   */
  point(x, y, up) {
    const { width, length } = this.size;
    return [(x - (width + 1) / 2) * this.spacing, (y - (length + 1) / 2) * this.spacing, up];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} up
   */
  spot(x, y, up) {
    return this.camera.project(this.point(x, y, up));
  }

  paintBase() {
    const [w, l] = this.halves;
    const corners = [
      [-w, -l],
      [w, -l],
      [w, l],
      [-w, l],
    ];
    /** @type {(corner: number[], up: number) => Spot} */
    const at = (corner, up) => this.camera.project([...corner, up]);
    const sides = corners.map((corner, i) => [corner, corners[(i + 1) % 4]]);
    for (const [a, b] of sides) {
      const facing = at(a, 0).x > at(b, 0).x;
      const [right] = this.camera.turned([b[1] - a[1], a[0] - b[0]]);
      const light = 33 - (7 * right) / Math.hypot(b[0] - a[0], b[1] - a[1]);
      const face = [at(a, 0), at(b, 0), at(b, -BASE_THICKNESS), at(a, -BASE_THICKNESS)];
      if (facing) this.fill(face, `hsl(28 45% ${light}%)`);
    }
    const wood = this.context.createLinearGradient(0, 0, this.canvas.width, this.canvas.height);
    wood.addColorStop(0.3, "#d3a56d");
    wood.addColorStop(0.9, "#b07f4a");
    this.fill(
      corners.map((corner) => at(corner, 0)),
      wood,
    );
    for (const peg of this.pegs)
      this.paintShadow(this.spot(...peg.at, 0), peg.beads.length ? 0.5 : 0.18);
  }

  /**
   * @param {Spot} spot
   * @param {number} radius
   */
  paintShadow({ x, y, size }, radius) {
    const { context } = this;
    context.beginPath();
    context.ellipse(
      x,
      y,
      size * radius,
      size * radius * Math.sin(this.camera.pitch),
      0,
      0,
      2 * Math.PI,
    );
    context.fillStyle = "#4a2c1048";
    context.fill();
  }

  /** Number the columns (x) and the rows (y) along the two edges nearest the reader. */
  paintLabels() {
    const { context, camera, size } = this;
    const margin = 0.92 / this.spacing;
    const front = Math.cos(camera.yaw) >= 0 ? size.length + margin : 1 - margin;
    const side = Math.sin(camera.yaw) < 0 ? size.width + margin : 1 - margin;
    /** @type {(axis: string, number: number) => string} */
    const named = (axis, number) => (number < 10 ? axis + number : String(number));
    /** @type {(text: string, spot: Spot) => void} */
    const label = (text, { x, y, size: bead }) => {
      context.font = `600 ${clamp(0.34 * bead, 8 * devicePixelRatio, 15 * devicePixelRatio)}px system-ui, sans-serif`;
      context.fillText(text, x, y);
    };
    Object.assign(context, { fillStyle: LABELS, textAlign: "center", textBaseline: "middle" });
    for (let x = 1; x <= size.width; x++) label(named("x", x), this.spot(x, front, 0));
    for (let y = 1; y <= size.length; y++) label(named("y", y), this.spot(side, y, 0));
  }

  /**
   * From the bottom up. `flight` is the share of its fall that the last bead has yet to make.
   * @param {Peg} peg
   * @param {number} flight
   */
  paintPeg({ at, beads }, flight) {
    const tip = this.size.height + 0.25;
    let covered = 0;
    beads.forEach((ply, level) => {
      const last = ply === this.lastPly;
      const lift = last ? (tip - level) * (1 - (1 - flight) ** 2) : 0;
      if (lift) this.paintRod(at, covered, level + lift + 0.5);
      this.paintBead(this.spot(...at, level + lift + 0.48), ply % 2, last ? LAST_MOVE : null);
      covered = level + lift + 0.94;
    });
    if (covered < tip) this.paintRod(at, covered, tip);
  }

  /**
   * @param {[number, number]} at
   * @param {number} from
   * @param {number} to
   */
  paintRod(at, from, to) {
    const ends = [this.spot(...at, from), this.spot(...at, to)];
    this.context.globalAlpha = this.rodOpacity;
    this.stroke(ends, "#6f4e2a", 0.14 * ends[0].size);
    this.stroke(ends, "#c9a577", 0.07 * ends[0].size);
    this.context.globalAlpha = 1;
  }

  /**
   * @param {Spot} spot
   * @param {number} color
   * @param {string | null} ring
   */
  paintBead({ x, y, size }, color, ring) {
    const { context } = this;
    const radius = 0.52 * size;
    context.drawImage(this.sprites[color], x - radius, y - radius, 2 * radius, 2 * radius);
    if (!ring) return;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: ring, lineWidth: Math.max(1.5, 0.07 * size) }).stroke();
  }

  /**
   * Over everything else, so that a line deep inside the board can be seen.
   * @param {number[][]} line
   */
  paintLine(line) {
    const spots = line.map(([x, y, level]) => this.spot(x, y, level - 0.52));
    Object.assign(this.context, { shadowColor: GOLD, shadowBlur: 0.45 * spots[0].size });
    this.stroke(spots, GOLD, 0.2 * spots[0].size);
    spots.sort((a, b) => a.size - b.size);
    for (const spot of spots) this.paintBead(spot, this.lastPly % 2, GOLD);
    const peg = this.pegs.find(({ beads }) => beads.includes(this.lastPly));
    if (peg) this.paintWinningBead(this.spot(...peg.at, peg.beads.length - 0.52));
  }

  /**
   * The last move's ring, and a star for those who cannot tell its colour from the line's.
   * @param {Spot} spot
   */
  paintWinningBead(spot) {
    const color = this.lastPly % 2;
    this.context.shadowColor = LAST_MOVE;
    this.paintBead(spot, color, LAST_MOVE);
    this.context.shadowBlur = 0;
    const star = Array.from({ length: 10 }, (_, corner) => {
      const [angle, reach] = [(corner * Math.PI) / 5, spot.size * (corner % 2 ? 0.15 : 0.36)];
      return { x: spot.x + reach * Math.sin(angle), y: spot.y - reach * Math.cos(angle) };
    });
    this.fill(star, color ? LAST_MOVE : "#0b5f5c");
  }

  /** @param {{x: number, y: number}[]} spots */
  trace(spots) {
    this.context.beginPath();
    for (const { x, y } of spots) this.context.lineTo(x, y);
  }

  /**
   * @param {{x: number, y: number}[]} spots
   * @param {string | CanvasGradient} fillStyle
   */
  fill(spots, fillStyle) {
    this.trace(spots);
    Object.assign(this.context, { fillStyle }).fill();
  }

  /**
   * @param {Spot[]} spots
   * @param {string} strokeStyle
   * @param {number} lineWidth
   */
  stroke(spots, strokeStyle, lineWidth) {
    this.trace(spots);
    Object.assign(this.context, { strokeStyle, lineWidth, lineCap: "round" }).stroke();
  }
}

/**
 * @param {number} peg
 * @param {number} width
 * @returns {[number, number]}
 */
export function pegAt(peg, width) {
  return [(peg % width) + 1, Math.floor(peg / width) + 1];
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * A bead is shaded once and then copied, which keeps 4,096 of them quick to turn.
 * @param {string[]} shades
 */
function beadSprite([highlight, body, shadow]) {
  const sprite = element("canvas", { width: 192, height: 192 });
  const context = contextOf(sprite);
  const shading = context.createRadialGradient(68, 58, 4, 86, 82, 116);
  shading.addColorStop(0, highlight);
  shading.addColorStop(0.45, body);
  shading.addColorStop(1, shadow);
  context.fillStyle = shading;
  context.arc(96, 96, 95, 0, 2 * Math.PI);
  context.fill();
  return sprite;
}
