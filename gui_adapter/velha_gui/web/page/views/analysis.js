// Any position, with the engine's word on each peg. The address names the position, and the
// history's entry remembers the rest of the tree. An address that names none means the last.

import { element } from "../../../board_view/dom.js";
import { countOf } from "../../../board_view/scene.js";
import { addressOf, go, placeAfter, placeIn, rename } from "../address.js";
import { call, pause, Turns } from "../api.js";
import { useKeys } from "../keys.js";
import { MoveList, stepper } from "../move_list.js";
import { announce } from "../notice.js";
import { sceneOf, stepsOf, turnOf } from "../scenes.js";
import { button, row, toggle } from "../ui.js";
import { boardName, moveText, sideName, tr } from "../words.js";
import { openExchange } from "./exchange.js";
import { badgesOf, RankingList } from "./ranking.js";
import { listedLine, TreeNode } from "./tree.js";

const SETTLE_MS = 70; // Somebody who holds an arrow down wants no search of each position.

/** @param {Visit} visit */
export async function showAnalysis(visit) {
  const last = visit.fields.size ? null : JSON.parse(sessionStorage.getItem("analysis") ?? "null");
  const facts = await call("position", last?.place ?? placeIn(visit.fields), visit.signal);
  const root = new TreeNode();
  for (const line of (last ?? history.state)?.lines ?? []) root.after(line);
  root.after(facts.moves).facts = facts;
  const ply = Number(visit.fields.get("ply") ?? facts.moves.length);
  await new AnalysisView(visit, facts, root).goTo(root.after(facts.moves.slice(0, ply)));
}

class AnalysisView {
  status = element("p", { class: "muted progress" });
  list = new MoveList();
  ranking = new RankingList(
    (peg) => this.goTo(this.node.after([peg])),
    (peg, byFinger) => this.preview(peg, byFinger),
  );
  /** @type {Peg | null} The move whose expected play is on the board. */
  previewed = null;
  awaitsSecondTap = false;
  /** @type {Mark[]} */
  threats = [];
  isThinking = sessionStorage.getItem("engine") !== "false";
  showsThreats = false;
  backButton = button(tr("Back to the game"), () => this.goTo(this.node.fork ?? this.node));
  cutButton = button(tr("Delete the move"), () => this.cut());

  /**
   * @param {Visit} visit
   * @param {Facts} first any position of the tree
   * @param {TreeNode} root
   */
  constructor(visit, first, root) {
    this.visit = visit;
    this.first = { ...first, line: null };
    this.root = this.node = root;
    this.turns = new Turns(visit.signal);
    const steps = stepper((step) => this.step(step));
    const engine = toggle(tr("Engine"), this.isThinking, (isOn) => {
      this.isThinking = isOn;
      sessionStorage.setItem("engine", String(isOn));
      return this.goTo(this.node);
    });
    const threats = toggle(tr("Threats"), false, (isOn) => {
      this.showsThreats = isOn;
      return this.goTo(this.node);
    });
    /** @type {(view: string, node?: TreeNode) => void} */
    const open = (view, node = this.node) => go(addressOf(view, placeAfter(first, node.moves)));
    const title = element("h1", {}, boardName(first.board.game));
    visit.panel.append(
      element("div", { class: "title" }, title, threats, engine),
      this.status,
      this.ranking.node,
      this.list.node,
      steps.node,
      row(this.backButton, this.cutButton),
      row(
        button(tr("Set up"), () => open("editor")),
        button(tr("Copy or paste"), () =>
          openExchange(placeAfter(first, this.node.moves), visit.signal),
        ),
      ),
      row(
        button(tr("Play from here"), () => open("new")),
        button(tr("Review this line"), () => open("review", this.node.end)),
      ),
    );
    useKeys({ ...steps.keys, t: () => threats.click() });
    // A tab that nobody looks at gives up its engine.
    document.addEventListener("visibilitychange", () => this.study(), { signal: visit.signal });
    addEventListener("pagehide", () => this.remember(), { signal: visit.signal });
  }

  /** @param {number} step */
  step(step) {
    const { node } = this;
    const ends = step < 0 ? this.root : node.end;
    return this.goTo(
      Math.abs(step) > 1 ? ends : ((step < 0 ? node.parent : node.children[0]) ?? node),
    );
  }

  cut() {
    this.node.cut();
    return this.goTo(this.node.parent ?? this.root);
  }

  /** @param {TreeNode} node */
  async goTo(node) {
    const hasMoved = node !== this.node;
    this.node = node;
    this.previewed = null;
    const place = placeAfter(this.first, node.moves);
    sessionStorage.setItem("analysis", JSON.stringify({ place, lines: this.root.lines() }));
    this.threats = [];
    this.ranking.show([]);
    this.status.textContent = "";
    this.backButton.disabled = !node.fork;
    this.cutButton.disabled = node === this.root;
    const beads = countOf(sceneOf(this.first, []).beads);
    this.list.show(listedLine(this.root.children[0], beads, node, (chosen) => this.goTo(chosen)));
    this.show();
    if (hasMoved)
      announce(
        node.move
          ? tr("{side} plays {move}", {
              side: sideName((beads + node.path.length + 1) % 2),
              move: moveText(node.move),
            })
          : tr("First position"),
      );
    await this.study();
  }

  async study() {
    const [{ node }, signal] = [this, this.turns.next()];
    const place = placeAfter(this.first, node.moves);
    node.facts ??= await call("position", place, signal);
    this.show();
    await pause(SETTLE_MS, signal);
    this.remember();
    if (node.facts.verdict) {
      this.status.textContent = node.facts.verdict[0];
      return announce(node.facts.verdict.join(" "));
    }
    if (this.showsThreats) this.threats = (await call("threats", place, signal)).marks;
    this.show();
    if (!this.isThinking || document.hidden) return;
    /** @param {Ranking} ranking */
    const heard = ({ moves, status }) => {
      this.ranking.show(moves);
      this.status.textContent = status;
      this.show();
    };
    heard(await call("analyse", place, signal, heard));
  }

  remember() {
    rename(addressOf("analysis", placeAfter(this.first, this.node.moves)), {
      lines: this.root.lines(),
    });
  }

  /**
   * A finger cannot hover, so its first tap on a row shows the play, and its second makes the move.
   * @param {Peg | null} peg
   * @param {boolean} byFinger
   */
  preview(peg, byFinger) {
    if (byFinger && peg && peg === this.previewed) return this.goTo(this.node.after([peg]));
    this.previewed = peg;
    this.awaitsSecondTap = byFinger;
    this.show();
  }

  show() {
    const { node, first, ranking } = this;
    const { stage } = this.visit;
    const scene = node.facts ? sceneOf(node.facts) : sceneOf(first, node.moves);
    const play = ranking.moves.find(({ play }) => play[0] === this.previewed)?.play;
    scene.marks = play ? stepsOf(scene.beads, play) : this.threats;
    if (!play) scene.badges = badgesOf(ranking.moves);
    const side = turnOf(scene);
    const scores = tr("{side} to move. The pegs show its chances.", { side: sideName(side) });
    const toMove = this.isThinking ? scores : tr("{side} to move", { side: sideName(side) });
    const again =
      play && this.awaitsSecondTap && tr("Tap again for {move}.", { move: moveText(play[0]) });
    stage.show(first.board, scene, again || (node.facts?.verdict?.[0] ?? toMove));
    const isOpen = node.facts && !node.facts.verdict;
    stage.allow(isOpen ? { side, picked: (peg) => this.goTo(node.after([peg])) } : null);
  }
}
