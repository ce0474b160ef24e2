// @ts-check
// The scoring page: keeps up with the game, and sees each line through to the book.
import { advised, inBrief, suggested } from "./advice.js";
import { call, deliver, follow, game, gamePages, newId } from "./api.js";
import { openChange } from "./changes.js";
import { around, busy, button, byId, el, fill } from "./dom.js";
import { showField } from "./field.js";
import { openFix } from "./fix.js";
import { secondThoughts, showTurn, shutOut } from "./news.js";
import { showPad } from "./pad.js";
import { openRatings, ratingsOffer } from "./ratings.js";
import { isSure } from "./sheet.js";
import { dropDoubleTaps } from "./taps.js";

const UNSENT = `unsent ${game}`; // the entry that has had no answer yet, kept through a reload
const REAL_GAME = "This is a real game, from an event file. A change makes it differ from what happened, and an undo cannot be taken back.";
// The prompt's words for reports, and the page that has each.
const REPORTS = new Map(Object.entries({ box: "box", log: "box#log", chances: "box#chances", card: "card", audit: "audit", lineup: "lineup", ratings: "lineup", bullpen: "lineup#bullpen", help: "help", "?": "help" }));

// Nothing can be entered until the first page has come.
const table = /** @type {Table} */ ({ send, substitute: () => openChange(table) });
const typing = /** @type {HTMLInputElement} */ (byId("line"));
/** @type {{ seat: Seat, page: Page } | null} */
let newest = null;
let sending = false;
let mayChangeARealGame = false;
let answered = Promise.resolve(true); // settles once the line that is being sent has had its answer

/** @param {{ seat: Seat, page: Page }} data */
function receive(data) {
  if (!newest || data.page.version > newest.page.version || data.seat !== newest.seat) newest = data;
  if (!sending) show(); // or keys would be offered that could not yet be used
}

function show() {
  if (!newest || newest.page === table.page) return;
  const { page, seat } = Object.assign(table, newest);
  const news = secondThoughts(page);
  if (Number(byId("answer").dataset.version) < page.version) tell(news ? [{ tone: "notice", text: news }] : []);
  showTurn(page, seat);
  showField(page, [...page.notes, ...inBrief(table)], ratingsOffer(table), seat === "spectator" ? null : (play) => openFix(play, sendInTurn));
  showPad(table);
  fill(byId("suggestion"), suggested(table));
  fill(byId("advice"), advised(table));
  document.body.dataset.seat = seat;
  document.body.dataset.version = String(page.version);
  byId("typing").hidden = seat === "spectator";
  byId("undo").toggleAttribute("disabled", !page.last_line);
  byId("undo").title = page.last_line && `Undo ${page.last_line}`;
  byId("substitute").toggleAttribute("disabled", Boolean(page.final || page.asked));
  const who = seat === "spectator" ? "You are watching. " : seat !== "owner" && `You manage ${page.teams[seat].name}. `;
  fill(byId("seat"), who && [who, button("Leave this seat", leave, { class: "quiet" })]);
  byId("announcer").textContent = announcement(page);
}

/** @param {Page} page */
function announcement(page) {
  if (page.request) return page.request.words;
  if (page.asked) return `${page.asked.so_far.join(", ")}. ${page.teams[page.asked.side].name}: ${page.asked.text}`;
  const now = page.final ? [page.score] : [page.score, page.runners, `${page.batter} is up`, ...page.notes, page.suggestion?.text ?? []].flat();
  const last = secondThoughts(page) ? "" : page.recent[page.recent.length - 1]?.text; // or an old play would pass for new
  return `${last ?? ""} ${[page.status, ...now].join(". ")}.`;
}

async function leave() {
  if (!(await isSure("To come back, you will need your link again.", "Leave"))) return;
  await call("DELETE", `/api/seats/${document.body.dataset.game}`);
  location.reload();
}

/** @param {Said[]} said */
function tell(said, version = table.page?.version ?? 1) {
  byId("answer").dataset.version = String(version);
  fill(byId("answer"), said.map(({ tone, text }) => el("p", { class: tone }, text)));
}

/** The plays are shown already, so only what is not among them is told. @param {Said} said @param {boolean} withFigures */
const isNews = ({ tone, text }, withFigures) => tone === "notice" || (tone === "report" && withFigures) || (tone === "event" && /^(Undone|Amended|Dispute)/.test(text));

