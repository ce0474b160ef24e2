// @ts-check
// Talks to the API, and outlasts a dropped connection.

const PATIENCE = 8000; // ms, for a write
const LONGEST_PAUSE = 3000;
const LONGEST_POLL = 35000;
const BETWEEN_LOOKS = 2000;

export const gamePages = `/games/${document.body.dataset.game}`;
export const game = `/api${gamePages}`;
export const UNREACHABLE = "The scorebook cannot be reached.";

/** @param {number} ms */
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * Gives status 0 when no answer came.
 * @param {string} method
 * @param {string} address
 * @param {object} [body]
 * @returns {Promise<Answer>}
 */
export async function call(method, address, body, patience = PATIENCE, stop = new AbortController()) {
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const response = await fetch(address, {
      method,
      signal: stop.signal,
      cache: "no-store",
      headers: body ? { "Content-Type": "application/json" } : {},
      body: body && JSON.stringify(body),
    });
    return { ok: response.ok, status: response.status, data: response.status === 204 ? {} : await response.json() };
  } catch {
    return { ok: false, status: 0, data: { detail: UNREACHABLE } };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Answer} answer */
const mayPass = (answer) => answer.status === 0 || answer.status >= 500;

/**
 * Sends until it is answered. That is only for a request which does no harm if it arrives twice.
 * @param {string} address
 * @param {object} body
 * @param {(why: string) => void} onTrouble
 */
export async function deliver(address, body, onTrouble, patience = PATIENCE) {
  for (let wait = 250; ; wait = Math.min(2 * wait, LONGEST_PAUSE)) {
    const answer = await call("POST", address, body, patience);
    if (!mayPass(answer)) return answer;
    onTrouble(answer.data.detail);
    await pause(wait);
  }
}

/** Returns once a manager's link to a season has stopped working. @param {string} season */
export async function keepSeat(season) {
  for (;;) {
    await pause(BETWEEN_LOOKS);
    const answer = !document.hidden && (await call("GET", `/api/seats?${new URLSearchParams({ season })}`));
    if (answer && !answer.ok && !mayPass(answer)) return answer;
  }
}

/**
 * Calls `onAnswer` each time the game moves on from `version()`. It returns once the link has stopped working.
 * @param {() => number} version
 * @param {(answer: Answer<{ seat: Seat, page: Page }>) => unknown} onAnswer
 */
export async function follow(version, onAnswer) {
  let afresh = true;
  let seat = "";
  for (;;) {
    // A browser allows a site only six connections, so a hidden page gives its own up.
    while (document.hidden) await new Promise((seen) => document.addEventListener("visibilitychange", seen, { once: true }));
    const stop = new AbortController();
    document.addEventListener("visibilitychange", () => stop.abort(), { signal: stop.signal });
    addEventListener("offline", () => stop.abort(), { signal: stop.signal });
    const answer = await call("GET", `${game}/page${afresh ? "" : `?after=${version()}`}`, undefined, afresh ? PATIENCE : LONGEST_POLL, stop);
    stop.abort();
    afresh = !answer.ok;
    if (!answer.ok && !mayPass(answer)) return answer;
    // A manager who has lost his link may still have a spectator's.
    if (answer.ok && ["away", "home"].includes(seat) && answer.data.seat === "spectator") return { ...answer, status: 403 };
    seat = answer.data.seat ?? seat;
    if (!document.hidden || answer.ok) await onAnswer(answer);
    if (!answer.ok) await pause(1000);
  }
}
