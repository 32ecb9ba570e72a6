// A game's review: the winning chances, each mistake with its explanation, and a second try.

import { clamp, element } from "../../../board_view/dom.js";
import { countOf, landing } from "../../../board_view/scene.js";
import { addressOf, positionAfter, positionIn, replaceAddress } from "../address.js";
import { call, LatestTask, pause } from "../api.js";
import { setViewKeys } from "../keys.js";
import { MoveList, stepper } from "../move_list.js";
import { announce } from "../notice.js";
import { playOut, refute, threatOf } from "../stage/playback.js";
import { markOn, sceneOf } from "../stage/scenes.js";
import { button, link, paragraphs, player, radioGroup, replaceKeepingFocus, row } from "../ui.js";
import { moveNumber, moveText, playsText, sideName, toMoveText, tr } from "../words.js";
import { ChancesGraph } from "./chances_graph.js";

const WRONG_MOVE_MS = 900;

/** @param {ViewContext} context */
export async function showReview(context) {
  const name = context.fields.get("id");
  /** @type {ReviewView | undefined} */
  let view;
  const kept =
    history.state?.language === document.documentElement.lang && history.state.cachedReview;
  /** @type {Review} */
  const review =
    kept ||
    (await call(
      "review",
      name ? { name } : positionIn(context.fields),
      context.signal,
      ({ game, judged }) => {
        if (game) view ??= new ReviewView(context, game);
        if (judged) view?.add(judged);
      },
    ));
  (view ?? new ReviewView(context, review.game)).finish(review);
}

class ReviewView {
  /** @type {JudgedMove[]} In the order of play. */
  judged = [];
  /** @type {Review | null} */
  review = null;
  summary = element("div", { class: "mistakes" });
  card = element("div", { class: "card" });
  list = new MoveList();
  /** @type {"mistake" | "why" | "trying" | "right"} What is shown of the last move, if a mistake. */
  mode = "mistake";
  /** @type {string[]} The server's comments on the last try. */
  messages = [];
  /** @type {Peg | null} */
  tried = null;
  hasStepped = false;

  /**
   * @param {ViewContext} context
   * @param {GameInfo} game
   */
  constructor(context, game) {
    this.context = context;
    this.game = game;
    this.task = new LatestTask(context.signal);
    this.ply = clamp(history.state?.ply ?? Infinity, 0, game.moves.length);
    this.viewer =
      history.state?.viewer ?? (game.people.length === 1 ? game.people[0] : (game.loser ?? 0));
    this.firstBeads = countOf(sceneOf(game, []).beads);
    this.graph = new ChancesGraph(game.opening, game.moves.length, (ply) => this.goTo(ply));
    const steps = stepper((step) => this.goTo(this.ply + step));
    const sides = radioGroup(
      tr("Whose chances and mistakes"),
      { 0: sideName(0), 1: sideName(1) },
      String(this.viewer),
      (side) => {
        this.viewer = Number(side);
        this.goTo(this.ply);
      },
    );
    context.panel.append(
      element("div", { class: "title" }, element("h1", {}, tr("Review")), sides),
      element(
        "div",
        { class: "players small" },
        ...game.players.map((name, side) => player(side, name)),
      ),
      this.graph.node,
      this.summary,
      this.card,
      this.list.node,
      steps.node,
    );
    setViewKeys({ ...steps.keys, n: () => this.nextMistake() });
    this.show();
  }

  /** @param {JudgedMove} judged */
  add(judged) {
    this.judged = [judged, ...this.judged.filter(({ ply }) => ply > judged.ply)];
    this.show(this.mode === "mistake");
  }

  /**
   * Open on the viewer's worst mistake, unless the reader has gone elsewhere.
   * @param {Review} review
   */
  finish(review) {
    this.review = review;
    this.judged = review.judged;
    const cost = (/** @type {JudgedMove} */ move) =>
      100 * move.sign.length + move.before - move.after;
    const [worst] = this.mistakes.sort((a, b) => cost(b) - cost(a));
    if (this.hasStepped) this.show(this.mode === "mistake");
    else this.goTo(history.state?.ply ?? (worst ? worst.ply + 1 : this.ply));
    this.remember();
  }

