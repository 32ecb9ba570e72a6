// Any position, with the engine's score on each peg. The address holds the position, and the
// browser's history holds the rest of the tree. With no position, the last analysis is reopened.

import { element } from "../../../board_view/dom.js";
import { countOf } from "../../../board_view/scene.js";
import { addressOf, navigate, positionAfter, positionIn, replaceAddress } from "../address.js";
import { call, LatestTask, pause } from "../api.js";
import { setViewKeys } from "../keys.js";
import { MoveList, stepper } from "../move_list.js";
import { announce } from "../notice.js";
import { sceneOf, stepsOf, turnOf } from "../stage/scenes.js";
import { ThreatsToggle } from "../stage/threats.js";
import { button, link, row, toggle } from "../ui.js";
import { boardName, moveText, playsText, sideName, toMoveText, tr } from "../words.js";
import { openCopyPaste } from "./copy_paste.js";
import { badgesOf, RankingList } from "./ranking.js";
import { listedLine, TreeNode } from "./tree.js";

const SETTLE_MS = 70; // No search starts while an arrow key is held down.

/** @param {ViewContext} context */
export async function showAnalysis(context) {
  const last = context.fields.size
    ? null
    : JSON.parse(sessionStorage.getItem("analysis") ?? "null");
  const info = await call("position", last?.position ?? positionIn(context.fields), context.signal);
  const root = new TreeNode();
  for (const line of (last ?? history.state)?.lines ?? []) root.after(line);
  root.after(info.moves).info = info;
  const ply = Number(context.fields.get("ply") ?? info.moves.length);
  await new AnalysisView(context, info, root).goTo(root.after(info.moves.slice(0, ply)));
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
  threats = new ThreatsToggle(() => this.show());
  isThinking = sessionStorage.getItem("engine") !== "false";
  backButton = button(tr("Back to the game"), () => this.goTo(this.node.branchPoint ?? this.node));
  deleteButton = button(tr("Delete the move"), () => this.remove());

  /**
   * @param {ViewContext} context
   * @param {PositionInfo} first any position of the tree
   * @param {TreeNode} root
   */
  constructor(context, first, root) {
    this.context = context;
    this.first = { ...first, line: null };
    this.root = this.node = root;
    this.task = new LatestTask(context.signal);
    const steps = stepper((step) => this.step(step));
    const engine = toggle(tr("Engine"), this.isThinking, (isOn) => {
      this.isThinking = isOn;
      sessionStorage.setItem("engine", String(isOn));
      return this.goTo(this.node);
    });
    /** @type {(view: string, node?: TreeNode) => void} */
    const open = (view, node = this.node) =>
      navigate(addressOf(view, positionAfter(first, node.moves)));
    this.munich = link(tr("The Munich proof"), addressOf("analysis", context.setup.munich));
    const title = element("h1", {}, boardName(first.board.game));
    context.panel.append(
      element("div", { class: "title" }, title, this.threats.button, engine),
      this.status,
      this.ranking.node,
      this.threats.words,
      this.list.node,
      steps.node,
      row(this.backButton, this.deleteButton, this.munich),
      row(
        button(tr("Set up"), () => open("editor")),
        button(tr("Copy or paste"), () =>
          openCopyPaste(positionAfter(first, this.node.moves), context.signal),
        ),
      ),
      row(
        button(tr("Play from here"), () => open("new")),
        button(tr("Review this line"), () => open("review", this.node.end)),
      ),
    );
    setViewKeys({ ...steps.keys, t: () => this.threats.button.click() });
    // A tab that nobody looks at gives up its engine.
    document.addEventListener("visibilitychange", () => this.analyse(), { signal: context.signal });
    addEventListener("pagehide", () => this.remember(), { signal: context.signal });
  }

  /** @param {number} step */
  step(step) {
    const { node } = this;
    const ends = step < 0 ? this.root : node.end;
    return this.goTo(
      Math.abs(step) > 1 ? ends : ((step < 0 ? node.parent : node.children[0]) ?? node),
    );
  }

  remove() {
    this.node.remove();
    return this.goTo(this.node.parent ?? this.root);
  }

  /** @param {TreeNode} node */
  async goTo(node) {
    const hasMoved = node !== this.node;
    this.node = node;
    this.previewed = null;
    const position = positionAfter(this.first, node.moves);
    sessionStorage.setItem("analysis", JSON.stringify({ position, lines: this.root.lines() }));
    this.ranking.show([]);
    this.status.textContent = "";
    this.backButton.disabled = !node.branchPoint;
    this.deleteButton.disabled = node === this.root;
    const offersProof = node === this.root && position.game === this.context.setup.munich.game;
    this.munich.hidden = !offersProof;
    this.backButton.hidden = this.deleteButton.hidden = offersProof;
    const beads = countOf(sceneOf(this.first, []).beads);
    this.list.show(listedLine(this.root.children[0], beads, node, (chosen) => this.goTo(chosen)));
    this.show();
    if (hasMoved)
      announce(
        node.move ? playsText((beads + node.path.length + 1) % 2, node.move) : tr("First position"),
      );
    await this.analyse();
  }

  async analyse() {
    const [{ node }, signal] = [this, this.task.restart()];
    const position = positionAfter(this.first, node.moves);
    node.info ??= await call("position", position, signal);
    this.show();
    await pause(SETTLE_MS, signal);
    this.remember();
    if (node.info.verdict) {
      this.status.textContent = node.info.verdict[0];
      return announce(node.info.verdict.join(" "));
    }
    if (!this.isThinking || document.hidden) return;
    /** @param {Ranking} ranking */
    const onProgress = ({ moves, status }) => {
      this.ranking.show(moves);
      this.status.textContent = status;
      this.show();
    };
    onProgress(await call("analyse", position, signal, onProgress));
  }

  remember() {
    replaceAddress(addressOf("analysis", positionAfter(this.first, this.node.moves)), {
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
    const { stage } = this.context;
    const scene = node.info ? sceneOf(node.info) : sceneOf(first, node.moves);
    const play = ranking.moves.find(({ play }) => play[0] === this.previewed)?.play;
    this.threats.follow(node.info, this.context.signal);
    scene.marks = play ? stepsOf(scene.beads, play) : this.threats.marks;
    if (!play) scene.badges = badgesOf(ranking.moves);
    const side = turnOf(scene);
    const scores = tr("{side} to move. The pegs show its chances.", { side: sideName(side) });
    const toMove = this.isThinking ? scores : toMoveText(side);
    const again =
      play && this.awaitsSecondTap && tr("Tap again for {move}.", { move: moveText(play[0]) });
    stage.show(first.board, scene, again || (node.info?.verdict?.[0] ?? toMove));
    const isOpen = node.info && !node.info.verdict;
    stage.allow(
      isOpen ? { side, picked: (peg) => this.goTo(node.after([peg])) } : null,
      node.info ? tr("The game is over.") : undefined,
    );
  }
}
