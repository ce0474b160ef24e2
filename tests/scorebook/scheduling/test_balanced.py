import datetime
from collections import Counter
from itertools import combinations, groupby

import pytest

from scorebook.baseball.team import Team
from scorebook.refusals import Refusal
from scorebook.scheduling.balanced import balanced_schedule


def made(sizes, games, series=(3,), division_games=None):
    divisions = {f"{at}-{n}": f"D{at}" for at, size in enumerate(sizes) for n in range(size)}
    teams = [Team(team, team, (), ()) for team in divisions]
    how = {
        "series": series,
        "division_games": division_games,
        "start": datetime.date(2000, 4, 1),
        "days_off": 1,
    }
    return divisions, balanced_schedule(teams, divisions, games, **how)


def meetings(divisions, fixtures):
    met = Counter(frozenset((game.away.id, game.home.id)) for game in fixtures)
    pairs = list(combinations(divisions, 2))
    return (
        {met[frozenset(pair)] for pair in pairs if (divisions[pair[0]] == divisions[pair[1]]) == same}
        for same in (True, False)
    )


@pytest.mark.parametrize(
    "sizes", [(2,), (3,), (2, 2), (5,), (3, 3), (4, 3), (4, 4), (6, 4), (4, 4, 4), (5,) * 6]
)
@pytest.mark.parametrize(
    ("games", "series"), [(2, (3,)), (12, (1,)), (20, (3,)), (42, (3,)), (56, (2, 3, 4)), (162, (3,))]
)
def test_every_team_plays_its_games_evenly_and_never_twice_in_a_day(sizes, games, series):
    divisions, fixtures = made(sizes, games, series)
    days = Counter((game.date, team.id) for game in fixtures for team in (game.away, game.home))
    assert set(days.values()) == {1}
    assert Counter(team for _, team in days) == dict.fromkeys(divisions, games)
    at_home = Counter(game.home.id for game in fixtures)
    assert all(abs(2 * at_home[team] - games) <= max(series) for team in divisions)
    counts = set().union(*meetings(divisions, fixtures))
    assert max(counts) - min(counts) <= max(series)
    assert len({game.id for game in fixtures}) == len(fixtures)


def test_eight_teams_play_home_and_home_in_whole_series_with_nobody_idle():
    _, fixtures = made((4, 4), 42)
    assert set(Counter((game.away.id, game.home.id) for game in fixtures).values()) == {3}
    assert (fixtures[-1].date - fixtures[0].date).days == 14 * 4 - 2  # 14 rounds of three games and a day off
    own = [(game.away.id, game.home.id) for game in fixtures if "0-0" in (game.away.id, game.home.id)]
    assert {len(list(run)) for _, run in groupby(own)} == {3}


def test_odd_games_go_to_the_division_or_its_number_can_be_fixed():
    assert list(meetings(*made((4, 4), 17, (1,)))) == [{3}, {2}]
    assert list(meetings(*made((6, 6), 162, division_games=18))) == [
        {18},
        {12},
    ]  # the National League of 1982


@pytest.mark.parametrize(
    ("sizes", "games", "rivals", "why"),
    [
        ((3,), 5, None, "Try 6"),
        ((1,), 4, None, "2 to 64 teams"),
        ((4, 4), 10, 6, "more than"),
        ((4, 2), 33, 6, "cannot come out"),
    ],
)
def test_a_schedule_that_cannot_be_made_is_refused(sizes, games, rivals, why):
    with pytest.raises(Refusal, match=why):
        made(sizes, games, division_games=rivals)
