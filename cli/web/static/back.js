// @ts-check
// The browser's Back closes a pad or a sheet that is open, and leaves the game only when none is.

/** What Back does for each thing that is open, the topmost last. @type {Map<string, () => void>} */
const open = new Map();

const isGuarded = () => Boolean(history.state?.guard);
let wasGuarded = isGuarded();

// One step of history is kept in hand for Back to take. It is never taken away here, since that would race with taps.
function guard() {
  if (open.size && !isGuarded()) history.pushState({ guard: true }, "");
  wasGuarded = isGuarded();
}

/** @param {string} name @param {(() => void) | undefined} back nothing, once it has closed */
export function onBack(name, back) {
  open.delete(name);
  if (back) open.set(name, back);
  guard();
}

addEventListener("popstate", () => {
  const back = [...open.values()].pop();
  if (back) back();
  else if (wasGuarded && !isGuarded() && !location.hash) history.back(); // the step was ours, and is no longer needed
  guard();
});
