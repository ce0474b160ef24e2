"""Extra bases, arms, and the managers' calls against their odds."""

import pytest

from tests.helpers.leagues import league  # noqa: F401 - a fixture

# ruff: noqa: F811

CALLS = "team called_by side choice times runs expected_runs outs expected_outs"


@pytest.mark.parametrize(
    ("script", "runners", "arms"),
    [
        ("BB  S9 1-3", [("a-1", 1, 1, 0)], [("RF", 1, 0)]),
        ("D7  S8 2XH(8-2)", [("a-1", 1, 0, 1)], [("CF", 1, 1)]),
        ("S7 BX2(7-4)", [("a-1", 1, 0, 1)], [("LF", 1, 1)]),
        ("T9  SF9", [("a-1", 1, 1, 0)], [("RF", 1, 0)]),
        ("T9  F8-2", [("a-1", 1, 0, 1)], [("CF", 1, 1)]),
        ("BB  S8", [], []),
        ("BB  S8 1-3(E8)", [], []),
        ("BB  HR", [], []),
        ("BB  L8-3", [], []),  # doubled off, and not trying for a base
        ("BB  SB2  CS3(2-5)", [("a-1", 0, 0, 0)], [("C", 2, 1)]),
        ("BB  POCS2(1-3-6)", [("a-1", 0, 0, 0)], []),
    ],
)
def test_who_ran_on_whom(league, script, runners, arms):
    league.game(script)
    assert league.figures("stats running --unfinished", "player_id tried taken lost") == runners
    assert league.figures("stats arms --unfinished", "pos ran thrown_out") == arms


def test_a_brar_send_and_throw_against_their_odds(league):
    # From second on S8 the CTA is 70: he scores on 00 to 70, and is out on 77, 88 and 99.
    league.game("D7  S8 send throw 779", rules="brar")
    league.game("D7  S8 send throw 129", rules="brar")
    assert league.figures("stats managers --unfinished", CALLS) == [
        ("A", "manager", "offense", "send", 2, 1, 1.42, 1, 0.06),
        ("H", "manager", "defense", "throw", 2, 1, 1.42, 1, 0.06),
    ]
    # Each time: the single, 1.42 and .26 for the runner, and .064 for the batter on the throw.
    assert league.figures("stats managers --unfinished --sort times", "bases expected_bases")[0] == (4, 5.49)
    assert league.figures("stats arms --unfinished", "name ran thrown_out share") == [("H #1", 2, 1, 0.5)]


def test_the_odds_take_in_ratings_and_not_the_roll_that_placed_the_hit(league):
    # The hit goes to center, and the CTA is 70 + 5 - 10: he scores on 00 to 65, and 66 joins the outs.
    league.game("D7  rate R2 BR=5  rate CF AR=10  S? 35  send  919", rules="brar-advanced", solo="away")
    assert league.figures("stats managers --unfinished", CALLS) == [
        ("A", "manager", "offense", "send", 1, 0, 0.66, 0, 0.04),
        ("H", "automatic", "defense", "throw", 1, 0, 0.66, 0, 0.04),
    ]
    assert league.json("stats running --unfinished") == []  # 91 stopped him at third


def test_a_hold_is_judged_but_has_no_luck_and_a_roll_that_was_taken_back_is_not_counted(league):
    league.game("D7  S8 send throw 779  undo  S8 hold", rules="brar")
    assert league.figures("stats managers --unfinished", "choice times chosen luck") == [("hold", 0, 1, 0)]


@pytest.mark.parametrize("line", ["S8 send 633", "S8 633"])
def test_an_inside_pitch_send_against_its_odds(league, line):
    # With an ABR of 5 he scores on a first die of 1 to 5. A 6 and then 1 to 3, 1 time in 12, is a throw,
    # which he beats on a third die of 1 or 6. Somebody is out on all but a rundown's 6.
    league.game(f"D7  rate R2 BR=3  rate B BR=3  rate CF ARM=0  {line}", rules="inside-pitch")
    assert league.figures("stats managers --unfinished", CALLS) == [
        ("A", "manager", "offense", "send", 1, 0, 0.86, 1, 0.08)
    ]


def test_judgement_is_the_choice_against_the_other_and_luck_is_the_rest(league):
    def away_chance(script):
        return 100 - 100 * league.json(f"show {league.game(script, rules='brar', season='other')}")["win"]

    # CTA 30: 30 rolls take third, one scores him on the error, 62 stop him, and 7 get him.
    ends = {"1-3": 0.30, "1-3-H(E8T)": 0.01, "1-2": 0.62, "1X3(8-5)": 0.07}
    chances = {end: away_chance(f"BB  S8 {end}") for end in ends}
    thrown = sum(share * chances[end] for end, share in ends.items())
    league.game("BB  S8 send throw 550", rules="brar")
    send, throw = league.figures("stats managers --unfinished --season s", "judgement luck")
    assert send == pytest.approx((thrown - chances["1-2"], chances["1X3(8-5)"] - thrown), abs=0.1)
    assert throw == pytest.approx((chances["1-3"] - thrown, thrown - chances["1X3(8-5)"]), abs=0.1)


def test_a_steals_judgement_and_luck_add_up_to_what_it_did(league):
    game = league.game("BB", "otters at foxes", rules="inside-pitch")
    before = league.json(f"show {game}")["win"]
    league.enter(game, "steal 20")
    ((choice, judgement, luck),) = league.figures("stats managers --unfinished", "choice judgement luck")
    assert (choice, luck < 0) == ("steal", True)
    assert judgement + luck == pytest.approx(100 * (before - league.json(f"show {game}")["win"]), abs=0.11)
