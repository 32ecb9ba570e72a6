// A game with branches. The first child of a node is the line that was there first.

/** @import { ListedMove } from "../move_list.js" */

export class TreeNode {
  /** @type {TreeNode[]} */
  children = [];
  /** @type {PositionInfo | null} What the server has said of this position. */
  info = null;

  /**
   * @param {TreeNode | null} parent
   * @param {Peg} move
   */
  constructor(parent = null, move = "") {
    this.parent = parent;
    this.move = move;
  }

  /** The nodes from the first move to this one. */
  get path() {
    /** @type {TreeNode[]} */
    const nodes = [];
    for (let node = /** @type {TreeNode} */ (this); node.parent; node = node.parent)
      nodes.push(node);
    return nodes.reverse();
  }

  get moves() {
    return this.path.map((node) => node.move);
  }

  /** The last node of its line. */
  get end() {
    let node = /** @type {TreeNode} */ (this);
    while (node.children.length) node = node.children[0];
    return node;
  }

  /**
   * Where its line leaves the main one, if it does.
   * @returns {TreeNode | null}
   */
  get branchPoint() {
    return this.path.find((node) => node.parent?.children[0] !== node)?.parent ?? null;
  }

  /**
   * The node after these moves. Those that are new are added.
   * @param {Peg[]} moves
   */
  after(moves) {
    let node = /** @type {TreeNode} */ (this);
    for (const move of moves) {
      const known = node.children.find((child) => child.move === move);
      if (!known) node.children.push(new TreeNode(node, move));
      node = known ?? node.children[node.children.length - 1];
    }
    return node;
  }

  /** Remove this move and all that follow it. */
  remove() {
    if (this.parent) this.parent.children = this.parent.children.filter((child) => child !== this);
  }

  /** Every line to its end, in an order from which `after` builds the same tree. */
  lines() {
    const [lines, waiting] = [/** @type {Peg[][]} */ ([]), /** @type {TreeNode[]} */ ([this])];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      if (node.children.length === 0) lines.push(node.moves);
      waiting.push(...[...node.children].reverse());
    }
    return lines;
  }
}

/**
 * The line that starts with `first`, for a list of moves.
 * @param {TreeNode | undefined} first
 * @param {number} beads on the board before it
 * @param {TreeNode} current
 * @param {(node: TreeNode) => unknown} choose
 * @returns {ListedMove[]}
 */
export function listedLine(first, beads, current, choose) {
  /** @type {ListedMove[]} */
  const moves = [];
  for (let next = first; next; next = next.children[0]) {
    const node = /** @type {TreeNode} */ (next);
    const before = beads + moves.length;
    const [main, ...others] = node.parent?.children ?? [];
    const branches = (main === node ? others : []).map((other) =>
      listedLine(other, before, current, choose),
    );
    moves.push({
      peg: node.move,
      beads: before,
      isCurrent: node === current,
      chosen: () => choose(node),
      branches,
    });
  }
  return moves;
}
