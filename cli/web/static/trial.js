// @ts-check
// Says what a line would do before it is entered, and asks for anything that it lacks.
import { call, game } from "./api.js";
import { button, el } from "./dom.js";
import { backKey, group, heading, key } from "./keys.js";
import { question } from "./question.js";
import { resultKeys } from "./results.js";

/**
 * @typedef {object} Trying
 * @property {Show} show
 * @property {(line: string, version: number) => unknown} enter
 * @property {string} title
 * @property {string} goAhead the label of the key that enters it
 */

/**
 * @param {Record<string, unknown>} tried the body of the request
 * @param {() => void} back
 * @param {Trying} trying
 */
export async function tryOut(tried, back, trying) {
  const { ok, data } = /** @type {Answer<Trial>} */ (await call("POST", `${game}/trials`, tried, 30000));
  /** @param {string} [focus] */
  const here = (focus) => trying.show(view, { focus, back });
  const title = !ok ? "That cannot be" : data.problem ? "One more thing" : trying.title;
  const inside = !ok ? el("p", { role: "alert", class: "preview" }, data.detail) : data.problem ? lacking(data, here, trying) : preview(data, tried, back, trying);
  const view = el("div", { class: "behind trial" }, heading("", title, backKey(back)), inside);
  here();
}

/** @param {Trial} trial @param {(focus?: string) => void} here @param {Trying} trying @returns {Child} */
function lacking({ line, problem, asked, pad, ways }, here, trying) {
  /** @param {string} answer @param {string[]} runners */
  const give = (answer, runners = [], back = () => here()) => tryOut({ line, answer, runners }, back, trying);
  const keys = pad && resultKeys(pad, { plays: () => true, choose: (own, runners, back) => give(own.line, runners, back), show: trying.show, home: here });
  return [
    el("p", { class: "preview" }, problem),
    group("Ways on", "choices", Object.entries(ways).map(([does, other]) => key(does, "", () => tryOut({ line: other }, () => here(), trying)))),
    asked && question(asked, "", () => true, give),
    keys && [el("p", { class: "hint" }, "Or give it another result:"), keys.results(), keys.inPlay(), keys.others()],
  ];
}

/** @param {Trial} trial @param {Record<string, unknown>} tried @param {() => void} back @param {Trying} trying */
function preview({ line, version, said, consent }, tried, back, trying) {
  const [command, usualReason] = line.split(" because ");
  const isRequired = Boolean(consent);
  const reason = usualReason && el("input", { name: "reason", required: isRequired, maxlength: 300, placeholder: !isRequired && "optional", autocomplete: "off" });
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    trying.enter(reason && reason.value.trim() ? `${command} because ${reason.value}` : line, version);
  };
  const isReplayed = Boolean(tried.play) && said.some((text) => text.includes("played again"));
  return el(
    "form",
    { onsubmit },
    el("div", { class: "preview", role: "status" }, said.map((text) => el("p", {}, text))),
    isReplayed && button("Leave the later plays as they are", () => tryOut({ ...tried, replays: false }, back, trying), { class: "quiet" }),
    consent && el("p", { class: "hint" }, `${consent} must allow it.`),
    el("div", { class: "going" }, reason && el("label", {}, "Reason", reason), el("button", { class: "main" }, consent ? "Ask them" : trying.goAhead)),
  );
}
