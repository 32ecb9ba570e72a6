// Copying a position out of the page, and pasting one in.

import { element } from "../../../board_view/dom.js";
import { addressOf, navigate, positionAfter } from "../address.js";
import { call, Refusal } from "../api.js";
import { button, field, openDialog, row } from "../ui.js";
import { moveText, tr } from "../words.js";

/**
 * @param {PositionFields} position
 * @param {AbortSignal} signal
 */
export async function openCopyPaste(position, signal) {
  const { board, start, moves, fen } = await call("position", position, signal);
  const messages = element("p", { role: "status", class: "dialog-status" });

  /** @type {(label: string, text: string) => HTMLElement} */
  function copyField(label, text) {
    const input = element("input", { readonly: "", value: text, "aria-label": label });
    const copy = async () => {
      input.select();
      await navigator.clipboard.writeText(text);
      messages.textContent = tr("Copied.");
    };
    return field(label, row(input, button(tr("Copy"), copy, "snug")));
  }

  const pasted = element("textarea", {
    rows: 4,
    "aria-label": tr("Paste moves, a fen or PGN"),
    spellcheck: false,
    autofocus: "",
  });
  async function load() {
    try {
      const info = await call("pasted", { text: pasted.value, game: board.game }, signal);
      dialog.close();
      navigate(addressOf("analysis", positionAfter(info)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      messages.textContent = error.message;
    }
  }

  const dialog = openDialog(
    tr("Copy or paste"),
    ...(start ? [] : [copyField(tr("Moves"), [board.game, ...moves.map(moveText)].join(" "))]),
    copyField("Fen", `${board.game} ${fen}`),
    field(tr("Paste moves, a fen or PGN"), pasted),
    messages,
    button(tr("Open"), load, "main"),
  );
}
