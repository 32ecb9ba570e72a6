// Joins the parts: the tables lead to the list, the list to the replay. `#game-12` opens a game.

const TURN_KEYS = {
  ArrowLeft: [-0.15, 0],
  ArrowRight: [0.15, 0],
  ArrowUp: [0, -0.1],
  ArrowDown: [0, 0.1],
};

const report = readReport();
const replay = new Replay(report);
const list = new GameList(report, watch);

/** Games go by the referee's numbers, which its logs use too, unless some lack one of their own. */
function readReport() {
  const { overview, games } = JSON.parse(byId("data").textContent);
  const numbered = new Set(games.map((game) => game.id).filter(Boolean)).size === games.length;
  games.forEach((game, index) => (game.number = numbered ? game.id : index + 1));
  return { ...overview, games: games.sort((a, b) => a.number - b.number) };
}

function load(game) {
  replay.open(game);
  list.mark(game);
}

function watch(game) {
  if (!game) return;
  load(game);
  history.replaceState(null, "", `#game-${game.number}`);
  byId("replay").focus({ preventScroll: true });
  byId("replay").scrollIntoView({ block: "nearest" });
}

function watchLinkedGame() {
  watch(report.games.find((game) => location.hash === `#game-${game.number}`));
}

function chooseGames(filters) {
  list.choose(filters);
  if (list.games.length) load(list.games[0]);
  byId("replay").focus({ preventScroll: true });
  byId("games").scrollIntoView();
}

/** What a key does, or nothing where the browser's own meaning should stand. */
function actionFor({ key, shiftKey, ctrlKey, altKey, metaKey, target }) {
  const { top, bottom } = byId("board").getBoundingClientRect();
  if (ctrlKey || altKey || metaKey || target.matches("select") || bottom <= 0 || top > innerHeight)
    return null;
  if (shiftKey && key in TURN_KEYS) return () => replay.board.turn(...TURN_KEYS[key]);
  if (key === " ") return target.matches("button") ? null : () => replay.togglePlay();
  return {
    arrowleft: () => replay.seek(replay.ply - 1),
    arrowright: () => replay.seek(replay.ply + 1),
    home: () => replay.seek(0),
    end: () => replay.seek(replay.plies),
    n: () => watch(list.neighbour(1)),
    p: () => watch(list.neighbour(-1)),
  }[key.toLowerCase()];
}

function showOverview() {
  const paragraphs = (lines) => lines.map((line) => element("p", {}, line));
  byId("headline").textContent = report.headline;
  byId("notes").append(...paragraphs(report.notes));
  byId("match-lines").append(...paragraphs(report.match));
  byId("match").hidden = report.match.length === 0;
  showStandings(report, chooseGames);
  showRatings(report);
  showCrossTable(report, chooseGames);
  showForfeits(report, chooseGames);
}

document.querySelector("main").hidden = false;
if (report.games.length === 1) document.body.classList.add("one-game");
else showOverview();
load(report.games[0]);
watchLinkedGame();

addEventListener("hashchange", watchLinkedGame);
addEventListener("keydown", (event) => {
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});
