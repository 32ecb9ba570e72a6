// A peg as it is typed, key by key: "x", then "x,y". What names no peg is never rounded to one.

import { pegOf, pegsOf } from "../../board_view/scene.js";

/**
 * The text after one more digit or comma. Where only one reading is possible, the comma is implied.
 * @param {string} text
 * @param {string} key
 * @param {BoardSize} size
 */
export function typedOn(text, key, { width, length }) {
  const [x, y] = text.split(",");
  if (key === ",") return x && y === undefined ? `${x},` : text;
  if (y !== undefined) return y.length < String(length).length ? text + key : key;
  if (!x || Number(x + key) <= width) return x + key;
  return length > 1 ? `${x},${key}` : x.length < String(width).length ? x + key : key;
}

/**
 * One number is enough on a single row of pegs, and for a cell of tic-tac-toe.
 * @param {string} text
 * @param {BoardSize} size
 * @returns {Peg | null}
 */
export function typedPeg(text, size) {
  const [pegs, numbers] = [pegsOf(size), text.split(",").map(Number)];
  if (numbers.length > 1) return pegs.includes(pegOf(numbers)) ? pegOf(numbers) : null;
  const { width, length, height } = size;
  const isNumbered = length === 1 || (width === 3 && length === 3 && height === 1);
  return (isNumbered && pegs[numbers[0] - 1]) || null;
}
