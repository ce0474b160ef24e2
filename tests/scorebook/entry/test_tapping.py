"""What a key and its runner menus add up to, and the rarer keys."""

from itertools import product

import pytest

from projections.game.names import Names
from projections.game.narration import narrate
from scorebook.entry.tapping import tapped_line
from scorebook.refusals import Refusal
from tests.helpers.keypads import keys_of, pad_of, situation


def told(scorer, line, runners=()):
    scorer.enter(tapped_line(line, runners, scorer.history.game.state.occupied))
    return narrate(scorer.history.plays[-1], Names(scorer.history.game))


@pytest.mark.parametrize(
    ("bases", "line", "runners", "outs", "words"),
    [
        ("1", "G6", "1X2", 1, "fielder's choice to short; Ashby is forced at second (6-4)"),
        ("1", "G6", "1X2 BX1", 2, "double play (6-4-3)"),
        ("123", "6-4-3", "3XH", 2, "double play (6-2-3); Ashby is forced at home"),
        ("123", "6-4-3", "1X2", 2, "double play (6-4-3); Ashby scores"),
        ("123", "6-4-3", "3XH B-1", 2, "Ashby is forced at home (6-2)"),
        ("12", "5-4-3", "2X3", 2, "double play (5U-3)"),
        ("12", "5-4-3", "2X3 1X2 BX1", 3, "triple play"),
        ("13", "6-4-3", "3XH", 2, "Ashby is out at home (6-2)"),
        ("3", "G4", "3XH", 1, "reaches on a fielder's choice to second; Ashby is out at home (4-2)"),
        ("1", "SH1-3", "1X2", 1, "fielder's choice to the pitcher; Ashby is forced at second (1-6)"),
        ("1", "FC6", "1-2", 0, "fielder's choice to short; Ashby takes second"),
        ("1", "G6", "B-1", 0, "fielder's choice to short; Ashby takes second"),
        ("3", "G6", "3-H", 1, "grounds out to short (6-3); Ashby scores"),
        ("1", "L6", "1X1", 2, "lines into a double play (6-3); Ashby is doubled off first"),
        ("3", "SF8", "3XH", 2, "Ashby is out at home"),
        ("3", "F8", "3XH", 2, "Ashby is out at home"),
        ("1", "S8 1-3(E8) B-2", "1-2 B-1", 0, None),
        ("1", "S8 1-3(E8) B-2", "1-H", 0, "Ashby scores on the center fielder's error"),
    ],
)
def test_a_stated_out_takes_the_place_of_the_keys_own(bases, line, runners, outs, words):
    scorer = situation("plain", bases)
    if words is None:
        with pytest.raises(Refusal, match="Nobody gains a base"):
            told(scorer, line, runners.split())
    else:
        assert words in told(scorer, line, runners.split())
        assert len(scorer.history.plays[-1].play.outs) == outs


@pytest.mark.slow
@pytest.mark.parametrize("line", ["G6", "G3", "G1", "FC4", "6-4-3", "3-6-3", "5-2-3", "2U-3", "SH2-3"])
def test_no_choice_of_menus_makes_more_outs_than_were_meant(line):
    pad, made = pad_of(situation("plain", "123")), 0
    before = situation("plain", "123").history
    scorer = situation("plain", "123")
    for ways in product(
        *([None, *own] for own in (pad.batter[:2] + pad.batter[4:5], *pad.advances.values()))
    ):
        runners, scorer.history = [way.line for way in ways if way], before
        try:
            told(scorer, line, runners)
        except Refusal:
            continue
        play, made = scorer.history.plays[-1].play, made + 1
        assert len(play.outs) <= max(sum("X" in own for own in runners), 2 if line[0].isdigit() else 1), (
            runners
        )
        for own in runners:
            move = play.move(0 if own[0] == "B" else int(own[0]))
            assert bool(move and move.out) == ("X" in own), runners
    assert made > 50


@pytest.mark.parametrize(
    ("bases", "menu", "key", "words"),
    [
        ("", "Foul out", "P2", "fouls out to the catcher"),
        ("1", "Two-base error", "E6", "shortstop's error; Ashby takes third, Reyna takes second"),
        ("1", "Single, error", "S9", "Ashby takes third on the right fielder's error, Reyna takes second"),
        ("3", "Double, error", "D7", "Reyna takes third on the left fielder's error"),
        ("123", "Home to first", "1-2-3", "double play (1-2-3)"),
        ("", "Other", "K+WP", "strikes out but reaches first on a wild pitch"),
        ("12", "Runners", "Double steal", "Ashby steals third, Reyna steals second"),
        ("13", "Runners", "Double steal", "Ashby steals home, Reyna steals second"),
    ],
)
def test_the_rarer_keys(bases, menu, key, words):
    scorer = situation("plain", bases)
    (found,) = (
        own for parent in keys_of(scorer) if parent.label == menu for own in parent.keys if own.label == key
    )
    assert (found.open, words in told(scorer, found.line)) == (True, True)


def test_in_inside_pitch_the_first_bunt_and_steal_keys_go_to_the_charts():
    pad = pad_of(situation("inside-pitch", "1"))
    for menu in (pad.in_play[-1], pad.others[1]):
        assert situation("inside-pitch", "1", then=menu.keys[0].line).show["asks"]["kind"] == "roll"
        assert not any(key.line.startswith(("SB", "CS", "SH")) for key in menu.keys)
