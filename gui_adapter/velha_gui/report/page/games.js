// The list of games. Only one page of it is ever in the document, however many there are.

const GAMES_ON_A_PAGE = 13;
const RESULTS = { "1/2-1/2": "½–½", "1-0": "1–0", "0-1": "0–1", "*": "*" };
const ENDINGS = {
  line: "Won with a line",
  full: "Drawn on a full board",
  resigned: "Resigned",
  unfinished: "Unfinished",
  time: "Forfeit: out of time",
  crash: "Forfeit: crash",
  illegal: "Forfeit: illegal move",
  protocol: "Forfeit: unreadable answer",
  duplicate: "Duplicates",
};

class GameList {
  /** `open(game)` is called with the game that the reader picks. */
  constructor(report, open) {
    this.report = report;
    this.open = open;
    this.current = null;
    this.addOptions();
    for (const id of ["entrant", "opponent", "ending"]) byId(id).onchange = () => this.filter();
    byId("earlier").onclick = () => this.showPage(this.page - 1);
    byId("later").onclick = () => this.showPage(this.page + 1);
    this.filter();
  }

  addOptions() {
    const { standings, games } = this.report;
    for (const row of standings) {
      for (const id of ["entrant", "opponent"])
        byId(id).add(new Option(row.cells.Entrant, row.entrant));
    }
    for (const [ending, words] of Object.entries(ENDINGS)) {
      if (games.some((game) => endedBy(game, ending)))
        byId("ending").add(new Option(words, ending));
    }
  }

  choose({ entrant = "", opponent = "", ending = "" }) {
    for (const [id, value] of Object.entries({ entrant, opponent, ending })) byId(id).value = value;
    this.filter();
  }

  filter() {
    const players = [byId("entrant").value, byId("opponent").value].filter(Boolean).map(Number);
    const ending = byId("ending").value;
    this.games = this.report.games.filter(
      (game) =>
        players.every((player) => player === game.white || player === game.black) &&
        (!ending || endedBy(game, ending)),
    );
    byId("game-count").textContent = counted(this.games.length, "game");
    this.showPage(0);
  }

  /** Mark the game being replayed, and turn to its page. */
  mark(game) {
    this.current = game;
    this.showPage(Math.floor(this.games.indexOf(game) / GAMES_ON_A_PAGE));
  }

  neighbour(step) {
    return this.games[this.games.indexOf(this.current) + step];
  }

  showPage(page) {
    const pages = Math.max(1, Math.ceil(this.games.length / GAMES_ON_A_PAGE));
    this.page = clamp(page, 0, pages - 1);
    const games = this.games.slice(this.page * GAMES_ON_A_PAGE, (this.page + 1) * GAMES_ON_A_PAGE);
    byId("game-list").replaceChildren(...games.map((game) => element("li", {}, this.entry(game))));
    byId("page-number").textContent = `${this.page + 1} of ${pages}`;
    byId("earlier").disabled = this.page === 0;
    byId("later").disabled = this.page === pages - 1;
  }

  entry(game) {
    const { names, forfeits } = this.report;
    const forfeit = forfeits.includes(game.reason);
    const how = forfeit ? `forfeit: ${game.reason}` : counted(game.moves.length, "move");
    return element(
      "button",
      { "aria-current": game === this.current, onclick: () => this.open(game) },
      element("span", { class: "number" }, game.number),
      playerLabel(names[game.white], "white", game.result === "1-0"),
      element("span", { class: "result" }, RESULTS[game.result]),
      playerLabel(names[game.black], "black", game.result === "0-1"),
      element(
        "span",
        { class: forfeit ? "how forfeit" : "how" },
        game.duplicate ? `duplicate, ${how}` : how,
      ),
    );
  }
}

function endedBy(game, ending) {
  return ending === "duplicate" ? game.duplicate : game.reason === ending;
}
