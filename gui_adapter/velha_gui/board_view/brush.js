// Shapes on a canvas, in the canvas's own pixels.

import { clamp, element } from "./dom.js";

const BEAD_SHADES = [
  ["#ffffff", "#f3e6c8", "#a8946a"],
  ["#8996ad", "#2b3342", "#090c12"],
];
export const BEAD_RADIUS = 0.52;

export class Brush {
  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.context = contextOf(canvas);
    this.sprites = BEAD_SHADES.map(beadSprite);
  }

  /**
   * @param {Spot} spot
   * @param {Side} side
   */
  bead({ x, y, size }, side, opacity = 1) {
    const radius = BEAD_RADIUS * size;
    this.context.globalAlpha = opacity;
    this.context.drawImage(this.sprites[side], x - radius, y - radius, 2 * radius, 2 * radius);
    this.context.globalAlpha = 1;
  }

  /**
   * A ring around a bead. Its dark edge makes it visible against any other bead.
   * @param {Spot} spot
   * @param {string} color
   */
  ring({ x, y, size }, color, weight = 0.1) {
    const { context } = this;
    const lineWidth = Math.max(1.5, weight * size);
    context.beginPath();
    context.arc(x, y, BEAD_RADIUS * size, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: "#0b1419b0", lineWidth: 1.6 * lineWidth }).stroke();
    Object.assign(context, { strokeStyle: color, lineWidth }).stroke();
  }

  /**
   * A flat circle in perspective, which is an ellipse.
   * @param {Spot} spot
   * @param {number} radius
   * @param {number} squash
   * @param {string} fillStyle
   */
  disc({ x, y, size }, radius, squash, fillStyle) {
    this.context.beginPath();
    this.context.ellipse(x, y, size * radius, size * radius * squash, 0, 0, 2 * Math.PI);
    Object.assign(this.context, { fillStyle }).fill();
  }

  /**
   * @param {Spot} spot
   * @param {string} color
   */
  star({ x, y, size }, color) {
    const corners = Array.from({ length: 10 }, (_, corner) => {
      const [angle, reach] = [(corner * Math.PI) / 5, size * (corner % 2 ? 0.15 : 0.36)];
      return { x: x + reach * Math.sin(angle), y: y - reach * Math.cos(angle) };
    });
    this.fill(corners, color);
  }

  /**
   * @param {string} text
   * @param {Spot} spot
   * @param {string} fillStyle
   * @param {number} share of a bead's width that the letters are high
   */
  text(text, { x, y, size }, fillStyle, share) {
    this.setFont(clamp(share * size, 8 * devicePixelRatio, 18 * devicePixelRatio));
    Object.assign(this.context, { fillStyle }).fillText(text, x, y);
  }

  /**
   * Text on a coloured background.
   * @param {string} text
   * @param {Spot} spot
   * @param {string[]} colors the ink and the ground
   */
  pill(text, { x, y, size }, [ink, ground]) {
    const { context } = this;
    const letters = clamp(0.36 * size, 9 * devicePixelRatio, 15 * devicePixelRatio);
    this.setFont(letters);
    const height = 1.5 * letters;
    const width = Math.max(height, context.measureText(text).width + 0.8 * letters);
    context.beginPath();
    context.roundRect(x - width / 2, y - height / 2, width, height, height / 2);
    Object.assign(context, { fillStyle: ground }).fill();
    Object.assign(context, { fillStyle: ink }).fillText(text, x, y + 0.06 * letters);
  }

  /** @param {number} pixels */
  setFont(pixels) {
    const font = `600 ${Math.round(pixels)}px system-ui, sans-serif`;
    Object.assign(this.context, { font, textAlign: "center", textBaseline: "middle" });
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
   * @param {number[]} dashes
   */
  stroke(spots, strokeStyle, lineWidth, dashes = []) {
    this.trace(spots);
    this.context.setLineDash(dashes);
    Object.assign(this.context, { strokeStyle, lineWidth, lineCap: "round" }).stroke();
    this.context.setLineDash([]);
  }

  /** @param {{x: number, y: number}[]} spots */
  trace(spots) {
    this.context.beginPath();
    for (const { x, y } of spots) this.context.lineTo(x, y);
  }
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
