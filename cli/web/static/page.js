// For every page but the scoring page: follows the game, and sends the forms to the API.

import { call, deliver, follow, game, newId, pause } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { otherTeam, requestText, secondThoughts } from "./news.js";

const live = () => document.querySelector("[data-live]");
const version = () => Number(live().dataset.version);
const say = (text) => (byId("answer").textContent = text);

// What has been scrolled to and typed stays as it was.
async function refresh() {
  const response = await fetch(location.href).catch(() => null);
  if (response?.status === 404) location.replace(`/games/${document.body.dataset.game}/audit`);
  if (!response?.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const wide = () => [...live().querySelectorAll(".sheet, .table")];
  const scrolled = wide().map((part) => part.scrollLeft);
  const forms = [...live().querySelectorAll("form[id]")];
  live().replaceWith(page.querySelector("[data-live]"));
  wide().forEach((part, at) => (part.scrollLeft = scrolled[at] ?? 0));
  for (const form of forms) byId(form.id)?.replaceWith(form);
  document.title = page.title;
  return true;
}

async function startGame(form) {
  const body = Object.fromEntries([...new FormData(form)].filter(([, value]) => value.trim()));
  for (const flag of ["next", "postseason", "asks_by_card"]) body[flag] = flag in body;
  body.options = body.options?.split(/[\s,]+/).filter(Boolean) ?? [];
  const { ok, data } = await call("POST", "/api/games", body, AbortSignal.timeout(120000));
  if (!ok) return void (form.querySelector("output").textContent = data.detail);
  sessionStorage.setItem("said", JSON.stringify(data.said));
  location.assign(`/games/${encodeURIComponent(data.game)}`);
}

async function enterLine(form, button) {
  const line = button.dataset.line.replace(/{(\w+)}/g, (_, name) => form.elements[name].value.trim());
  const dry_run = "dryRun" in button.dataset;
  const { ok, data } = await deliver({ line, version: version(), id: newId(), dry_run }, say);
  const said = ok ? data.said.map((own) => own.text).join("\n") : data.detail;
  say(ok && dry_run ? `Nothing is written yet. It would say:\n${said}` : said);
  byId("answer").focus();
  if (ok && !dry_run) form.reset();
  await refresh();
}

async function makeLinks(button) {
  const { ok, data } = await call("POST", button.dataset.links ?? `${game}/links`);
  say(ok ? "Copy now. A link cannot be shown again." : data.detail);
  if (!ok) return;
  const card = ({ seat, url, qr }) =>
    el(
      "section",
      { class: "panel link" },
      el("h2", {}, seat === "spectator" ? "Spectators" : seat === "manager" ? "Its manager" : `The ${seat} manager`),
      el("img", { src: qr, alt: `QR code of the ${seat} link` }),
      el("input", { readonly: true, value: url, "aria-label": `The ${seat} link`, onfocus: (event) => event.target.select() }),
    );
  fill(byId("made"), data.map(card));
  if (live()) await refresh();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter: button } = event;
  const send = "start" in form.dataset ? startGame : button?.dataset.line && enterLine;
  if (!send) return;
  event.preventDefault();
  if (form.ariaBusy) return;
  form.ariaBusy = "true";
  await send(form, button);
  form.ariaBusy = null;
});

document.addEventListener("click", async ({ target }) => {
  if (target.id === "make-links") await makeLinks(target);
  if (target.dataset?.revoke) {
    const { ok, data } = await call("DELETE", `/api/links/${target.dataset.revoke}`);
    say(ok ? "That link no longer works." : data.detail);
    await refresh();
  }
});

// The small scorecard of a game in play opens at the latest inning.
for (const card of document.querySelectorAll(".small-card")) {
  const column = [...card.querySelectorAll("[data-written]")].at(-1);
  if (column) card.scrollLeft = column.offsetLeft + column.offsetWidth - card.clientWidth;
}

let seen = 0; // the version that has been followed to
let waited = false; // for consent, as the answer on this page may still say

function showRequest(page, seat) {
  const side = page.request?.side;
  const isAsked = side && side !== seat && seat in page.teams;
  const next = isAsked ? el("a", { href: `/games/${document.body.dataset.game}` }, "Answer them") : side && `Waiting for ${otherTeam(page, side)}.`;
  fill(byId("news"), side ? [requestText(page), " ", next] : seen > 0 && secondThoughts(page, seat));
}

if (document.body.dataset.game) {
  follow(`${game}/page`, () => seen, async ({ ok, data }) => {
    if (!ok || data.page.version === seen) return;
    if (waited && !data.page.request) say("");
    waited = Boolean(data.page.request && byId("answer"));
    showRequest(data.page, data.seat);
    if (live() && data.page.version !== version() && !(await refresh())) return pause(1000);
    seen = data.page.version;
  });
}
