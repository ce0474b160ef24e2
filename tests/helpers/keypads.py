"""A game in any situation, and its keys."""

from scorebook.entry.keypad import keypad
from scorebook.game.charts_in_play import system_of, table_of
from tests.helpers.scorer import Scorer

REACHING = {
    "": "",
    "1": "BB",
    "2": "DGR",
    "3": "BB  SB2  SB3",
    "12": "BB  BB",
    "13": "BB  SB2  SB3  BB",
    "23": "BB  DGR",
    "123": "BB  BB  BB",
}


def situation(rules, bases, outs=0, then=""):
    scorer = Scorer(rules, away="otters", home="foxes").enter("K  " * outs, REACHING[bases], then)
    assert "".join(base for base, runner in scorer.show["bases"].items() if runner) == bases
    return scorer


def pad_of(scorer):
    game = scorer.history.game
    return keypad(system_of(game), table_of(game), can_cancel=bool(game.calls))


def keys_of(scorer):
    pad = pad_of(scorer)
    first = [*pad.results, *pad.in_play, *pad.others, *pad.checks]
    second = [own for key in first for own in key.keys]
    return [*first, *second, *(own for key in second for own in key.keys)]
