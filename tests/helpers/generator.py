"""Whole legal games from a seed, as typed lines. For tests and benchmarks; it needs no pytest.

Each line is chosen from the situation and never tried first, so a refusal is a fault and is raised.
A new dice system needs one entry in `SYSTEM_LINES`: its questions are answered from what they ask.
"""

import random
from functools import cache
from itertools import count
from typing import NamedTuple

from projections.game.situation import situation
from scorebook.baseball.field import DH, PITCHER, POSITION_CODES
from scorebook.baseball.sacrifice_fly import FlyRule
from scorebook.game.charts_in_play import system_of, table_of
from scorebook.game.events import PlayResolved
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.procedure import Choose, Look, Roll
from scorebook.systems.ratings import FaceSpan
from tests.helpers.scorer import Scorer


class Line(NamedTuple):
    """Results that are legal in the same situations. `{of}` is any outfielder, and `{inf}` any infielder."""

    weight: float  # about how many in 1,000 plays, where it is legal
    texts: str  # parted by |
    bases: str = "???"  # first, second, third: x is taken, - is open, ? is either; "any" is not empty
    outs: str = "012"

    def fits(self, outs, occupied):
        taken = ["x" if base in occupied else "-" for base in (1, 2, 3)]
        if self.bases == "any":
            return str(outs) in self.outs and bool(occupied)
        return str(outs) in self.outs and all(a in ("?", b) for a, b in zip(self.bases, taken, strict=True))


BATTING = (
    Line(210, "K|K|K|KL"),
    Line(3, "K2-3|K23"),
    Line(80, "BB"),
    Line(12, "IBB", "-x?"),
    Line(10, "HBP"),
    Line(1, "CI"),
    Line(115, "S{of}"),
    Line(20, "S{inf}|S{of}/L"),
    Line(42, "D{of}"),
    Line(2, "DGR"),
    Line(4, "T{of}"),
    Line(30, "HR"),
    Line(0.5, "IPHR"),
    Line(180, "6-3|4-3|5-3|1-3|3-1|3U|G{inf}"),
    Line(160, "F{of}"),
    Line(80, "L{inf}|L{of}|P{inf}"),
    Line(12, "P2/FL|P5/FL|F9/FL"),
    Line(11, "E{inf}|E{inf}T|6-E3|E{of}"),
    Line(1, "FLE5|FLE2"),
)
FORCES_AND_SACRIFICES = (
    Line(50, "6-4|4-6|6U|FC{inf}|64(1)/FO", "x??"),
    Line(100, "6-4-3|4-6-3|5-4-3|4U-3|3-6-3", "x??", "01"),
    Line(5, "3U-6", "x--", "01"),
    Line(3, "5U-4-3", "xx-", "0"),
    Line(15, "5U|6-5", "xx?"),
    Line(30, "FC5-2|1-2", "xxx"),
    Line(25, "5-2-3|1-2-3", "xxx", "01"),
    Line(8, "L6-3|L6 1X1(6-3)", "x??", "01"),
    Line(10, "F{of}-2", "??x", "01"),
    Line(110, "SF{of}", "??x", "01"),
    Line(3, "E9/SF", "??x", "01"),
    Line(25, "SH1-3|SH5-3|SH2-4", "x?-", "01"),
    Line(3, "E1/SH|FC1/SH", "x?-", "01"),
    Line(10, "FC6 2X3(6-5)|FC6 2-3", "-x-"),
    Line(15, "FC6 3XH(6-2)", "--x"),
)
BETWEEN_PITCHES = (
    Line(50, "SB2", "x-?"),
    Line(16, "CS2|CS2(2-4)|CS2(26)", "x-?"),
    Line(4, "POCS2|CS2(2E4)|SB2 1-3(E2T)", "x--"),
    Line(5, "PO1|PO1(E1)", "x??"),
    Line(12, "SB3|SB3|CS3|PO2", "?x-"),
    Line(2, "SBH|CSH|PO3", "??x"),
    Line(8, "SB3;SB2", "xx-"),
    Line(25, "WP|WP|WP|WP|PB|BK", "any"),
    Line(3, "DI|OA 1-2|OA 1X2(2-6)", "x--"),
    Line(2, "K+WP|K+PB", "-??"),
    Line(2, "K+WP|K PB", "x??"),
    Line(8, "K+CS2|K+SB2", "x-?", "01"),
    Line(3, "BB+SB3", "-x-"),
    Line(2, "WP 2-3(WP)|BB 2-3(WP)", "-x-"),
)
STATED_RUNNERS = (
    Line(25, "S{of} 1-3|S9.1-3", "x-?"),
    Line(45, "S{of} 2-H", "?x?"),
    Line(15, "S8 2-H 1-3|S8.2-H;1-3|S8 2-H 1-3 BAOT|S9 2-H 1-3 B-2(TH)", "xx?"),
    Line(12, "D{of} 1-H", "x??"),
    Line(5, "S8 ROAH 8-2|S7 2XH|S8 2XH(8-2) BAOT", "-x?"),
    Line(4, "S9 ROA3 9-5|S8 1X3(8-5)|D7 1XH(7-6-2)", "x-?"),
    Line(2, "S8/L.2-H;1X3(85)", "xx?"),
    Line(3, "S9 2-H(LATE) 1X3(9-5)", "xx-", "2"),
    Line(4, "S8 1-3(E8)|S9 1-3-H(E9T)|S8 E8", "x--"),
    Line(4, "S7 BX2(7-4)|D9 BX3(9-4-5)|S7 BX2(7E4)|S8 B-2(E8)|E6T B-2", "---"),
    Line(3, "S6 3-3", "--x"),
    Line(40, "4-3 3-H", "??x", "01"),
    Line(40, "4-3 2-3|F9 2-3", "-x-", "01"),
    Line(4, "S7 3-H(NR)|E6 3-H(RBI)|S8 3-H(UR)|S9 3-H(TUR)|E5 3-H(ER)", "??x"),
)
ORDINARY = (*BATTING, *FORCES_AND_SACRIFICES, *BETWEEN_PITCHES, *STATED_RUNNERS)

