// The entry point. The address decides the view, and a view ends when the address changes.

import { byId, element, find } from "../../board_view/dom.js";
import { addressOf, replaceAddress } from "./address.js";
import { call, Refusal } from "./api.js";
import { listenToKeys, setViewKeys, showKeys } from "./keys.js";
import { clearNotice, showNotice } from "./notice.js";
import { SCORE_FOUR, Stage } from "./stage/stage.js";
import { iconButton, link, menu } from "./ui.js";
import { showAnalysis } from "./views/analysis.js";
import { showEditor } from "./views/editor.js";
import { showLesson, showPuzzle } from "./views/exercise.js";
import { showGame } from "./views/game.js";
import { showLibrary } from "./views/library.js";
import { showNewGame } from "./views/new_game.js";
import { showReview } from "./views/review.js";
import { LANGUAGES, setMessages, tr } from "./words.js";

/** @type {Map<string, [tab: string, show: (context: ViewContext) => Promise<void>]>} */
const VIEWS = new Map([
  ["new", ["play", showNewGame]],
  ["play", ["play", showGame]],
  ["analysis", ["analysis", showAnalysis]],
  ["editor", ["analysis", showEditor]],
  ["review", ["library", showReview]],
  ["lessons", ["lessons", showLesson]],
  ["puzzles", ["puzzles", showPuzzle]],
  ["library", ["library", showLibrary]],
]);

const root = document.documentElement;
const forever = new AbortController().signal;
const stage = new Stage();
let context = new AbortController();
/** @type {ViewContext["kept"]} */
let kept = {};

/** @param {string} language */
async function loadLanguage(language) {
  root.lang = language;
  const setup = await call("setup", {}, forever);
  setMessages(setup.messages);
  return setup;
}

/** Load the first language: the player's last choice, or the command line's, or the browser's. */
async function firstSetup() {
  const preferred = [localStorage.getItem("language"), ...navigator.languages];
  const known = preferred.map((code) => code?.slice(0, 2) ?? "").find((code) => code in LANGUAGES);
  const setup = await loadLanguage(known ?? "en");
  const { language } = setup;
  return language && language !== root.lang && !sessionStorage.getItem("language")
    ? loadLanguage(language)
    : setup;
}

function switchTheme() {
  const isDark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

function showPreferences() {
  /** @param {string} language */
  const changeLanguage = async (language) => {
    for (const storage of [localStorage, sessionStorage]) storage.setItem("language", language);
    setup = await loadLanguage(language);
    showPreferences();
    byId("preferences").querySelector("select")?.focus();
    await showView();
  };
  byId("preferences").replaceChildren(
    menu(tr("Language"), LANGUAGES, root.lang, changeLanguage),
    iconButton("theme", tr("Light or dark"), switchTheme),
    iconButton("help", tr("Mouse and keys"), showKeys),
  );
}

/** @param {string} current */
function showTabs(current) {
  const tabs = {
    play: tr("Play"),
    lessons: tr("Learn"),
    puzzles: tr("Puzzles"),
    analysis: tr("Analysis"),
    library: tr("Library"),
  };
  const links = Object.entries(tabs).map(([tab, title]) => {
    if (tab === current) document.title = `${title} · Velha`;
    return element("a", { href: addressOf(tab), "aria-current": tab === current && "page" }, title);
  });
  byId("views").replaceChildren(...links);
}

async function showView() {
  context.abort();
  context = new AbortController();
  const [name, query] = location.hash.slice(1).split(/\?(.*)/s);
  const [tab, show] = VIEWS.get(name) ?? ["play", showNewGame];
  const panel = element("div", { class: `view ${name}-view` });
  byId("panel").replaceChildren(panel);
  showTabs(tab);
  setViewKeys({});
  stage.reset();
  find("dialog", HTMLDialogElement).close();
  for (const topic of ["refusal", "engine"]) clearNotice(topic);
  const { signal } = context;
  try {
    await show({ fields: new URLSearchParams(query), setup, stage, panel, signal, kept });
  } catch (error) {
    if (!(error instanceof Refusal) || panel.childElementCount) throw error;
    stage.show(SCORE_FOUR, { beads: new Map() }, "");
    const why = element("p", { role: "alert" }, error.message);
    panel.append(
      element("h1", {}, tr("This cannot be opened")),
      why,
      link(tr("New game"), "#new", "main"),
    );
  }
}

// Leaving a view rejects whatever it was waiting for, and a refusal only has to be shown.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) showNotice("refusal", event.reason.message);
  else if (event.reason?.name !== "AbortError") return;
  event.preventDefault();
});

// A double click presses once. Only the small buttons, which step and zoom, count every click.
addEventListener(
  "click",
  (event) => {
    const { detail, target } = event;
    if (detail < 2 || !(target instanceof Element)) return;
    if (!target.closest(".button:not(.icon), .ranking")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

root.dataset.theme = localStorage.getItem("theme") ?? "";
let setup = await firstSetup();
const latest = setup.unfinished ? addressOf("play", { id: setup.unfinished }) : addressOf("new");
if (!location.hash) replaceAddress(setup.address ? `#${setup.address}` : latest);
showPreferences();
listenToKeys(stage);
addEventListener("hashchange", ({ newURL }) => {
  // The old view may have rewritten the address between the click and this event.
  if (location.href !== newURL) replaceAddress(newURL);
  kept = {};
  showView();
});
// Back may lead to the same address, and then no view ends.
addEventListener("popstate", () => find("dialog", HTMLDialogElement).close());
showView();
