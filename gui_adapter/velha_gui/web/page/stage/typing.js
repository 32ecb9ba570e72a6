// A peg as it is typed, key by key. Text that names no peg is never corrected to a peg.

import { pegsOf } from "../../../board_view/scene.js";

const MAX_CHARACTERS = 12;

/**
 * The text after one more digit or comma.
 * @type {(text: string, key: string) => string}
 */
export const appendKey = (text, key) =>
  key === "," && text.endsWith(",") ? text : (text + key).slice(0, MAX_CHARACTERS);

/**
 * Two digits that cannot be one x are an x and a y.
 * @param {string} text
 * @param {BoardSize} size
 */
export function typedNumbers(text, { width, length }) {
  const isPair = /^\d\d$/.test(text) && length > 1 && Number(text) > width;
  return (isPair ? [...text] : text.split(",").filter(Boolean)).map(Number);
}

/**
 * One number is enough on a single row of pegs, and for a cell of tic-tac-toe.
 * @param {string} text
 * @param {BoardSize} size
 * @returns {Peg | null}
 */
export function typedPeg(text, size) {
  const [pegs, numbers] = [pegsOf(size), typedNumbers(text, size)];
  if (numbers.length > 1) return pegs.find((peg) => peg === numbers.join()) ?? null;
  const { width, length, height } = size;
  const isNumbered = length === 1 || (width === 3 && length === 3 && height === 1);
  return (isNumbered && pegs[numbers[0] - 1]) || null;
}
