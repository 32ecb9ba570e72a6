// Setting up a position, bead by bead. The server says whether a game could have reached it.

import { element } from "../../../board_view/dom.js";
import { pegsOf } from "../../../board_view/scene.js";
import { addressOf, navigate, positionIn, replaceAddress } from "../address.js";
import { call } from "../api.js";
import { announce } from "../notice.js";
import { sceneOf } from "../stage/scenes.js";
import { button, field, radioGroup, row } from "../ui.js";
import { moveText, sideName, toMoveText, tr } from "../words.js";
import { boardChooser } from "./board_chooser.js";

/** @param {ViewContext} context */
export async function showEditor({ fields, stage, panel, signal, kept }) {
  const info = await call("position", positionIn(fields), signal);
  let { board } = info;
  /** @type {Beads} */
  let beads = history.state?.beads ?? sceneOf(info).beads;
  let tool = kept.tool ?? "0";

  /** @param {Peg} peg */
  function edit(peg) {
    const stack = beads.get(peg) ?? [];
    beads.set(peg, tool === "lift" ? stack.slice(0, -1) : [...stack, Number(tool)]);
    announce(`${moveText(peg)}: ${beads.get(peg)?.map(sideName).join(", ") || tr("empty")}`);
    show();
  }

  function fen() {
    const stacks = pegsOf(board).map(
      (peg) =>
        beads
          .get(peg)
          ?.map((side) => "wb"[side])
          .join("") || "-",
    );
    return stacks
      .map((stack, index) => (index === 0 ? "" : index % board.width ? "," : "/") + stack)
      .join("");
  }

  async function finish() {
    const position = { game: board.game, fen: fen() };
    await call("position", position, signal);
    navigate(addressOf("analysis", position));
  }

  /** @param {string} game */
  async function clear(game) {
    board = (await call("position", { game }, signal)).board;
    beads = new Map();
    show();
  }

  const counts = element("p", { class: "status" });
  const done = button(tr("Analyse"), finish, "main");

  function show() {
    const all = [...beads.values()].flat();
    const [white, black] = [0, 1].map((side) => all.filter((each) => each === side).length);
    done.disabled = ![0, 1].includes(white - black);
    const turn = done.disabled
      ? tr("White needs as many beads as Black, or one more.")
      : toMoveText(white - black);
    counts.textContent = turn;
    stage.show(
      board,
      { beads: new Map(beads) },
      `${sideName(0)}: ${white} · ${sideName(1)}: ${black}`,
    );
    stage.allow({
      side: tool === "lift" ? null : Number(tool),
      picked: edit,
      countsEveryClick: true,
    });
    replaceAddress(addressOf("editor", { game: board.game }), { beads });
  }

  const tools = { 0: sideName(0), 1: sideName(1), lift: tr("Take off") };
  /** @param {string} chosen */
  const chooseTool = (chosen) => {
    tool = kept.tool = chosen;
    show();
  };
  panel.append(
    element("h1", {}, tr("Set up a position")),
    field(tr("Board"), boardChooser(board, clear, kept)),
    field(tr("Bead"), radioGroup(tr("Bead"), tools, tool, chooseTool)),
    counts,
    row(
      button(tr("Clear the board"), () => clear(board.game)),
      done,
    ),
  );
  show();
}
