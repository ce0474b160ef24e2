"""A season's own run expectancies, counted from its games."""

from typing import NamedTuple

from scorebook.baseball.expectancy import LEAST, MOST, SITUATIONS, USUAL, Expectancy
from scorebook.league.league import League

_USUAL_WEIGHT = 100  # the usual figure counts as so many of the season's own, to steady the rare situations


class Counted(NamedTuple):
    """How many times a situation came up, and the runs that followed in all."""

    times: int
    runs: int


def counted_in(league: League, season: str) -> list[Counted]:
    """Count each situation of a season, in the order of `SITUATIONS`."""
    times, runs = [0] * len(SITUATIONS), [0] * len(SITUATIONS)
    for (situation, followed), often in league.situations(season).items():
        times[situation] += often
        runs[situation] += often * followed
    return list(map(Counted, times, runs))


def expectancy_for_games(league: League, season: str | None) -> Expectancy:
    """Return the figures that a game copies in. Empty, for the usual ones, if the season has no plays."""
    counts = counted_in(league, season) if season else []
    if not any(own.times for own in counts):
        return ()
    steadied = (
        (own.runs + _USUAL_WEIGHT * usual) / (own.times + _USUAL_WEIGHT)
        for own, usual in zip(counts, USUAL, strict=True)
    )
    return tuple(round(max(LEAST, min(runs, MOST)), 3) for runs in steadied)
