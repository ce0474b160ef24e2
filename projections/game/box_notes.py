"""The notes under a box score."""

from collections import Counter

from projections.game.names import Names
from projections.game.season_so_far import SoFar
from projections.scoring.figures import Figures, Line
from projections.scoring.sheet import Sheet
from scorebook.baseball.field import BASE_NAMES, OUTFIELD, Side
from scorebook.game.calendar import is_regulation
from scorebook.game.disputes import open_disputes
from scorebook.game.events import Noted, PlayStopped
from scorebook.notation.write_play import whole_relay
from scorebook.support.words import counted


def _tally(lines: list[tuple[str, Line]], column: str) -> str:
    totals: Counter[str] = Counter()
    for name, line in lines:
        totals[name] += line[column]
    return ", ".join(name if count == 1 else f"{name} {count}" for name, count in totals.items() if count)


def team_notes(sheet: Sheet, side: Side, figures: Figures) -> dict[str, str]:
    names = Names(sheet.history.game)
    batters = [(names(side, player), line) for player, line in figures.batting.items()]
    fielders = [(names(side, player), line) for (player, _), line in figures.fielding.items()]
    pitchers = [(names(side, player), line) for player, line in figures.pitching.items()]
    notes = {column: _tally(batters, column) for column in ("2B", "3B", "HR", "SB", "CS", "SH", "SF", "GIDP")}
    notes |= {"LOB": str(figures.team["LOB"]), "E": _tally(fielders, "E"), "PB": _tally(fielders, "PB")}
    notes |= _fielding_plays(sheet, side, names)
    for column, label in (("WP", "WP"), ("BK", "Balk"), ("HBP", "HBP by"), ("IBB", "IBB by")):
        notes[label] = _tally(pitchers, column)
    inherited = (f"{name} {line['IR']}-{line['IRS']}" for name, line in pitchers if line["IR"])
    notes["Inherited runners-scored"] = ", ".join(inherited)
    if figures.team["TER"] != sum(line["ER"] for line in figures.pitching.values()):
        notes["Team earned runs"] = str(figures.team["TER"])
    return {label: text for label, text in notes.items() if text}


def season_notes(sheet: Sheet, side: Side, figures: Figures, so_far: SoFar) -> dict[str, str]:
    """Return the notes that a newspaper gives season totals in: `Bass 2 (5)` hit two today, and has five."""
    names, notes = Names(sheet.history.game), {}
    for column in ("2B", "3B", "HR", "SB", "CS") if so_far.counts else ():
        tallies = (
            f"{_tally([(names(side, player), line)], column)} ({season[column]})"
            for player, line in figures.batting.items()
            if line[column] and (season := so_far.through("batting", player, line))
        )
        notes[column] = ", ".join(tallies)
    return {label: text for label, text in notes.items() if text}


def _fielding_plays(sheet: Sheet, side: Side, names: Names) -> dict[str, str]:
    turned: dict[int, list[str]] = {2: [], 3: []}
    assists = []
    for scored in (scored for half in sheet.batting(side.other) for scored in half.plays):
        play, state = scored.play, scored.state
        if play.is_double_play:
            turned[len(play.outs)].append(whole_relay(play))
        for move in play.outs:
            for position in dict.fromkeys(move.legs[-1].fielders[:-1]):
                if position in OUTFIELD:
                    fielder = names(side, state.defense.field[position] or "")
                    runner = names(side.other, state.runner(move.start))
                    assists.append(f"{fielder} ({runner} at {BASE_NAMES[move.to]})")
    notes = {
        label: f"{len(relays)} ({', '.join(filter(None, relays))})" if relays else ""
        for label, relays in (("DP", turned[2]), ("TP", turned[3]))
    }
    return notes | {"Outfield assists": ", ".join(assists)}


def game_notes(sheet: Sheet) -> list[str]:
    history = sheet.history
    typed = (moment.entry.event.text for moment in history.moments if isinstance(moment.entry.event, Noted))
    return [*how_it_ended(sheet), *map(str, open_disputes(history)), *typed]


def how_it_ended(sheet: Sheet) -> list[str]:
    state, called = sheet.history.game.state, sheet.history.game.called
    if called:
        ending = f"Game called: {called.reason}." if called.reason else "Game called."
        if not is_regulation(sheet.history):
            ending += " It was not a regulation game, so no pitcher has a decision."
        return [ending]
    went_on = any(type(moment.entry.event) is PlayStopped for moment in sheet.history.moments)
    if state.final and state.outs < 3 and not went_on:
        return [f"{counted(state.outs, 'out') if state.outs else 'None out'} when the winning run scored."]
    return []
