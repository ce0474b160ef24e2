// @ts-check
// Copies text. A page on plain HTTP has no clipboard of its own, so the text is selected in a box and copied from there.
import { button, el, fill } from "./dom.js";

/** @param {HTMLInputElement | HTMLTextAreaElement} box @param {HTMLElement} told */
async function copy(box, told) {
  box.focus();
  box.setSelectionRange(0, box.value.length);
  const copied = document.execCommand("copy") || (await navigator.clipboard?.writeText(box.value).then(() => true, () => false));
  told.textContent = copied ? "Copied." : "It is selected. Tap Copy, or copy it yourself.";
}

/** A box with its Copy button. @param {HTMLInputElement | HTMLTextAreaElement} box */
export function copiable(box) {
  const told = el("span", { role: "status", class: "hint" });
  const now = () => copy(box, told);
  return { view: [box, el("span", { class: "row" }, button("Copy", now), told)], now };
}

/** @param {HTMLElement} pressed its `data-copy` is where the text is */
export async function copyReport(pressed) {
  const place = /** @type {HTMLElement} */ (pressed.closest(".downloads")?.nextElementSibling);
  const response = await fetch(pressed.dataset.copy ?? "").catch(() => null);
  if (!response?.ok) return fill(place, "The text could not be had. Try again.");
  const { view, now } = copiable(el("textarea", { readonly: true, rows: 6, wrap: "off", "aria-label": "BBCode" }, await response.text()));
  fill(place, view);
  now();
}
