// @ts-check
// The part of a page that is fetched again when the book changes.
import { gamePages } from "./api.js";

export const live = () => /** @type {HTMLElement | null} */ (document.querySelector("[data-live]"));

/** @param {string} address */
export async function fetchPage(address) {
  const response = await fetch(address).catch(() => null);
  return { status: response?.status, page: response?.ok && new DOMParser().parseFromString(await response.text(), "text/html") };
}

// What has been scrolled to and typed stays as it was.
export async function refresh() {
  const { status, page } = await fetchPage(location.href);
  if (status === 404 && document.body.dataset.game) location.replace(`${gamePages}/audit`);
  const [old, fresh] = [live(), page && page.querySelector("[data-live]")];
  if (!(page && old && fresh)) return false;
  const scrolled = [...old.querySelectorAll(".sheet, .table")].map((part) => part.scrollLeft);
  const forms = [...old.querySelectorAll("form[id]")];
  const unfolded = [...old.querySelectorAll("details")].map((part) => part.open);
  old.replaceWith(fresh);
  fresh.querySelectorAll("details").forEach((part, at) => (part.open = unfolded[at] ?? false));
  fresh.querySelectorAll(".sheet, .table").forEach((part, at) => (part.scrollLeft = scrolled[at] ?? 0));
  for (const form of forms) document.getElementById(form.id)?.replaceWith(form);
  document.title = page.title;
  return true;
}
