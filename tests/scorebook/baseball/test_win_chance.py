"""The chance of winning: against counts of real games, and against innings played out by its own chances."""

import random

import pytest

from scorebook.baseball.expectancy import LEAST, MOST, SITUATIONS, USUAL, run_chances
from scorebook.baseball.field import Pair, Side
from scorebook.baseball.state import GameFormat, State
from scorebook.baseball.win_chance import win_chance
from tests.helpers.scorer import Scorer


def state(inning, half, outs=0, runners="", score=(0, 0), format=None):
    bases = tuple(base if str(base) in runners else 0 for base in (1, 2, 3))
    batting = Side.AWAY if half == "top" else Side.HOME
    return State(format or GameFormat(), None, batting, inning, outs, bases, Pair(*score))


@pytest.mark.parametrize(
    ("situation", "won"),  # the batting side's share of wins from 1903 to 2023, as Greg Stoll counted them
    [
        (state(7, "top", score=(1, 0)), 0.697),
        (state(9, "bottom"), 0.662),
        (state(9, "bottom", score=(1, 0)), 0.182),
        (state(9, "bottom", runners="1"), 0.734),
        (state(9, "bottom", 2, "123", (1, 0)), 0.249),
    ],
)
def test_it_is_near_what_real_games_gave(situation, won):
    assert win_chance(situation, situation.batting) == pytest.approx(won, abs=0.04)


@pytest.mark.parametrize("innings", [1, 7, 9, 30])
@pytest.mark.parametrize("placed", [False, True])
def test_equal_teams_start_even_and_are_even_again_in_each_extra_inning(innings, placed):
    format = GameFormat(innings, placed)
    assert win_chance(state(1, "top", format=format), Side.HOME) == pytest.approx(0.5)
    extra = state(innings + 3, "top", runners="2" if placed else "", format=format)
    assert win_chance(extra, Side.HOME) == pytest.approx(0.5)


def test_what_counts_is_the_innings_left():
    short, long = state(5, "top", 1, "13", (1, 3), GameFormat(7)), state(7, "top", 1, "13", (1, 3))
    assert win_chance(short, Side.HOME) == pytest.approx(win_chance(long, Side.HOME))


@pytest.mark.parametrize("placed", [False, True])
def test_it_agrees_with_games_played_out_an_inning_at_a_time(placed):
    rng, games, wins = random.Random(1), 20_000, 0

    def runs(runners, outs=0):
        at = SITUATIONS.index((runners, outs))
        return rng.choices(range(10), run_chances(at, USUAL[at]))[0]

    for _ in range(
        games
    ):  # the visitors lead by one in the top of the tenth, with a man on third and one out
        lead = 1 + runs("3", 1) - runs("2" if placed else "0")
        while not lead:
            lead = runs("2" if placed else "0") - runs("2" if placed else "0")
        wins += lead > 0
    situation = state(10, "top", 1, "3", (1, 0), GameFormat(9, placed))
    assert win_chance(situation, Side.AWAY) == pytest.approx(wins / games, abs=0.008)


@pytest.mark.parametrize("expected", [LEAST, 0.3, 1.7, MOST])
def test_a_situations_chances_have_its_expectancy_as_their_mean(expected):
    for situation in range(24):
        chances = run_chances(situation, expected)
        assert sum(chances) == pytest.approx(1)
        assert sum(runs * chance for runs, chance in enumerate(chances)) == pytest.approx(expected, abs=1e-4)


def test_a_lead_is_safer_where_runs_are_scarce():
    ahead, scarce = state(6, "top", score=(2, 0)), tuple(0.7 * runs for runs in USUAL)
    assert win_chance(ahead, Side.AWAY, scarce) > win_chance(ahead, Side.AWAY)


@pytest.mark.parametrize(
    ("lines", "win"),
    [("", 0.5), ("HR  K  K  K  K  K  K", 0), ("K  K  K  HR", 1), ("end rain", 0.5), ("HR  " * 40, 0)],
)
def test_show_gives_the_home_teams_chance(lines, win):
    assert Scorer("plain", "innings=1").enter(lines).show["win"] == win