  remember() {
    const { review, ply, viewer } = this;
    if (review)
      replaceAddress(location.hash, {
        cachedReview: review,
        ply,
        viewer,
        language: document.documentElement.lang,
      });
  }

  get mistakes() {
    return this.judged.filter(({ mistake, side }) => mistake && side === this.viewer);
  }

  get earlierMoves() {
    return this.game.moves.slice(0, this.ply - 1);
  }

  get lastMove() {
    return this.judged.find(({ ply }) => ply === this.ply - 1);
  }

  /**
   * @param {number} ply
   * @param {ReviewView["mode"]} mode
   */
  async goTo(ply, mode = "mistake") {
    const signal = this.task.restart();
    Object.assign(this, { mode, messages: [], tried: null, hasStepped: true });
    this.ply = clamp(ply, 0, this.game.moves.length);
    this.show();
    announce(
      [
        this.context.stage.caption,
        ...[...this.card.querySelectorAll("h2, p")].map((line) => line.textContent),
      ].join(" "),
    );
    await pause(100, signal);
    this.remember();
    const reason = mode === "why" && this.lastMove?.mistake?.reason;
    if (reason) await playOut(this.context.stage, this.game, this.earlierMoves, reason, signal);
  }

  nextMistake() {
    const { mistakes } = this;
    const next = mistakes.find(({ ply }) => ply >= this.ply) ?? mistakes[0];
    if (next) this.goTo(next.ply + 1, this.mode === "right" ? "trying" : "mistake");
  }

  /**
   * @param {Mistake} mistake
   * @param {Peg} move
   */
  async tryMove(mistake, move) {
    const signal = this.task.restart();
    const position = positionAfter(this.game, this.earlierMoves);
    const { played, better } = mistake;
    Object.assign(this, { tried: move, messages: [tr("Thinking…")] });
    this.show();
    try {
      const request = { ...position, move, played, better };
      const { isRight, messages, refutation } = await call("retry", request, signal);
      this.messages = refutation ? messages.slice(0, 1) : messages;
      this.mode = isRight ? "right" : "trying";
      announce(messages.join(" "));
      this.show();
      const { stage } = this.context;
      if (refutation) await refute(stage, this.game, this.earlierMoves, refutation, signal);
      else if (!isRight) await pause(WRONG_MOVE_MS, signal);
    } catch (error) {
      if (!signal.aborted) this.messages = [];
      throw error;
    } finally {
      if (!signal.aborted && this.mode === "trying") this.tried = null;
      if (!signal.aborted) this.show();
    }
  }

  /** @param {boolean} withBoard false while the board may be playing a variation */
  show(withBoard = true) {
    const { game, ply, judged, firstBeads } = this;
    if (withBoard) this.showBoard();
    this.graph.show(judged, this.viewer, ply);
    replaceKeepingFocus(this.summary, ...this.summaryParts());
    replaceKeepingFocus(this.card, ...this.cardParts());
    this.card.dataset.mode = this.lastMove?.mistake ? this.mode : "";
    const signs = new Map(judged.map((move) => [move.ply, move.sign]));
    this.list.show(
      game.moves.map((peg, index) => ({
        peg,
        beads: firstBeads + index,
        isCurrent: index === ply - 1,
        sign: signs.get(index),
        chosen: () => this.goTo(index + 1),
      })),
    );
  }

