// @ts-check
// For every page but the scoring page: follows the game, and hands each form and button to what deals with it.
import { deliver, follow, game, gamePages, keepSeat, newId, pause } from "./api.js";
import { copyReport } from "./copying.js";
import { around, busy, byId, el, fill } from "./dom.js";
import { openFix } from "./fix.js";
import { changeLinks } from "./links.js";
import { live, refresh } from "./live.js";
import { secondThoughts, showTurn, shutOut } from "./news.js";
import { startFrom } from "./starting.js";
import { dropDoubleTaps } from "./taps.js";
import { runTask, saveBox, taskChanged } from "./tasks.js";

const version = () => Number(live()?.dataset.version);

/** @param {string} text */
function say(text) {
  const answer = document.getElementById("answer");
  if (answer) answer.textContent = text;
}

/** @type {Send} */
async function send(line, at = version()) {
  const { ok, data } = await deliver(`${game}/entries`, { line, version: at, id: newId() }, say);
  await refresh();
  say(ok ? /** @type {Said[]} */ (data.said).map((own) => own.text).join("\n") : data.detail);
  byId("answer").focus();
  return ok;
}

/** @param {HTMLFormElement} form @param {string} line each `{name}` in it stands for that field */
async function sendForm(form, line) {
  if (form.hasAttribute("aria-busy")) return;
  busy(form, true);
  if (await send(line.replace(/{(\w+)}/g, (_, name) => String(new FormData(form).get(name)).trim()))) form.reset();
  busy(form, false);
}

dropDoubleTaps();

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const line = event.submitter?.dataset.line;
  if ("start" in form.dataset) startFrom(form);
  else if (form.dataset.task) runTask(form);
  else if (line) sendForm(form, line);
  else return;
  event.preventDefault();
});

document.addEventListener("click", (event) => {
  const pressed = around(event, "button");
  const { fix, dispute, copy, links, whose } = pressed?.dataset ?? {};
  if (fix) openFix(fix, send, dispute);
  else if (pressed && copy) copyReport(pressed);
  else if (pressed && (links || whose)) changeLinks(pressed);
});

document.addEventListener("change", (event) => {
  const [field, grid, form] = [/** @type {HTMLInputElement} */ (event.target), around(event, "[data-where]"), around(event, "form[data-task]")];
  if (grid) saveBox(grid, field);
  else if (form) taskChanged(/** @type {HTMLFormElement} */ (form), field);
});

const chip = document.querySelector(".chips [aria-current]");
if (chip instanceof HTMLElement) chip.parentElement?.scrollTo(chip.offsetLeft - innerWidth / 2 + chip.offsetWidth / 2, 0);

// A sort or a filter loads the page again, and must not take the columns away.
const everyColumn = document.getElementById("every-column");
if (everyColumn instanceof HTMLInputElement) {
  everyColumn.checked = Boolean(sessionStorage.getItem(everyColumn.id));
  everyColumn.addEventListener("change", () => sessionStorage.setItem(everyColumn.id, everyColumn.checked ? "yes" : ""));
  if (everyColumn.checked) document.getElementById(location.hash.slice(1))?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// The small scorecard of a game in play opens at the latest inning.
for (const card of document.querySelectorAll(".small-card")) {
  const column = /** @type {HTMLElement | undefined} */ ([...card.querySelectorAll("[data-written]")].pop());
  if (column) card.scrollLeft = column.offsetLeft + column.offsetWidth - card.clientWidth;
}

let seen = 0; // the version that has been followed to
let waited = false; // for consent, as the answer on this page may still say

/** @param {Page} page @param {Seat} seat */
function showNews(page, seat) {
  const isAsked = page.request && page.turn?.side === seat;
  fill(byId("news"), page.request ? [page.request.words, " ", isAsked && el("a", { href: gamePages }, "Answer them")] : seen > 0 && secondThoughts(page));
}

if (document.body.dataset.game) {
  follow(() => seen, async ({ ok, data }) => {
    if (!ok || data.page.version === seen) return;
    if (waited && !data.page.request) say("");
    waited = Boolean(data.page.request);
    showTurn(data.page, data.seat);
    showNews(data.page, data.seat);
    const isBehind = live() && data.page.version !== version() && !document.body.dataset.at;
    if (isBehind && !(await refresh())) return pause(1000);
    seen = data.page.version;
  }).then(shutOut);
} else if (document.body.dataset.season) {
  keepSeat(document.body.dataset.season).then(shutOut);
}
