// @ts-check
// The sheet for substitutions. It only writes the `sub` line that could have been typed.
import { el, fill } from "./dom.js";
import { isMine, key } from "./keys.js";
import { openSheet } from "./sheet.js";

/** @param {string} value @param {string} label */
const option = (value, label) => el("option", { value }, label);

/** @param {Table} table */
export function openChange(table) {
  const { page } = table;
  const teams = [page.sides.defense, page.sides.offense].filter((side) => isMine(table, side)).map((side) => page.teams[side]);
  const changes = teams.flatMap((team) => team.changes.map((change) => ({ ...change, team })));
  const { show, close } = openSheet("change", "Substitution");
  const place = el("select", { onchange: offer }, changes.map(({ team, line, label }) => option(line, `${team.name}: ${label}`)));
  const slot = el("select");
  const since = el("select", {}, option("", "The next play"), page.batters.map(({ play, name, inning }) => option(play, `${name}, ${inning.toLowerCase()}`)));
  const player = el("input", { list: "players", required: true, maxlength: 60 });
  const [bench, moving] = ["The bench", "In the game"].map((name) => el("div", { class: "bench wide", role: "group", "aria-label": name }));
  const switching = el("label", {}, "For a double switch, he bats for", slot);
  const moves = el("details", { class: "wide" }, el("summary", {}, "Move a man who is in the game"), moving);
  const names = el("datalist", { id: "players" });

  /** A double switch leaves a position open, so the sheet comes straight back for that. @param {string} name */
  async function enter(name) {
    close();
    const ok = await table.send([place.value, name, slot.value && `bats ${slot.value}`, since.value && `since ${since.value}`].filter(Boolean).join(" "));
    if (ok && slot.value && table.page.vacant.length) openChange(table);
  }

  function offer() {
    const { likely, team, position, vacant } = changes[place.selectedIndex];
    const others = team.lineup.filter((man) => man.position !== position);
    const pitcherBats = team.lineup.some((man) => man.position === "P" && man.slot);
    fill(bench, likely.map((own) => key(own.name, own.about, () => enter(own.name))));
    fill(moving, others.map((man) => key(man.name, `from ${man.position}`, () => enter(man.name))));
    fill(slot, option("", "The man he replaces"), others.filter((man) => man.slot).map((man) => option(String(man.slot), `${man.name}, ${man.position}, batting ${man.slot}`)));
    fill(names, team.players.map((value) => el("option", { value })));
    switching.hidden = !(position && pitcherBats) || vacant;
    moves.hidden = !position;
  }

  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    enter(player.value);
  }

  place.selectedIndex = Math.max(changes.findIndex((change) => change.vacant), 0);
  offer();
  show(
    el(
      "form",
      { class: "fields", autocomplete: "off", onsubmit },
      el("label", { class: "wide" }, "Change", place),
      el("label", { hidden: !page.batters.length }, "Since which batter?", since),
      switching,
      bench,
      moves,
      el("div", { class: "going wide" }, el("label", {}, "Another player", player), el("button", { class: "main" }, "Make the change")),
      names,
    ),
  );
}
