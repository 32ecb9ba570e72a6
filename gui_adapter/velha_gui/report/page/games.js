// The list of games. Only one page of it is ever in the document, however many there are.

import { byId, clamp, element, find } from "../../board_view/dom.js";
import { ENDINGS, endedBy, faultOf, isForfeit, resultOf, wonBy } from "./endings.js";
import { playerLabel, wrappable } from "./names.js";
import { formatNumber, gameCount, moveCount, tr } from "./words.js";

const GAMES_ON_A_PAGE = 12;
const FILTERS = /** @type {const} */ (["entrant", "opponent", "ending"]);

/** @param {string} id */
const dropDown = (id) => find(id, HTMLSelectElement);

export class GameList {
  /**
   * @param {Results} report
   * @param {(game: Game) => string} linkTo the address of a game in the list as it stands
   * @param {(filters: Filters) => void} narrow is called when the reader changes a drop-down
   */
  constructor(report, linkTo, narrow) {
    this.report = report;
    this.linkTo = linkTo;
    /** @type {View} */
    this.view = { filters: {}, games: [] };
    this.page = 0;
    this.pageNumber = find("page-number", HTMLInputElement);
    this.addOptions();
    for (const id of FILTERS) byId(id).onchange = () => narrow(chosenFilters());
    byId("earlier").onclick = () => this.showPage(this.page - 1);
    byId("later").onclick = () => this.showPage(this.page + 1);
    this.pageNumber.onchange = () =>
      this.showPage((Math.round(this.pageNumber.valueAsNumber) || this.page + 1) - 1);
  }

  addOptions() {
    const { names, games } = this.report;
    const { compare } = new Intl.Collator(document.documentElement.lang, { numeric: true });
    for (const entrant of [...names.keys()].sort((a, b) => compare(names[a], names[b]))) {
      for (const id of ["entrant", "opponent"])
        byId(id).append(new Option(names[entrant], String(entrant)));
    }
    for (const [ending, words] of ENDINGS) {
      const seen = games.some((game) => endedBy(game, 0, ending) || endedBy(game, 1, ending));
      const option = new Option(words, ending);
      option.hidden = option.disabled = !seen; // An address may still ask for it.
      byId("ending").append(option);
    }
  }

  /**
   * Show a view's games, at the page of the one on the board.
   * @param {View} view
   */
  show(view) {
    this.view = view;
    for (const id of FILTERS) dropDown(id).value = String(view.filters[id] ?? "");
    byId("game-count").replaceChildren(...wrappable(this.description()));
    this.showPage(view.game ? Math.floor(view.games.indexOf(view.game) / GAMES_ON_A_PAGE) : 0);
  }

  description() {
    const { games, filters } = this.view;
    const { entrant, ending } = filters;
    const count = gameCount(games.length);
    if (entrant === undefined || games.length === 0) return count;
    const name = this.report.names[entrant];
    if (isForfeit(ending)) return tr("{games} forfeited by {name}", { games: count, name });
    if (ending === "resigned") return tr("{games} resigned by {name}", { games: count, name });
    let [won, drew, lost] = [0, 0, 0];
    for (const game of games) {
      if (wonBy(game, game.players.indexOf(entrant))) won++;
      else if (game.result === "1/2-1/2") drew++;
      else if (game.result !== "*" || game.lostBy) lost++;
    }
    const [wins, draws, losses] = [won, drew, lost].map(formatNumber);
    return `${count}: ${name} ${tr("won {wins}, drew {draws}, lost {losses}", { wins, draws, losses })}`;
  }

  /** @param {number} page from 0 */
  showPage(page) {
    const pages = Math.max(1, Math.ceil(this.view.games.length / GAMES_ON_A_PAGE));
    this.page = clamp(page, 0, pages - 1);
    const first = this.page * GAMES_ON_A_PAGE;
    const games = this.view.games.slice(first, first + GAMES_ON_A_PAGE);
    byId("game-list").replaceChildren(...games.map((game) => element("li", {}, this.entry(game))));
    Object.assign(this.pageNumber, { max: pages, value: this.page + 1 });
    byId("pages").textContent = formatNumber(pages);
    byId("pager").hidden = pages === 1;
    byId("earlier").toggleAttribute("disabled", this.page === 0);
    byId("later").toggleAttribute("disabled", this.page === pages - 1);
  }

  /** @param {Game} game */
  entry(game) {
    const sides = game.players.map((entrant, side) => {
      const label = playerLabel(this.report.names[entrant], side, wonBy(game, side));
      const kind = isForfeit(game.lostBy?.[side]) ? "fault forfeit" : "fault";
      const fault = faultOf(game, side);
      if (fault) label.append(element("span", { class: kind }, fault));
      return label;
    });
    const length = game.duplicate ? tr("duplicate") : moveCount(game.moves.length);
    return element(
      "a",
      { href: this.linkTo(game), "aria-current": game === this.view.game },
      element("span", { class: "number" }, String(game.number)),
      sides[0],
      element("span", { class: "result" }, resultOf(game)),
      sides[1],
      element("span", { class: "how" }, resultOf(game) === "*" ? tr("unfinished") : length),
    );
  }
}

/** @returns {Filters} */
function chosenFilters() {
  const [entrant, opponent, ending] = FILTERS.map((id) => dropDown(id).value);
  return {
    entrant: entrant ? Number(entrant) : undefined,
    opponent: opponent ? Number(opponent) : undefined,
    ending: ending || undefined,
  };
}
