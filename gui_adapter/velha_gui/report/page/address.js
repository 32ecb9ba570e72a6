// An address holds a whole view: `#game-12&ply=7&entrant=ana&opponent=rui&ending=crash&standings`.
// Any part may be left out. With no game, it stands for the first one in the list.

import { ENDINGS, endedBy } from "./endings.js";
import { gameCount, tr } from "./words.js";

const SECTIONS = ["match", "standings", "ratings", "cross", "forfeits", "games", "replay", "notes"];
const PLY = ["ply", "move"]; // Links from Velha 0.1 call it a move.
const ROLES = /** @type {const} */ (["entrant", "opponent"]);

/**
 * @param {Results} report
 * @param {Filters} filters
 * @param {Game} [wanted] stays on the board, if the filters let it through
 * @returns {View}
 */
export function viewOf(report, filters, wanted) {
  const { entrant, opponent, ending } = filters;
  /** @type {(game: Game, side: number) => boolean} */
  const fits = (game, side) =>
    (entrant === undefined || game.players[side] === entrant) &&
    (opponent === undefined || game.players[1 - side] === opponent) &&
    (ending === undefined || endedBy(game, side, ending));
  const games = report.games.filter((game) => fits(game, 0) || fits(game, 1));
  if (games.length === 0) return { filters, games, missing: tr("No game fits these choices.") };
  return { filters, games, game: wanted && games.includes(wanted) ? wanted : games[0] };
}

/**
 * @param {Results} report
 * @param {View} view
 */
export function addressOf(report, { game, filters, section, ply }) {
  const chosen = new URLSearchParams(ply === undefined ? {} : { ply: String(ply) });
  for (const role of ROLES) {
    const entrant = filters[role];
    if (entrant !== undefined) chosen.set(role, report.keys[entrant]);
  }
  if (filters.ending) chosen.set("ending", filters.ending);
  return `#${[game && `game-${game.number}`, String(chosen), section].filter(Boolean).join("&")}`;
}

/**
 * @param {Results} report
 * @param {string} address
 * @returns {View}
 */
export function viewAt(report, address) {
  /** @type {Filters} */
  const filters = {};
  /** @param {string} what */
  const lacking = (what, advice = "") => ({
    filters: {},
    games: report.games,
    missing: `${tr("There is no {what} in this report.", { what })} ${advice}`.trim(),
  });
  let game;
  let section;
  let ply;
  for (const [key, value] of new URLSearchParams(address.slice(1))) {
    if (key === "entrant" || key === "opponent") {
      filters[key] = report.keys.indexOf(value);
      if (filters[key] < 0) return lacking(tr("entrant “{name}”", { name: value }));
    } else if (key === "ending") {
      filters.ending = value;
      if (!ENDINGS.has(value)) return lacking(tr("ending “{name}”", { name: value }));
    } else if (/^game-\d+$/i.test(key)) {
      game = report.games.find(({ number }) => number === Number(key.slice(5)));
      if (!game)
        return lacking(tr("game {number}", { number: key.slice(5) }), numbering(report.games));
    } else if (PLY.includes(key) && /^\d{1,4}$/.test(value)) ply = Number(value);
    else if (SECTIONS.includes(key)) section = key;
    else return lacking(`“${key}”`, numbering(report.games));
  }
  const view = viewOf(report, filters, game);
  // If the filters would hide the game that the address names, they are dropped.
  return { ...(game && view.game !== game ? viewOf(report, {}, game) : view), section, ply };
}

/** @param {Game[]} games */
function numbering(games) {
  const [first, last] = [games[0].number, games[games.length - 1].number];
  const fields = { games: gameCount(games.length), first, last };
  if (first === last) return tr("It holds {games}, number {first}.", fields);
  return tr("It holds {games}, numbered from {first} to {last}.", fields);
}
