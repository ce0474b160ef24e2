"""Later plays that are played again, and dice that go to the roll which they fit."""

import random

import pytest

from cli.prompt.desk import Desk
from scorebook.actions.new_game import NewGame
from scorebook.book import Book
from scorebook.entry.wanting import REPLAY, Wanting
from scorebook.game.effective import effective
from scorebook.game.events import Corrected, DiceRolled
from scorebook.game.history import History
from scorebook.refusals import Ambiguous, Impossible, Refusal
from tests.helpers.scorer import Scorer

FIVE_PLAYS = "BB  G6  S7 hold  K  BB"
THROWN_OUT = "D7  S? 35 send throw 773"  # 77 is doubles above the CTA, so he is out at home


def brar(lines, *options):
    return Scorer("brar", *options, away="otters", home="foxes").enter(lines)


def bases(scorer):
    state = scorer.history.game.state
    return {base: state.slot(base) for base in state.occupied}


def rolls(scorer):
    return [moment.event for moment in scorer.history.moments if isinstance(moment.event, DiceRolled)]


def refusal_of(scorer, line):
    with pytest.raises(Wanting) as refused:
        scorer.enter(line)
    return refused.value


def test_a_fly_in_place_of_a_grounder_leaves_the_bases_loaded():
    scorer = brar(FIVE_PLAYS)
    refusal = refusal_of(scorer, "amend 2 F8 because we misread it")
    assert "add `replaying` to play the later plays again" in refusal.message
    scorer.enter(refusal.ways[REPLAY])
    # The leadoff man stays on first, is held at second on the single, and is forced to third by the walk.
    assert (bases(scorer), scorer.show["outs"]) == ({3: 1, 2: 3, 1: 5}, 2)
    assert (
        "Plays 3 and 5 are played again, from the same results, dice and decisions." in scorer.draft.notices
    )
    assert scorer.enter("undo").box == brar(FIVE_PLAYS).box


@pytest.mark.parametrize("way", ["Strike it", "Play on from there"])
def test_each_way_that_is_offered_with_replaying_can_be_taken(way):
    scorer = brar("BB  SB2  K")
    refusal = refusal_of(scorer, "amend 1 K replaying because x")
    assert "Play 2 (`SB2`) cannot be played again" in refusal.message
    assert scorer.enter(refusal.ways[way]).show["outs"] == (2 if way == "Strike it" else 1)


def test_only_a_new_question_is_asked():
    scorer = brar("K  S9  BB")
    asked = refusal_of(scorer, "amend 1 BB replaying because x")
    assert (asked.address, "Send the runner?" in asked.message) == ("2", True)
    for answer in ("send", "throw"):
        asked = refusal_of(scorer, asked.line_with(answer))
    scorer.enter(asked.line_with("1 2 9"))  # 12 is under his CTA of 50
    assert bases(scorer) == {3: 1, 2: 2, 1: 3}


def test_a_later_play_keeps_its_dice():
    scorer = brar("K  D7  S8 send throw 129")
    scorer.enter("amend 1 BB and 2 D7 1-H replaying because x")
    assert [roll.faces for roll in rolls(scorer)] == [(1, 2, 9)]
    assert scorer.show["score"]["away"] == 2


def test_plays_do_not_change_halves_unasked():
    refusal = refusal_of(brar("K  K  K  HR"), "amend 3 BB replaying because x")
    assert list(refusal.ways) == ["Strike it", "Play on from there", "Let the later plays move"]


def test_three_dice_go_to_the_throw():
    scorer = brar(f"{THROWN_OUT}  dispute 2 by Sam because it was 37  uphold d1 373 because so it was")
    assert [roll.faces for roll in rolls(scorer)] == [(3, 5), (3, 7, 3)]
    assert (scorer.show["score"]["away"], scorer.show["outs"]) == (1, 0)


@pytest.mark.parametrize("line", ["amend 2 37 because x", "fix 37"])
def test_dice_that_could_be_either_roll_are_asked_about(line):
    with pytest.raises(Ambiguous, match=r"`37 same` for .* or `send throw 37 3` for"):
        brar(THROWN_OUT).enter(line)


