// The standings, the rating chart, the cross-table and the forfeits.
// `choose({entrant, opponent, ending})` shows the games behind a figure.

const COLUMN_STYLES = {
  "#": "quiet",
  Entrant: "words",
  Points: "strong",
  "Tie-break": "words quiet",
};
const MOST_IN_CROSS_TABLE = 120;

function entrantButton(row, choose, label = row.cells.Entrant) {
  const onclick = () => choose({ entrant: row.entrant });
  return element("button", { class: "name", title: row.cells.Entrant, onclick }, label);
}

function showStandings({ columns, standings }, choose) {
  const cell = (tag, heading, content) =>
    element(tag, { class: COLUMN_STYLES[heading] ?? "" }, content);
  const content = (row, heading) =>
    heading === "Entrant" ? entrantButton(row, choose) : row.cells[heading];
  fillTable(
    byId("standings"),
    columns.map((heading) => cell("th", heading, heading)),
    standings.map((row) => columns.map((heading) => cell("td", heading, content(row, heading)))),
  );
}

function showRatings({ standings }) {
  const rated = standings.filter((row) => row.elo !== null);
  byId("ratings").hidden = rated.length === 0;
  const lowest = Math.min(...rated.map((row) => row.elo - row.error));
  const highest = Math.max(...rated.map((row) => row.elo + row.error));
  const share = (elo) => `${(100 * elo) / (highest - lowest)}%`;
  const mark = (kind, elo, text = "") =>
    element("span", { class: kind, style: { left: share(elo - lowest) } }, text);
  const ticks = roundNumbersBetween(lowest, highest);

  const axis = ticks.map((elo) => mark("tick", elo, elo > 0 ? `+${elo}` : elo));
  byId("rating-chart").append(element("span"), element("div", { class: "track" }, ...axis));
  for (const row of rated) {
    const interval = mark("interval", row.elo - row.error);
    interval.style.width = share(2 * row.error);
    const grid = ticks.map((elo) => mark(elo ? "gridline" : "gridline zero", elo));
    const labelled = { class: "track", role: "img", title: row.cells.Rating };
    const track = element("div", labelled, ...grid, interval, mark("estimate", row.elo));
    byId("rating-chart").append(nameLabel(row.cells.Entrant), track);
  }
}

function roundNumbersBetween(lowest, highest) {
  const least = Math.max(1, (highest - lowest) / 4.5);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  const ticks = [];
  for (let tick = Math.ceil(lowest / step) * step; tick <= highest; tick += step) ticks.push(tick);
  return ticks;
}

function showCrossTable({ standings }, choose) {
  const section = byId("cross");
  section.parentElement.classList.toggle("crowded", standings.length > 14);
  const shown = standings.slice(0, MOST_IN_CROSS_TABLE);
  if (shown.length < standings.length) {
    section.querySelector("small").append(` Only the first ${shown.length} are shown.`);
  }
  const heading = (row, index) => element("th", { title: row.cells.Entrant }, index + 1);
  const label = (row, index) => entrantButton(row, choose, `${index + 1}. ${row.cells.Entrant}`);
  fillTable(
    section,
    [element("th"), ...shown.map(heading)],
    shown.map((row, index) => [
      element("th", { scope: "row" }, label(row, index)),
      ...shown.map((other) => crossCell(row, other, choose)),
    ]),
  );
}

function crossCell(row, other, choose) {
  const outcomes = row.against[other.entrant];
  if (!outcomes) return element("td", { class: row === other ? "self" : "" });
  const [wins, draws, losses] = outcomes;
  const lead = (wins - losses) / (wins + draws + losses);
  const tint = `rgb(var(${lead > 0 ? "--won" : "--lost"}) / ${0.5 * Math.abs(lead)})`;
  const attributes = {
    title: `${row.cells.Entrant} against ${other.cells.Entrant}: won ${wins}, drew ${draws}, lost ${losses}`,
    style: { background: lead ? tint : "var(--rule)" },
    onclick: () => choose({ entrant: row.entrant, opponent: other.entrant }),
  };
  return element("td", {}, element("button", attributes, wins + draws / 2));
}

function showForfeits({ standings, forfeits }, choose) {
  const rows = standings.filter((row) => forfeits.some((cause) => row.forfeits[cause]));
  byId("forfeits").hidden = rows.length === 0;
  const tally = (row, cause) => {
    const onclick = () => choose({ entrant: row.entrant, ending: cause });
    return element(
      "td",
      {},
      row.forfeits[cause] ? element("button", { onclick }, row.forfeits[cause]) : "",
    );
  };
  fillTable(
    byId("forfeits"),
    [
      element("th", { class: "words" }, "Entrant"),
      ...forfeits.map((cause) => element("th", {}, cause)),
    ],
    rows.map((row) => [
      element("td", {}, entrantButton(row, choose)),
      ...forfeits.map((cause) => tally(row, cause)),
    ]),
  );
}
