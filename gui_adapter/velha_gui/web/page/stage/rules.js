// The rules of a board, with a picture of each kind of line.

import { Board } from "../../../board_view/board.js";
import { element } from "../../../board_view/dom.js";
import { call } from "../api.js";
import { link, openDialog, paragraphs, row } from "../ui.js";
import { boardName, tr } from "../words.js";

/** @param {string} game its settings */
export async function showRules(game) {
  const { board, text, pictures } = await call("rules", { game }, new AbortController().signal);
  const figures = pictures.map(({ title, beads, line }) => {
    const picture = new Board(element("canvas", { role: "img", "aria-label": title }));
    picture.setSize(board);
    picture.show({ beads: new Map(Object.entries(beads)), line, hidesLabels: true });
    return element("figure", {}, picture.canvas, element("figcaption", {}, title));
  });
  const howToMove = tr(
    "To move, click a peg, or tap it twice. The flat grids show the same board level by level, and their pale cells can be played.",
  );
  const lessons = link(tr("Learn the game"), "#lessons", "main");
  const dialog = openDialog(
    `${tr("The rules")}: ${boardName(board.game)}`,
    ...paragraphs(text),
    element("div", { class: "pictures" }, ...figures),
    element("p", { class: "muted" }, howToMove),
    row(lessons),
  );
  lessons.onclick = () => dialog.close();
}
