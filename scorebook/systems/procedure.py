"""A procedure is a generator that reads like the rule book: it yields what it lacks, and its working."""

from collections.abc import Callable, Generator, Hashable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeVar

from scorebook.baseball.play import Play
from scorebook.baseball.team import Rating
from scorebook.systems.dice import Die, Faces
from scorebook.systems.options import Option
from scorebook.systems.ratings import Need
from scorebook.systems.tabletop import Tabletop

T = TypeVar("T")

CARD_RULE = "card:"  # begins the id of each roll, table and rule of a definition


class Role(StrEnum):
    OFFENSE = "offense"
    DEFENSE = "defense"


class Basis(StrEnum):
    """Where a step of the working gets its authority."""

    PRINTED = "printed"
    UNCERTAIN = "uncertain on the printed chart"
    RULING = "our ruling"
    READING = "our reading"
    HOUSE = "house rule"


@dataclass(frozen=True)
class Step:
    """One line of working. `other_reading` is there when the rule book can be read two ways."""

    rule: str
    text: str
    basis: Basis = Basis.PRINTED
    other_reading: str = ""


@dataclass(frozen=True)
class Roll:
    rule: str
    purpose: str
    dice: tuple[Die, ...]
    by: Role
    # Faces that `reads` cannot tell apart give the same play, so the odds try just one of them.
    # If it can tell none apart, the roll is not asked for.
    reads: Callable[[Faces], Hashable] | None = None
    spare: int = 0  # how many more dice were thrown with these, and may go unread
    continues: bool = False  # these were thrown with the roll before
    always: bool = False  # it is asked for even when it cannot change the play
    if_needed: Die | None = None  # it may be thrown with these, and is asked for later if it is needed
    left_out_of: tuple[Die, ...] = ()  # this is such a die, asked for after those


@dataclass(frozen=True)
class Choose:
    rule: str
    question: str
    choices: Mapping[str, str]  # each word, with its meaning
    by: Role
    automatic: str  # what a team with no manager does
    implied: str | None = None  # what typing dice here means
    starts_play: bool = False  # what follows is a new play, whose ratings can wait


@dataclass(frozen=True)
class Rate:
    """A question that asks for ratings from the player cards."""

    needs: tuple[Need, ...]


@dataclass(frozen=True)
class Look:
    """A question that asks what a cell says. `holder` is a player's, such as `B`, or `park` or `game`."""

    holder: str
    table: str
    cell: str
    about: str  # whose card and which cell, in words


@dataclass(frozen=True)
class Says:
    """The answer to a `Look`."""

    table: str
    cell: str
    text: str


@dataclass(frozen=True)
class CardResult:
    """What the cards give: a line to be scored as if it were typed. With no line, `fault` says why not."""

    line: str
    fault: str = ""


@dataclass(frozen=True)
class NoPlay:
    """Nobody moved and the batter is still up. `calls` are in force for the next result."""

    says: str
    calls: tuple[str, ...] = ()


Question = Roll | Choose | Rate | Look
Answer = Faces | str | Says
Outcome = Play | NoPlay | CardResult
Procedure = Generator[Question | Step, Any, T]
CellReader = Callable[[Look], str | None]  # what a cell says, or None if that is not known


def roll(question: Roll) -> Procedure[Faces]:
    faces: Faces = yield question
    return faces


def choose(question: Choose) -> Procedure[str]:
    choice: str = yield question
    return choice


def ratings(table: Tabletop, *needs: Need) -> Procedure[list[Rating]]:
    """Return the ratings, asking in one question for all that are not yet known."""
    found = [value for need in needs if (value := table.known(need)) is not None]
    if len(found) < len(needs):
        # Never resumed: the procedure starts again once the table has them.
        yield Rate(tuple(need for need in dict.fromkeys(needs) if table.known(need) is None))
    return found


def numbers(table: Tabletop, *needs: Need) -> Procedure[list[int]]:
    return [int(value) for value in (yield from ratings(table, *needs))]


def without_asking(procedure: Procedure[T]) -> T | None:
    """Return a procedure's result if it needs no question, and otherwise None."""
    try:
        while isinstance(next(procedure), Step):
            pass
    except StopIteration as stop:
        value: T = stop.value
        return value
    return None


def quietly(procedure: Procedure[T]) -> Procedure[T]:
    """Run a procedure, passing on its questions but dropping its steps of working."""
    answer = None
    try:
        while True:
            yielded = procedure.send(answer)
            answer = None if isinstance(yielded, Step) else (yield yielded)
    except StopIteration as stop:
        value: T = stop.value
        return value


def basis_of(option: Option, table: Tabletop) -> Basis:
    """Return the basis of a step that an option decides: our ruling at its default, else a house rule."""
    return Basis.RULING if table.options[option.name] == option.default else Basis.HOUSE


def arithmetic(*terms: tuple[int, str]) -> tuple[int, str]:
    """Add up labelled terms. Return the total, and the sum as text: `70 + 5 BR - 10 AR = 65`."""
    total = sum(value for value, _ in terms)
    (first, label), *rest = terms
    parts = [f"{first} {label}".strip()]
    parts += [f"{'-' if value < 0 else '+'} {abs(value)} {label}".strip() for value, label in rest]
    return total, " ".join(parts) + (f" = {total}" if rest else "")
