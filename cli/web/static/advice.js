// @ts-check
// Between plays: the move that the other manager suggests, and what a steal or a bunt is worth.

import { el } from "./dom.js";
import { isMine } from "./keys.js";

/**
 * The suggestion, with the key that accepts it.
 * @param {Table} table
 */
export function suggested({ page, seat, send }) {
  const { suggestion } = page;
  if (!suggestion || page.request || seat === "spectator") return [];
  const accept = el("button", { type: "button", class: "main", id: "accept", onclick: () => send(suggestion.line) }, "Accept");
  return [el("p", {}, suggestion.text), accept];
}

/**
 * A few characters for each call that has odds, for the notes above the pad.
 * @param {Table} table
 */
export function inBrief(table) {
  const { advice, batting } = table.page;
  const signed = (/** @type {number} */ gain) => `${gain <= -0.0005 ? "−" : "+"}${Math.abs(100 * gain).toFixed(1)}`;
  return isMine(table, batting) ? advice.flatMap(({ choice, gain }) => (gain === null ? [] : `${choice} ${signed(gain)}% to win`)) : [];
}

/**
 * A line for each call, for whoever manages the team at bat.
 * @param {Table} table
 */
export function advised(table) {
  const { advice, batting } = table.page;
  if (!isMine(table, batting)) return [];
  return advice.map(({ choice, odds, worth }) => el("p", {}, el("b", {}, choice), ` ${odds} ${worth}`));
}
