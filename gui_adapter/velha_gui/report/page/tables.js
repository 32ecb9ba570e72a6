// The cross-table and the forfeits. Each figure is a link to the games behind it.

import { byId, element } from "../../board_view/dom.js";
import { appendFolded } from "./folding.js";
import { wrappable } from "./names.js";
import { tr } from "./words.js";

const MAX_IN_CROSS_TABLE = 120;

/** @typedef {(filters: Filters) => string} LinkTo */

/**
 * @param {Results} report
 * @param {LinkTo} linkTo
 */
export function showCrossTable({ standings }, linkTo) {
  byId("pairings").classList.toggle("crowded", standings.length > 14);
  const shown = standings.slice(0, MAX_IN_CROSS_TABLE);
  if (shown.length < standings.length)
    byId("cross-help").append(
      " ",
      tr("Only the first {count} entrants are shown.", { count: shown.length }),
    );
  const headings = shown.map((row, index) =>
    element("th", { title: row.cells.Entrant }, String(index + 1)),
  );
  const lines = shown.map((row, index) => {
    const { Entrant: name } = row.cells;
    const link = { class: "name", title: name, href: linkTo({ entrant: row.entrant }) };
    const label = element(
      "th",
      { scope: "row" },
      element("a", link, `${index + 1}.\xa0`, ...wrappable(name)),
    );
    return element("tr", {}, label, ...shown.map((other) => crossCell(row, other, linkTo)));
  });
  byId("cross-table").append(
    element("thead", {}, element("tr", {}, element("th"), ...headings)),
    element("tbody", {}, ...lines),
  );
}

/**
 * @param {Standing} row
 * @param {Standing} other
 * @param {LinkTo} linkTo
 */
function crossCell(row, other, linkTo) {
  const outcomes = row.against[other.entrant];
  if (!outcomes) return element("td", row === other ? { class: "self" } : {});
  const [wins, draws, losses] = outcomes;
  const lead = (wins - losses) / (wins + draws + losses);
  const tint = `rgb(var(${lead > 0 ? "--won" : "--lost"}) / ${0.5 * Math.abs(lead)})`;
  const pairing = tr("{name} against {other}", {
    name: row.cells.Entrant,
    other: other.cells.Entrant,
  });
  const link = {
    title: `${pairing}: ${tr("won {wins}, drew {draws}, lost {losses}", { wins, draws, losses })}`,
    style: { background: lead ? tint : "var(--rule)" },
    href: linkTo({ entrant: row.entrant, opponent: other.entrant }),
  };
  return element("td", {}, element("a", link, String(wins + draws / 2)));
}

/**
 * @param {Results} report
 * @param {LinkTo} linkTo
 */
export function showForfeits({ standings, forfeits, headings: words }, linkTo) {
  const rows = standings.filter((row) => forfeits.some((cause) => row.forfeits[cause]));
  const causes = forfeits.filter((cause) => rows.some((row) => row.forfeits[cause]));
  byId("forfeits").hidden = rows.length === 0;
  /** @param {Standing} row */
  const line = ({ entrant, cells, forfeits: counts }) => {
    const all = { class: "name", href: linkTo({ entrant, ending: "forfeit" }) };
    const figures = causes.map((ending) => {
      const link = { class: "count", href: linkTo({ entrant, ending }) };
      return element("td", {}, counts[ending] ? element("a", link, String(counts[ending])) : "");
    });
    const name = element("td", { class: "words" }, element("a", all, ...wrappable(cells.Entrant)));
    return element("tr", {}, name, ...figures);
  };
  const headings = causes.map((cause) => element("th", {}, words[cause]));
  const head = element(
    "tr",
    {},
    element("th", { class: "words" }, tr("Forfeited by")),
    ...headings,
  );
  const body = element("tbody");
  byId("forfeits-table").append(element("thead", {}, head), body);
  appendFolded(body, rows, line, 15);
}
