// While our server is down, another user's program may have its port. It must not get the key.

const KEY = new URL(import.meta.url).pathname.split("/")[1];
const encoder = new TextEncoder();
const HMAC = { name: "HMAC", hash: "SHA-256" };
const signingKey = crypto.subtle.importKey("raw", encoder.encode(KEY), HMAC, false, ["sign"]);

/**
 * Ask the server to show that it has the key. `guard.py` answers.
 * @param {AbortSignal} signal
 * @returns {Promise<"ours" | "refused" | "away">}
 */
export async function challengeServer(signal) {
  const challenge = crypto.randomUUID();
  const address = `/${challenge}.${await signed(`page ${challenge}`)}`;
  try {
    const response = await fetch(address, { referrerPolicy: "no-referrer", signal });
    if (response.status === 403) return "refused";
    return (await response.text()) === (await signed(`server ${challenge}`)) ? "ours" : "away";
  } catch {
    return "away";
  }
}

/** @param {string} text */
async function signed(text) {
  const signature = await crypto.subtle.sign(HMAC, await signingKey, encoder.encode(text));
  return [...new Uint8Array(signature)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}
