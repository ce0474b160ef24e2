// @ts-check
// The keys for a result. They all come from the service, and a key that cannot be used keeps its place.
import { el } from "./dom.js";
import { backKey, group, heading, key } from "./keys.js";

/**
 * @typedef {object} Using
 * @property {(role: Role) => boolean} plays whether this seat may press that side's keys
 * @property {(own: Key, runners: string[], back: () => void) => unknown} choose
 * @property {Show} show
 * @property {(focus?: string) => void} home shows the first view again
 */

/** Each group of keys. @param {Pad} pad @param {Using} using */
export function resultKeys(pad, { plays, choose, show, home }) {
  /** @param {Key} own @returns {boolean} */
  const usable = (own) => own.open && (own.keys.length ? own.keys.some(usable) : !own.by || plays(own.by));

  /** @param {Key[]} keys @param {(focus?: string) => void} here @returns {Child[]} */
  const buttons = (keys, here) =>
    keys.map((own) =>
      key(own.label, own.meaning, () => (own.keys.length ? open(own, () => here(own.label)) : choose(own, [], here)), {
        disabled: !usable(own),
        class: own.keys.length && !own.keys[0].fielder ? "key more" : "key",
        title: own.meaning || null,
      }),
    );

  /** @param {Key} parent @param {() => void} back */
  function open(parent, back) {
    /** @param {string} [focus] */
    const here = (focus) => show(view, { focus, back });
    const isPlaced = parent.keys[0].fielder;
    const keys = isPlaced ? fielders(parent, here) : group(parent.label, "listed", buttons(parent.keys, here));
    const view = el("div", { class: "behind" }, heading("", isPlaced ? `${parent.label}: to whom?` : parent.label, backKey(back)), keys);
    here();
  }

  /** @param {Key} parent @param {() => void} here */
  function fielders(parent, here) {
    const ways = [pad.keys.batter, ...Object.values(pad.keys.advances)];
    const names = [`Batter: ${pad.batter}`, ...Object.keys(pad.keys.advances).map((base) => pad.bases[Number(base) - 1])];
    const menus = ways.map((own) => el("select", {}, el("option", { value: "" }, "as usual"), own.map((way) => el("option", { value: way.line }, way.label))));
    const keys = Object.entries(pad.fielders).map(([at, who]) => {
      const own = parent.keys.find((one) => one.fielder === Number(at));
      const enter = () => own && choose(own, menus.map((menu) => menu.value).filter(Boolean), () => here());
      return key(own?.label ?? "", who, enter, { class: `key at-${at}`, disabled: !(own && usable(own)), "data-key": parent.label });
    });
    return [group("Fielders", "fielders", keys), el("div", { class: "stated" }, menus.map((menu, at) => el("label", {}, el("span", {}, names[at]), menu)))];
  }

  return {
    results: () => group("Results", "across results", buttons(pad.keys.results, home)),
    inPlay: () => group("Ball in play", "in-play", buttons(pad.keys.in_play, home)),
    /** @param {Child[]} instead keys that take the place of any result among these */
    others: (instead = []) => group("Calls and other plays", "across minor", [...instead, ...buttons(pad.keys.others.slice(instead.length && 1), home)]),
    checks: () => group("Checks", "across minor", buttons(pad.keys.checks, home)),
  };
}
