// Calls to the server. A call that is cut off is repeated until the server is back.

import { challengeServer } from "./challenge.js";
import { clearNotice, showNotice } from "./notice.js";
import { button } from "./ui.js";
import { tr } from "./words.js";

const RETRY_MS = 700;
/** Like every address on the server, it begins with the key. */
const API = new URL("../../api/", import.meta.url);

/** The server has refused a call. The message says why. */
export class Refusal extends Error {}

class EngineCrash extends Error {}

/**
 * Rejects with a `Refusal`, or when `signal` aborts: then the server stops its search too.
 * @template {keyof Calls} Name
 * @param {Name} name
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(report: Name extends keyof Reports ? Reports[Name] : never) => void} onProgress
 * @returns {Promise<Calls[Name]>}
 */
export async function call(name, request, signal, onProgress = () => {}) {
  for (let crashes = 0; ; ) {
    try {
      for await (const line of responseLines(name, request, signal)) {
        signal.throwIfAborted();
        clearNotice("server");
        if (line.progress) onProgress(line.progress);
        else if (line.result) return line.result;
        else if (line.error) throw new (line.engine ? EngineCrash : Refusal)(line.error);
      }
    } catch (error) {
      if (!(error instanceof EngineCrash)) throw error;
      await restartAfter(error.message, crashes++ === 0, signal);
      continue;
    }
    signal.throwIfAborted();
    const advice = tr(
      "Velha's server is not answering. Start velha-play --web again: nothing is lost.",
    );
    showNotice("server", advice);
    await pause(RETRY_MS, signal);
  }
}

/**
 * The lines of a response, for as long as the connection lasts.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function* responseLines(name, request, signal) {
  const server = await challengeServer(signal);
  if (server === "away") return;
  if (server === "refused") {
    throw new Refusal(tr("Open the whole address that velha-play --web printed, with its key."));
  }
  const response = await fetch(`${API}${name}?lang=${document.documentElement.lang}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(request),
    signal,
  }).catch(() => null);
  if (!response?.body) return;
  if (!response.headers.get("Content-Type")?.includes("json")) {
    const { status } = response;
    const message = tr("The server has failed, with status {status}.", { status });
    throw new Refusal(message);
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let done = false; !done; ) {
    const piece = await reader.read().catch(() => null);
    if (!piece) return;
    done = piece.done;
    const lines = (unread + (piece.value ?? "\n")).split("\n");
    unread = lines.pop() ?? "";
    yield* lines.filter(Boolean).map((line) => JSON.parse(line));
  }
}

/**
 * The next call starts a new engine. After a second crash in a row, wait for the player.
 * @param {string} cause
 * @param {boolean} isFirst
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
async function restartAfter(cause, isFirst, signal) {
  if (isFirst) return showNotice("engine", `${cause}. ${tr("It has been started again.")}`);
  await new Promise((resolve) => {
    showNotice(
      "stuck",
      cause,
      button(tr("Start it again"), () => resolve(null)),
    );
    signal.addEventListener("abort", resolve);
  });
  clearNotice("stuck");
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Lets one task run at a time. `restart` aborts the current one, and so does the end of the view. */
export class LatestTask {
  current = new AbortController();

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    signal.addEventListener("abort", () => this.current.abort());
  }

  restart() {
    this.current.abort();
    this.current = new AbortController();
    if (this.signal.aborted) this.current.abort();
    return this.current.signal;
  }
}
