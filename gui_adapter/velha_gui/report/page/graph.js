// What each player thought of the game, move by move. Up is good for White on both lines.

import { onScrub, svgPath } from "../../board_view/dom.js";

export class ScoreGraph {
  /**
   * @param {SVGSVGElement} svg
   * @param {(share: number) => void} seek is told the place, from 0 to 1, that the reader picks
   */
  constructor(svg, seek) {
    this.svg = svg;
    this.plies = 1;
    this.cursor = svgPath("cursor", "");
    onScrub(svg, seek);
  }

  /** @param {Game} game */
  show({ moves, scores = [] }) {
    this.plies = Math.max(1, moves.length);
    this.svg.replaceChildren(svgPath("level", "M0 50H100"), this.cursor);
    /** @type {string[][]} */
    const points = [[], []];
    scores.forEach((score, ply) => {
      if (score === null) return;
      const forWhite = ply % 2 ? -advantage(score) : advantage(score);
      points[ply % 2].push(`${(100 * (ply + 1)) / this.plies} ${50 - 44 * forWhite}`);
    });
    ["white", "black"].forEach((color, side) => {
      if (points[side].length === 0) return;
      const dots = points[side].map((point) => `M${point}h0`).join("");
      this.svg.append(svgPath(color, `M${points[side].join("L")}`), svgPath(`${color} dots`, dots));
    });
  }

  /** @param {number} ply */
  point(ply) {
    this.cursor.setAttribute("d", `M${(100 * ply) / this.plies} 0V100`);
  }
}

/**
 * From -1 to 1 for the mover. Only a proof reaches the edge, however large an estimate is.
 * @param {number | string} score
 */
function advantage(score) {
  if (typeof score === "number") return (0.85 * score) / (Math.abs(score) + 250);
  if (score === "draw") return 0;
  return score === "win" || /^mate [1-9]/.test(score) ? 1 : -1;
}