_BRAR = (Line(20, "S?|S?|S"), Line(6, "D?|D?|D"))
_INSIDE_PITCH = (
    Line(160, "G1|G2|G3|G4|G5|G6|G{inf}"),
    Line(25, "S1|S2|S3|S+{of}|S+{of}|S+{of}"),
    Line(20, "L1|L2|L3|P1|P2|P3|W|HP|HR{of}"),
    Line(30, "RP G{inf}|RP G3|RP S{inf}|RP L5|RP P2|RP P{inf}|RP F{of}|RP S+{of}|RP D{of}|RP T{of}|RP K"),
    Line(25, "E? G{inf}|E? P{inf}|E? P2|E? F{of}|E? S{inf}|E? S{of}|E? D{of}|E? L{inf}|RP E? G{inf}"),
    Line(10, "EG? G{inf}|EG? G1|EG? S{inf}|EG? S+{of}|EG? T{of}|EG? BB"),
    Line(30, "ET? G{inf}|ET? G3|ET? L{inf}|ET? F{of}|ET? S{inf}|ET? S{of}|ET? S+{of}|ET? D{of}"),
    Line(30, "in G{inf}|back G{inf}|dp G3|corners G5|in RP G{inf}|corners bunt"),
    Line(10, "bunt hit|bunt hit|RP bunt hit|ET? bunt hit|foul bunt|bunt K"),
    Line(25, "bunt|bunt|bunt|RP bunt|E? bunt|EG? bunt|ET? bunt|bunt G6", "any"),
    Line(30, "squeeze|squeeze|in squeeze|RP squeeze|E? squeeze|ET? squeeze", "??x"),
    Line(15, "WLD"),
    Line(80, "strategy|strategy|strategy|steal|pickoff", "any"),
    Line(15, "steal second", "x-?"),
    Line(10, "steal third", "?x-"),
    Line(4, "steal home", "??x"),
    Line(15, "steal both", "xx?"),
    Line(15, "steal both", "x-x"),
)
SYSTEM_LINES = {
    "plain": (Line(15, "63|43|8"),),
    "brar": _BRAR,
    "brar-advanced": _BRAR,
    "inside-pitch": _INSIDE_PITCH,
}

