// Choosing a board and an opponent. Playing on the board starts the game, as the button does.

import { element } from "../../../board_view/dom.js";
import { addressOf, asShown, navigate, numberIn, positionAfter, positionIn } from "../address.js";
import { call, LatestTask } from "../api.js";
import { showRules } from "../stage/rules.js";
import { sceneOf, turnOf } from "../stage/scenes.js";
import { button, checkInput, field, link, menu, radioGroup, row } from "../ui.js";
import { boardName, ruleText, sideName, tr } from "../words.js";
import { boardChooser } from "./board_chooser.js";

const COLORS = ["white", "black"];

/** @param {ViewContext} context */
export async function showNewGame({ fields, setup, stage, panel, signal, kept }) {
  const defaults = { game: "n=4", opponent: "skill", level: "easy", depth: "2", color: "white" };
  const opponentGiven = ["people", "depth", "level", "skill"].findLast((kind) => fields.has(kind));
  /** @type {Record<string, string>} */
  const choices = {
    ...defaults,
    ...JSON.parse(localStorage.getItem("choices") ?? "{}"),
    ...Object.fromEntries(fields),
    ...(opponentGiven && { opponent: opponentGiven }),
    ...kept.choices,
  };
  const position = { ...positionIn(fields), game: choices.game };
  let [info, { skill }] = await Promise.all([
    call("position", position, signal),
    call("suggestion", {}, signal),
  ]);
  choices.skill = String(numberIn(choices.skill ?? String(skill), 1, setup.maxSkill));
  choices.depth = String(numberIn(choices.depth, 0, setup.maxDepth));
  if (!Object.hasOwn(setup.presets, choices.level)) choices.level = defaults.level;
  if (!COLORS.includes(choices.color)) choices.color = defaults.color;
  kept.choices = choices;
  const task = new LatestTask(signal);

  /** @param {Peg} [firstMove] */
  async function start(firstMove) {
    if (!form.reportValidity()) return;
    const { opponent, color, level, depth } = choices;
    localStorage.setItem(
      "choices",
      JSON.stringify({ game: info.board.game, opponent, color, level, depth }),
    );
    const strength =
      opponent === "people" ? { color: "both" } : { color, [opponent]: choices[opponent] };
    stage.allow(null);
    form.inert = true;
    try {
      if (firstMove) stage.show(info.board, sceneOf(info, [...info.moves, firstMove]), "");
      const game = await call("new_game", { ...positionAfter(info), ...strength }, signal);
      if (firstMove) await call("move", { ...asShown(game), move: firstMove }, signal);
      navigate(addressOf("play", { id: game.name }));
    } catch (error) {
      form.inert = false;
      if (!signal.aborted) showChoices();
      throw error;
    }
  }

  /** @param {string} name */
  const choose = (name) => (/** @type {string} */ value) => {
    choices[name] = value;
    showChoices();
  };

  /** @param {string} game */
  async function chooseBoard(game) {
    info = await call("position", { game }, task.restart());
    choices.game = info.board.game;
    showChoices();
  }

  const skillWords = element("output");
  const slider = element("input", {
    type: "range",
    min: 1,
    max: setup.maxSkill,
    value: choices.skill,
    "aria-label": tr("Skill"),
  });
  slider.oninput = () => choose("skill")(slider.value);
  const depth = element("input", {
    type: "number",
    min: 0,
    max: setup.maxDepth,
    value: choices.depth,
    required: "",
    "aria-label": tr("Depth"),
  });
  depth.oninput = () => choose("depth")(depth.value);
  /** @type {Record<string, HTMLElement>} */
  const strengths = {
    skill: element("div", { class: "field" }, slider, skillWords),
    level: menu(tr("Level"), setup.presets, choices.level, choose("level")),
    depth: row(
      depth,
      element("p", { class: "muted" }, tr("How many of your replies the computer looks at.")),
    ),
    people: element("p", { class: "muted" }, tr("Two people take turns on this screen.")),
  };
  const opponents = {
    skill: tr("Skill"),
    level: tr("Level"),
    depth: tr("Depth"),
    people: tr("Two people"),
  };
  const colors = { white: sideName(0), black: sideName(1) };
  const colorField = field(
    tr("Your colour"),
    radioGroup(tr("Your colour"), colors, choices.color, choose("color")),
  );
  const isSetUp = info.start || info.moves.length > 0;
  const form = element(
    "form",
    { onsubmit: () => false },
    field(
      tr("Board"),
      isSetUp
        ? tr("{board}, from this position", { board: boardName(info.board.game) })
        : boardChooser(info.board, chooseBoard, kept),
    ),
    field(
      tr("Opponent"),
      radioGroup(tr("Opponent"), opponents, choices.opponent, choose("opponent")),
      ...Object.values(strengths),
    ),
    colorField,
    button(tr("Start the game"), start, "main large"),
  );

  function showChoices() {
    for (const [kind, control] of Object.entries(strengths)) {
      control.hidden = kind !== choices.opponent;
    }
    depth.disabled = choices.opponent !== "depth";
    const range = { lowest: 0, highest: setup.maxDepth };
    checkInput(depth, tr("That is out of range: choose from {lowest} to {highest}.", range));
    colorField.hidden = choices.opponent === "people";
    skillWords.replaceChildren(
      element(
        "strong",
        {},
        tr("Skill {skill} of {most}", { skill: choices.skill, most: setup.maxSkill }),
      ),
      element("span", { class: "muted" }, skillInWords(Number(choices.skill), setup.maxSkill)),
    );
    const scene = sceneOf(info);
    const side = turnOf(scene);
    const mayBegin = choices.opponent === "people" || choices.color === COLORS[side];
    const rule = ruleText(info.board);
    stage.show(info.board, scene, mayBegin ? `${rule} ${tr("Play on a peg to begin.")}` : rule);
    stage.allow(
      mayBegin ? { side, picked: start } : null,
      tr("The computer moves first. Press “Start the game”."),
    );
  }

  const newcomer = element(
    "div",
    { class: "card newcomer" },
    element("h2", {}, tr("New to the game?")),
    row(
      button(tr("Read the rules"), () => showRules(info.board.game)),
      link(tr("Take the lessons"), "#lessons"),
    ),
  );
  panel.append(element("h1", {}, tr("New game")), form, newcomer);
  showChoices();
}

/**
 * @param {number} skill
 * @param {number} max
 */
function skillInWords(skill, max) {
  if (skill <= 3) return tr("Sees rows and pegs, but few diagonals.");
  if (skill <= 6) return tr("Misses slanting lines and floating threats.");
  if (skill <= 9) return tr("Sees most threats, and plans a little.");
  if (skill <= 14) return tr("Misses no threat, but misjudges positions.");
  return skill < max ? tr("Looks far ahead.") : tr("Full strength.");
}
