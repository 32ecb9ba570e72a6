// What a mouse, or fingers, do on the canvas: point, tap, drag and pinch.

const TAP_PIXELS = 6; // A press that strays further is a drag.

/**
 * @typedef {object} Gestures
 * @property {(event: PointerEvent | null) => void} point
 * @property {(event: PointerEvent) => void} tap
 * @property {(right: number, down: number) => void} drag
 * @property {(factor: number) => void} pinch
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} on
 */
export function listenToGestures(canvas, on) {
  /** @type {Map<number, PointerEvent>} The latest of each pointer that is down. */
  const down = new Map();
  /** @type {PointerEvent | null} The press that may still turn out to be a tap. */
  let press = null;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, event);
    press = down.size === 1 ? event : null;
  };
  canvas.onpointermove = (event) => {
    const before = down.get(event.pointerId);
    if (!before) return event.pointerType === "touch" ? undefined : on.point(event);
    if (press && pixelsApart(event, press) < TAP_PIXELS * (event.pointerType === "touch" ? 2 : 1))
      return;
    press = null;
    down.set(event.pointerId, event);
    const other = [...down.values()].find((each) => each !== event);
    if (other) on.pinch(pixelsApart(event, other) / (pixelsApart(before, other) || 1));
    else on.drag(event.x - before.x, event.y - before.y);
  };
  canvas.onpointerup = (event) => {
    if (down.delete(event.pointerId) && press) on.tap(event);
    press = null;
  };
  canvas.onpointercancel = (event) => {
    down.delete(event.pointerId);
    press = null;
  };
  canvas.onpointerleave = (event) => event.pointerType === "touch" || on.point(null);
}

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const pixelsApart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
