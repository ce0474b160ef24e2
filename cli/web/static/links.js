// @ts-check
// Makes, replaces and revokes the links that let others in.
import { call } from "./api.js";
import { copiable } from "./copying.js";
import { byId, el } from "./dom.js";
import { refresh } from "./live.js";
import { isSure } from "./sheet.js";

/** @param {{ id: string, title: string, url: string, qr: string }} link */
const card = ({ id, title, url, qr }) =>
  el(
    "section",
    { class: "panel link", id: `link-${id}` },
    el("h2", {}, title),
    el("img", { src: qr, alt: `QR code for: ${title}` }),
    copiable(el("input", { readonly: true, value: url, "aria-label": `Link for: ${title}` })).view,
  );

/** @param {string} method @param {string} address @param {string} done @param {string} [gone] the id of a link that this ends */
async function change(method, address, done, gone) {
  const { ok, data } = await call(method, address);
  byId("answer").textContent = ok ? done : data.detail;
  if (ok) document.getElementById(`link-${gone}`)?.remove();
  if (ok && Array.isArray(data)) byId("made").prepend(...data.map(card));
  await refresh();
  byId("answer").scrollIntoView({ block: "center" });
}

/** @param {HTMLElement} pressed */
export async function changeLinks({ dataset: { links, revoke, replace, whose } }) {
  const shownOnce = "Copy now. A link cannot be shown again.";
  if (links) await change("POST", links, shownOnce);
  else if (revoke && (await isSure(`${whose} will be shut out at once.`, "Revoke it"))) {
    await change("DELETE", `/api/links/${revoke}`, "That link no longer works.", revoke);
  } else if (replace && (await isSure(`${whose} will need the new link, since the old one stops working.`, "Replace it"))) {
    await change("POST", `/api/links/${replace}/replacement`, shownOnce, replace);
  }
}
