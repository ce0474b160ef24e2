"""A whole schedule, from its teams, their divisions, the number of games and the lengths of series."""

import datetime
from collections import Counter
from collections.abc import Mapping, Sequence

from scorebook.baseball.team import Team
from scorebook.league.events import Fixture
from scorebook.refusals import Impossible
from scorebook.scheduling.meetings import Meetings, meetings_for
from scorebook.scheduling.rounds import in_rounds
from scorebook.scheduling.visits import visits_for

MOST_TEAMS, MOST_GAMES, LONGEST_SERIES = 64, 324, 9


def balanced_schedule(
    teams: Sequence[Team],
    divisions: Mapping[str, str],
    games: int,
    *,
    series: Sequence[int],
    division_games: int | None,
    start: datetime.date,
    days_off: int,
) -> list[Fixture]:
    """Each round of series starts on one day, and `days_off` follow it.

    The same request gives the same games.
    """
    own = [divisions.get(team.id, "") for team in teams]
    _check(own, games, series, division_games)
    # Where it can be done, teams meet in whole series, so that none is cut short.
    unit = series[0] if len(set(series)) == 1 else 1
    fits = not (games % unit or (division_games or 0) % unit or games // unit * len(teams) % 2)
    unit = unit if fits and games // unit >= len(teams) - 1 else 1
    counts = meetings_for(own, games // unit, division_games and division_games // unit)
    fixtures, first = [], 0
    for round in in_rounds(visits_for(Meetings({pair: unit * n for pair, n in counts.items()}), series)):
        for visit in round:
            away, home = teams[visit.away], teams[visit.home]
            for day in (_day(start, first + game) for game in range(visit.games)):
                fixtures.append(Fixture(f"{home.id}{day:%Y%m%d}0", day, away, home))
        first += max(visit.games for visit in round) + days_off
    return sorted(fixtures, key=lambda game: game.date)


def _day(start: datetime.date, later: int) -> datetime.date:
    try:
        return start + datetime.timedelta(later)
    except OverflowError:
        raise Impossible(f"A schedule cannot start as late as {start}.") from None


def _check(divisions: list[str], games: int, series: Sequence[int], division_games: int | None) -> None:
    teams = len(divisions)
    if not 2 <= teams <= MOST_TEAMS:
        raise Impossible(f"A schedule is made for 2 to {MOST_TEAMS} teams, and the season has {teams}.")
    if not 0 < games <= MOST_GAMES:
        raise Impossible(f"Each team plays 1 to {MOST_GAMES} games, and not {games}.")
    if games * teams % 2:
        raise Impossible(
            f"{teams} teams cannot each play {games} games, "
            f"since one would lack an opponent. Try {games + 1}."
        )
    if wrong := [length for length in series if not 0 < length <= LONGEST_SERIES]:
        raise Impossible(f"A series has 1 to {LONGEST_SERIES} games, and not {wrong[0]}.")
    if division_games is not None and max(Counter(filter(None, divisions)).values(), default=0) < 2:
        raise Impossible("No two of these teams are in one division, so they have no games within it.")
