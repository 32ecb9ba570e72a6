// The board cut into flat grids, one for each level. It shows the same scenes as the 3D board.

import { clamp, element } from "../../../board_view/dom.js";
import { landing, lastCell, MARK_LOOKS, pegOf, placeOf } from "../../../board_view/scene.js";
import { moveText, sideName, tr } from "../words.js";

const [SMALLEST_CELL, SMALLEST_TAPPED_CELL, FAIR_CELL, LARGEST_CELL, LARGEST_LONE_CELL] = [
  14, 32, 22, 38, 88,
];
const [HEIGHT_UNDER_BOARD, HEIGHT_ALONE] = [184, 380];
const [TITLE_PIXELS, GAP_PIXELS] = [20, 8];

export class Levels {
  /** @type {(peg: Peg | null) => void} */
  onPoint = () => {};
  /** @type {(peg: Peg, byFinger: boolean) => void} */
  onPick = () => {};
  /** @type {Map<string, HTMLElement>} By cell. */
  cells = new Map();
  shape = { grids: 1, columns: 1, rows: 1 };
  key = "";
  /** The cell that is kept in sight. */
  followed = "";
  isTouched = false;
  /** On an upright screen, whether the levels take the place of the 3D board. */
  isAlone = false;

  /** @param {HTMLElement} box */
  constructor(box) {
    this.box = box;
    box.onpointerleave = ({ pointerType }) => pointerType === "touch" || this.onPoint(null);
    box.onpointerdown = ({ pointerType }) => {
      this.isTouched = pointerType === "touch";
    };
    new ResizeObserver(() => this.fit()).observe(box.parentElement ?? box);
  }

  /** @param {BoardSize} size */
  setSize({ width, length, height }) {
    const key = [width, length, height, document.documentElement.lang].join();
    if (key === this.key) return;
    this.key = key;
    this.cells.clear();
    this.followed = "1,1,1";
    /** @param {number} count */
    const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
    const isSideView = length === 1 && height > 1; // One row of pegs reads best from the side.
    const grids = isSideView
      ? [
          this.grid(
            "",
            upTo(height)
              .reverse()
              .flatMap((z) => upTo(width).map((x) => [x, 1, z])),
          ),
        ]
      : upTo(height).map((level) =>
          this.grid(
            height > 1 ? tr("level {level}", { level }) : "",
            upTo(length).flatMap((y) => upTo(width).map((x) => [x, y, level])),
          ),
        );
    this.shape = { grids: grids.length, columns: width, rows: isSideView ? height : length };
    this.box.replaceChildren(...grids);
    this.fit();
  }

  /**
   * @param {string} title
   * @param {Cell[]} cells
   */
  grid(title, cells) {
    const nodes = cells.map((cell) => {
      const node = element("button", { type: "button", tabindex: -1 });
      node.onclick = () => this.onPick(pegOf(cell), this.isTouched);
      node.onpointerenter = ({ pointerType }) =>
        pointerType === "touch" || this.onPoint(pegOf(cell));
      this.cells.set(String(cell), node);
      return node;
    });
    return element("figure", {}, element("figcaption", {}, title), element("div", {}, ...nodes));
  }

  /** @param {boolean} isAlone */
  standAlone(isAlone) {
    this.isAlone = isAlone;
    this.box.classList.toggle("alone", isAlone);
    this.fit();
  }

