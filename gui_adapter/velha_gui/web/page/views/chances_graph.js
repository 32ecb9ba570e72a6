// One side's winning chances, move by move, with a dot at each mistake.

import { element, onScrub, svgPath } from "../../../board_view/dom.js";
import { tr } from "../words.js";

export class ChancesGraph {
  svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  node = element(
    "div",
    { class: "graph" },
    element(
      "div",
      { class: "scale" },
      ...["100%", "50%", "0%"].map((text) => element("span", {}, text)),
    ),
    this.svg,
  );

  /**
   * @param {number} first the plies at its left edge
   * @param {number} last and at its right
   * @param {(ply: number) => unknown} seek
   */
  constructor(first, last, seek) {
    this.first = first;
    this.plies = Math.max(1, last - first);
    const attributes = {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      role: "img",
      "aria-label": tr("Winning chances, move by move"),
    };
    for (const [name, value] of Object.entries(attributes)) this.svg.setAttribute(name, value);
    onScrub(this.svg, (share) => seek(first + Math.round(share * this.plies)));
  }

  /**
   * @param {JudgedMove[]} judged in the order of play
   * @param {Side} viewer
   * @param {number} ply
   */
  show(judged, viewer, ply) {
    /** @param {number} plies */
    const x = (plies) => (100 * (plies - this.first)) / this.plies;
    /** @type {(move: JudgedMove, chances: number) => number} */
    const y = (move, chances) => (move.side === viewer ? 100 - chances : chances);
    /** @param {JudgedMove} move */
    const after = (move) => `${x(move.ply + 1)} ${y(move, move.after)}`;
    /** @param {boolean} own */
    const dots = (own) =>
      judged
        .filter((move) => move.mistake && (move.side === viewer) === own)
        .map((move) => `M${after(move)}h0`)
        .join("");
    const [start] = judged;
    const line = start
      ? `M${x(start.ply)} ${y(start, start.before)}L${judged.map(after).join("L")}`
      : "";
    this.svg.replaceChildren(
      svgPath("area", start ? `${line}V100H${x(start.ply)}z` : ""),
      svgPath("level", "M0 50H100"),
      svgPath("cursor", `M${x(ply)} 0V100`),
      svgPath("line", line),
      svgPath("dots", dots(false)),
      svgPath("dots own", dots(true)),
    );
  }
}
