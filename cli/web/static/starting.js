// @ts-check
// Starts a game once, however often it is asked for, and goes to it.
import { deliver, newId } from "./api.js";
import { busy, el, fill } from "./dom.js";

const once = newId();

// A page that Back has brought out of the browser's memory would name a game that has begun.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

/** @param {HTMLElement} answer @param {Child} text @param {Record<string, string>} links */
export function refuse(answer, text, links = {}) {
  fill(answer, text, Object.entries(links).map(([label, href]) => [" ", el("a", { href }, label)]));
  answer.scrollIntoView({ block: "center" });
}

/** @param {object} body @param {HTMLElement} area it is busy meanwhile @param {HTMLElement} answer */
export async function startGame(body, area, answer) {
  if (area.hasAttribute("aria-busy")) return;
  busy(area, true);
  const { ok, data } = await deliver("/api/games", { ...body, once }, (why) => refuse(answer, `${why} Trying again.`), 120000);
  if (ok) {
    sessionStorage.setItem("said", JSON.stringify(data.said));
    return location.assign(`/games/${encodeURIComponent(data.game)}`);
  }
  busy(area, false);
  refuse(answer, data.detail, data.links);
}

/** A team that is left blank is a sample one, and a lineup needs a team of its own. @param {HTMLFormElement} form */
export function startFrom(form) {
  const answer = /** @type {HTMLElement} */ (form.querySelector("output"));
  /** @type {Record<string, any>} */
  const body = Object.fromEntries([...new FormData(form)].filter(([, value]) => String(value).trim()));
  for (const flag of ["next", "postseason", "asks_by_card"]) if (flag in body) body[flag] = true;
  if (body.options) body.options = body.options.split(/[\s,]+/).filter(Boolean);
  for (const [side, other] of body.next || body.as_played ? [] : [["away", "home"], ["home", "away"]]) {
    const samples = side === "away" ? ["otters", "foxes"] : ["foxes", "otters"];
    const isBlank = !body[side];
    body[side] ??= samples.find((name) => name !== body[other]?.trim().toLowerCase());
    if (body[`${side}_lineup`] && (isBlank || form.dataset.bundled?.split(",").includes(body[side].trim().toLowerCase().replace(/\s+/g, " ")))) {
      return refuse(answer, `Give the ${side} team a name of its own, since it has a lineup. The ${body[side]} keep their own players.`);
    }
  }
  startGame(body, form, answer);
}
