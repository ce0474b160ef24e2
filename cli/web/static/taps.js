// @ts-check
// The second half of a double tap is dropped, for by then another key may lie under the finger.
import { around } from "./dom.js";

const SOON = 300; // ms
const NEAR = 20; // px

/** @param {(dropped: HTMLElement) => void} onDrop */
export function dropDoubleTaps(onDrop = () => {}) {
  /** @type {MouseEvent | null} */
  let last = null;
  document.addEventListener("input", () => (last = null)); // two taps with typing between them are both meant
  document.addEventListener("click", (tap) => {
    const tapped = around(tap, "button, a");
    if (!tap.detail || !tapped) return; // the keyboard's clicks have no detail
    const isDouble = last && tap.timeStamp - last.timeStamp < SOON && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR;
    if (isDouble && !("repeats" in tapped.dataset && last?.target === tap.target)) {
      tap.stopPropagation();
      tap.preventDefault();
      onDrop(tapped);
    } else last = tap;
  }, { capture: true });
}