  /** Choose how many grids go in a row, and how large their cells are. */
  fit() {
    const { grids, columns, rows } = this.shape;
    const { clientWidth, clientHeight } = this.box.parentElement ?? this.box;
    const isBeside = getComputedStyle(this.box).getPropertyValue("--beside") === "1";
    const room = isBeside
      ? [0.4 * clientWidth, clientHeight - 60]
      : [clientWidth - GAP_PIXELS, this.isAlone ? HEIGHT_ALONE : HEIGHT_UNDER_BOARD];
    /** @param {number} perRow */
    const cellAt = (perRow) =>
      Math.min(
        (room[0] / perRow - GAP_PIXELS) / columns,
        (room[1] / Math.ceil(grids / perRow) - TITLE_PIXELS - GAP_PIXELS) / rows,
      );
    // Beside the board, use as few columns as fit. Under it, use one row. The rest scrolls.
    const tappable = clamp(
      Math.floor(room[0] / (columns * SMALLEST_TAPPED_CELL + GAP_PIXELS)),
      1,
      grids,
    );
    const choices = Array.from({ length: grids }, (_, index) => index + 1);
    const most = clamp(Math.floor(room[0] / (columns * SMALLEST_CELL + GAP_PIXELS)), 1, grids);
    const under = this.isAlone ? tappable : grids;
    const perRow = isBeside ? (choices.find((each) => cellAt(each) >= FAIR_CELL) ?? most) : under;
    const tapped = clamp(
      Math.min(room[0] / columns, room[1] / rows),
      SMALLEST_CELL,
      SMALLEST_TAPPED_CELL,
    );
    const smallest = isBeside ? SMALLEST_CELL : tapped;
    const cell = Math.floor(
      clamp(cellAt(perRow), smallest, grids > 1 ? LARGEST_CELL : LARGEST_LONE_CELL),
    );
    for (const [name, value] of Object.entries({ "per-row": perRow, columns, cell: `${cell}px` }))
      this.box.style.setProperty(`--${name}`, String(value));
    this.reveal();
  }

  /** Scroll the levels, but never the page, until the level of the followed cell is in sight. */
  reveal() {
    const level = this.cells.get(this.followed)?.closest("figure");
    if (!level) return;
    const [inner, outer] = [level, this.box].map((node) => node.getBoundingClientRect());
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      this.box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
    if (inner.left < outer.left || inner.right > outer.right)
      this.box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }

  /**
   * @param {Scene} scene
   * @param {Peg | null} pointed
   */
  show(scene, pointed) {
    const marks = new Map(scene.marks?.map((mark) => [String(mark.cell), mark]));
    const badges = new Map(
      [...(scene.badges ?? [])].map(([peg, badge]) => [String(landing(scene.beads, peg)), badge]),
    );
    const [last, line, trace] = [
      String(lastCell(scene)),
      scene.line?.map(String),
      scene.trace?.map(String),
    ];
    for (const [key, node] of this.cells) {
      const cell = placeOf(key);
      const stack = scene.beads.get(pegOf(cell)) ?? [];
      const [side, mark, badge] = [stack[cell[2] - 1], marks.get(key), badges.get(key)];
      const classes = [
        side !== undefined ? `side-${side}` : mark?.side !== undefined && `ghost side-${mark.side}`,
        cell[2] === stack.length + 1 && "open",
        key === last && "last",
        line?.includes(key) && "won",
        trace?.includes(key) && "traced",
        pegOf(cell) === pointed && "pointed",
        mark ? `mark ${mark.kind}` : badge && `badge ${badge.tone}`,
      ];
      const className = classes.filter(Boolean).join(" ");
      const text = mark
        ? (mark.text ?? MARK_LOOKS[mark.kind].sign)
        : (badge?.text.replace("%", "") ?? "");
      if (node.ariaLabel && node.className === className && node.textContent === text) continue;
      const place = tr("{move} on level {level}", { move: moveText(pegOf(cell)), level: cell[2] });
      node.ariaLabel = side === undefined ? place : `${place}: ${sideName(side)}`;
      node.className = className;
      node.replaceChildren(...(text ? [element("span", {}, text)] : []));
    }
    const marked = scene.marks?.find(({ kind }) => kind === "hint")?.cell;
    const followed = String(marked ?? (scene.last ? last : "1,1,1"));
    if (followed === this.followed) return;
    this.followed = followed;
    this.reveal();
  }
}
