"""The open question as the scoring page puts it: choices with their odds, dice, ratings or a cell."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from projections.game.win import percent
from projections.live.advice import Advice
from projections.live.chances import chances_after
from scorebook.baseball.field import BATTER, Side
from scorebook.game.cells import first_roll, owner_of, table_named
from scorebook.game.charts_in_play import holder, side_of, system_of, table_of, turn_entries
from scorebook.game.events import DecisionMade
from scorebook.game.fold import Game
from scorebook.support.words import capitalized
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.dice import Die
from scorebook.systems.driver import Turn
from scorebook.systems.procedure import Choose, Look, Question, Rate, Roll

_OUTCOMES_SHOWN = 3
_CODES_SHOWN = 24
_USUAL_CELLS = (
    *("K", "BB", "HR", "S7", "S8", "S9", "D7", "D9", "F7", "F8", "F9"),
    *(f"{ball}{fielder}" for ball in "GP" for fielder in range(1, 7)),
)


@dataclass(frozen=True)
class Choice:
    """`odds` is in plain words; `outcomes` is the likeliest plays, each with its chance."""

    line: str
    meaning: str
    odds: str
    outcomes: list[str]
    worth: str = ""  # what it does to the chance of winning
    best: bool = False


@dataclass(frozen=True)
class Faces:
    name: str
    color: str
    faces: list[int]
    joined: bool = False  # its face is typed straight after the one before


@dataclass(frozen=True)
class Wanted:
    """A rating."""

    side: Side
    name: str
    player: str
    scale: str
    meaning: str
    usual: list[str]
    keyboard: str = ""


@dataclass(frozen=True)
class Code:
    line: str
    label: str


@dataclass(frozen=True)
class Asked:
    """`so_far` is the card's result and the decisions made on it."""

    so_far: list[str]
    side: Side
    text: str
    working: list[str]
    choices: list[Choice] = field(default_factory=list)
    dice: list[Faces] = field(default_factory=list)
    ratings: list[Wanted] = field(default_factory=list)
    codes: list[Code] | None = None  # for a cell


def at_bat(game: Game) -> Asked | None:
    """Return how an at-bat begins, if the book reads the cards. It has no dice if a question comes first."""
    if not table_of(game).reads_cards:
        return None
    so_far, side, roll = [game.runner(BATTER).name], game.state.batting, first_roll(game)
    if roll is None:
        return Asked(so_far, side, "", [])
    return Asked(so_far, side, f"Roll for {roll.purpose}.", [], dice=dice_of(roll.dice))


def dice_of(dice: Sequence[Die]) -> list[Faces]:
    """Return a row of faces for each die. A d100 has two: its tens and its units."""
    rows = []
    for die in dice:
        if die.sides == 100:
            rows += [
                Faces(f"{die}, {part}", die.color, list(range(10)), part == "units")
                for part in ("tens", "units")
            ]
        else:
            rows.append(Faces(str(die), die.color, list(die.faces)))
    return rows


def cell_words(game: Game, name: str) -> dict[str, str]:
    """Return what a table's cells are likeliest to say, with meanings: its codes, then the usual results."""
    table, system = table_named(game, name), system_of(game)
    if table.holds or system.at_bat is None:
        return dict.fromkeys(table.words, "a word of this table")
    own = (code for code, rules in table.codes.items() if rules[0].action.target not in table.codes)
    words = {"-": "a blank"} if table.blank else {}
    words |= dict.fromkeys([*own, *system.at_bat.codes], "a code of this game")
    words |= {call.word.upper(): call.meaning for call in system.calls if call.checks_a_card and table.blank}
    usual = ("S1", *system.examples) if table.codes else _USUAL_CELLS
    return words | {line: "a result" for line in usual if line not in words}


def side_asked(game: Game, question: Question) -> Side:
    if isinstance(question, Choose | Roll):
        return side_of(game, question.by)
    if isinstance(question, Look):
        return game.side_with(owner_of(game, question.holder)) or game.state.batting
    return next(found[0] for need in question.needs if (found := holder(game, need.holder)))


def asked(game: Game, turn: Turn, advice: list[Advice]) -> Asked:
    question, events = turn.question, [entry.event for entry in turn_entries(game.pending)]
    begun = turn.card or (game.runner(BATTER).name if isinstance(turn, CardTurn) else turn.table.calls[-1])
    so_far = [begun, *(e.choice for e in events if isinstance(e, DecisionMade))]
    working = [step.text for step in turn.progress.steps]
    if isinstance(question, Choose):
        by_word = {own.choice: own for own in advice}
        choices = [_choice(turn, word, text, by_word.get(word)) for word, text in question.choices.items()]
        return Asked(so_far, side_of(game, question.by), question.question, working, choices)
    if isinstance(question, Roll):
        side = side_of(game, question.by)
        return Asked(so_far, side, f"Roll for {question.purpose}.", working, dice=dice_of(question.dice))
    if isinstance(question, Look):
        side = side_asked(game, question)
        text = f"What does it say? {capitalized(question.about)}."
        codes = [Code(line, "Blank" if line == "-" else line) for line in cell_words(game, question.table)]
        return Asked(["A new cell"], side, text, working, codes=codes[:_CODES_SHOWN])
    assert isinstance(question, Rate)
    ratings = [
        Wanted(
            found[0],
            str(need),
            found[1].name,
            scale.name,
            scale.meaning,
            [*map(str, scale.usual)],
            scale.keyboard,
        )
        for need in question.needs
        for scale in [need.scale]
        if (found := holder(game, need.holder))
    ]
    so_far = ["A new card"] if isinstance(turn, CardTurn) else so_far  # it need not be the batter's
    return Asked(so_far, ratings[0].side, "Read these from the cards.", working, ratings=ratings)


def _choice(turn: Turn, word: str, meaning: str, advice: Advice | None) -> Choice:
    if advice is None:
        return Choice(word, meaning, "", [])
    plays = [] if isinstance(turn, CardTurn) else chances_after(turn, word)[:_OUTCOMES_SHOWN]
    likeliest = [f"{percent(float(own.probability))} {own.notation}" for own in plays]
    return Choice(
        word, meaning, advice.odds, likeliest, advice.worth, advice.gain is not None and advice.gain > 0
    )
