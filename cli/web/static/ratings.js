// @ts-check
// The grid of both lineups' ratings. A box that is filled in only writes the `rate` line that could have been typed.

import { byId, el, fill, typedOn } from "./dom.js";
import { isMine } from "./keys.js";
import { openOver } from "./sheet.js";

// Boxes may be filled faster than they are answered.
let sent = Promise.resolve();

const dialog = () => /** @type {HTMLDialogElement} */ (byId("ratings"));
const boxes = () => [...dialog().querySelectorAll("input")];
const isRefused = (/** @type {Element} */ box) => box.getAttribute("aria-invalid") === "true";

/** @param {Table} table @param {HTMLInputElement} box @param {string} line */
function enter(table, box, line) {
  const value = box.value.replace(/\s/g, "");
  box.value = value || box.defaultValue; // a rating can be changed here, but not taken away
  sent = sent.then(async () => {
    const isNew = value !== "" && value !== box.defaultValue;
    if (!isNew && !isRefused(box)) return;
    const ok = !isNew || (await table.send(`${line}=${value}`));
    if (ok && isNew) box.defaultValue = value;
    box.setAttribute("aria-invalid", String(!ok));
    box.title = ok ? "" : `${box.getAttribute("aria-label")}: ${byId("answer")?.textContent || "not entered."}`;
    // A refusal stays in view until its box is mended.
    const refused = boxes().find(isRefused);
    fill(byId("ratings-answer"), refused ? refused.title : isNew && byId("answer")?.textContent);
  });
}

/** @param {KeyboardEvent} event */
function nextOnEnter({ key, target }) {
  if (key !== "Enter") return;
  const open = boxes().filter((box) => !box.readOnly);
  (open[open.findIndex((box) => box === target) + 1] ?? dialog().querySelector("button"))?.focus();
}

/** @param {Table} table @param {Grid} grid */
function gridOf(table, { side, team, columns, keyboards, men }) {
  /** @param {Man} man @param {string} key */
  const box = (man, key) =>
    el("input", {
      value: man.ratings[key],
      placeholder: " ",
      readonly: !isMine(table, side),
      maxlength: 20,
      ...typedOn(keyboards[key]),
      enterkeyhint: "next",
      "aria-label": `${man.name} ${key}`,
      onblur: (/** @type {{ target: HTMLInputElement }} */ { target }) => enter(table, target, `rate ${man.player} ${key}`),
      onkeyup: nextOnEnter,
    });
  const keys = Object.keys(columns);
  const headings = keys.map((key) => el("th", { scope: "col", title: columns[key] }, key));
  const rows = men.map((man) =>
    el("tr", {}, el("th", { scope: "row" }, man.name, " ", el("small", {}, man.position)), keys.map((key) => el("td", {}, key in man.ratings && box(man, key)))),
  );
  const heading = el("tr", {}, el("th", { scope: "col" }, team), headings);
  return el("div", { class: "table" }, el("table", {}, el("thead", {}, heading), el("tbody", {}, rows)));
}

/** @param {Table} table */
export function openRatings(table) {
  fill(byId("grids"), table.page.ratings.map((grid) => gridOf(table, grid)));
  fill(byId("ratings-answer"));
  openOver(dialog());
}

/** The button that offers the grid, for as long as the page has one. @param {Table} table */
export function ratingsOffer(table) {
  const { ratings } = table.page;
  const own = ratings.filter(({ side }) => isMine(table, side)).flatMap(({ men }) => men);
  const unknown = own.flatMap((man) => Object.values(man.ratings)).filter((value) => !value).length;
  const label = unknown ? `Ratings: ${unknown} not known` : "Ratings";
  return ratings.length > 0 && el("button", { type: "button", class: "quiet", onclick: () => openRatings(table) }, label);
}
