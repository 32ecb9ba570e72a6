// Joins the parts. The address decides what the list and the board show: every link and control
// changes the address, and `show` draws what it then stands for.

import { byId, element } from "../../board_view/dom.js";
import { addressOf, viewAt, viewOf } from "./address.js";
import { appendFolded } from "./folding.js";
import { GameList } from "./games.js";
import { listenToKeys } from "./keys.js";
import { Replay } from "./replay.js";
import { showStandings } from "./standings.js";
import { showCrossTable, showForfeits } from "./tables.js";
import { formatNumber, tr } from "./words.js";

const report = readReport();
const reportTitle = document.title;
/** @type {Map<string, {ply: number, page: number}>} Where the reader was on leaving an address. */
const bookmarks = new Map();
/** @type {{address: string, view: View}} */
let current = { address: "", view: { filters: {}, games: [] } };

const replay = new Replay(report);
const list = new GameList(
  report,
  (game) => addressOf(report, { ...current.view, game, section: undefined, ply: undefined }),
  (filters) => go(addressOf(report, viewOf(report, filters, current.view.game))),
);

/** @returns {Results} */
function readReport() {
  /** @type {{overview: Results, games: (Game & {replay: object})[]}} */
  const { overview, games } = JSON.parse(byId("data").textContent ?? "");
  games.forEach((game, index) => {
    Object.assign(game, game.replay, { number: overview.numbers[index] });
  });
  return { ...overview, games: games.sort((a, b) => a.number - b.number) };
}

/** @param {string} address */
function go(address) {
  if (address !== location.hash) history.pushState("seen", "", address);
  show();
}

function show() {
  if (current.view.games.length)
    bookmarks.set(current.address, { ply: replay.ply, page: list.page });
  const view = viewAt(report, location.hash);
  const { game, games } = view;
  const named = game && /game-/i.test(location.hash);
  history.replaceState("seen", "", named ? addressOf(report, view) : undefined);
  current = { address: location.hash, view };
  document.title = named
    ? `${tr("Game {number}", { number: game.number })} · ${reportTitle}`
    : reportTitle;
  list.show(view);
  byId("missing-text").textContent = view.missing ?? "";
  byId("replay").classList.toggle("empty", !game);
  replay.open(game);
  if (view.ply !== undefined) replay.seek(view.ply);
  const place = game ? games.indexOf(game) + 1 : 0;
  byId("place").textContent = tr("{number} of {count}", {
    number: formatNumber(place),
    count: formatNumber(games.length),
  });
  byId("previous-game").toggleAttribute("disabled", place <= 1);
  byId("next-game").toggleAttribute("disabled", place === games.length);
  for (const link of byId("sections").querySelectorAll("a"))
    link.href = addressOf(report, { ...view, ply: undefined, section: link.dataset.section });
}

/** Scroll to what the address names, and give it the focus. */
function scrollToTarget() {
  const { section } = current.view;
  const target = byId(section === "ratings" ? "standings" : (section ?? "replay"));
  const { top } = target.getBoundingClientRect();
  const inSight = top >= 0 && byId("controls").getBoundingClientRect().bottom <= innerHeight;
  if (section || !inSight || !current.view.game) target.scrollIntoView();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/** After loading, Back, Forward or a typed address. Only a new address needs scrolling to. */
function onNavigation() {
  const seen = history.state !== null;
  const bookmark = bookmarks.get(location.hash);
  show();
  if (!seen && location.hash) scrollToTarget();
  if (!seen || !bookmark) return;
  replay.seek(bookmark.ply);
  list.showPage(bookmark.page);
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  const view = viewAt(report, link.hash);
  go(addressOf(report, view));
  scrollToTarget();
}

/** @param {number} step */
function changeGame(step) {
  const { games, game } = current.view;
  const next = games[(game ? games.indexOf(game) : -1) + step];
  if (next) go(list.linkTo(next));
}

function showOverview() {
  /** @param {string} line */
  const paragraph = (line) => element("p", {}, line);
  /** @param {Filters} filters */
  const linkTo = (filters) => addressOf(report, { filters, games: [], section: "games" });
  appendFolded(byId("notes"), report.notes, paragraph, 10);
  byId("match-lines").append(...report.match.map(paragraph));
  byId("match").hidden = report.match.length === 0;
  showStandings(report, linkTo);
  showCrossTable(report, linkTo);
  showForfeits(report, linkTo);
}

if (report.games.length === 1) document.body.classList.add("one-game");
else showOverview();
for (const part of ["report", "sections"]) byId(part).hidden = false;
onNavigation();

byId("previous-game").onclick = () => changeGame(-1);
byId("next-game").onclick = () => changeGame(1);
addEventListener("popstate", onNavigation);
addEventListener("click", followLink);
listenToKeys(replay, changeGame);