# Invented cells for Inside Pitch, each with about how many of a card's 36 have it.
CELLS = {
    "pitcher_card": {
        "K": 7, "K+": 1, "W": 4, "W+": 0.5, "HR?": 3, "HBP": 0.5, "RP": 2, "E?": 1, "EG?": 1, "ET?": 0.5,
        "PARK": 2, "(S1)": 1, "**": 2, "WLD": 0.5, "-": 7, "K/-": 1, "/W": 1, "S1": 1,
    },
    "batter_card": {
        "G6": 3, "G5": 2, "G4": 3, "G3": 2, "G1": 1, "F7": 2, "F8": 3, "F9": 2, "P4": 1, "P2": 1, "L6": 1,
        "L5": 1, "S7": 2, "S8": 2, "S9": 2, "S+8": 1, "S6": 1, "D7": 1, "D9": 1, "T9": 0.3, "**": 3,
    },
    "park_card": {"-": 12, "F8": 6, "G6": 6, "S8": 4, "D7": 3, "T9": 1, "HR": 2, "**": 2},
    "out_line": {"G6": 1, "G4": 1, "G3": 1, "F8": 1, "F7": 1, "P5": 1},
}  # fmt: skip


def any_cell(rng, table):
    return rng.choices(list(CELLS[table]), list(CELLS[table].values()))[0]


def game_lines(rng, rules="plain", options=(), **more):
    """The lines of a game between `A` and `H`, to its end. `more` goes to `NewGame`.

    They can be entered in any book. Only under `dice=auto` must the book be given `program_dice()`.
    """
    return Typist(rng, Scorer(rules, *options, **more)).lines()


def program_dice():
    """A roller for `Book` that draws what the generator's own game drew."""
    rng = random.Random(0)
    return lambda die: rng.choice(die.faces)


@cache
def _legal(rules, outs, occupied):
    lines = [line for line in (*ORDINARY, *SYSTEM_LINES.get(rules, ())) if line.fits(outs, occupied)]
    return [line.texts.split("|") for line in lines], [line.weight for line in lines]


