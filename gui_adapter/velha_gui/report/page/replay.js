// One game, and the move of it that is being looked at.

import { Board } from "../../board_view/board.js";
import { byId, clamp, element, find } from "../../board_view/dom.js";
import { beadsAfter, pegsOf } from "../../board_view/scene.js";
import { endingInWords, isForfeit, resultOf } from "./endings.js";
import { ScoreGraph } from "./graph.js";
import { playerLabel, wrappable } from "./names.js";
import { moveNumber, sideName, tr } from "./words.js";

const AUTOPLAY_MS = 650;

export class Replay {
  /** @type {Game | undefined} */
  game;
  ply = 0;
  timer = 0;
  /** @type {HTMLElement[]} */
  moveButtons = [];
  /** @type {Peg[]} By the numbers that the moves have. */
  pegs = [];
  /** @type {string[]} The same pegs, in the game's notation. */
  pegNames = [];

  /** @param {Results} report */
  constructor(report) {
    this.report = report;
    this.board = new Board(find("board", HTMLCanvasElement));
    this.graph = new ScoreGraph(find("graph", SVGSVGElement), (share) =>
      this.seek(Math.round(share * this.plies)),
    );
    this.slider = find("ply", HTMLInputElement);
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    byId("to-start").onclick = () => this.seek(0);
    byId("back").onclick = () => this.seek(this.ply - 1);
    byId("play").onclick = () => this.togglePlay();
    byId("forward").onclick = () => this.seek(this.ply + 1);
    byId("to-end").onclick = () => this.seek(this.plies);
  }

  get plies() {
    return this.game?.moves.length ?? 0;
  }

  /**
   * Open a game at its last move. The one that is open already stays as it is.
   * @param {Game | undefined} game
   */
  open(game) {
    if (game === this.game) return;
    this.pause();
    this.game = game;
    if (!game) return;
    this.board.setSize(this.report.boards[game.board]);
    this.pegs = pegsOf(this.report.boards[game.board]);
    this.pegNames = this.report.boards[game.board].moves;
    this.graph.show(game);
    this.showHeading(game);
    this.showMoves(game);
    byId("scores").hidden = !game.scores;
    byId("star-help").hidden = !game.line;
    this.slider.max = String(this.plies);
    this.ply = this.plies;
    this.showPosition(game, false);
  }

  /** @param {Game} game */
  showHeading(game) {
    const names = game.players.map((entrant) => this.report.names[entrant]);
    byId("players").replaceChildren(
      playerLabel(names[0], 0),
      element("span", { class: "result" }, resultOf(game)),
      playerLabel(names[1], 1),
    );
    byId("outcome").replaceChildren(...wrappable(endingInWords(game, names)));
    byId("outcome").classList.toggle("forfeit", game.lostBy?.some(isForfeit) ?? false);
    const facts = [
      tr("Game {number}", { number: game.number }),
      game.round && tr("Round {number}", { number: game.round }),
      this.report.boards[game.board].name,
      game.duplicate && tr("Duplicate of an earlier game"),
    ];
    byId("facts").textContent = facts.filter(Boolean).join(" · ");
    byId("detail").textContent = game.detail ?? "";
    byId("detail").hidden = !game.detail;
  }

  /** @param {Game} game */
  showMoves({ moves, opening = 0 }) {
    this.moveButtons = moves.map((peg, index) => {
      const kind = index < opening ? "opening" : "";
      const onclick = () => this.seek(index + 1);
      return element("button", { class: kind, tabindex: -1, onclick }, this.pegNames[peg]);
    });
    const numbered = this.moveButtons.flatMap((button, index) =>
      index % 2 ? [button] : [element("span", {}, `${moveNumber(index + 1)}.`), button],
    );
    byId("move-list").replaceChildren(...numbered);
  }

  /** @param {number} ply */
  seek(ply) {
    this.pause();
    this.showPly(clamp(ply, 0, this.plies));
  }

  /** @param {number} ply */
  showPly(ply) {
    if (ply === this.ply || !this.game) return;
    const stepped = ply === this.ply + 1;
    this.ply = ply;
    this.showPosition(this.game, stepped);
  }

  /**
   * @param {Game} game
   * @param {boolean} stepped
   */
  showPosition(game, stepped) {
    const { ply } = this;
    const line = ply === this.plies ? game.line : undefined;
    const moves = game.moves.slice(0, ply).map((peg) => this.pegs[peg]);
    this.board.show({ beads: beadsAfter(moves), last: moves.at(-1), line }, stepped);
    this.graph.point(ply);
    this.markMove();
    this.slider.valueAsNumber = ply;
    const caption = this.caption(game);
    byId("caption").textContent = caption;
    this.slider.ariaValueText = caption;
    const cells = line?.map((cell) => `(${cell})`).join(" ");
    const label = [caption, cells && tr("won by the line {cells}", { cells })];
    byId("board").setAttribute("aria-label", label.filter(Boolean).join(", "));
  }

  markMove() {
    const list = byId("move-list");
    const button = this.moveButtons[this.ply - 1];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "true");
    list.scrollTop = button ? button.offsetTop - list.clientHeight / 2 : 0;
  }

  /** @param {Game} game */
  caption({ moves, scores, times, line, opening = 0 }) {
    if (this.ply === 0) return tr("The empty board");
    const index = this.ply - 1;
    const [score, ms] = [scores?.[index] ?? null, times?.[index] ?? null];
    const wins = line && this.ply === this.plies ? ` ${tr("wins")}` : "";
    const parts = [
      tr("Move {number}", { number: moveNumber(this.ply) }),
      `${sideName(index % 2)} ${this.pegNames[moves[index]]}${wins}`,
    ];
    if (index < opening) parts.push(tr("opening"));
    if (score !== null) parts.push(typeof score === "number" ? `cp ${score}` : score);
    if (ms !== null) parts.push(ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);
    return parts.join(" · ");
  }

  togglePlay() {
    if (this.timer) return this.pause();
    if (this.ply === this.plies) this.showPly(0);
    byId("play").setAttribute("aria-pressed", "true");
    this.timer = setInterval(() => {
      if (this.ply < this.plies) this.showPly(this.ply + 1);
      if (this.ply === this.plies) this.pause();
    }, AUTOPLAY_MS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = 0;
    byId("play").setAttribute("aria-pressed", "false");
  }
}
