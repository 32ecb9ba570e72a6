// Perspective. A point is [right, towards the viewer, up], measured in beads from the middle of
// the base. The camera circles that middle (yaw) and looks down on it (pitch).

import { clamp } from "./dom.js";

const LOWEST_PITCH = 0.08;
const HIGHEST_PITCH = 1.45;

export class Camera {
  /**
   * Frame a box that reaches `halfWidth` and `halfLength` from the middle, and up to `top`.
   * @param {number} halfWidth
   * @param {number} halfLength
   * @param {number} top
   * @param {number} yaw
   * @param {number} pitch
   */
  constructor(halfWidth, halfLength, top, yaw, pitch) {
    this.yaw = yaw;
    this.pitch = pitch;
    this.top = top;
    this.zoom = 1;
    this.magnification = 1;
    this.centre = [0, 0];
    this.radius = Math.hypot(halfWidth, halfLength);
    this.distance = 5.5 * Math.hypot(this.radius, top / 2);
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  turn(yaw, pitch) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, LOWEST_PITCH, HIGHEST_PITCH);
  }

  /** @param {number} factor */
  magnify(factor) {
    this.magnification = clamp(this.magnification * factor, 0.6, 3);
  }

  /**
   * Fit the cylinder that the turning box sweeps, so that turning never changes the size.
   * @param {number} width
   * @param {number} height
   */
  fit(width, height) {
    const rim = [];
    for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 12) {
      const [right, near] = [this.radius * Math.cos(angle), this.radius * Math.sin(angle)];
      rim.push(this.view(right, near, -0.5), this.view(0.85 * right, 0.85 * near, this.top));
    }
    const [xs, ys] = [rim.map((point) => point.x), rim.map((point) => point.y)];
    const [upper, lower] = [Math.min(...ys), Math.max(...ys)];
    const fitting = 0.96 * Math.min(width / 2 / Math.max(...xs), height / (lower - upper));
    this.zoom = fitting * this.magnification;
    this.centre = [width / 2, height / 2 - (this.zoom * (upper + lower)) / 2];
  }

  /**
   * Where a point falls on the canvas, and how wide a bead looks there.
   * @param {number[]} point
   */
  project([right, near, up]) {
    const [across, towards] = this.turned([right, near]);
    const { x, y, size } = this.view(across, towards, up);
    return {
      x: this.centre[0] + x * this.zoom,
      y: this.centre[1] + y * this.zoom,
      size: size * this.zoom,
    };
  }

  /**
   * The distance from the camera along the ground. It decides which peg hides which.
   * @param {number[]} point
   */
  range(point) {
    const [right, near] = this.turned(point);
    return Math.hypot(right, this.distance * Math.cos(this.pitch) - near);
  }

  /** @param {number[]} point */
  turned([right, near]) {
    const [cos, sin] = [Math.cos(this.yaw), Math.sin(this.yaw)];
    return [right * cos + near * sin, near * cos - right * sin];
  }

  /**
   * @param {number} right
   * @param {number} near
   * @param {number} up
   */
  view(right, near, up) {
    const [cos, sin] = [Math.cos(this.pitch), Math.sin(this.pitch)];
    const above = up - this.top / 2;
    const size = this.distance / (this.distance - near * cos - above * sin);
    return { x: right * size, y: (near * sin - above * cos) * size, size };
  }
}
