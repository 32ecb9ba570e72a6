// Pegs, and beads stacked on them. That beads fall is the only rule that the board knows.

/** How each kind of mark is told from the others: by a sign as well as by its colour. */
export const MARK_LOOKS = {
  hint: { color: "#6dff8f", sign: "✓" },
  threat: { color: "#ff8ae2", sign: "!" },
  wrong: { color: "#ff7a66", sign: "?" },
  step: { color: "#ffffff", sign: "" },
  pointer: { color: "#ffffff", sign: "" },
};

/** @param {Peg} peg */
export const placeOf = (peg) => peg.split(",").map(Number);

/** @param {number[]} place or a cell */
export const pegOf = ([x, y]) => `${x},${y}`;

/**
 * Every peg, in reading order.
 * @param {BoardSize} size
 */
export function pegsOf({ width, length }) {
  return Array.from({ length: width * length }, (_, index) =>
    pegOf([(index % width) + 1, Math.floor(index / width) + 1]),
  );
}

/** @param {Beads} beads */
export const countOf = (beads) => [...beads.values()].reduce((sum, { length }) => sum + length, 0);

/**
 * The beads after some moves, in which the sides take turns.
 * @param {Peg[]} moves
 * @param {Beads} before
 */
export function beadsAfter(moves, before = new Map()) {
  const [beads, count] = [new Map(before), countOf(before)];
  for (const [ply, peg] of moves.entries())
    beads.set(peg, [...(beads.get(peg) ?? []), (count + ply) % 2]);
  return beads;
}

/**
 * The cell on which the next bead of a peg would land.
 * @param {Beads} beads
 * @param {Peg} peg
 */
export const landing = (beads, peg) => [...placeOf(peg), (beads.get(peg)?.length ?? 0) + 1];

/**
 * The cell of the last move's bead.
 * @param {Scene} scene
 */
export const lastCell = ({ beads, last }) =>
  last ? [...placeOf(last), beads.get(last)?.length ?? 0] : null;
