"""The game percentile plays as its printed rules say. The cards here are made so that each roll is plain."""

from fractions import Fraction

import pytest

from scorebook.systems import find_system
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.cards.chances import card_chances
from scorebook.systems.cards.layout import read_layout
from scorebook.systems.procedure import Choose, Look, Says
from scorebook.systems.tabletop import Tabletop, Work

SYSTEM = find_system("percentile")
OPTIONS = {option.name: option.default for option in SYSTEM.options}
RATINGS = {
    "B": {"BATS": "L", "BUNT": 1},
    "P": {"THROWS": "R", "WILD": 3, "START": 20, "RELIEF": 5},
    "C": {"ARM": 10, "C.E": 5},
    "SS": {"SS.E": 25},
    "CF": {"CF.E": 12, "AR": 5},
    **{runner: {"SB": 70, "BR": 10} for runner in ("R1", "R2", "R3")},
}


def table(bases="", outs=0, calls=(), faced=0):
    occupied = frozenset(map(int, bases))
    return Tabletop(outs, occupied, SYSTEM.charts, OPTIONS, RATINGS, calls, work=Work(faced))


def line(says, answers, call="", **situation):
    """What the cards give when the batter's card, or with a dash before it his outs card, says so."""
    cells = {"pitcher_card": "HIT", "batter_card": "-" if says[0] == "-" else says, "outs_card": says[1:]}
    turn, answers = CardTurn(SYSTEM, table(**situation), call), answers.split()
    while question := turn.progress.question:
        if isinstance(question, Look):
            turn = turn.answered(Says(question.table, question.cell, cells[question.table]))
        else:
            answer = answers.pop(0)
            turn = turn.answered(answer if isinstance(question, Choose) else tuple(map(int, answer)))
    assert answers == []
    return turn.progress.outcome.line


@pytest.mark.parametrize(
    ("says", "answers", "situation", "expected"),
    [
        *(("1B", f"555{green}", {}, f"S{at}") for green, at in enumerate("7778888999")),
        *(("-SLOW", f"555{green}", {}, f"G{at}") for green, at in enumerate("1344455666")),
        ("2B", "5550", {}, "D7"),
        ("3B", "5559", {}, "T9"),
        ("1BX", "5554", {}, "S8 BX2(8-4)"),
        ("1B", "5054 11", {"bases": "1"}, "S8 B-2(E8) 1-3(E8)"),
        ("1B", "5054 12", {"bases": "1"}, "S8"),
        ("1B", "5158", {}, "S6"),
        ("1B", "5158 24", {"bases": "2"}, "S6 B-2(E6T) 2-H(E6T)"),
        ("-E?", "5058 24", {}, "E6"),
        ("-E?", "5058 25", {"bases": "2"}, "G6 2-3"),
        ("-DP", "5558", {"bases": "13"}, "6-4-3 3-H"),
        ("-DP", "5552", {"bases": "13", "outs": 1}, "4-6-3"),
        ("-DP", "5558", {"bases": "1", "outs": 2}, "G6"),
        ("-DP", "5558", {"bases": "2"}, "G6"),
        ("-DP", "5553", {"bases": "2"}, "G4 2-3"),
        ("-DP", "5558", {"bases": "1", "calls": ("hnr",)}, "G6 1-2"),
        ("-FORCE", "5555", {"bases": "12"}, "5-4 2-3"),
        ("-LINE", "5558", {"bases": "23"}, "L6 2X2"),
        ("-LINE", "5558", {"bases": "1", "outs": 2}, "L6"),
        ("-DEEP", "5559", {"bases": "23"}, "F9 2-3 3-H"),
        ("-DEEP", "5555", {"bases": "23"}, "F8 3-H"),
        ("-DEEP", "5555", {"bases": "3", "outs": 2}, "F8"),
        ("-FLY", "5555 hold", {"bases": "3"}, "F8"),
        ("-FLY", "5555 send 54", {"bases": "3"}, "F8 3-H"),
        ("-FLY", "5555 send 55", {"bases": "3"}, "F8 3XH(8-2)"),
        ("-POP", "5550", {}, "P2"),
        *(
            ("HR", f"59{blue}2", {"bases": "2"}, wild)
            for blue, wild in enumerate(["PO2", *["WP"] * 7, "PB", "BK"])
        ),
        ("HR", "5953", {"bases": "2"}, "HR"),
        ("HR", "5952", {}, "HR"),
        ("K", "5555 39", {"bases": "1", "calls": ("hnr",)}, "K+SB2"),
        ("K", "5555 40", {"bases": "1", "calls": ("hnr",)}, "K+CS2"),
        ("-POP", "5055", {"faced": 19}, "P5"),
        ("-POP", "5055 99", {"faced": 20}, "S8"),
        ("-POP", "5155", {"faced": 22}, "P5"),
        ("-POP", "5155", {"faced": 23}, "S5"),
    ],
)
def test_each_rule(says, answers, situation, expected):
    assert line(says, answers, **situation) == expected


@pytest.mark.parametrize(
    ("call", "dice", "bases", "expected"),
    [
        ("steal", "04", "1", "SB2 E2"),
        ("steal", "59", "13", "SB2"),
        ("steal", "60", "12", "CS3"),
        ("bunt", "0", "12", "FC1/BG 2X3(1-5) 1-2"),
        ("bunt", "1", "1", "SH1-3"),
        ("bunt", "7", "1", "SH1-3"),
        ("squeeze", "8", "3", "S5/BG"),
        ("squeeze", "0", "3", "FC1/BG 3XH(1-2)"),
    ],
)
def test_each_call(call, dice, bases, expected):
    assert line("K", dice, call, bases=bases) == expected


def test_the_matchup_multiplies():
    def cell(look):
        row = int(look.cell.split()[-1])
        if look.table == "pitcher_card":
            return "WHIFF" if row < 30 else "OUT"
        return "POP" if look.table == "outs_card" else "K" if "WHIFF" in look.cell and row < 55 else "-"

    chances = {ending.line: chance for ending, chance in card_chances(SYSTEM, table(), cell).items()}
    assert chances["K"] == Fraction(30, 100) * Fraction(55, 100)
    assert sum(chances.values()) == 1


def test_the_printed_chart_of_extra_bases_is_brars():
    (chart,) = (own.chart for own in read_layout(SYSTEM.definition).how_to_play if "BRAR" in own.title)
    for label, *chances in chart[1:]:
        hit, base = {"1B": "single", "2B": "double"}[label[:2]], label.split()[-1]
        assert chances == [SYSTEM.charts.text(f"cta.{hit}.{field}.{base}") for field in chart[0][1:]]


def test_a_plain_at_bat_shows_only_the_cells_that_it_read(run):
    run("new", "--away", "otters", "--home", "foxes", "--rules", "percentile")
    run("enter", "g1", "3654")
    audit = run("audit", "g1", "1").out
    assert "row 36" in audit and "row 54" in audit
    assert "is not so" not in audit and "Tired" not in audit
