// The scoring page: keeps up with the game, and sees each line through to the book.

import { advised, inBrief, suggested } from "./advice.js";
import { call, deliver, follow, game, newId } from "./api.js";
import { openChange } from "./changes.js";
import { byId, el, fill } from "./dom.js";
import { showField } from "./field.js";
import { requestText, secondThoughts } from "./news.js";
import { showPad } from "./pad.js";
import { openRatings, ratingsOffer } from "./ratings.js";
import { dropDoubleTaps } from "./taps.js";

const UNSENT = `unsent ${game}`; // the entry that has had no answer yet, kept through a reload
// The prompt's words for reports, and the page that has each.
const REPORTS = new Map(Object.entries({ box: "box", log: "box#log", chances: "box#chances", card: "card", audit: "audit", lineup: "lineup", ratings: "lineup", bullpen: "lineup#bullpen", help: "help", "?": "help" }));
const table = { page: null, seat: null, send, substitute: () => openChange(table) };
let newest = null;
let sending = false;
let answered = null; // settles once the line that is being sent has had its answer

function receive(data) {
  if (!newest || data.page.version > newest.page.version || data.seat !== newest.seat) newest = data;
  if (!sending) show(); // or keys would be offered that could not yet be used
}

function show() {
  if (!newest || newest.page === table.page) return;
  const { page, seat } = Object.assign(table, newest);
  const name = (side) => page.teams[side].name;
  const news = secondThoughts(page, seat);
  if (byId("answer").dataset.version < page.version) tell(news ? [{ tone: "notice", text: news }] : []);
  const waits = page.keys && !page.request && seat === page.sides.defense && `Waiting for ${name(page.batting)} to bat`;
  showField(page, [...page.notes, ...inBrief(table), waits].filter(Boolean), ratingsOffer(table));
  showPad(table);
  fill(byId("suggestion"), suggested(table));
  fill(byId("advice"), advised(table));
  document.body.dataset.seat = seat;
  document.body.dataset.version = page.version;
  byId("typing").hidden = seat === "spectator";
  byId("undo").disabled = !page.last_line;
  byId("undo").title = page.last_line && `Undo ${page.last_line}`;
  byId("substitute").disabled = Boolean(page.final || page.asked);
  const who = seat === "spectator" ? "You are watching. " : seat !== "owner" && `You manage ${name(seat)}. `;
  fill(byId("seat"), who && [who, el("button", { class: "quiet", onclick: leave }, "Leave this seat")]);
  byId("announcer").textContent = announcement(page);
}

function announcement(page) {
  if (page.request) return requestText(page);
  if (page.asked) return `${page.asked.so_far.join(", ")}. ${page.teams[page.asked.side].name}: ${page.asked.text}`;
  const now = page.final ? [page.score] : [page.score, page.runners, `${page.batter} is up`, ...page.notes, page.suggestion?.text ?? []].flat();
  const last = page.corrected || page.refused_by ? "" : page.recent.at(-1)?.text; // or an old play would pass for new
  return `${last ?? ""} ${[page.status, ...now].join(". ")}.`;
}

async function leave() {
  await call("DELETE", `/api/seats/${document.body.dataset.game}`);
  location.reload();
}

function tell(said, version = table.page?.version ?? 1) {
  byId("answer").dataset.version = version;
  fill(byId("answer"), said.map(({ tone, text }) => el("p", { class: tone }, text)));
}

// The plays are shown already, so only what is not among them is told.
const isNews = ({ tone, text }, { final }) =>
  tone === "notice" || (tone === "report" && !final) || (tone === "event" && /^(Undone|Amended|Dispute)/.test(text));

function trouble(text) {
  if (byId("connection").textContent !== text) byId("connection").textContent = text;
}

function send(line) {
  if (sending || !table.page) return Promise.resolve(false);
  return (answered = seeThrough({ line, version: table.page.version, id: newId() }));
}

async function seeThrough(entry) {
  sending = true;
  byId("pad").ariaBusy = "true";
  localStorage.setItem(UNSENT, JSON.stringify(entry));
  const { ok, status, data } = await deliver(entry, (why) => trouble(`${why} “${entry.line}” will be sent as soon as it can be.`));
  localStorage.removeItem(UNSENT);
  trouble("");
  const fresh = ok && data.version <= newest?.page.version ? null : await call("GET", `${game}/page`);
  if (fresh?.ok) receive(fresh.data);
  if (ok) tell(data.said.filter((said) => isNews(said, data)), data.version);
  sending = false;
  show();
  if (!ok) tell([{ tone: "refused", text: status === 409 ? `“${entry.line}” was not entered, for the game had moved on.` : data.detail }]);
  byId("pad").ariaBusy = null;
  return ok;
}

// Says whether the line was one that only looks at the game.
function look(line) {
  const words = line.trim().toLowerCase();
  const play = words.match(/^audit\s+(\w+)$/)?.[1];
  const after = words.match(/^box\s+(?:--at\s+)?(\w+)$/)?.[1];
  const part = play ? `plays/${play}` : after ? `box?at=${after}` : REPORTS.get(words);
  if (words === "ratings" && table.page?.ratings.length) openRatings(table);
  else if (part) location.assign(`/games/${document.body.dataset.game}/${part}`);
  else if (["quit", "exit"].includes(words)) tell([{ tone: "notice", text: "Everything is saved, so just close the page." }]);
  else if (words === "advice") byId("advice").scrollIntoView();
  else if (words === "show") tell([{ tone: "notice", text: announcement(table.page) }]);
  else return !words || words.startsWith("#");
  return true;
}

// Lines may be typed faster than they are answered. After a refusal the rest would be out of turn.
const typed = [];
async function sendTyped() {
  const inTurn = !sending || (await answered);
  while (inTurn && typed.length && (await send(typed[0]))) typed.shift();
  const [refused, ...rest] = typed.splice(0);
  if (refused) byId("line").value ||= refused;
  const untried = inTurn ? rest : [refused, ...rest];
  if (untried.length) byId("answer").append(el("p", { class: "refused" }, `Also not entered: ${untried.join(", ")}`));
}

byId("undo").onclick = () => send("undo");
byId("substitute").onclick = table.substitute;
byId("answer").onclick = () => tell([]);
byId("typing").onsubmit = (event) => {
  event.preventDefault();
  const line = byId("line").value;
  byId("line").value = "";
  if (!look(line) && typed.push(line) === 1) sendTyped();
};
dropDoubleTaps(document.querySelector("main"), async (dropped) => {
  if (!dropped.closest(".die") || (dropped.ariaPressed === "true" && !sending)) return;
  await answered;
  tell([{ tone: "notice", text: "A double tap counts once. If that was doubles, tap the face again." }]);
});

// With a keyboard, just start typing.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (key === "Escape" && !target.closest("dialog")) {
    tell([]);
    byId("back")?.click();
  }
  if (/^[\w?]$/.test(key) && !(ctrlKey || metaKey || altKey) && !target.closest("input, select, dialog")) byId("line").focus();
});

tell(JSON.parse(sessionStorage.getItem("said") ?? "[]"));
sessionStorage.removeItem("said");
if (localStorage.getItem(UNSENT)) answered = seeThrough(JSON.parse(localStorage.getItem(UNSENT)));
follow(`${game}/page`, () => newest.page.version, ({ ok, status, data }) => {
  if (ok) receive(data);
  if (!sending) trouble(ok ? "" : `${data.detail}${status === 0 ? " Trying again." : ""}`);
});