@pytest.mark.parametrize(
    ("dice", "faces"), [("37 same", [(3, 7), (7, 7, 3)]), ("send throw 37 3", [(3, 5), (3, 7, 3)])]
)
def test_the_answers_name_one_roll(dice, faces):
    assert [roll.faces for roll in rolls(brar(f"{THROWN_OUT}  amend 2 {dice} because x"))] == faces


def test_auto_alone_must_say_which_roll():
    with pytest.raises(Ambiguous, match=r"`auto same` for .* or `send throw auto` for"):
        brar(THROWN_OUT).enter("amend 2 auto because x")


def test_auto_rolls_afresh_where_the_result_stays():
    scorer = brar(f"{THROWN_OUT}  amend 2 throw auto because the die was cocked")
    assert [(roll.drawn, roll.kept_from is None) for roll in rolls(scorer)] == [(False, False), (True, True)]


def test_auto_keeps_the_dice_under_a_new_result():
    assert [roll.faces for roll in rolls(brar("D7  S8 send throw 773  fix S9 auto"))] == [(7, 7, 3)]


def test_an_amendment_that_changes_nothing_says_so():
    assert "Play 2 stands just as it did." in brar(f"{THROWN_OUT}  amend 2 773 because x").draft.notices


@pytest.mark.parametrize("line", ["uphold d1 because x", "uphold d1 K because x"])
def test_a_dispute_is_not_upheld_with_its_play_as_it_was(line):
    scorer = brar("K  K  K  K  dispute 1 by Sam because it was a walk  amend 4 KL because x")
    with pytest.raises(Impossible, match=r"Give the amendment|leaves play 1 as it is"):
        scorer.enter(line)


@pytest.mark.parametrize(
    "mending", ["amend 2 S9 1-3", "amend 2 sub p Ridley", "amend 2 after SB3", "amend 1 D7 and 2 K"]
)
def test_a_dispute_is_upheld_once_its_play_is_mended(mending):
    scorer = Scorer(away="otters", home="foxes").enter("BB  S9  dispute 2 by Sam because x")
    scorer.enter(f"{mending} because x  uphold d1 because it is mended")
    assert scorer.history.raw[-1].event.upheld


def test_the_prompt_asks_and_writes_nothing_until_it_is_whole(tmp_path):
    with Book(tmp_path / "book.db") as book:
        book.new(NewGame("otters", "foxes", "brar", id="g"))
        desk = Desk(book, "g")
        desk.asks = True
        for line in ("K", "S9", "HBP"):
            desk.take(line)
        version = desk.history.version
        assert "Type yes or no." in desk.take("amend 1 BB because x")[0].text
        assert "Send the runner?" in desk.take("y")[0].text
        assert book.history("g").version == version
        with pytest.raises(Refusal, match="Try again"):
            desk.take("HR")
        desk.take("hold")
        assert desk.history.game.state.occupied == {1, 2, 3}


@pytest.mark.parametrize("seed", range(8))
def test_the_game_as_entered_is_the_game_at_each_version(seed):
    rng, scorer = random.Random(seed), Scorer()
    lines = ["K", "BB", "S8", "HR", "undo", "undo", "fix KL", "fix D7", "note x"]
    amendments = ["F8 replaying shifting", "strike", "resume", "before K shifting", "sub p Joe"]
    for _ in range(60):
        line = rng.choice([*lines, *(f"amend {rng.randint(1, 6)} {own} because x" for own in amendments)])
        try:
            scorer.enter(line)
        except Refusal:
            continue
    history = scorer.history
    assert len(effective(history.raw)) < history.version
    for moment in history.as_entered:
        then = History.of(history.raw[: moment.entry.version])
        assert moment.after == then.game_after(moment.entry.version)
        if not (moment.entry.stamp.part or isinstance(moment.event, Corrected)):
            assert moment.before == History.of(history.raw[: moment.entry.version - 1]).game
