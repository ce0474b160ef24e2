"""An amended game is the game as it would be had it been typed right, and no play's number shifts."""

import pytest

from tests.helpers.amended_games import WHY, amend, imported, numbers, refusal, seen, typed
from tests.helpers.scorer import Scorer

# A #1 is on second, with an ABR of 3 on S8.
SECOND = "D7  rate R2 BR=2  rate CF ARM=-1  rate B BR=3"


@pytest.mark.parametrize("rules", ["plain", "inside-pitch"])
@pytest.mark.parametrize(
    ("wrong", "amendments", "right"),
    [
        pytest.param("BB  HR  K", ["1 E6"], "E6  HR  K", id="a run becomes unearned"),
        pytest.param("K  K  K  BB", ["2 6-3"], "K  6-3  K  BB", id="in an earlier half-inning"),
        pytest.param("BB  K  HR", ["2 HR and 3 HR"], "BB  HR  HR", id="two plays in one step"),
        pytest.param("BB  K  HR", ["3 HR and 2 HR"], "BB  HR  HR", id="parts in any order"),
        pytest.param("BB  K  K", ["2 before SB2"], "BB  SB2  K  K", id="before"),
        pytest.param("BB  K  K", ["2 after SB2"], "BB  K  SB2  K", id="after"),
        pytest.param("BB  K", ["1a SB2", "1b SB3"], "BB  SB2  SB3  K", id="by letter"),
        pytest.param("BB  K", ["start HR"], "HR  BB  K", id="first of all"),
        pytest.param("HR  HR  BB  K", ["2 strike"], "HR  BB  K", id="the batters move up"),
        pytest.param("K  K  BB  K", ["1 after K shifting"], "K  K  K  BB  K", id="a missed out"),
        pytest.param("K  K  K  HR", ["3 strike shifting"], "K  K  HR", id="an out typed twice"),
        pytest.param("BB  K", ["1 HBP", "1 E6", "1 HR"], "HR  K", id="a change changed"),
        pytest.param("BB  K", ["1a SB2", "1a CS2"], "BB  CS2  K", id="an insertion changed"),
        pytest.param("BB  K", ["1a SB2", "1a strike"], "BB  K", id="an insertion struck"),
        pytest.param("BB  K", ["1 HR", "1 strike"], "K", id="a change struck"),
        pytest.param("BB  K", ["1 strike", "1a HBP"], "HBP  K", id="a gap filled"),
        pytest.param("BB  K", ["1a SB3 and 1 D7"], "D7  SB3  K", id="an insertion that needs the change"),
        pytest.param("BB  hnr  HR  K", ["2 strike"], "BB  K", id="a call goes with its play"),
        pytest.param("BB  K  K  end rain", ["2 HR"], "BB  HR  K  end rain", id="in a called game"),
    ],
)
def test_an_amended_game_is_the_game_typed_right(rules, wrong, amendments, right):
    assert seen(amend(Scorer(rules).enter(wrong), *amendments)) == typed(rules, right)


@pytest.mark.parametrize(
    ("rules", "before", "wrong", "line", "right"),
    [
        ("brar", "D7", "S8 send throw 651", "751", "S8 send throw 751"),
        ("brar", "D7", "S8 send throw 651", "S9", "S9 send throw 651"),
        ("brar", "D7", "S8 send throw 651", "hold", "S8 hold"),
        ("brar", "D7", "S8 send throw 651", "cutoff", "S8 send cutoff"),
        ("brar", "D7", "S8 hold", "send throw 773", "S8 send throw 773"),
        ("brar", "D7", "S? 35 send throw 651", "70 same", "S? 70 send throw 651"),
        ("brar", "BB", "S8 send throw 651", "hnr S8", "hnr S8 send throw 651"),
        ("brar", "BB", "hnr S8 send throw 651", "cancel S8", "S8 send throw 651"),
        ("brar", "BB", "S8 hold", "S8 1-3", "S8 1-3"),
        ("inside-pitch", SECOND, "S8 325", "425", "S8 425"),
        ("inside-pitch", SECOND, "S8 325", "hold", "S8 hold"),
        ("inside-pitch", SECOND, "S8 hold", "send 644", "S8 644"),
    ],
)
def test_dice_and_decisions_that_are_not_given_again_are_kept(rules, before, wrong, line, right):
    scorer = amend(Scorer(rules).enter(before, wrong, "K"), f"2 {line}")
    assert seen(scorer) == typed(rules, f"{before}  {right}  K")


def test_dice_outlast_an_amendment_that_had_no_use_for_them():
    scorer = amend(Scorer("brar").enter("D7  S8 send throw 773"), "2 K", "2 S8")
    assert seen(scorer) == typed("brar", "D7  S8 send throw 773")


def test_the_card_dice_can_be_changed_alone():
    scorer = amend(Scorer("inside-pitch").enter("dice 3 5 14 K  BB"), "1 dice 5 3 14")
    assert [m.entry.event.faces for m in scorer.history.moments if hasattr(m.entry.event, "faces")] == [
        (5, 3, 14)
    ]
    assert seen(scorer) == typed("inside-pitch", "K  BB")