  showBoard() {
    const { game, ply, mode, tried, lastMove } = this;
    const { stage } = this.context;
    const [mistake, earlier] = [lastMove?.mistake, this.earlierMoves];
    let scene = sceneOf(game, game.moves.slice(0, ply));
    let caption = scene.last
      ? `${moveNumber(this.firstBeads + ply - 1)} ${playsText((this.firstBeads + ply + 1) % 2, scene.last)}.`
      : tr("First position");
    if (mistake && lastMove) {
      const before = sceneOf(game, earlier);
      if (mode === "mistake") {
        const wrong = {
          kind: /** @type {const} */ ("wrong"),
          cell: landing(before.beads, mistake.played.move),
          text: lastMove.sign,
        };
        const { trace, marks } = threatOf(mistake.reason);
        const better = markOn("hint", before, mistake.better.move);
        scene = { ...scene, trace, marks: [...marks, wrong, better] };
      } else {
        scene = tried ? sceneOf(game, [...earlier, tried]) : before;
        caption = toMoveText(lastMove.side);
      }
    }
    stage.show(game.board, scene, caption);
    const isTrying = mistake && lastMove && mode === "trying" && !tried;
    stage.allow(
      isTrying ? { side: lastMove.side, picked: (peg) => this.tryMove(mistake, peg) } : null,
    );
  }

  summaryParts() {
    const { game, judged, review, mistakes } = this;
    const total = game.moves.length - game.opening;
    if (!review)
      return paragraphs([tr("Reviewing: {done} of {total} moves", { done: judged.length, total })]);
    if (mistakes.length === 0)
      return paragraphs([
        judged.some(({ mistake }) => mistake) ? tr("This side made no mistakes.") : review.remark,
      ]);
    const chips = mistakes.map(({ ply, sign }) => {
      const chip = button(
        `${moveNumber(this.firstBeads + ply)} ${moveText(game.moves[ply])}${sign}`,
        () => {
          this.goTo(ply + 1);
          this.context.stage.reveal();
        },
        sign === "??" ? "chip decisive" : "chip",
      );
      chip.ariaPressed = String(ply === this.ply - 1);
      return chip;
    });
    return [element("span", { class: "label" }, tr("Mistakes")), ...chips];
  }

  cardParts() {
    const { game, ply, mode, lastMove } = this;
    const analyse = link(
      tr("Analyse"),
      addressOf("analysis", { ...positionAfter(game), ply: lastMove?.mistake ? ply - 1 : ply }),
    );
    /** @type {(label: string, mode: ReviewView["mode"], kind?: string) => HTMLElement} */
    const switchTo = (label, next, kind) => button(label, () => this.goTo(ply, next), kind);
    const next = this.mistakes.length
      ? [button(tr("Next mistake"), () => this.nextMistake(), mode === "right" ? "main" : "")]
      : [];
    if (!lastMove?.mistake) {
      const chances =
        lastMove && (lastMove.side === this.viewer ? lastMove.after : 100 - lastMove.after);
      const lines =
        chances === undefined
          ? []
          : [tr("Chances for {side}: {chances}%", { side: sideName(this.viewer), chances })];
      return [
        ...paragraphs([
          ...lines,
          ...(ply === game.moves.length ? (game.verdict?.slice(0, game.line ? 1 : 2) ?? []) : []),
        ]),
        row(...next, analyse),
      ];
    }
    const { criticism, explanation, advice } = lastMove.mistake;
    if (mode === "trying" || mode === "right") {
      const title = element(
        "h2",
        {},
        mode === "right"
          ? tr("Well done")
          : tr("Find a better move than {move}.", { move: moveText(game.moves[ply - 1]) }),
      );
      return [
        title,
        ...paragraphs(this.messages),
        row(switchTo(tr("Show the answer"), "mistake"), ...next),
      ];
    }
    const why = switchTo(tr("Show the play"), mode === "why" ? "mistake" : "why");
    why.ariaPressed = String(mode === "why");
    const change = tr("Chances for {side}: {chances}%", {
      side: sideName(lastMove.side),
      chances: `${lastMove.before}% → ${lastMove.after}`,
    });
    return [
      element("h2", {}, criticism),
      ...paragraphs([explanation, advice]),
      ...(lastMove.before > lastMove.after ? [element("p", { class: "muted" }, change)] : []),
      row(switchTo(tr("Try again"), "trying", "main"), why, analyse),
    ];
  }
}
