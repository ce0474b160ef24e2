"""The ways in which input is turned down. A refusal never writes anything."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from enum import Enum, auto
from typing import Self, TypeVar

S = TypeVar("S", bound=str)
Span = tuple[int, int]

# What folding or scoring a game can raise, when its events were not made by this program's rules.
DAMAGED_DATA_ERRORS = (ArithmeticError, AssertionError, LookupError, TypeError, ValueError)


class Remedy(Enum):
    """What would put a thing right. The core names no flag, so the shell adds its own hint for each."""

    NAME_RULES = auto()
    NAME_TEAM = auto()
    NAME_SEASON = auto()
    NAME_REAL_SEASON = auto()
    NAME_SHEET = auto()
    NAME_YEAR = auto()
    NAME_ENCODING = auto()
    NAME_TABLE = auto()
    NAME_LAYOUT = auto()
    EXPLAIN_EMPTY_CELLS = auto()
    GIVE_RATINGS = auto()
    DECIDE_AUTOMATICALLY = auto()
    ADD_FONTS = auto()
    MOVE_TABLES = auto()
    LIST_GAMES = auto()
    SHOW_CHARTS = auto()
    START_GAME = auto()
    SET_SEASON = auto()
    SET_SCHEDULE = auto()
    IMPORT_ROSTER = auto()
    IMPORT_GAMES = auto()
    MAKE_CARDS = auto()
    RULE = auto()
    SET_ROLE = auto()
    SET_PLAYOFFS = auto()


class Notice(str):
    """A warning that has a remedy, or advice on what to type, which a page leaves out.

    Any other warning is a plain string.
    """

    remedy: Remedy | None
    without_typing: str

    def __new__(cls, text: str, remedy: Remedy | None = None, *, typing: str = "") -> Self:
        notice = super().__new__(cls, f"{text} {typing}" if typing else text)
        notice.remedy, notice.without_typing = remedy, text
        return notice


class Refusal(Exception):
    """Input that is not accepted. `span` is the offending part of `line`, where there is one."""

    def __init__(self, message: str, span: Span | None = None, *, remedy: Remedy | None = None) -> None:
        super().__init__(message)
        self.message, self.span, self.remedy = message, span, remedy
        self.line: str | None = None

    def __str__(self) -> str:
        return self.message


class Unreadable(Refusal):
    """Not spelled as anything the scorebook knows."""


class Impossible(Refusal):
    """Readable, but against the rules here. `runner` is the starting base of the man at fault."""

    def __init__(self, message: str, span: Span | None = None, *, runner: int | None = None) -> None:
        super().__init__(message, span)
        self.runner = runner


class Ambiguous(Refusal):
    """Readable, but it could mean more than one thing."""


class WrongCall(Refusal):
    """The arguments do not go together."""


class ManyFaults(Refusal):
    """A file's faults, each on a line of the message."""


class NotYours(Refusal):
    """It is the other team's to enter."""


class Stale(Refusal):
    """Someone else wrote to the game first."""


class Missing(Refusal):
    """The book has no such game or play."""


class BadBook(Refusal):
    """The book cannot be read or written."""


@contextmanager
def pointing_at(span: Span) -> Iterator[None]:
    """Gives a place to any refusal that does not have one yet."""
    try:
        yield
    except Refusal as refusal:
        refusal.span = refusal.span or span
        raise


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Says what any refusal is about: `The away team: ...`."""
    try:
        yield
    except Refusal as refusal:
        refusal.message = f"{subject}: {refusal.message}"
        raise


def one_of(choices: Iterable[S], word: str) -> S:
    """The choice that equals a word, or a refusal that lists them."""
    for choice in choices:
        if choice == word:
            return choice
    raise WrongCall(f"{word} is not one of: {', '.join(choices)}.")


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """A sentence to end a message with, or nothing when no known word is near."""
    by_folded = {name.casefold(): name for name in known}
    near = get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return f" Did you mean {by_folded[near[0]]}?" if near else ""
