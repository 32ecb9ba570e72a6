// Turns the server's description of a game into a scene for the board.

import { beadsAfter, countOf, landing, pegsOf } from "../../../board_view/scene.js";

/**
 * The board after these moves of a game, or after all of them.
 * @param {PositionInfo} info
 * @returns {Scene}
 */
export function sceneOf({ board, start, moves, line }, played = moves) {
  const stacks = start ? start.split(/[,/]/) : [];
  /** @param {string} stack */
  const sides = (stack) => [...stack.replace("-", "")].map((letter) => Number(letter === "b"));
  const pegs = pegsOf(board);
  const first = new Map(stacks.map((stack, index) => [pegs[index], sides(stack)]));
  const isEnd = played.join(" ") === moves.join(" ");
  return { beads: beadsAfter(played, first), last: played.at(-1), line: isEnd ? line : null };
}

/**
 * A variation as numbered ghosts. A ghost is a see-through bead that has not been played.
 * @param {Beads} beads
 * @param {Peg[]} play
 * @returns {Mark[]}
 */
export function stepsOf(beads, play) {
  return play.map((peg, index) => ({
    kind: "step",
    cell: landing(beadsAfter(play.slice(0, index), beads), peg),
    side: beadsAfter(play.slice(0, index + 1), beads)
      .get(peg)
      ?.at(-1),
    text: String(index + 1),
  }));
}

/** @param {Scene} scene */
export const turnOf = ({ beads }) => countOf(beads) % 2;

/**
 * The mover's ghost, where it would land.
 * @param {Mark["kind"]} kind
 * @param {Scene} scene
 * @param {Peg} peg
 * @returns {Mark}
 */
export const markOn = (kind, scene, peg) => ({
  kind,
  cell: landing(scene.beads, peg),
  side: turnOf(scene),
});
