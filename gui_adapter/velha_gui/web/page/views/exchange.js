// Copying a position out of the page, and pasting one in.

import { element } from "../../../board_view/dom.js";
import { addressOf, go, placeAfter } from "../address.js";
import { call, Refusal } from "../api.js";
import { button, field, openDialog, row } from "../ui.js";
import { moveText, tr } from "../words.js";

/**
 * @param {Place} place
 * @param {AbortSignal} signal
 */
export async function openExchange(place, signal) {
  const { board, start, moves, fen } = await call("position", place, signal);
  const said = element("p", { role: "status", class: "said" });

  /** @type {(label: string, text: string) => HTMLElement} */
  function copiable(label, text) {
    const input = element("input", { readonly: "", value: text, "aria-label": label });
    const copy = async () => {
      input.select();
      await navigator.clipboard.writeText(text);
      said.textContent = tr("Copied.");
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
      const facts = await call("typed", { text: pasted.value, game: board.game }, signal);
      dialog.close();
      go(addressOf("analysis", placeAfter(facts)));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      said.textContent = error.message;
    }
  }

  const dialog = openDialog(
    tr("Copy or paste"),
    ...(start ? [] : [copiable(tr("Moves"), [board.game, ...moves.map(moveText)].join(" "))]),
    copiable("Fen", `${board.game} ${fen}`),
    field(tr("Paste moves, a fen or PGN"), pasted),
    said,
    button(tr("Open"), load, "main"),
  );
}
