// @ts-check
// The parts that every pad is built from.
import { button, el } from "./dom.js";

/** @param {{ seat: Seat }} table @param {Side} side */
export const isMine = ({ seat }, side) => seat === "owner" || seat === side;

/** @param {string} label @param {string} meaning @param {() => unknown} onclick @param {Record<string, any>} more */
export const key = (label, meaning, onclick, more = {}) =>
  el("button", { type: "button", class: "key", "data-key": label, onclick, ...more }, el("b", {}, label), meaning && [" ", el("small", {}, meaning)]);

/** @param {string} name @param {string} kind @param {Child[]} keys */
export const group = (name, kind, keys) => keys.length > 0 && el("div", { class: `keys ${kind}`, role: "group", "aria-label": name }, keys);

/** @param {string} above @param {string} text @param {Child} [beside] */
export const heading = (above, text, beside) => el("div", { class: "heading" }, el("h2", {}, above && el("small", {}, above, " "), text), beside);

/** @param {() => void} back */
export const backKey = (back) => button("Back", back, { "data-back": true });

/** @param {string} text */
export const waiting = (text) => el("p", { class: "waiting" }, text);
