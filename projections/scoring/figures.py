"""OBR 9.02: each player's batting, pitching and fielding figures."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, cast

from projections.scoring.sheet import Fate, Run, ScoredPlay, Sheet
from scorebook.baseball.field import CATCHER, FIELDERS, PITCHER, Pair, Side
from scorebook.baseball.play import STEALS, Earned, Mark, Play, Result, is_at_bat

# What a result adds to the batter's line and to the pitcher's.
_RESULT_COLUMNS = {
    Result.SINGLE: ("H",),
    Result.DOUBLE: ("H", "2B"),
    Result.TRIPLE: ("H", "3B"),
    Result.HOME_RUN: ("H", "HR"),
    Result.WALK: ("BB",),
    Result.INTENTIONAL_WALK: ("BB", "IBB"),
    Result.HIT_BY_PITCH: ("HBP",),
    Result.STRIKEOUT: ("SO",),
}
_BATTERS_MARKS = {Mark.SACRIFICE_BUNT: "SH", Mark.SACRIFICE_FLY: "SF", Mark.GROUNDED_INTO_DOUBLE_PLAY: "GIDP"}
_PITCHERS_MARKS = {Mark.WILD_PITCH: "WP", Mark.BALK: "BK"}


Line = defaultdict[str, int]
_new_line = cast(Callable[[], Line], partial(defaultdict, int))


@dataclass
class Figures:
    """One team's lines, each in order of first appearance. Fielding is by player and position."""

    batting: dict[str, Line] = field(default_factory=lambda: defaultdict(_new_line))
    pitching: dict[str, Line] = field(default_factory=lambda: defaultdict(_new_line))
    fielding: dict[tuple[str, int], Line] = field(default_factory=lambda: defaultdict(_new_line))
    team: Line = field(default_factory=_new_line)


class _Credits(NamedTuple):
    """The columns to which a play adds one, whoever took part in it."""

    batter: tuple[str, ...]
    pitcher: tuple[str, ...]  # who is charged with the batter
    runners: tuple[tuple[int, str], ...]  # by starting base
    on_the_mound: tuple[str, ...]
    fielders: tuple[tuple[int, str], ...]


def count_figures(sheet: Sheet) -> Pair[Figures]:
    both = Pair(Figures(), Figures())
    for side in Side:
        offense, defense = both.of(side), both.of(side.other)
        _count_stints(sheet, side.other, defense)
        for half in sheet.batting(side):
            _count_plays(half.plays, offense, defense)
            _count_runs(half.runs, offense, defense)
            offense.team["LOB"] += [trip.fate for trip in half.trips].count(Fate.LEFT)
        offense.team["H"] = sum([line["H"] for line in offense.batting.values()])
    for column, decision in (*sheet.decisions.items(), *sheet.relief):
        both.of(decision.side).pitching[decision.pitcher][column] += 1
    return both


def _count_stints(sheet: Sheet, side: Side, defense: Figures) -> None:
    for stint in sheet.stints.of(side):
        line = defense.pitching[stint.pitcher]
        line["outs"] += stint.outs
        for trip in stint.inherited:
            line["IR"] += 1
            line["IRS"] += trip.run is not None and trip.run.scored in stint.plays
        for players, plays in groupby(stint.plays, key=attrgetter("fielders")):
            outs = sum([len(scored.play.outs) for scored in plays])
            for position in FIELDERS:
                defense.fielding[players[position] or "", position]["outs"] += outs


def _count_plays(plays: list[ScoredPlay], offense: Figures, defense: Figures) -> None:
    for scored in plays:
        to_batter, to_pitcher, to_runners, on_the_mound, to_fielders = _credits(scored.play)
        if to_batter:
            batter, pitcher = offense.batting[scored.batter], defense.pitching[scored.pitcher]
            for column in to_batter:
                batter[column] += 1
            for column in to_pitcher:
                pitcher[column] += 1
        for start, column in to_runners:
            offense.batting[scored.state.runner(start)][column] += 1
        for column in on_the_mound:
            defense.pitching[scored.fielders[PITCHER] or ""][column] += 1
        for position, column in to_fielders:
            if position:
                defense.fielding[scored.fielders[position] or "", position][column] += 1
            elif column == "PO":
                defense.team["uncredited"] += 1
        if scored.play.errors:
            defense.team["E"] += len(scored.play.errors)


@lru_cache(20_000)
def _credits(play: Play) -> _Credits:
    result, marks = _RESULT_COLUMNS.get(play.result, ()), play.marks
    at_bat = ("AB",) if is_at_bat(play) else ()
    batter = ("PA", *at_bat, *result, *(_BATTERS_MARKS[mark] for mark in marks if mark in _BATTERS_MARKS))
    return _Credits(
        batter if play.ends_the_turn else (),
        ("BF", *result),
        tuple(  # OBR 9.07(h)
            (move.start, "CS" if leg.out or leg.spared else "SB")
            for move in play.moves
            for leg in move.legs
            if leg.cause in STEALS
        ),
        tuple(_PITCHERS_MARKS[mark] for mark in marks if mark in _PITCHERS_MARKS),
        tuple(fielding_credits(play)),
    )


def _count_runs(runs: list[Run], offense: Figures, defense: Figures) -> None:
    for run in runs:
        offense.team["R"] += 1
        offense.batting[run.runner]["R"] += 1
        offense.batting[run.scored.batter]["RBI"] += run.batted_in
        defense.pitching[run.pitcher]["R"] += 1
        defense.pitching[run.pitcher]["ER"] += run.earned is not Earned.UNEARNED
        defense.team["TER"] += run.earned is Earned.EARNED


def fielding_credits(play: Play) -> list[tuple[int, str]]:
    """List a play's credits as (position, column), by OBR 9.09 to 9.13. Position 0 is an unknown fielder."""
    credits = [(error.fielder, "E") for error in play.errors]
    for move in play.moves:
        for leg in move.legs:
            throwers = leg.fielders[:-1] if leg.out else leg.fielders
            # OBR 9.10(a)(1): one assist each, however often he handles the ball in a rundown.
            credits += [(fielder, "A") for fielder in dict.fromkeys(throwers)]
            if leg.out:
                credits.append((leg.fielders[-1] if leg.fielders else 0, "PO"))
    if play.is_double_play and len(play.outs) == 2:
        took_part = (fielder for move in play.outs for fielder in move.legs[-1].fielders)
        credits += [(fielder, "DP") for fielder in dict.fromkeys(took_part)]
    if Mark.PASSED_BALL in play.marks:
        credits.append((CATCHER, "PB"))
    return credits
