// One game, and the move of it that is being looked at.

const AUTOPLAY_MS = 650;

class Replay {
  constructor(report) {
    this.report = report;
    this.board = new Board(byId("board"));
    this.graph = new ScoreGraph(byId("graph"), (share) =>
      this.seek(Math.round(share * this.plies)),
    );
    byId("to-start").onclick = () => this.seek(0);
    byId("back").onclick = () => this.seek(this.ply - 1);
    byId("play").onclick = () => this.togglePlay();
    byId("forward").onclick = () => this.seek(this.ply + 1);
    byId("to-end").onclick = () => this.seek(this.plies);
    byId("ply").oninput = (event) => this.seek(Number(event.target.value));
  }

  get plies() {
    return this.game.moves.length;
  }

  /** Open a game at its last move. */
  open(game) {
    this.game = game;
    this.ply = null;
    this.size = this.report.boards[game.board];
    this.board.setSize(this.size);
    this.graph.show(game);
    this.showHeading();
    this.showMoves();
    byId("scores").hidden = !game.scores;
    byId("ply").max = this.plies;
    this.seek(this.plies);
  }

  showHeading() {
    const { game, report } = this;
    byId("players").replaceChildren(
      playerLabel(report.names[game.white], "white"),
      element("span", { class: "result" }, RESULTS[game.result]),
      playerLabel(report.names[game.black], "black"),
    );
    const facts = [
      `Game ${game.number}`,
      game.round && `Round ${game.round}`,
      this.size.name,
      this.ending(),
    ];
    if (game.duplicate) facts.push("Duplicate of an earlier game");
    byId("outcome").textContent = facts.filter(Boolean).join(" · ");
    byId("detail").textContent = game.detail ?? "";
    byId("detail").hidden = !game.detail;
  }

  ending() {
    const { result, reason } = this.game;
    const loser = { "1-0": "Black", "0-1": "White" }[result];
    return loser && reason !== "line" ? `${ENDINGS[reason]} (${loser})` : ENDINGS[reason];
  }

  showMoves() {
    this.moveButtons = this.game.moves.map((_, index) => {
      const kind = index < this.game.opening ? "opening" : "";
      return element(
        "button",
        { class: kind, tabindex: -1, onclick: () => this.seek(index + 1) },
        this.moveText(index),
      );
    });
    const numbered = (button, index) =>
      index % 2 ? [button] : [element("span", {}, `${index / 2 + 1}.`), button];
    byId("move-list").replaceChildren(...this.moveButtons.flatMap(numbered));
  }

  seek(ply) {
    this.pause();
    this.showPly(clamp(ply, 0, this.plies));
  }

  showPly(ply) {
    if (ply === this.ply) return;
    const stepped = this.ply !== null && ply === this.ply + 1;
    this.ply = ply;
    const line = ply === this.plies ? this.game.line : undefined;
    this.board.show(this.game.moves.slice(0, ply), line, stepped);
    this.graph.point(ply);
    this.markMove();
    byId("ply").value = ply;
    byId("caption").textContent = this.caption();
    const won = line ? `, won by the line ${line.map((cell) => `(${cell})`).join(" ")}` : "";
    byId("board").setAttribute("aria-label", `The board after ${counted(ply, "move")}${won}`);
  }

  markMove() {
    const list = byId("move-list");
    const button = this.moveButtons[this.ply - 1];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", true);
    list.scrollTop = button ? button.offsetTop - list.clientHeight / 2 : 0;
  }

  moveText(index) {
    return `(${pegAt(this.game.moves[index], this.size.width)})`;
  }

  caption() {
    if (this.ply === 0) return "The empty board";
    const index = this.ply - 1;
    const [score, ms] = [this.game.scores?.[index] ?? null, this.game.times?.[index] ?? null];
    const parts = [
      `${this.ply} of ${this.plies}`,
      `${index % 2 ? "Black" : "White"} ${this.moveText(index)}`,
    ];
    if (index < this.game.opening) parts.push("opening");
    if (score !== null) parts.push(typeof score === "number" ? `cp ${score}` : score);
    if (ms !== null) parts.push(ms < 1000 ? `${ms} ms` : `${(ms / 1000).toFixed(1)} s`);
    return parts.join(" · ");
  }

  togglePlay() {
    if (this.timer) return this.pause();
    if (this.ply === this.plies) this.showPly(0);
    byId("play").setAttribute("aria-pressed", true);
    this.timer = setInterval(() => {
      if (this.ply < this.plies) this.showPly(this.ply + 1);
      if (this.ply === this.plies) this.pause();
    }, AUTOPLAY_MS);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    byId("play").setAttribute("aria-pressed", false);
  }
}
