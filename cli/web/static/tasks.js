// @ts-check
// The owner's forms: sends their files, shows a preview, and follows the work to its end.
import { call, pause, UNREACHABLE } from "./api.js";
import { busy, button, byId, el, fill } from "./dom.js";
import { fetchPage } from "./live.js";
import { refuse } from "./starting.js";

const MOST_NOTICES = 8; // any more are folded away

/** A file that has been previewed is not sent again. @type {WeakMap<File, string>} */
let uploaded = new WeakMap();

class Refused extends Error {
  /** @param {Answer["data"]} problem */
  constructor({ detail, links }) {
    super(detail);
    this.links = links;
  }
}

/** @param {string} doing @param {number | null} share */
function showProgress(doing, share) {
  fill(byId("progress"), el("label", {}, `${doing}…`, el("progress", { value: share })));
}

/** `fetch` cannot tell how far an upload has got. @param {File} file @returns {Promise<string>} */
function upload(file) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", `/api/uploads?name=${encodeURIComponent(file.name)}`);
    request.responseType = "json";
    request.upload.onprogress = ({ loaded, total }) => showProgress(`Sending ${file.name}`, total ? loaded / total : null);
    request.onloadend = () => (request.status === 201 ? resolve(request.response.id) : reject(new Refused(request.response ?? { detail: UNREACHABLE })));
    request.send(file);
  });
}

/** @param {HTMLInputElement} field */
async function idsOf(field) {
  const ids = [];
  const limit = Number(field.dataset.limit);
  for (const file of field.files ?? []) {
    if (file.size > limit) throw new Refused({ detail: `${file.name} is larger than the limit of ${limit / 1e6} MB.` });
    uploaded.set(file, uploaded.get(file) ?? (await upload(file)));
    ids.push(uploaded.get(file));
  }
  return ids;
}

/** @param {HTMLInputElement} field */
async function valueOf(field) {
  const text = field.value.trim();
  /** @param {RegExp} gap */
  const parted = (gap) => text.split(gap).map((part) => part.trim()).filter(Boolean);
  switch (field.dataset.box) {
    case "check": return field.checked;
    case "files": return idsOf(field);
    case "file": return (await idsOf(field))[0];
    case "words": return parted(/,?\s+|,(?=\d+(?:$|[,\s]))|,$/);
    case "names": return parted(/,/);
    case "lines": return parted(/\n/);
    case "number": return text ? Number(text) : null;
    case "yes-or-no": return text ? text === "yes" : null;
    default: return text || null;
  }
}

/** @param {HTMLFormElement} form @param {boolean} isPreview @returns {Promise<Outcome>} */
async function carryOut(form, isPreview) {
  /** @type {Record<string, unknown>} */
  const body = isPreview ? { dry_run: true } : {};
  for (const field of /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[data-box]"))) body[field.name] = await valueOf(field);
  showProgress("Working", null);
  byId("progress").scrollIntoView({ block: "nearest" });
  let { ok, status, data } = await call("POST", `/api/${form.dataset.task}?wait=0.5`, body, 30000);
  if (!status) throw new Refused({ detail: `${UNREACHABLE} It may have been done all the same, so look before you try again.` });
  for (const job = data.job; job && (status === 202 || !status); ) {
    showProgress(ok ? data.doing || "Working" : `${UNREACHABLE} Trying again`, data.share ?? null);
    if (!ok) await pause(1000);
    ({ ok, status, data } = await call("GET", `/api/jobs/${job}?wait=0.5`));
  }
  if (!ok) throw new Refused(data);
  return data;
}

/** @param {Outcome} outcome @param {Child} goAhead */
function told({ ok, summary, notices, report, links, download }, goAhead) {
  const list = el("ul", {}, notices.map((text) => el("li", {}, text)));
  const onward = Object.entries(links).map(([label, href], at) => el("a", { class: at || download ? "button" : "button main", href }, label));
  return el(
    "section",
    { class: "panel" },
    el("h2", {}, goAhead ? "Preview: nothing is written yet" : ok ? "Done" : "Done, but look at this"),
    el("p", {}, summary),
    notices.length > MOST_NOTICES ? el("details", { open: !ok }, el("summary", {}, `${notices.length} notes`), list) : notices.length > 0 && list,
    el("p", { class: "row" }, goAhead, download && el("a", { class: "button main", href: download, download: true }, "Download it"), onward),
    report && el("pre", { class: "printed", tabindex: 0 }, report),
  );
}

/** @param {HTMLFormElement} form */
export async function runTask(form, isPreview = "goAhead" in form.dataset) {
  if (form.hasAttribute("aria-busy")) return;
  const answer = /** @type {HTMLElement} */ (form.querySelector("output"));
  busy(form, true);
  for (const part of [answer, byId("outcome")]) fill(part);
  try {
    const outcome = await carryOut(form, isPreview);
    fill(byId("outcome"), told(outcome, isPreview && button(form.dataset.goAhead ?? "", () => runTask(form, false), { class: "main" })));
    byId("outcome").scrollIntoView();
  } catch (refused) {
    if (!(refused instanceof Refused)) throw refused;
    uploaded = new WeakMap(); // the service may no longer have them
    refuse(answer, refused.message, refused.links);
  } finally {
    fill(byId("progress"));
    busy(form, false);
  }
}

/** A preview is of the form as it was; and the teams on offer are those of the season. @param {HTMLFormElement} form @param {HTMLElement} field */
export async function taskChanged(form, field) {
  if ("goAhead" in form.dataset) fill(byId("outcome"));
  if (!["season", "team"].includes(field.dataset.box ?? "")) return;
  const chosen = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[data-box=season], [data-box=team]")]);
  const { page } = await fetchPage(`?${new URLSearchParams(chosen.map(({ name, value }) => [name, value]))}`);
  for (const list of page ? page.querySelectorAll("datalist") : []) byId(list.id).replaceWith(list);
}

/** One box of a team's ratings or of a card is saved as it is left. @param {HTMLElement} grid @param {HTMLInputElement} box */
export async function saveBox(grid, box) {
  const { fact, player, table, cell } = box.dataset;
  const where = JSON.parse(grid.dataset.where ?? "{}");
  const [route, body] = fact ? ["rosters/rate", { ...where, player, facts: [`${fact}=${box.value.replace(/\s/g, "")}`] }] : ["cards/cell", { ...where, table, cell, says: box.value }];
  const { ok, data } = await call("POST", `/api/${route}`, body, 30000);
  box.setAttribute("aria-invalid", String(!ok));
  byId("saved").textContent = ok ? [data.summary, ...data.notices].join(" ") : `${box.getAttribute("aria-label")} was not saved. ${data.detail}`;
}
