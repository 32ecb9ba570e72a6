// Plays the variation of a reason on the board, bead by bead.

import { clamp } from "../../../board_view/dom.js";
import { pause } from "../api.js";
import { moveText, tr } from "../words.js";
import { sceneOf, stepsOf } from "./scenes.js";

/** @import { Stage } from "./stage.js" */

const [FASTEST_MS, SLOWEST_MS, WHOLE_MS] = [280, 750, 6000];
const LAST_LOOK_MS = 1800;
const MOVES_NUMBERED = 6;

/**
 * The threat of a reason, as a part of a scene.
 * @param {Reason} reason
 * @returns {{ trace?: Cell[], marks: Mark[] }}
 */
export const threatOf = ({ threat }) =>
  threat ? { trace: threat.line, marks: [{ kind: "threat", cell: threat.cell }] } : { marks: [] };

/**
 * @param {Stage} stage
 * @param {PositionInfo} info
 * @param {Peg[]} earlier the moves that lead to the start of the variation
 * @param {Reason} reason
 * @param {AbortSignal} signal
 */
export async function playOut(stage, info, earlier, reason, signal) {
  const { play, line } = reason;
  const steps = stepsOf(sceneOf(info, earlier).beads, play);
  const { trace, marks } = threatOf(reason);
  for (let plies = 1; plies <= play.length; plies++) {
    if (plies > 1) await pause(clamp(WHOLE_MS / play.length, FASTEST_MS, SLOWEST_MS), signal);
    const scene = sceneOf(info, [...earlier, ...play.slice(0, plies)]);
    const first = Math.max(0, plies - MOVES_NUMBERED);
    const moves = [...(first ? ["…"] : []), ...play.slice(first, plies).map(moveText)].join(" ");
    const shown =
      line && plies === play.length
        ? { line }
        : { line: null, trace, marks: [...marks, ...steps.slice(first, plies)] };
    stage.show(info.board, { ...scene, ...shown }, tr("Expected play: {moves}", { moves }));
  }
}

/**
 * Show how a wrong move is answered. A click on the board ends it early.
 * @param {Stage} stage
 * @param {PositionInfo} info
 * @param {Peg[]} earlier
 * @param {Reason} refutation
 * @param {AbortSignal} signal
 */
export async function refute(stage, info, earlier, refutation, signal) {
  const clicked = new AbortController();
  const either = AbortSignal.any([signal, clicked.signal]);
  const skipped = new Promise((resolve) => stage.allow({ side: null, picked: resolve }));
  const shown = playOut(stage, info, earlier, refutation, either).then(() =>
    pause(LAST_LOOK_MS, either),
  );
  await Promise.race([shown, skipped]);
  clicked.abort();
}
