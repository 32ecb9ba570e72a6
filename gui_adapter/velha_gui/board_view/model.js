// Where a board's pegs stand, and where the camera sees them.

import { BEAD_RADIUS } from "./brush.js";
import { Camera } from "./camera.js";
import { clamp } from "./dom.js";
import { pegsOf, placeOf } from "./scene.js";

const REACH = 0.95; // How near to a peg the pointer must be, in beads.

export class Model {
  /** @param {BoardSize} size */
  constructor(size) {
    this.size = size;
    const { width, length, height } = size;
    const wall = width === 1 || length === 1;
    const crowded = width * length > 49;
    this.pegs = pegsOf(size).map((peg) => ({ peg, at: placeOf(peg) }));
    this.tip = height + 0.25;
    this.rodOpacity = crowded && height > 1 ? 0.3 : 1;
    // Room to see between the pegs, and over those in front.
    this.spacing = wall || height === 1 ? 1.25 : crowded ? 1.5 : 2.5;
    this.halves = [width, length].map((pegs) => ((pegs - 1) * this.spacing) / 2 + 1.3);
    const pitch = height === 1 ? 1.1 : wall ? 0.3 : 0.56;
    const yaw = height === 1 ? 0 : width === 1 ? 1.35 : wall ? -0.2 : -0.27;
    this.camera = new Camera(this.halves[0], this.halves[1], height + 0.6, yaw, pitch);
  }

  /**
   * @param {number[]} place a peg's x and y
   * @param {number} up
   */
  point([x, y], up) {
    const { width, length } = this.size;
    return [(x - (width + 1) / 2) * this.spacing, (y - (length + 1) / 2) * this.spacing, up];
  }

  /**
   * @param {number[]} place
   * @param {number} up
   */
  spot(place, up) {
    return this.camera.project(this.point(place, up));
  }

  /** @param {Cell} cell */
  middle(cell) {
    return this.spot(cell, cell[2] - BEAD_RADIUS);
  }

  /** The pegs, the farthest first. */
  backToFront() {
    const ranged = this.pegs.map((peg) => ({
      ...peg,
      far: this.camera.range(this.point(peg.at, 0)),
    }));
    return ranged.sort((a, b) => b.far - a.far);
  }

  /**
   * The peg of the bead that is seen at a place on the canvas; or else the nearest within reach.
   * @param {number} x
   * @param {number} y
   * @param {Beads} beads
   */
  pegAt(x, y, beads) {
    /** @type {Peg | null} */
    let found = null;
    let least = REACH;
    for (const { peg, at } of this.backToFront()) {
      const [foot, count] = [this.spot(at, 0), beads.get(peg)?.length ?? 0];
      const stack = [this.middle([...at, 1]), this.middle([...at, count])];
      const onBead = count > 0 && beadsAway(x, y, stack) < BEAD_RADIUS;
      const away = beadsAway(x, y, [foot, this.spot(at, this.tip + 0.3)]);
      if (onBead || away < least) [found, least] = [peg, onBead ? 0.08 : away];
    }
    return found;
  }

  /**
   * The step along x and y that, on the screen, comes closest to the given direction.
   * @param {number} right
   * @param {number} down
   */
  stepFor(right, down) {
    const quarter = (Math.round(this.camera.yaw / (Math.PI / 2)) * Math.PI) / 2;
    const [cos, sin] = [Math.round(Math.cos(quarter)), Math.round(Math.sin(quarter))];
    return [right * cos - down * sin, right * sin + down * cos];
  }
}

/**
 * The distance from a point of the canvas to a line segment, in widths of a bead.
 * @param {number} x
 * @param {number} y
 * @param {Spot[]} ends
 */
function beadsAway(x, y, [from, to]) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = clamp(((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1), 0, 1);
  return Math.hypot(x - from.x - along * dx, y - from.y - along * dy) / from.size;
}