class Typist:
    """Types a game into a `Scorer`. `auto` is the share of rolls that are left to the program."""

    def __init__(self, rng, scorer, auto=0.0):
        self.rng, self.scorer, self.auto = rng, scorer, auto
        self.start = scorer.history.game.start
        self.charts = self.start.rules
        self.card_dice = self.start.options["card_dice"] == "required"
        self.reads_cards = self.start.options.get("cards") == "book"
        self.newcomers = (f"Reserve{number}" for number in count(1))
        self.standing = 0  # the lines that undo could strike

    @property
    def game(self):
        return self.scorer.history.game

    def lines(self):
        while not self.game.state.final:
            for line in self._next():
                self.scorer.enter(line)
                self.standing += -1 if line == "undo" else 1
                yield line

    def _chance(self, share):
        return self.rng.random() < share

    def _next(self):
        """A few lines that belong together. Each has been entered before the next is chosen."""
        state = self.game.state
        if question := situation(self.scorer.history).asks:
            yield self._answer(question)
        elif state.defense.vacancies:
            yield f"sub {POSITION_CODES[state.defense.vacancies[0]]} {next(self.newcomers)}"
        elif self._chance(0.012 * min(state.inning, 10)):
            yield self._substitution(state)
        elif self._chance(0.004):
            yield "note the wind has turned"
        elif state.inning > 3 and self._chance(0.0005):
            yield "end rain"
        else:
            yield from self._play(state)
        if self._chance(0.015):
            yield from ["undo"] * min(self.standing, self.rng.choice((1, 1, 1, 2, 4)))

    def _play(self, state):
        if state.occupied and state.outs < 2 and self._chance(0.05):
            yield "hnr"
            if self._chance(0.1):
                yield "cancel"
        if self.reads_cards and self._chance(0.85):
            yield from self._on_the_cards(state)
            return
        dice = ""
        if self.card_dice or self._chance(0.02):
            dice = f"dice {self.rng.randint(1, 6)} {self.rng.randint(1, 6)} {self.rng.randint(1, 20)} "
        yield dice + self._result(state)
        while self._chance(0.02):
            while self._chance(0.7) and (question := situation(self.scorer.history).asks):
                yield self._answer(question)
            yield f"fix {self._result(state)}"
        finished = not situation(self.scorer.history).asks
        if finished and state.inning < state.format.innings and self._chance(0.003):
            yield f"sub p {next(self.newcomers)}"
            yield f"fix {self.rng.choice(('K', 'BB', 'HR'))}"  # these ask nothing

    def _on_the_cards(self, state):
        """An at-bat by its dice, which are now and then typed again or have a cell put right."""
        can_bunt = self.start.rules == "inside-pitch" and state.occupied
        call = "bunt " if can_bunt and self._chance(0.05) else ""
        yield call + self._throw()
        while question := situation(self.scorer.history).asks:
            yield self._answer(question)
            if isinstance(question, Look) and self._chance(0.05):
                yield f"fix cell {question.table} {self._answer(question)}"
        if self._chance(0.03) and isinstance(self.scorer.history.moments[-1].event, PlayResolved):
            yield f"fix {self._throw()}"

    def _throw(self):
        turn = CardTurn(system_of(self.game), table_of(self.game), "")
        roll = turn.progress.question
        if not isinstance(roll, Roll):
            return "auto"
        spare = f" {self.rng.choice(roll.if_needed.faces)}" if roll.if_needed and self._chance(0.7) else ""
        dice = self._answer(roll)
        return dice if dice == "auto" else dice + spare

    def _result(self, state):
        choice = self.rng.choice
        (texts,) = self.rng.choices(*_legal(self.charts, state.outs, state.occupied))
        text = choice(texts).format(of=choice("789"), inf=choice("456"))
        return "F9 3-H" if "SF" in text and state.format.sacrifice_fly is FlyRule.NONE else text

    def _answer(self, question):
        rng = self.rng
        if isinstance(question, Choose):
            word = question.automatic if self._chance(0.5) else rng.choice(list(question.choices))
            unique = sum(choice[0] == word[0] for choice in question.choices) == 1
            return word[0] if unique and self._chance(0.5) else word
        if isinstance(question, Roll):
            if self._chance(self.auto):
                return "auto"
            together = all(die.sides <= 10 for die in question.dice) and self._chance(0.7)
            return ("" if together else " ").join(str(rng.choice(die.faces)) for die in question.dice)
        if isinstance(question, Look):
            return any_cell(rng, question.table)
        need = rng.choice(question.needs)
        value = rng.choice(need.scale.usual)
        if isinstance(need.scale, FaceSpan):  # its usual face is one that no other span on that die has
            value = rng.choice(("none", value, f"{4 * int(value) + 1}-{4 * int(value) + 4}"))
        elif isinstance(value, int) and self._chance(0.03):
            value += rng.choice((-3, 3))
        return str(value) if need is question.needs[0] else f"{need}={value}"

    def _substitution(self, state):
        rng, defense, new = self.rng, state.defense, next(self.newcomers)
        here, there = rng.sample(range(PITCHER + 1, DH), 2)
        position, holder = POSITION_CODES[here].lower(), defense.field[here]
        changes = {
            f"p {new}": 40,
            f"p {new} at {rng.randint(0, 3)}-{rng.randint(0, 2)}": 3,
            f"{state.fielding} p {new}": 3,
            f"ph {new}": 20,
            f"{position} {new}": 10,
            f"{position} {defense.field[there]}": 5,
        }
        if state.occupied:
            changes[f"pr {rng.choice(sorted(state.occupied))} {new}"] = 12
        if len(state.occupied) == 1:
            changes[f"pr {new}"] = 4
        if state.offense.field[DH]:
            changes[f"dh {new}"] = 2
            changes[f"{state.batting} p {new}"] = 1
        if defense.field[DH]:
            changes[f"{position} {defense.field[DH]}"] = 1
        else:
            other = next(self.newcomers)
            changes[f"p {new} for {holder}, {position} {other}"] = 6
            changes[f"p {new} bats {defense.slot_of(holder)}, {position} {other}"] = 3
            changes[f"p {holder}"] = 1
        return "sub " + rng.choices(list(changes), list(changes.values()))[0]
