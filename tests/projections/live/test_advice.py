"""The advice at each decision, with its odds worked by hand from the charts."""

import pytest

from projections.live.advice import advice_now
from projections.live.form import Form
from projections.live.scoring_page import scoring_page
from scorebook.baseball.field import Side
from tests.helpers.inside_pitch_table import game, set_up
from tests.helpers.scorer import Scorer


def advice(scorer):
    return {own.choice: own for own in advice_now(scorer.history)}


def away_chance(*lines, rules="brar"):
    return Scorer(rules).enter(*lines).history.game.win_chance(Side.AWAY)


@pytest.mark.parametrize(
    ("lines", "choice", "odds"),
    [
        # CTA 30: 00 to 29 take third, 30 scores on the error, and 33 to 99 are seven doubles.
        ("BB  S8", "send", "A #1 scores 1%, gets to third 30%, stops at second 62%, is out 7%."),
        ("BB  S8", "hold", "A #1 stops at second."),
        ("BB  S8 send", "cutoff", "A #1 gets to third."),
        # CTA 60 + 15 for two outs.
        ("K  K  DGR  S9", "send", "A #3 scores 76%, stops at third 21%, is out 3%."),
        # CTAs 70 and 30: 77, 88 and 99 get the lead runner, and 33 to 66 the trailing one.
        (
            "BB  BB  S8 both",
            "throw",
            "A #1 scores 71%, stops at third 26%, is out 3%. "
            "A #2 scores 1%, gets to third 33%, stops at second 62%, is out 4%.",
        ),
    ],
)
def test_brar(lines, choice, odds):
    assert advice(Scorer("brar").enter(lines))[choice].odds == odds


def test_a_choice_is_worth_the_average_of_where_it_leads():
    # The batter takes second on the throw if red is 4 over blue, which it never is on a roll of 30 or under.
    ends = {"S8 1-3": 0.30, "S8 1-3-H(E8T)": 0.01, "S8 1-2": 0.62, "S8 1X3(8-5)": 0.07}
    expected = sum(chance * away_chance("BB", line) for line, chance in ends.items())
    given = advice(Scorer("brar").enter("BB  S8"))
    assert given["send"].win == pytest.approx(expected, abs=1e-4)
    assert given["hold"].win == pytest.approx(away_chance("BB", "S8 1-2"), abs=1e-4)
    assert given["send"].gain == pytest.approx(given["send"].win - given["hold"].win, abs=2e-4)
    assert advice(Scorer("brar").enter("BB  S8 send"))["throw"].win == pytest.approx(1 - expected, abs=1e-4)


def test_it_allows_for_the_best_reply_but_a_team_with_no_manager_always_throws():
    # CTA 70 + 40: no throw can get him, and one may let the batter take second.
    lines = "DGR  hnr S8"
    with_a_manager, alone = (
        advice(Scorer("brar", solo=solo).enter(lines))["send"] for solo in (None, Side.AWAY)
    )
    assert with_a_manager.win == pytest.approx(away_chance("DGR", "S8 2-H"), abs=1e-4)
    assert alone.win > with_a_manager.win


@pytest.mark.parametrize(
    ("state", "ratings", "line", "choice", "odds"),
    [
        # He is out on 6, 6 and then 1 to 3: one time in 72, on top of the catch.
        ("0 2", "R2 BR=4, RF ARM=0", "F9", "send", "is out 1%"),
        # 15 to 20 exceed 15 + 1 - 2. On 1 or 2 the catcher throws it away 4 times in 20.
        (
            "0 12",
            "R2 SB=15, R1 SB=9, P P.SB=1, C ARM=-2 ERROR=4",
            "steal both",
            "third",
            "scores 2%, gets to third 68%, is out 30%",
        ),
        (
            "0 1",
            "R1 SB=15, P P.SB=1, C ARM=-2 ERROR=4",
            "",
            "steal",
            "gets to third 2%, gets to second 68%, is out 30%",
        ),
    ],
)
def test_inside_pitch(state, ratings, line, choice, odds):
    assert odds in advice(set_up(game(), state, ratings).enter(line))[choice].odds.replace(
        "stops at", "gets to"
    )


def test_the_defense_is_advised_where_to_play_a_grounder():
    given = advice(set_up(game(away="otters", home="foxes"), "1 13").enter("G6"))
    assert list(given) == ["second", "runner"]
    assert "Double play" in given["second"].odds


def test_a_rating_that_is_not_known_is_named():
    assert "with a middling SB" in advice(set_up(game(), "0 1"))["steal"].worth


def test_with_no_chart_for_a_steal_it_gives_the_rate_at_which_one_pays():
    now, stolen, caught = (away_chance("BB", line) for line in ("", "SB2", "CS2"))
    given = advice(Scorer("brar").enter("BB"))
    assert f"{(now - caught) / (stolen - caught):.0%} of the time" in given["steal"].odds
    assert f"{away_chance('BB', 'SH1-3'):.1%}" in given["bunt"].worth


@pytest.mark.parametrize(
    ("lines", "calls"),
    [
        ("", []),
        ("K  K  BB", ["steal"]),
        ("T9", ["squeeze"]),
        ("BB  BB  BB", ["squeeze"]),
        ("D7", ["steal", "bunt"]),
    ],
)
def test_only_calls_that_can_be_made_are_weighed(lines, calls):
    assert list(advice(Scorer().enter(lines))) == calls


def test_the_page_has_the_same_advice_and_the_likeliest_plays():
    # Of 100 rolls, 70 are below the CTA and 26 above it are not doubles. Blue is 4 below red on
    # 1 face in 10 when red is 4, on 2 when it is 5, and on 3 when it is 6: 6% in all.
    scorer = Scorer("brar").enter("DGR  S8")
    _, send = scoring_page(scorer.history, Form()).asked.choices
    assert (send.odds, send.worth, send.best) == (
        advice(scorer)["send"].odds,
        advice(scorer)["send"].worth,
        True,
    )
    assert [text.split()[0] for text in send.outcomes] == ["64%", "26%", "6%"]


@pytest.mark.parametrize("lines", ["BB", "BB  S8"])
def test_it_can_be_turned_off(lines):
    history = Scorer("brar", "advice=false").enter(lines).history
    page = scoring_page(history, Form())
    assert advice_now(history) == page.advice == []
    assert not any(
        own.odds or own.worth or own.outcomes for own in (page.asked.choices if page.asked else ())
    )


def test_no_game_turns_it_on_once_its_season_has_turned_it_off(ok, run, league):
    ok("season set s --option advice=false")
    refused = run(*["new", "--away", "ANT", "--home", "BEE", "--season", "s", "--option", "advice=true"])
    assert (refused.status, "advice=false" in refused.err) == (1, True)
    ok("new --away ANT --home BEE --season s")
    assert "%" not in ok("enter g1 BB S8").err + ok("show").out
