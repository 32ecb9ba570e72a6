// The saved games, the terminal's among them. Choosing one puts it on the board.

import { element } from "../../../board_view/dom.js";
import { addressOf, navigate, numberIn, positionAfter } from "../address.js";
import { call, Refusal } from "../api.js";
import { announce } from "../notice.js";
import { sceneOf } from "../stage/scenes.js";
import { SCORE_FOUR } from "../stage/stage.js";
import {
  button,
  confirmFirst,
  link,
  openDialog,
  paragraphs,
  player,
  radioGroup,
  replaceKeepingFocus,
  row,
} from "../ui.js";
import { boardName, toMoveText, tr } from "../words.js";

/** @param {ViewContext} context */
export async function showLibrary({ fields, setup, stage, panel, signal, kept }) {
  const statuses = { "": tr("All"), unfinished: tr("Unfinished"), finished: tr("Finished") };
  const status = Object.keys(statuses).find((each) => each === fields.get("shelf")) ?? "";
  const request = {
    status: status || null,
    page: numberIn(fields.get("page"), 1, Number.MAX_SAFE_INTEGER) - 1,
  };
  let found = await call("library", request, signal);
  const [list, pager] = [element("ul", { class: "games" }), row()];
  const messages = element("div", { class: "messages", role: "status" });

  async function reload() {
    found = await call("library", request, signal);
    show(found.games[0]);
  }

  /** @param {SavedGame | UnreadableGame | undefined} chosen */
  function show(chosen) {
    const { games, page, pages } = found;
    kept.savedGame = chosen?.name;
    if (chosen && "board" in chosen)
      stage.show(
        chosen.board,
        sceneOf(chosen),
        chosen.verdict?.[0] ?? toMoveText(chosen.moves.length % 2),
      );
    else stage.show(SCORE_FOUR, { beads: new Map() }, "");
    const rows = games.map((game) => {
      const heading = element(
        "button",
        { type: "button", "aria-expanded": game === chosen, onclick: () => show(game) },
        ...summary(game),
      );
      return element("li", {}, heading, ...(game === chosen ? actions(game) : []));
    });
    const nothing = element(
      "li",
      { class: "muted nothing" },
      tr("No games here yet. Those that you play, here or in the terminal, are saved as you go."),
    );
    replaceKeepingFocus(list, ...(rows.length ? rows : [nothing]));
    /** @type {(label: string, number: number) => HTMLElement} */
    const turnTo = (label, number) =>
      Object.assign(
        button(label, () => navigate(addressOf("library", { shelf: status, page: number }))),
        { disabled: number < 1 || number > pages },
      );
    pager.hidden = pages === 1;
    pager.replaceChildren(
      turnTo(tr("Newer"), page),
      `${page + 1} / ${pages}`,
      turnTo(tr("Older"), page + 2),
    );
  }

  /** @param {SavedGame | UnreadableGame} game */
  function actions(game) {
    const { name } = game;
    const remove = button(tr("Delete"), () =>
      confirmFirst(tr("Delete this game for good?"), tr("Delete"), () =>
        call("remove_game", { name }, signal).then(reload),
      ),
    );
    if ("error" in game) return [row(remove)];
    const [id, isOver] = [{ id: name }, game.result !== "*"];
    const first = isOver
      ? link(tr("Review the game"), addressOf("review", id), "main")
      : link(tr("Continue"), addressOf("play", id), "main");
    return [
      row(first, link(tr("Analyse"), addressOf("analysis", positionAfter(game)))),
      row(
        button(tr("Export"), () => chooseFormat(name)),
        remove,
      ),
    ];
  }

  /** @param {string | null} name */
  function chooseFormat(name) {
    /** @param {string} format */
    const download = async (format) => {
      dialog.close();
      let unread = 0;
      /** @type {number | null} */
      let skip = 0;
      for (let part = 1; skip !== null; part++) {
        /** @type {Calls["export_games"]} */
        const file = await call("export_games", { name, format, skip }, signal);
        saveAs(`velha-${name ?? "games"}${part > 1 ? `-${part}` : ""}.${format}`, file.text);
        unread += file.unread;
        skip = file.next;
      }
      if (unread)
        messages.replaceChildren(
          ...paragraphs([tr("Left out, since they cannot be read: {count}.", { count: unread })]),
        );
    };
    const advice = tr("PGN is for people to read. A record also keeps the engine's scores.");
    const dialog = openDialog(
      tr("Export"),
      ...paragraphs([advice]),
      row(
        button("PGN", () => download("pgn")),
        button(tr("Record"), () => download("jsonl")),
      ),
    );
  }

  /** @param {File} file */
  async function importFile(file) {
    try {
      if (file.size > setup.maxFileBytes)
        throw new Refusal(
          tr("A file may be up to {megabytes} MB.", { megabytes: setup.maxFileBytes >> 20 }),
        );
      return `${file.name}: ${(await call("import_games", { data: await base64Of(file) }, signal)).words}`;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return `${file.name}: ${error.message}`;
    }
  }

  const files = element("input", { type: "file", multiple: "", hidden: "" });
  files.onchange = async () => {
    const lines = [];
    messages.replaceChildren(...paragraphs([tr("Importing…")]));
    for (const file of files.files ?? []) lines.push(await importFile(file));
    files.value = "";
    messages.replaceChildren(...paragraphs(lines));
    await reload();
  };

  panel.append(
    element(
      "div",
      { class: "title" },
      element("h1", {}, tr("Library")),
      files,
      button(tr("Import"), () => files.click()),
      button(tr("Export all"), () => chooseFormat(null)),
    ),
    radioGroup(tr("Which games"), statuses, status, (chosen) =>
      navigate(addressOf("library", { shelf: chosen })),
    ),
    messages,
    list,
    pager,
  );
  show(found.games.find(({ name }) => name === kept.savedGame) ?? found.games[0]);
  announce(tr("Library"));
}

/** @param {SavedGame | UnreadableGame} game */
function summary(game) {
  const when = dateText(game.played);
  if ("error" in game)
    return [
      element("span", { class: "faulty" }, game.error),
      element("span", { class: "muted facts" }, when),
    ];
  const details = [
    boardName(game.board.game),
    tr("moves: {count}", { count: game.moves.length }),
    when,
  ];
  return [
    element(
      "span",
      { class: "players small" },
      ...game.players.map((name, side) => player(side, name)),
    ),
    element(
      "strong",
      { class: "result" },
      game.result === "*" ? "…" : game.result.replaceAll("1/2", "½"),
    ),
    element("span", { class: "muted facts" }, details.join(" · ")),
  ];
}

/**
 * An imported game may have only its day, month or year.
 * @param {string} date in ISO 8601
 */
function dateText(date) {
  const hasTime = date.length > "2026-03-12".length;
  const moment = new Date(hasTime ? date : `${date}T00:00`);
  if (date.length < "2026-03-12".length || Number.isNaN(moment.valueOf())) return date;
  return moment.toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: hasTime ? "short" : undefined,
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
function saveAs(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The file's raw bytes. The server works out their encoding.
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    const message = tr("That file cannot be read.");
    reader.onerror = () => reject(new Refusal(message));
    reader.readAsDataURL(file);
  });
}