@pytest.mark.parametrize(
    ("amendments", "expected"),
    [
        (["2 K"], "1 2 3 4"),
        (["2 before HR"], "1 1a 2 3 4"),
        (["2 after HR"], "1 2 2a 3 4"),
        (["2a HR", "2b HR"], "1 2 2a 2b 3 4"),
        (["1 before HR"], "0a 1 2 3 4"),
        (["3 after HR"], "1 2 3 3a 4"),
        (["2 strike"], "1 3 4"),
        (["3 strike"], "1 2 4"),
        (["2 strike", "2a HR"], "1 2a 3 4"),
        (["2a HR", "2 strike"], "1 2a 3 4"),
        (["2a HR", "2a strike", "2 after HR"], "1 2 2b 3 4"),
        (["2 resume"], "1 2"),
        (["3 strike", "2 resume"], "1 2"),
        (["1a HR", "2 resume"], "1 1a 2"),
    ],
)
def test_numbers_never_shift(amendments, expected):
    assert numbers(amend(Scorer().enter("HR  HR  HR"), *amendments).enter("K")) == expected


def test_an_amendment_only_appends_and_undo_takes_it_back_whole():
    scorer = Scorer().enter("BB  SB2  K")
    raw = scorer.history.raw
    assert amend(scorer, "1 HR and 2 strike").history.raw[: len(raw)] == raw
    assert seen(scorer.enter("undo")) == typed("plain", "BB  SB2  K")
    assert numbers(scorer) == "1 2 3"


def test_an_open_question_stays_open():
    scorer = amend(Scorer("brar").enter("K  D7  S8 send"), "1 6-3").enter("throw 773")
    assert seen(scorer) == typed("brar", "6-3  D7  S8 send throw 773")


def test_an_amendment_can_reopen_a_game_or_end_it():
    scorer = amend(Scorer("plain", "innings=1").enter("K  K  K  HR"), "4 D7")
    assert (scorer.show["final"], scorer.draft.notices) == (False, ["The game is no longer over."])
    assert amend(scorer, "4 HR").show["final"]


def test_a_protested_game_is_played_on_from_the_play():
    scorer = Scorer("plain", "innings=1").enter("BB  sub p Ames  HR  sub p Bly  K  K  K").idle(1)
    amend(scorer, "2 resume").enter("K  sub p Bly  K  K  HR")
    assert seen(scorer) == typed("plain", "BB  sub p Ames  K  sub p Bly  K  K  HR", "innings=1")


def test_the_dice_of_a_protested_play_are_thrown_afresh():
    scorer = amend(Scorer("brar").enter("D7  S8 send throw 773"), "2 resume").enter("S8 send throw")
    assert scorer.show["asks"]["kind"] == "roll"


def test_a_ruling_on_an_earlier_run_outlasts_a_protest():
    scorer = amend(Scorer().enter("HR  K  rule 1 unearned  K"), "2 resume")
    assert scorer.box["home"]["pitching"][0]["ER"] == 0


def test_a_ruling_can_be_an_amendment_and_lapses_when_its_play_is_changed():
    scorer = amend(Scorer().enter("T9  S8"), "2 rule unearned")
    assert scorer.box["home"]["pitching"][0]["ER"] == 0
    assert amend(scorer, "2 D7").box["home"]["pitching"][0]["ER"] == 1


def test_an_imported_game_can_be_amended():
    assert seen(amend(imported("W K K K | K"), "1 HP")) == seen(imported("HP K K K | K"))


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("amend 1 K", "reason is required"),
        ("amend 1 K because", "reason is required"),
        (f"amend K {WHY}", "Give a play's number"),
        (f"amend 1 {WHY}", "Say what 1 should be"),
        (f"amend 9 K {WHY}", "no play 9. They run from 1 to 2"),
        (f"amend 3 K {WHY}", "It was struck"),
        (f"amend 1c K {WHY}", "call it 1a"),
        (f"amend s4 strike {WHY}", "has no s4"),
        (f"amend 1 before {WHY}", "Give the line that was missed"),
        (f"amend 1 strike K {WHY}", "takes nothing after it"),
        (f"amend 2 before hnr {WHY}", "makes no play"),
        (f"amend 2 hnr {WHY}", "Give the right result too"),
        (f"amend 2 S8 {WHY}", "answer on the same line"),
        (f"amend 2 SB2 {WHY}", "Nobody is on first"),
        (f"amend 2 S8 hold and 2 S9 {WHY}", "change the same thing"),
        (f"amend 2 after S8 hold and 2a S9 {WHY}", "change the same thing"),
        (f"amend 2 BB and 2 strike {WHY}", "change the same thing"),
    ],
)
def test_a_line_that_amends_nothing_is_refused(line, why):
    assert why in refusal(amend(Scorer("brar").enter("D7  K  K"), "3 strike"), line)
