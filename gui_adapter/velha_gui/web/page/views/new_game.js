// Choosing a board and an opponent. Playing on the board starts the game, as the button does.

import { element } from "../../../board_view/dom.js";
import { addressOf, asShown, go, numberIn, placeAfter, placeIn } from "../address.js";
import { call, Turns } from "../api.js";
import { sceneOf, turnOf } from "../scenes.js";
import { button, field, menu, row, segments } from "../ui.js";
import { boardName, sideName, tr } from "../words.js";
import { boardChooser } from "./board_chooser.js";

const COLORS = ["white", "black"];

/** @param {Visit} visit */
export async function showNewGame({ fields, setup, stage, panel, signal }) {
  const usual = { game: "n=4", opponent: "skill", level: "easy", depth: "2", color: "white" };
  const asked = ["people", "depth", "level", "skill"].findLast((kind) => fields.has(kind));
  /** @type {Record<string, string>} */
  const choices = {
    ...usual,
    ...JSON.parse(localStorage.getItem("choices") ?? "{}"),
    ...Object.fromEntries(fields),
    ...(asked && { opponent: asked }),
  };
  const place = { ...placeIn(fields), game: choices.game };
  let [facts, { skill }] = await Promise.all([
    call("position", place, signal),
    call("suggestion", {}, signal),
  ]);
  choices.skill = String(numberIn(fields.get("skill") ?? String(skill), 1, setup.mostSkill));
  choices.depth = String(numberIn(choices.depth, 0, setup.mostDepth));
  if (!Object.hasOwn(setup.levels, choices.level)) choices.level = usual.level;
  if (!COLORS.includes(choices.color)) choices.color = usual.color;
  const turns = new Turns(signal);

  /** @param {Peg} [firstMove] */
  async function start(firstMove) {
    if (!form.reportValidity()) return;
    const { opponent, color, level, depth } = choices;
    localStorage.setItem(
      "choices",
      JSON.stringify({ game: facts.board.game, opponent, color, level, depth }),
    );
    const strength =
      opponent === "people" ? { color: "both" } : { color, [opponent]: choices[opponent] };
    stage.allow(null);
    form.inert = true;
    try {
      if (firstMove) stage.show(facts.board, sceneOf(facts, [...facts.moves, firstMove]), "");
      const game = await call("new_game", { ...placeAfter(facts), ...strength }, signal);
      if (firstMove) await call("move", { ...asShown(game), move: firstMove }, signal);
      go(addressOf("play", { id: game.name }));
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
    facts = await call("position", { game }, turns.next());
    showChoices();
  }

  const skillWords = element("output");
  const slider = element("input", {
    type: "range",
    min: 1,
    max: setup.mostSkill,
    value: choices.skill,
    "aria-label": tr("Skill"),
  });
  slider.oninput = () => choose("skill")(slider.value);
  const depth = element("input", {
    type: "number",
    min: 0,
    max: setup.mostDepth,
    value: choices.depth,
    required: "",
    "aria-label": tr("Depth"),
  });
  depth.oninput = () => choose("depth")(depth.value);
  /** @type {Record<string, HTMLElement>} */
  const strengths = {
    skill: element("div", { class: "field" }, slider, skillWords),
    level: menu(tr("Level"), setup.levels, choices.level, choose("level")),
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
    segments(tr("Your colour"), colors, choices.color, choose("color")),
  );
  const isSetUp = facts.start || facts.moves.length > 0;
  const form = element(
    "form",
    { onsubmit: () => false },
    field(
      tr("Board"),
      isSetUp
        ? tr("{board}, from this position", { board: boardName(facts.board.game) })
        : boardChooser(facts.board, chooseBoard),
    ),
    field(
      tr("Opponent"),
      segments(tr("Opponent"), opponents, choices.opponent, choose("opponent")),
      ...Object.values(strengths),
    ),
    colorField,
    button(tr("Start the game"), start, "main large"),
  );

  function showChoices() {
    for (const [kind, control] of Object.entries(strengths)) {
      control.hidden = kind !== choices.opponent;
      depth.disabled = choices.opponent !== "depth";
    }
    colorField.hidden = choices.opponent === "people";
    skillWords.replaceChildren(
      element(
        "strong",
        {},
        tr("Skill {skill} of {most}", { skill: choices.skill, most: setup.mostSkill }),
      ),
      element("span", { class: "muted" }, skillInWords(Number(choices.skill), setup.mostSkill)),
    );
    const scene = sceneOf(facts);
    const side = turnOf(scene);
    const mayBegin = choices.opponent === "people" || choices.color === COLORS[side];
    const rule = tr("{k} in a line win.", { k: facts.board.k });
    stage.show(facts.board, scene, mayBegin ? `${rule} ${tr("Play on a peg to begin.")}` : rule);
    stage.allow(mayBegin ? { side, picked: start } : null);
  }

  panel.append(element("h1", {}, tr("New game")), form);
  showChoices();
}

/**
 * @param {number} skill
 * @param {number} most
 */
function skillInWords(skill, most) {
  if (skill <= 3) return tr("Sees rows and pegs, but few diagonals.");
  if (skill <= 6) return tr("Misses slanting lines and floating threats.");
  if (skill <= 9) return tr("Sees most threats, and plans a little.");
  if (skill <= 14) return tr("Misses no threat, but misjudges positions.");
  return skill < most ? tr("Looks far ahead.") : tr("Full strength.");
}
