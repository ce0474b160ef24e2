// @ts-check
// The pad for an open question: a decision, a roll, a cell or ratings.
import { button, el, typedOn } from "./dom.js";
import { group, heading, key, waiting } from "./keys.js";

/** @type {Record<number, number[]>} */
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const PALE = ["white", "yellow", "ivory"];

/** @typedef {(line: string) => unknown} Give */

/**
 * @param {Asked} asked
 * @param {string} team whose question it is
 * @param {(side: Side) => boolean} isMine
 * @param {Give} give
 */
export function question(asked, team, isMine, give) {
  const mine = isMine(asked.side);
  const auto = mine && asked.dice.length > 0 && button("Roll for me", () => give("auto"), { class: "quiet" });
  return [
    heading([asked.so_far.join(", "), team].filter(Boolean).join(" · "), asked.text, auto),
    mine ? answers(asked, isMine, give) : waiting(`Waiting for ${team}.`),
    el("ul", { class: "working" }, asked.working.slice(-4).map((step) => el("li", {}, step))),
  ];
}

/** @param {Asked} asked @param {(side: Side) => boolean} isMine @param {Give} give */
function answers(asked, isMine, give) {
  if (asked.choices.length) return group("Choices", "choices", asked.choices.map((own) => choice(own, give)));
  if (asked.dice.length) return dice(asked.dice, give);
  return asked.codes ? cell(asked.codes, give) : ratings(asked.ratings.filter(({ side }) => isMine(side)), give);
}

/** @param {Choice} choice @param {Give} give */
const choice = ({ line, meaning, odds, outcomes, worth, best }, give) =>
  el(
    "button",
    { type: "button", class: best ? "key choice best" : "key choice", onclick: () => give(line) },
    el("b", {}, line), " ", el("span", {}, meaning), " ", el("strong", {}, odds), " ", el("em", {}, worth), " ",
    el("small", { "aria-hidden": odds && "true" }, outcomes.join("  ·  ")),
  );

/** @param {number} face */
const pips = (face) => el("span", { class: "pips" }, [...Array(9).keys()].map((pip) => el("i", { class: PIPS[face].includes(pip) && "on" })));

/**
 * A row for each die. `give` is called whenever every die has a face, so with none `thrown`, as the last is chosen.
 * @param {Die[]} all
 * @param {Give} give
 * @param {number[]} thrown
 */
export function dice(all, give, thrown = []) {
  /** @type {(number | null)[]} */
  const shown = all.map((_, at) => thrown[at] ?? null);
  /** @param {Die} die @param {number} at */
  function row(die, at) {
    const name = all.some((other) => other !== die && other.name === die.name) ? `die ${at + 1}, ${die.name}` : die.name;
    const keys = die.faces.map((face) =>
      el("button", { type: "button", "aria-label": `${name}: ${face}`, onclick: () => choose(face) }, die.faces.length === 6 ? pips(face) : face),
    );
    const isNamed = !die.color || die.name.includes(","); // its color does not tell it from the others
    const faces = el("div", { class: `keys die sides-${keys.length}`, role: "group", "aria-label": name }, keys);
    function mark() {
      keys.forEach((own, place) => own.setAttribute("aria-pressed", String(die.faces[place] === shown[at])));
      faces.classList.toggle("thrown", shown[at] !== null);
    }
    /** @param {number} face */
    function choose(face) {
      shown[at] = face;
      mark();
      if (!shown.includes(null)) give(shown.map((own, place) => (place && !all[place].joined ? ` ${own}` : own)).join(""));
    }
    if (die.color && CSS.supports("color", die.color)) {
      faces.style.setProperty("--die", die.color);
      faces.classList.add(PALE.includes(die.color) ? "pale" : "dyed");
    }
    mark();
    return [all.length > 1 && isNamed && el("small", { "aria-hidden": "true" }, name), faces];
  }
  return el("div", { class: `dice of-${all.length}` }, all.map(row));
}

/** A box for what a cell says, and a key for each code that its table can have. @param {Code[]} codes @param {Give} give */
function cell(codes, give) {
  const box = el("input", { required: true, autocapitalize: "characters", placeholder: "As printed" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    give(box.value);
  };
  return [
    el("form", { class: "cell", autocomplete: "off", onsubmit }, el("label", {}, "It says", box), el("button", { class: "main" }, "Enter")),
    group("Codes", "codes", codes.map(({ line, label }) => key(label, "", () => give(line)))),
  ];
}

/** @param {Wanted[]} wanted @param {Give} give */
function ratings(wanted, give) {
  const boxes = wanted.map(({ name, keyboard }, at) => el("input", { name, required: at === 0, list: keyboard === "text" && `usual-${at}`, ...typedOn(keyboard) }));
  const fields = wanted.map((rating, at) =>
    el(
      "label", {},
      el("span", {}, el("b", {}, rating.scale), " ", rating.player, " ", el("small", {}, rating.meaning)),
      boxes[at],
      el("datalist", { id: `usual-${at}` }, rating.usual.map((value) => el("option", { value }))),
    ),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    give(boxes.filter(({ value }) => value.trim()).map(({ name, value }) => `${name}=${value.replace(/ /g, "")}`).join(" "));
  };
  return el("form", { class: "ratings", autocomplete: "off", onsubmit }, fields, el("button", { class: "main" }, "Enter the ratings"));
}
