// @ts-check
// Chooses the pad for whatever is to be entered now.
import { call, game, gamePages } from "./api.js";
import { onBack } from "./back.js";
import { button, byId, el, fill } from "./dom.js";
import { backKey, group, heading, isMine, key, waiting } from "./keys.js";
import { otherTeam } from "./news.js";
import { question } from "./question.js";
import { resultKeys } from "./results.js";
import { startGame } from "./starting.js";
import { tryOut } from "./trial.js";

let drawn = "";
let lastKey = ""; // where the keyboard was, so that it can go back there

/** @param {Table} table */
export function showPad(table) {
  // A line that leaves the question as it was must not wipe a half-entered answer.
  const { play, asked, keys, request, vacant, final, card_dice, at_bat, fielders, bases, batter } = table.page;
  const now = JSON.stringify([table.seat, play, asked, keys, request, vacant, final, card_dice, at_bat && table.page.version, fielders, bases, batter]);
  if (now !== drawn) show(viewOf(table));
  drawn = now;
}

/** @type {Show} */
function show(view, { focus, back } = {}) {
  const pad = byId("pad");
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const hadFocus = pad.contains(focused);
  lastKey = focus ?? focused.dataset.key ?? lastKey;
  fill(pad, view);
  onBack("pad", back);
  const keys = /** @type {HTMLElement[]} */ ([...pad.querySelectorAll(":scope > .keys > :enabled")]);
  if (hadFocus) (keys.find((own) => own.dataset.key === lastKey) ?? pad).focus({ preventScroll: true });
}

/** @param {Table} table @param {Asked} asked */
const asking = (table, asked) => question(asked, table.page.teams[asked.side].name, (side) => isMine(table, side), table.send);

/** @param {Table} table @returns {Child} */
function viewOf(table) {
  const { page, seat } = table;
  if (page.request) return consent(table, page.request);
  if (page.final) return afterTheGame(table);
  if (page.asked) return asking(table, page.asked);
  if (seat === "spectator" || !page.keys) return waiting("Waiting for the next play.");
  if (!page.vacant.length) return betweenPlays(table, { ...page, keys: page.keys });
  return [
    heading("", `${page.teams[page.sides.defense].name} must fill ${page.vacant.join(" and ")}.`),
    isMine(table, page.sides.defense) && group("Changes", "choices", [key("Substitute", "", table.substitute)]),
  ];
}

/** Where the book reads the cards, the at-bat's dice come first, and the results are a tap away. @param {Table} table @param {Pad} pad */
function betweenPlays(table, pad) {
  const { page } = table;
  const bats = isMine(table, page.batting);
  const recorded = page.card_dice?.[page.card_dice.length - 1];
  const cardDice = page.card_dice && el("input", { inputmode: "decimal", placeholder: recorded ? `${recorded} is recorded` : "3 5 14", autocomplete: "off", disabled: !bats });
  /** @param {string} [focus] */
  const home = (focus) => show(first, { focus });

  /** @param {string} line @param {number} [version] */
  function enter(line, version) {
    table.send(line, version);
    home();
  }

  /** An unusual play is shown in words first. @param {Key} own @param {string[]} runners @param {() => void} back */
  function choose({ line, unusual }, runners, back) {
    const faces = !["cancel", "end"].includes(line) && cardDice?.value.match(/\d+/g); // a phone's number pad has no space
    const noted = faces ? `dice ${faces.join(" ")} ${line}` : line;
    if (unusual || runners.length) tryOut({ line: noted, runners }, back, { show, enter, title: "Is this the play?", goAhead: "Enter it" });
    else enter(noted);
  }

  const keys = resultKeys(pad, { plays: (role) => isMine(table, page.sides[role]), choose, show, home });
  const usual = [cardDice && el("label", { class: "card-dice" }, "Card dice", cardDice), keys.results(), keys.inPlay(), keys.others(), keys.checks()];
  const atBat = bats && page.at_bat;
  const typeResult = () => show([heading("", "The result", backKey(home)), usual], { back: home });
  /** @type {Child} */
  const first = !atBat ? usual : [
    atBat.dice.length > 0 && asking(table, atBat).slice(0, 2),
    !atBat.dice.length && group("The at-bat", "across results", [key("Roll", "begin the at-bat", () => table.send("roll"))]),
    keys.others([key("Result", "with no dice", typeResult)]),
  ];
  return first;
}

/** @param {Table} table */
function afterTheGame({ seat }) {
  /** @param {string} part @param {string} text */
  const link = (part, text) => el("a", { class: "button", href: `${gamePages}/${part}` }, text);
  const following = el("div", { class: "keys choices sudden" });
  const answer = el("output", { role: "alert" });
  if (seat !== "spectator") {
    call("GET", `${game}/next`, undefined, 30000).then(({ data: { title, stands_for, unfinished, unfinished_title } }) => {
      const after = decodeURIComponent(document.body.dataset.game ?? "");
      const next = title && button(title, () => startGame({ after, stands_for, asks_by_card: true }, following, answer), { class: !unfinished && "main" });
      if (!unfinished) return fill(following, next, answer);
      const goOn = el("a", { class: "button main", href: `/games/${encodeURIComponent(unfinished)}` }, unfinished_title);
      fill(following, goOn, next && el("details", {}, el("summary", {}, "Leave that unfinished, and start the next"), next), answer);
    });
  }
  return [el("p", { class: "keys across" }, link("box", "Box score"), link("card", "Scorecard")), following];
}

/** @param {Table} table @param {NonNullable<Page["request"]>} request */
function consent({ page, seat, send }, { side, words }) {
  const other = otherTeam(page, side);
  const asked = el("p", { class: "request" }, words);
  if (seat === "spectator") return asked;
  if (seat === "owner") return [asked, waiting(`${other} must answer. Any line that you enter sets it aside.`)];
  if (seat === side) return [asked, waiting(`Waiting for ${other}.`), group("Consent", "choices", [key("Never mind", "", () => send("refuse"))])];
  return [asked, group("Consent", "across sudden", [key("Allow", "", () => send("allow")), key("Refuse", "", () => send("refuse"))]), preview(page)];
}

/** What allowing it would do to the figures, from a dry run. @param {Page} page */
function preview({ version }) {
  const shown = el("p", { class: "preview" });
  call("POST", `${game}/entries`, { line: "allow", version, dry_run: true }).then(({ ok, data }) => {
    const changes = ok ? /** @type {Said[]} */ (data.said).filter(({ tone }) => tone === "report") : [];
    if (changes.length) shown.textContent = ["If you allow it:", ...changes.map(({ text }) => text)].join("\n");
  });
  return shown;
}
