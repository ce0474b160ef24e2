// @ts-check
// What every seat must be told, whatever page of the game it is on.
import { gamePages } from "./api.js";
import { el, fill } from "./dom.js";

/** @param {Page} page @param {Side} side */
export const otherTeam = (page, side) => page.teams[side === "away" ? "home" : "away"].name;

/** What came of a request, and what the last line took back. @param {Page} page */
export const secondThoughts = (page) => [page.answered, page.corrected].filter(Boolean).join(" ");

/** @param {Page} page @param {Seat} seat */
export function showTurn({ turn, teams, score }, seat) {
  const strip = document.getElementById("turn");
  if (!strip) return;
  const isMine = turn?.side === seat;
  const text = !turn ? `Final: ${score}` : isMine ? `Your turn to ${turn.to}` : `Waiting for ${teams[turn.side].name} to ${turn.to}`;
  strip.className = isMine ? "mine" : "";
  fill(strip, isMine && location.pathname !== gamePages ? el("a", { href: gamePages }, text) : text);
}

/** Puts the reason in place of a page whose link has stopped working. @param {Answer} answer */
export function shutOut({ status, data }) {
  const why = status === 401 || status === 403 ? `Your link to this ${document.body.dataset.game ? "game" : "season"} has been revoked. Ask the book's owner for another.` : data.detail;
  fill(document.body, el("main", {}, el("h1", {}, "This page is closed"), el("p", { role: "alert" }, why)));
}
