// The pad for an open question: a decision, a roll or ratings.

import { cell } from "./cards.js";
import { el } from "./dom.js";
import { group, heading, isMine, waiting } from "./keys.js";

const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };
const PALE = ["white", "yellow", "ivory"];

export function question(table) {
  const { asked, teams } = table.page;
  const mine = isMine(table, asked.side);
  const auto = mine && asked.dice.length > 0 && el("button", { type: "button", class: "quiet", onclick: () => table.send("auto") }, "Roll for me");
  const answers = !mine ? waiting(`Waiting for ${teams[asked.side].name}.`) : asked.choices.length ? choices(table) : asked.dice.length ? dice(table) : asked.codes ? cell(table, asked.codes) : ratings(table);
  return [
    heading(`${asked.so_far.join(", ")} · ${teams[asked.side].name}`, asked.text, auto),
    answers,
    el("ul", { class: "working" }, asked.working.slice(-4).map((step) => el("li", {}, step))),
  ];
}

function choices({ page, send }) {
  const button = ({ line, meaning, odds, outcomes, worth, best }) =>
    el(
      "button",
      { type: "button", class: best ? "key choice best" : "key choice", onclick: () => send(line) },
      el("b", {}, line), " ", el("span", {}, meaning), " ", el("strong", {}, odds), " ", el("em", {}, worth), " ",
      el("small", { "aria-hidden": odds && "true" }, outcomes.join("  ·  ")),
    );
  return group("Choices", "choices", page.asked.choices.map(button));
}

const pips = (face) => el("span", { class: "pips" }, [...Array(9).keys()].map((pip) => el("i", { class: PIPS[face].includes(pip) && "on" })));

// The roll is entered as its last die is chosen. Until then any die can be changed.
function dice({ page, send }) {
  const shown = page.asked.dice.map(() => null);
  const row = (die, at) => {
    const choose = (face) => ({ currentTarget }) => {
      for (const button of faces.children) button.ariaPressed = button === currentTarget;
      shown[at] = face;
      if (!shown.includes(null)) send(shown.map((own, at) => (at && !page.asked.dice[at].joined ? ` ${own}` : own)).join(""));
    };
    const name = page.asked.dice.some((other) => other !== die && other.name === die.name) ? `die ${at + 1}, ${die.name}` : die.name;
    const faces = group(name, `die sides-${die.faces.length}`, die.faces.map((face) =>
      el("button", { type: "button", "aria-label": `${name}: ${face}`, "aria-pressed": "false", onclick: choose(face) }, die.faces.length === 6 ? pips(face) : face),
    ));
    if (die.color && CSS.supports("color", die.color)) {
      faces.style.setProperty("--die", die.color);
      faces.classList.add(PALE.includes(die.color) ? "pale" : "dyed");
    }
    return faces;
  };
  return el("div", { class: "dice" }, page.asked.dice.map(row));
}

function ratings(table) {
  const wanted = table.page.asked.ratings.filter((rating) => isMine(table, rating.side));
  const field = (rating, at) =>
    el(
      "label", {},
      el("span", {}, el("b", {}, rating.scale), " ", rating.player, " ", el("small", {}, rating.meaning)),
      el("input", { name: rating.name, required: at === 0, list: `usual-${at}`, autocapitalize: "characters" }),
      el("datalist", { id: `usual-${at}` }, rating.usual.map((value) => el("option", { value }))),
    );
  const onsubmit = (event) => {
    event.preventDefault();
    const given = [...new FormData(event.target)].filter(([, value]) => value.trim());
    table.send(given.map(([name, value]) => `${name}=${value.replaceAll(" ", "")}`).join(" "));
  };
  return el("form", { class: "ratings", autocomplete: "off", onsubmit }, wanted.map(field), el("button", { class: "main" }, "Enter the ratings"));
}
