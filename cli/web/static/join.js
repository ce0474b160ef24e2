// Hands the token after the # to the service, and takes it out of the address bar.

import { call } from "./api.js";
import { byId } from "./dom.js";

async function join() {
  const token = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  const { ok, data } = await call("POST", "/api/seats", { token });
  const team = data.team && `/teams/${encodeURIComponent(data.team)}?season=${encodeURIComponent(data.season)}`;
  if (ok) location.replace(data.game ? `/games/${encodeURIComponent(data.game)}` : team || "/");
  else byId("answer").textContent = data.detail;
}

addEventListener("hashchange", join);
join();
