// @ts-check
// The line score, the diamond and the recent plays.
import { gamePages } from "./api.js";
import { button, byId, el, fill, svg } from "./dom.js";

// Where each bag is drawn, and the name beside it.
const BAGS = [
  { x: 130, y: 60, label: { x: 150, y: 88, "text-anchor": "middle" } },
  { x: 95, y: 28, label: { x: 95, y: 12, "text-anchor": "middle" } },
  { x: 60, y: 60, label: { x: 40, y: 88, "text-anchor": "middle" } },
];
const LONGEST_NAME = 9;

/** @typedef {((play: string) => void) | null} Fix nothing, for a seat that may not */

/** @param {string} name */
function short(name) {
  const letters = [...name];
  return letters.length <= LONGEST_NAME ? name : (name.match(/#\d+$/)?.[0] ?? `${letters.slice(0, LONGEST_NAME - 1).join("")}…`);
}

/** @param {Page} page */
function lineScore(page) {
  const totals = ["R", "H", "E"];
  const rows = Object.entries(page.teams).map(([side, team]) =>
    el(
      "tr",
      { class: !page.final && side === page.batting && "batting" },
      el("th", { scope: "row" }, el("span", {}, team.name)),
      team.innings.map((runs) => el("td", {}, runs ?? "")),
      totals.map((total) => el("td", { class: `total ${total}` }, team.totals[total])),
    ),
  );
  const innings = page.teams.away.innings.map((_, at) => el("th", { scope: "col" }, at + 1));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, el("td"), innings, totals.map((total) => el("th", { scope: "col", class: `total ${total}` }, total)))),
    el("tbody", {}, rows),
  );
}

/** @param {number} inning */
function keepInView(inning) {
  const board = byId("line-score");
  /** @param {string} selector */
  const box = (selector) => board.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
  board.scrollLeft = 0;
  board.scrollLeft = box(`thead tr > :nth-child(${inning + 1})`).right - box(".total").left + 1;
}

/** @param {Page} page */
function diamond(page) {
  const bags = BAGS.map(({ x, y, label }, at) => {
    const runner = page.bases[at];
    const bag = svg("rect", { class: runner ? "bag taken" : "bag", x: x - 8, y: y - 8, width: 16, height: 16, rx: 2, transform: `rotate(45 ${x} ${y})` });
    return [bag, runner && svg("text", label, short(runner))];
  });
  return svg(
    "svg",
    { class: "diamond", viewBox: "0 0 190 104", role: "img", "aria-label": page.runners },
    svg("path", { class: "paths", d: "M95 93L130 60L95 28L60 60Z" }),
    svg("path", { class: "bag", d: "M89 88h12v7l-6 6l-6-6z" }),
    bags,
  );
}

/** @param {Child} name @param {string} hand */
const man = (name, hand) => el("span", { class: "man" }, name, hand && el("span", { class: "hand" }, ` (${hand})`));

/** @param {Page} page */
function situation(page) {
  if (page.final) return el("p", { class: "final" }, el("b", {}, page.status), " ", page.score);
  const { bats, throws, on_deck, on_deck_bats, pitching_line, tiring_point } = page.matchup;
  const tiring = tiring_point === null ? "" : `, tires at ${tiring_point}`;
  const outs = [0, 1].map((out) => el("i", { class: out < page.outs && "on" }));
  return [
    diamond(page),
    el(
      "div",
      { class: "matchup" },
      el("p", { class: "inning" }, page.status, el("span", { class: "outs", "aria-hidden": "true" }, outs)),
      el("p", {}, el("small", { title: page.season_line || null }, `#${page.slot} ${page.season_line || "at bat"} `), man(el("b", {}, page.batter), bats)),
      el("p", {}, el("small", {}, `Pitching, ${page.batters_faced} BF${tiring} `), man(el("span", {}, page.pitcher ?? "Nobody yet"), throws)),
    ),
    el("p", { class: "beneath" }, man(el("span", {}, `On deck ${on_deck}`), on_deck_bats), " ", el("span", {}, pitching_line)),
  ];
}

/** @param {Told} told */
function told({ number, text, dice }) {
  const link = el("a", { href: `${gamePages}/plays/${number}`, "aria-label": `Audit play ${number}` }, number);
  return number ? [link, " ", text, dice && [" ", el("span", { class: "thrown" }, `(${dice})`)]] : text;
}

/** @param {Told | undefined} own @param {Fix} fix */
const fixKey = (own, fix) => fix && own?.number && button("Fix", () => fix(own.number), { class: "fix", "aria-label": `Fix play ${own.number}` });

/** @param {Told} own @param {Fix} fix */
const listed = (own, fix) =>
  el("li", { class: !own.number && "aside" }, el("div", {}, told(own), own.why.map((step) => el("small", {}, step))), fixKey(own, fix));

/** Its room is fixed, and a long play would be cut through a line. @param {HTMLElement} text */
function shrinkToFit(text) {
  text.style.fontSize = "";
  for (const size of ["0.78rem", "0.68rem"]) if (text.scrollHeight > text.clientHeight + 1) text.style.fontSize = size;
}

/** @param {Page} page @param {string[]} notes @param {Child} offer @param {Fix} fix */
export function showField(page, notes, offer, fix) {
  fill(byId("line-score"), lineScore(page));
  keepInView(page.inning);
  fill(byId("situation"), situation(page));
  fill(byId("latest"), page.latest.length ? page.latest.map((line) => [told(line), " "]) : `${page.rules}. Play ball!`, offer);
  fill(byId("fix-latest"), fixKey(page.latest[0], fix));
  fill(byId("notes"), notes.join(" · "));
  shrinkToFit(byId("latest"));
  fill(byId("recent"), [...page.recent].reverse().map((own) => listed(own, fix)));
  document.title = `${page.score} · ${page.status}`;
}
