// The standings, with each rating and its interval drawn in its row.

import { byId, element } from "../../board_view/dom.js";
import { appendFolded } from "./folding.js";
import { wrappable } from "./names.js";

/** @type {Record<string, string>} */
const COLUMN_STYLES = {
  "#": "rank",
  Entrant: "entrant words",
  Points: "points",
  "Tie-break": "tie-break words",
  Remark: "words",
};

/**
 * @param {Results} report
 * @param {(filters: Filters) => string} linkTo the address of the games behind a figure
 */
export function showStandings(report, linkTo) {
  fillTable(byId("standings-table"), report, report.headings, linkTo);
  byId("all-boards").hidden = report.byBoard.length === 0;
  for (const board of report.byBoard) {
    const table = element("table");
    byId("boards").append(
      element("h3", {}, board.name),
      element("div", { class: "scroll" }, table),
    );
    fillTable(table, board, report.headings, linkTo);
  }
}

/**
 * @param {HTMLElement} table
 * @param {Table} contents
 * @param {Record<string, string>} headings
 * @param {(filters: Filters) => string} linkTo
 */
function fillTable(table, { columns, standings }, headings, linkTo) {
  const chart = columns.includes("Rating") ? new RatingChart(standings) : null;
  /** @type {(tag: "th" | "td", text: (heading: string) => Node | string, drawn?: Node) => Node} */
  const line = (tag, text, drawn = new Text()) => {
    const cells = columns.flatMap((heading) => {
      const attributes = {
        class: COLUMN_STYLES[heading] ?? "figure",
        "data-label": headings[heading],
      };
      const cell = element(tag, attributes, text(heading));
      return heading === "Rating" ? [cell, element(tag, { class: "chart" }, drawn)] : [cell];
    });
    return element("tr", {}, ...cells);
  };
  /** @param {Standing} row */
  const entrantLine = (row) => {
    const link = { class: "name", href: linkTo({ entrant: row.entrant }) };
    const name = element("a", link, ...wrappable(row.cells.Entrant));
    return line("td", (key) => (key === "Entrant" ? name : row.cells[key]), chart?.track(row));
  };
  const body = element("tbody");
  const head = line("th", (heading) => headings[heading], chart?.axis());
  table.append(element("thead", {}, head), body);
  appendFolded(body, standings, entrantLine);
}

class RatingChart {
  /** @param {Standing[]} standings */
  constructor(standings) {
    const ends = standings.flatMap(({ elo, error }) =>
      elo === null || error === null ? [] : [elo - error, elo + error],
    );
    this.lowest = Math.min(...ends);
    this.span = Math.max(...ends) - this.lowest;
    this.ticks = roundNumbersBetween(this.lowest, this.lowest + this.span);
  }

  axis() {
    const ticks = this.ticks.map((elo) => this.mark("tick", elo, `${elo > 0 ? "+" : ""}${elo}`));
    return element("div", { class: "track" }, ...ticks);
  }

  /** @param {Standing} row */
  track({ elo, error }) {
    if (elo === null || error === null) return undefined;
    const interval = this.mark("interval", elo - error);
    interval.style.width = `${(200 * error) / this.span}%`;
    const grid = this.ticks.map((tick) => this.mark(tick ? "gridline" : "gridline zero", tick));
    return element("div", { class: "track" }, ...grid, interval, this.mark("estimate", elo));
  }

  /**
   * @param {string} kind
   * @param {number} elo
   */
  mark(kind, elo, text = "") {
    const left = `${(100 * (elo - this.lowest)) / this.span}%`;
    return element("span", { class: kind, style: { left } }, text);
  }
}

/**
 * @param {number} lowest
 * @param {number} highest
 */
function roundNumbersBetween(lowest, highest) {
  const least = Math.max(1, (highest - lowest) / 4);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const ticks = [];
  for (let tick = Math.ceil(lowest / step) * step; tick <= highest; tick += step) ticks.push(tick);
  return ticks;
}
