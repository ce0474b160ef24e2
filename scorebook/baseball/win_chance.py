"""The chance of winning, for two equal teams, worked out from the run expectancies."""

from functools import lru_cache
from operator import mul

from scorebook.baseball.expectancy import USUAL, Expectancy, run_chances, situation_of, situation_with
from scorebook.baseball.field import SECOND, Side
from scorebook.baseball.state import GameFormat, State

_SAFE_LEAD = 25  # a larger one is counted as this
_LEADS = range(-_SAFE_LEAD, _SAFE_LEAD + 1)
_MOST_RUNS = 10


def win_chance(state: State, side: Side, expectancy: Expectancy = ()) -> float:
    """Return a side's chance of winning from here. A game that ended in a tie gives each side a half."""
    if state.final:
        return 0.5 if state.winner is None else float(state.winner is side)
    expectancy, situation = expectancy or USUAL, situation_of(state)
    inning = min(state.inning, state.format.innings + 1)  # all extra innings are alike
    afterwards = _after_the_half(state.format, expectancy, inning, state.bottom)
    batting = _averaged(afterwards, state.lead, run_chances(situation, expectancy[situation]))
    return batting if side is state.batting else 1 - batting


def _averaged(afterwards: list[float], lead: int, chances: list[float]) -> float:
    """Average the chances of winning after this half-inning, over the runs that it may yet bring."""
    at = max(-_SAFE_LEAD, min(lead, _SAFE_LEAD)) + _SAFE_LEAD
    return float(sum(map(mul, chances, afterwards[at : at + _MOST_RUNS])))


@lru_cache(500)
def _after_the_half(format: GameFormat, expectancy: Expectancy, inning: int, bottom: bool) -> list[float]:
    """Return the batting side's chance of winning once its half-inning ends, for each lead in `_LEADS`."""
    if bottom and inning >= format.innings:
        # Equal teams are even in extra innings, with the placed runner or without him.
        chances = [0.5 if lead == 0 else float(lead > 0) for lead in _LEADS]
    else:
        inning += bottom
        is_placed = format.placed_runner and inning > format.innings  # OBR 7.01(b)
        leading_off = situation_with(frozenset([SECOND] if is_placed else []), 0)
        runs = run_chances(leading_off, expectancy[leading_off])
        afterwards = _after_the_half(format, expectancy, inning, not bottom)
        chances = [1 - _averaged(afterwards, -lead, runs) for lead in _LEADS]
    return chances + chances[-1:] * _MOST_RUNS
