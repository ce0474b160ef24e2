// @ts-check
// The sheet that puts one play right: its throws, its decisions, and the same keys that scored it.
import { call, game } from "./api.js";
import { button, el } from "./dom.js";
import { backKey, group, heading, key } from "./keys.js";
import { dice } from "./question.js";
import { resultKeys } from "./results.js";
import { openSheet } from "./sheet.js";
import { tryOut } from "./trial.js";

/**
 * @param {string} play
 * @param {Send} send
 * @param {string} dispute one that the change upholds
 */
export async function openFix(play, send, dispute = "") {
  if (document.getElementById("fix")) return;
  const { show, close } = openSheet("fix", dispute ? `Put play ${play} right` : `Fix play ${play}`);
  const { ok, data } = /** @type {Answer<Mendable>} */ (await call("GET", `${game}/plays/${play}`));
  if (!ok) return show(el("p", { role: "alert" }, data.detail));

  /** @param {string} line @param {number} version */
  function enter(line, version) {
    close();
    send(line, version);
  }
  const trying = { show, enter, title: "This is what changes", goAhead: dispute ? "Uphold the dispute" : "Make the change" };
  /** @param {string} line @param {string[]} runners */
  const change = (line, runners = [], back = () => home()) => tryOut({ line, runners, play, dispute }, back, trying);
  /** @param {string} [focus] */
  const home = (focus) => show(first, { focus });

  /** @param {Changeable} answer */
  function open({ title, was, line, dice: rows, shown, choices }) {
    let thrown = was;
    const here = () => show(view, { back: home });
    /** @param {string} given */
    const give = (given) => change(line.replace("_", given), [], here);
    const keys = choices.length
      ? group("Choices", "choices", choices.map((own) => key(own, own === was ? "as it was" : "", () => give(own))))
      : [dice(rows, (faces) => (thrown = faces), shown), el("p", { class: "going" }, button("Roll for me", () => give("auto")), button("Use these dice", () => give(thrown), { class: "main" }))];
    const view = el("div", { class: "behind" }, heading(`It was ${was}`, title, backKey(home)), keys);
    here();
  }

  const keys = resultKeys(data.pad, { plays: () => true, choose: (own, runners, back) => change(own.line, runners, back), show, home });
  const typed = el("input", { "aria-label": "Type what it should be", placeholder: "Or type it", required: true, autocapitalize: "none", autocomplete: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    change(typed.value);
  };
  const first = [
    el("p", { class: "preview" }, data.text),
    group("Its dice and decisions", "listed answers", data.answers.map((own) => key(own.was, own.title, () => open(own)))),
    keys.results(),
    keys.inPlay(),
    keys.others(),
    el("form", { class: "going", onsubmit }, button("Strike it", () => change("strike")), typed, el("button", { "aria-label": "Try the line" }, "↵")),
  ];
  home();
}
