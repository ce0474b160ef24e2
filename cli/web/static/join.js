// @ts-check
// Hands the token after the # to the service, and then takes it out of the address bar.
import { deliver } from "./api.js";
import { byId } from "./dom.js";

async function join() {
  const token = location.hash.slice(1, 200);
  if (!token) return location.replace("/"); // he may have a seat already
  const say = (/** @type {string} */ text) => (byId("answer").textContent = text);
  const { ok, data } = await deliver("/api/seats", { token }, (why) => say(`${why} Trying again.`));
  const team = data.team && `/teams/${encodeURIComponent(data.team)}?season=${encodeURIComponent(data.season)}`;
  if (ok) location.replace(data.game ? `/games/${encodeURIComponent(data.game)}` : team || "/");
  else say(data.detail);
}

addEventListener("hashchange", join);
join();
