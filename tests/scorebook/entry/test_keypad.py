from copy import copy
from itertools import product

import pytest

from scorebook.game.charts_in_play import system_of, table_of
from scorebook.refusals import Refusal
from scorebook.systems import all_systems
from tests.helpers.keypads import REACHING, keys_of, pad_of, situation

RULES = [system.name for system in all_systems()]


def offered(scorer):
    return {key.line for key in keys_of(scorer) if key.open and key.line}


def accepts(scorer, line):
    try:
        copy(scorer).enter(line)
    except Refusal:
        return False
    return True


@pytest.mark.slow
@pytest.mark.parametrize("outs", [0, 1, 2])
@pytest.mark.parametrize("rules", RULES)
def test_every_open_key_is_accepted_in_every_base_state(rules, outs):
    for bases in REACHING:
        scorer = situation(rules, bases, outs)
        assert [line for line in offered(scorer) if not accepts(scorer, line)] == [], bases


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_every_open_key_is_accepted_after_any_call(rules):
    before = situation(rules, "13")
    game = before.history.game
    table = table_of(game)
    # A call that goes to the charts or the cards opens a question, and the keypad is then not shown.
    standing = (c for c in system_of(game).calls if not (c.starts or (c.on_cards and table.reads_cards)))
    calls = [call.word for call in standing]
    for scorer in (copy(before).enter(call) for call in calls):
        assert [line for line in offered(scorer) if not accepts(scorer, line)] == [], scorer.show["calls"]


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES)
def test_the_keys_are_the_same_in_every_situation(rules):
    layouts = {
        tuple(key.label for key in keys_of(situation(rules, bases, outs)))
        for bases, outs in product(("", "2", "123"), (0, 2))
    }
    assert len(layouts) == 1


@pytest.mark.parametrize(
    ("bases", "outs", "there", "not_there"),
    [
        ("", 0, "K KL BB HR HBP S8 D7 T9 G6 F8 E5", "hnr SB2 WP BK PO1 SF9 FC6 6-4-3 1-6-3 SH1-3 cancel"),
        ("1", 0, "hnr SB2 CS2 PO1 WP FC6 6-4-3 SH1-3", "SB3 SBH PO2 SF9"),
        ("3", 1, "SF9 SBH PO3", "SB2 FC6 6-4-3 1-6-3"),
        ("13", 2, "FC6 SB2", "hnr SF9 6-4-3 1-6-3 SH1-3"),
    ],
)
def test_what_the_situation_allows(bases, outs, there, not_there):
    lines = offered(situation("plain", bases, outs))
    assert (set(there.split()) - lines, set(not_there.split()) & lines) == (set(), set())


def test_each_system_brings_its_own_keys():
    plain, brar, inside_pitch = (
        offered(situation(rules, "1")) for rules in ("plain", "brar", "inside-pitch")
    )
    assert brar - plain == {"S?", "D?"}
    assert inside_pitch - plain >= {"S+7", "S+8", "S+9", "WLD", "steal second", "bunt", "in", "rp", "eg?"}
    assert not inside_pitch & {"S?", "S+6", "squeeze", "steal both"}


def test_a_call_in_force_is_closed_until_another_overrules_it():
    assert "in" not in offered(situation("inside-pitch", "3", then="in"))
    assert offered(situation("inside-pitch", "3", then="in  back")) >= {"in", "cancel"}


def test_the_ways_of_stating_a_runner():
    scorer = situation("plain", "2")
    ways = {way.label: way.line for way in pad_of(scorer).advances[2]}
    assert list(ways) == ["holds", "to third", "scores", "out at third", "out at home", "doubled off second"]
    after = [copy(scorer).enter(f"S8 {line}").show for line in ways.values()]
    assert [(bool(own["bases"]["3"]), own["score"]["away"], own["outs"]) for own in after] == [
        *((False, 0, 0), (True, 0, 0), (False, 1, 0), (False, 0, 1), (False, 0, 1), (False, 0, 1))
    ]
