// A menu of the usual boards, and four numbers for any other.

import { element } from "../../../board_view/dom.js";
import { menu } from "../ui.js";
import { boardName, tr } from "../words.js";

const USUAL_BOARDS = ["n=3", "n=4", "n=5", "n=6", "n=7", "n=8", "game=connect4", "game=classic"];
const LARGEST = 16;

/**
 * @param {BoardKind} board
 * @param {(game: string) => unknown} changed
 */
export function boardChooser(board, changed) {
  /** @type {["width" | "length" | "height" | "k", string][]} */
  const names = [
    ["width", tr("Width")],
    ["length", tr("Length")],
    ["height", tr("Height")],
    ["k", tr("In a line")],
  ];
  const inputs = names.map(([name]) =>
    element("input", {
      type: "number",
      name,
      min: 1,
      max: LARGEST,
      value: board[name],
      required: "",
      oninput: readSizes,
    }),
  );
  const sizes = element(
    "fieldset",
    { class: "sizes" },
    ...names.map(([, label], index) => element("label", {}, label, inputs[index])),
  );

  function readSizes() {
    inputs[3].max = String(
      Math.min(LARGEST, Math.max(...inputs.slice(0, 3).map(({ value }) => Number(value)))),
    );
    if (inputs.every((input) => input.reportValidity()))
      changed(inputs.map(({ name, value }) => `${name}=${value}`).join(" "));
  }

  const choices = {
    ...Object.fromEntries(USUAL_BOARDS.map((game) => [game, boardName(game)])),
    other: tr("Another board…"),
  };
  sizes.hidden = sizes.disabled = USUAL_BOARDS.includes(board.game);
  const boards = menu(tr("Board"), choices, sizes.hidden ? board.game : "other", (game) => {
    sizes.hidden = sizes.disabled = game !== "other";
    if (sizes.hidden) changed(game);
    else readSizes();
  });
  return element("div", { class: "field" }, boards, sizes);
}