/** @param {string} text */
function trouble(text) {
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

/** @type {Send} */
async function send(line, tried) {
  if (table.page?.imported) mayChangeARealGame ||= await isSure(REAL_GAME, "Change the real game");
  if (sending || !table.page || (table.page.imported && !mayChangeARealGame)) return false;
  return (answered = seeThrough({ line, version: tried ?? table.page.version, id: newId() }, tried !== undefined));
}

/** @type {Send} */
const sendInTurn = (line, version) => answered.then(() => send(line, version));

/** @param {{ line: string, version: number, id: string }} entry */
async function seeThrough(entry, wasPreviewed = false) {
  sending = true;
  busy(byId("pad"), true);
  localStorage.setItem(UNSENT, JSON.stringify(entry));
  const { ok, status, data } = await deliver(`${game}/entries`, entry, (why) => trouble(`${why} “${entry.line}” will be sent as soon as it can be.`));
  localStorage.removeItem(UNSENT);
  trouble("");
  const fresh = ok && newest && data.version <= newest.page.version ? null : await call("GET", `${game}/page`);
  if (fresh?.ok) receive(fresh.data);
  if (ok) {
    const settled = newest?.page.answered ? [{ tone: "notice", text: newest.page.answered }] : [];
    tell([...settled, .../** @type {Said[]} */ (data.said).filter((said) => isNews(said, !data.final && !wasPreviewed))], data.version);
  }
  sending = false;
  show();
  if (!ok) tell([{ tone: "refused", text: status === 409 ? `“${entry.line}” was not entered, for the game had moved on.` : data.detail }]);
  busy(byId("pad"), false);
  return ok;
}

/** Says whether the line was one that only looks at the game. @param {string} line */
function look(line) {
  const words = line.trim().toLowerCase();
  const play = words.match(/^audit\s+(\w+)$/)?.[1];
  const [, report, at] = words.match(/^(box|card)\s+(?:--at\s+)?(\w+)$/) ?? [];
  const part = play ? `plays/${play}` : at ? `${report}?at=${at}` : REPORTS.get(words);
  if (words === "ratings" && table.page?.ratings.length) openRatings(table);
  else if (part) location.assign(`${gamePages}/${part}`);
  else if (["quit", "exit"].includes(words)) tell([{ tone: "notice", text: "Everything is saved, so just close the page." }]);
  else if (words === "advice") byId("advice").scrollIntoView();
  else if (words === "show") tell([{ tone: "notice", text: announcement(table.page) }]);
  else return !words || words.startsWith("#");
  return true;
}

// Lines may be typed, and Undo tapped, faster than they are answered. After a refusal the rest would be out of turn.
/** @type {{ line: string, isTyped: boolean }[]} */
const queued = [];

/** @param {string} line @param {boolean} isTyped */
async function queue(line, isTyped) {
  if (queued.push({ line, isTyped }) > 1) return;
  const inTurn = !sending || (await answered);
  while (inTurn && queued.length && (await send(queued[0].line))) {
    queued.shift();
    if (table.page.request) queued.splice(0, queued.length, ...queued.filter((own) => own.isTyped)); // he has asked once
  }
  const [refused, ...rest] = queued.splice(0);
  if (refused?.isTyped) typing.value ||= refused.line;
  const untried = (inTurn || !refused ? rest : [refused, ...rest]).filter((own) => own.isTyped).map((own) => own.line);
  if (untried.length) byId("answer").append(el("p", { class: "refused" }, `Also not entered: ${untried.join(", ")}`));
}

byId("undo").onclick = () => queue("undo", false);
byId("substitute").onclick = table.substitute;
byId("answer").onclick = () => tell([]);
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const line = typing.value;
  typing.value = "";
  if (!look(line)) queue(line, true);
};

dropDoubleTaps(async (dropped) => {
  if (!dropped.closest("#pad .die") || (dropped.getAttribute("aria-pressed") === "true" && !sending)) return;
  await answered;
  tell([{ tone: "notice", text: "A double tap counts once. If that was doubles, tap the face again." }]);
});

// With a keyboard, just start typing.
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !around(event, "dialog")) {
    tell([]);
    /** @type {HTMLElement | null} */ (document.querySelector("#pad [data-back]"))?.click();
  }
  if (/^[\w?]$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey) && !around(event, "input, select, dialog")) typing.focus();
});

tell(JSON.parse(sessionStorage.getItem("said") ?? "[]"));
sessionStorage.removeItem("said");
const unsent = localStorage.getItem(UNSENT);
if (unsent) answered = seeThrough(JSON.parse(unsent));
follow(() => newest?.page.version ?? 0, ({ ok, status, data }) => {
  if (ok) receive(data);
  if (!sending) trouble(ok ? "" : `${data.detail}${status === 0 ? " Trying again." : ""}`);
}).then(shutOut);
