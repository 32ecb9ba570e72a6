// The engine's score for each move: as a list with the expected play, and as badges on the pegs.

import { element } from "../../../board_view/dom.js";
import { moveText, tr } from "../words.js";

/**
 * @param {RankedMove[]} moves the best first
 * @returns {Map<Peg, Badge>}
 */
export function badgesOf(moves) {
  const letters = { win: tr("W"), draw: "=", loss: tr("L") };
  return new Map(
    moves.map((move) => {
      const text = move.outcome
        ? `${letters[move.outcome]}${move.moves ?? ""}`
        : `${move.chances}%`;
      return [move.play[0], { text, tone: toneOf(move) }];
    }),
  );
}

/** @type {(move: RankedMove) => Badge["tone"]} */
const toneOf = ({ isBest, outcome }) =>
  isBest && outcome !== "loss" ? "best" : (outcome ?? "plain");

export class RankingList {
  node = element("ol", { class: "ranking", "aria-label": tr("The best moves") });
  /** @type {RankedMove[]} */
  moves = [];
  isTouched = false;

  /**
   * @param {(peg: Peg) => unknown} chosen
   * @param {(peg: Peg | null, byFinger: boolean) => unknown} pointed
   */
  constructor(chosen, pointed) {
    this.chosen = chosen;
    this.pointed = pointed;
    this.node.onpointerleave = ({ pointerType }) => pointerType === "touch" || pointed(null, false);
    this.node.onpointerdown = ({ pointerType }) => {
      this.isTouched = pointerType === "touch";
    };
  }

  /**
   * Rows are reused as the search deepens, so that they keep the hover and the focus.
   * @param {RankedMove[]} moves
   */
  show(moves) {
    const { node } = this;
    this.moves = moves;
    while (node.childElementCount > moves.length) node.lastChild?.remove();
    while (node.childElementCount < moves.length) node.append(this.row(node.childElementCount));
    for (const [rank, move] of moves.entries()) {
      const [name, score, source, play] = node.children[rank].children[0].children;
      name.textContent = moveText(move.play[0]);
      score.textContent = move.words;
      score.className = `score ${toneOf(move)}`;
      source.textContent = move.source;
      play.textContent = move.play.slice(1).map(moveText).join(" ");
    }
  }

  /** @param {number} rank */
  row(rank) {
    const peg = () => this.moves[rank].play[0];
    const parts = [
      element("strong"),
      element("span"),
      element("span", { class: "source" }),
      element("span", { class: "play" }),
    ];
    const choice = element("button", { type: "button" }, ...parts);
    choice.onclick = () => (this.isTouched ? this.pointed(peg(), true) : this.chosen(peg()));
    choice.onpointerenter = ({ pointerType }) =>
      pointerType === "touch" || this.pointed(peg(), false);
    return element("li", {}, choice);
  }
}
