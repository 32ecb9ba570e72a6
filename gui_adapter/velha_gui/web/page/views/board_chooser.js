// A menu of the usual boards, and four numbers for any other.

import { element } from "../../../board_view/dom.js";
import { checkInput, menu } from "../ui.js";
import { boardName, tr } from "../words.js";

const USUAL_BOARDS = ["n=3", "n=4", "n=5", "n=6", "n=7", "n=8", "game=connect4", "game=classic"];
const LARGEST = 16;

/**
 * @param {BoardKind} board
 * @param {(game: string) => unknown} changed
 * @param {ViewContext["kept"]} kept
 */
export function boardChooser(board, changed, kept) {
  /** @type {["width" | "length" | "height" | "k", string][]} */
  const names = [
    ["width", tr("Width")],
    ["length", tr("Length")],
    ["height", tr("Height")],
    ["k", tr("In a line")],
  ];
  const inputs = names.map(([name], index) =>
    element("input", {
      type: "number",
      name,
      min: 1,
      max: LARGEST,
      value: kept.sizes?.[index] ?? board[name],
      required: "",
      oninput: readSizes,
    }),
  );
  const sizes = element(
    "fieldset",
    { class: "sizes" },
    ...names.map(([, label], index) => element("label", {}, label, inputs[index])),
  );

  const fault = element("p", { class: "faulty", role: "status" });

  /** A number may be half typed, so this never moves the focus. */
  function checkSizes() {
    kept.sizes = sizes.hidden ? undefined : inputs.map(({ value }) => value);
    const longest = Math.max(...inputs.slice(0, 3).map(({ value }) => Number(value)));
    inputs[3].max = String(Math.min(LARGEST, longest));
    const advice = tr(
      "Each number must be from 1 to {highest}, and the line must fit on the board.",
      {
        highest: LARGEST,
      },
    );
    const areValid =
      sizes.hidden || inputs.map((input) => checkInput(input, advice)).every(Boolean);
    fault.textContent = areValid ? "" : advice;
    fault.hidden = areValid;
    return areValid;
  }

  function readSizes() {
    if (checkSizes())
      changed(inputs.map(({ name, valueAsNumber }) => `${name}=${valueAsNumber}`).join(" "));
  }

  const choices = {
    ...Object.fromEntries(USUAL_BOARDS.map((game) => [game, boardName(game)])),
    other: tr("Another board…"),
  };
  sizes.hidden = sizes.disabled = !kept.sizes && USUAL_BOARDS.includes(board.game);
  checkSizes();
  const boards = menu(tr("Board"), choices, sizes.hidden ? board.game : "other", (game) => {
    sizes.hidden = sizes.disabled = game !== "other";
    if (!sizes.hidden) return readSizes();
    checkSizes();
    changed(game);
  });
  return element("div", { class: "field" }, boards, sizes, fault);
}
