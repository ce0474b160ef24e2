// @ts-check
// A sheet that lies over the page, for one thing at a time.
import { onBack } from "./back.js";
import { button, el, fill } from "./dom.js";

/** Opens a dialog, which the browser's Back closes. @param {HTMLDialogElement} dialog */
export function openOver(dialog) {
  dialog.showModal();
  onBack(dialog.id, () => dialog.close());
  dialog.addEventListener("close", () => dialog.open || onBack(dialog.id, undefined), { once: true });
}

/** @param {string} id @param {string} title */
export function openSheet(id, title) {
  const inside = el("div", { class: "inside", tabindex: -1 });
  /** @type {() => void} */
  const close = () => dialog.close();
  const heading = el("div", { class: "heading" }, el("h2", { id: `${id}-title` }, title), button("Close", close));
  const dialog = el("dialog", { id, class: "over", "aria-labelledby": `${id}-title`, onclose: () => dialog.remove() }, heading, inside);
  document.querySelector("main")?.append(dialog);
  openOver(dialog);
  /** @type {Show} */
  const show = (view, { back } = {}) => {
    fill(inside, view);
    inside.focus({ preventScroll: true });
    dialog.scrollTop = 0;
    if (dialog.open) onBack(id, back ?? close);
  };
  return { dialog, show, close };
}

/** Asks before something that cannot be taken back. @param {string} text @param {string} yes @returns {Promise<boolean>} */
export function isSure(text, yes) {
  const { dialog, show, close } = openSheet("sure", "Are you sure?");
  return new Promise((resolve) => {
    const agree = () => {
      resolve(true);
      close();
    };
    dialog.addEventListener("close", () => resolve(false));
    show([el("p", {}, text), el("p", { class: "row sudden" }, button(yes, agree, { class: "main" }), button("Leave it as it is", close))]);
  });
}
