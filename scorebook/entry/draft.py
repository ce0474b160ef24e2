"""The events of one line while it is being decided."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from typing import TYPE_CHECKING, Protocol

from scorebook.baseball.field import PITCHER, POSITION_CODES, POSITION_NAMES, Side
from scorebook.game.charts_in_play import open_turn, question_text
from scorebook.game.events import Corrected, Event, LogEntry, Stamp
from scorebook.game.fold import Game, evolve
from scorebook.game.history import History
from scorebook.refusals import Impossible, NotYours, Refusal
from scorebook.store.stored_book import StoredBook
from scorebook.systems.dice import Die
from scorebook.systems.procedure import Step

if TYPE_CHECKING:
    from scorebook.league.league import League

Roller = Callable[[Die], int]


class Adding(Protocol):
    """Something that takes a game's next events: a draft, or a game that plays itself."""

    game: Game

    def add(self, event: Event) -> int: ...


class Draft:
    def __init__(
        self, history: History, stamp: Stamp, roller: Roller, book: StoredBook | None = None
    ) -> None:
        self.book = book  # its rosters are read only for a name that the game lacks
        self.league: League | None = None  # those rosters, once they have been read
        self.manager: Side | None = None  # set when the line comes from one of two managers
        self.history, self.roller, self._stamp = history, roller, stamp
        self.game = history.game  # as it stands where the next event will go
        self.turn = history.open_turn  # the turn that is open at the charts there, if any
        self.entries: list[LogEntry] = []
        self.working: dict[int, list[Step]] = {}  # the chart's steps, by the version that they lead up to
        self.notices: list[str] = []
        self.rolls_afresh = False  # `auto` replaces struck dice, where it would else fill in around them

    def add(self, event: Event) -> int:
        """Add an event, apply it to `game` and `turn`, and return its version."""
        part = len(self.entries)
        entry = LogEntry(self.history.version + part + 1, event, self._stamp.changed(part=part))
        self.entries.append(entry)
        if isinstance(event, Corrected):
            self.manager = None  # `seats` checks a correction as a whole, and asks consent if need be
            self.game = self.after().game_after(entry.version)
        else:
            self.game = evolve(self.game, entry)
        self.turn = open_turn(self.game)
        return entry.version

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back whatever was added inside, if that ends in a refusal."""
        before = {name: copy(getattr(self, name)) for name in ("entries", "working", "notices")}
        before |= {"game": self.game, "turn": self.turn}
        try:
            yield
        except Refusal:
            vars(self).update(before)
            raise

    def require_own(self, side: Side, what: str) -> None:
        if self.manager is side.other:
            raise NotYours(f"{what} is for {self.game.team(side).name} to enter.")

    def show(self, steps: Iterable[Step]) -> None:
        self.working.setdefault(self.history.version + len(self.entries) + 1, []).extend(steps)

    @property
    def names(self) -> Iterator[str]:
        """The name of every player on either team."""
        return (player.name for side in Side for player in self.game.team(side).players)

    def after(self) -> History:
        return self.history.then(self.entries)

    def require_between_plays(self) -> None:
        check_not_over(self.game)
        if self.turn and (question := self.turn.question):
            raise Impossible(f"Finish this play first, or undo it. {question_text(self.game, question)}")


Drafter = Callable[[History, Stamp], Draft]


def check_not_over(game: Game) -> None:
    if game.state.final:
        raise Impossible("The game is over. Type undo to take back its last line.")


def check_fielders(game: Game) -> None:
    """Refuse to play on while the defense has an empty position (OBR 5.02)."""
    for position in game.state.defense.vacancies:
        team, code = game.team(game.state.fielding).name, POSITION_CODES[position].lower()
        why = "a new pitcher" if position == PITCHER else f"a {POSITION_NAMES[position]}"
        raise Impossible(f"{team} must name {why} before play goes on: sub {code} NAME.")
