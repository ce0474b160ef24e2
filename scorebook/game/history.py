"""A game's whole stream, folded: the game as it stands, and how it stood at each event."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from scorebook.baseball.legality import has_no_room
from scorebook.baseball.play import Play
from scorebook.game.charts_in_play import open_turn
from scorebook.game.effective import Standing, effective, in_play, lines, struck
from scorebook.game.events import (
    IMPORTER,
    Corrected,
    Correction,
    DecisionRuled,
    DisputeClosed,
    DisputeRaised,
    Event,
    GameStarted,
    LogEntry,
    Noted,
    PlayResolved,
    Renamed,
    RunRuled,
    Substituted,
)
from scorebook.game.fold import Game, begin, evolve
from scorebook.refusals import BadBook, Missing
from scorebook.systems.driver import Turn

_ADDRESS_LETTERS: dict[type, str] = {Substituted: "s", Noted: "n", DisputeRaised: "d"}


class Moment(NamedTuple):
    """One event, with the game as it stood before and after it."""

    entry: LogEntry
    before: Game
    after: Game

    @property
    def event(self) -> Event:
        return self.entry.event

    @property
    def number(self) -> str:
        """The number of this play, or of the play that came next."""
        return self.before.number

    @property
    def play(self) -> Play | None:
        """The play as it counts, if this event is one."""
        event = self.entry.event
        return self.before.state.counted(event.play) if type(event) is PlayResolved else None


@dataclass(frozen=True)
class History:
    raw: tuple[LogEntry, ...]
    opening: Game
    moments: tuple[Moment, ...]  # the effective stream, after the start
    last_hash: str = ""  # empty until it has been sealed

    def __repr__(self) -> str:
        return f"<History of {self.id} at version {self.version}>"

    @classmethod
    def of(cls, raw: Sequence[LogEntry], last_hash: str = "") -> "History":
        first, *rest = effective(raw)
        if not isinstance(first.event, GameStarted):
            raise BadBook("A game in this book does not begin with its start.")
        opening = begin(first.event)
        return cls(tuple(raw), opening, _fold(opening, rest), last_hash)

    def then(self, entries: Sequence[LogEntry], last_hash: str = "") -> "History":
        """Return the history with more lines. After a correction, only what it moves is folded again."""
        raw, kept, rest = (*self.raw, *entries), self.moments, in_play(entries)
        if any(isinstance(entry.event, Corrected) for entry in entries):
            start, *counted = effective(raw)
            if start is not raw[0]:  # only in a damaged game
                return History.of(raw, last_hash)
            pairs = zip(kept, counted, strict=False)
            same = len(list(takewhile(lambda pair: pair[0].entry is pair[1], pairs)))
            kept, rest = kept[:same], counted[same:]
        game = kept[-1].after if kept else self.opening
        return History(raw, self.opening, (*kept, *_fold(game, rest)), last_hash)

    def through(self, number: str) -> "History":
        """Return the game up to the end of a play, keeping later renamings, rulings and disputes."""
        end = self.end_of(self.play(number))
        played = self.moments[:end]
        numbers = {moment.number for moment in played if isinstance(moment.entry.event, PlayResolved)}
        since = [
            entry
            for entry, _, _ in self.moments[end:]
            if isinstance(entry.event, Renamed | RunRuled | DecisionRuled | DisputeClosed)
            or (isinstance(entry.event, DisputeRaised) and entry.event.play in numbers)
        ]
        return History(self.raw, self.opening, (*played, *_fold(played[-1].after, since)))

    @property
    def id(self) -> str:
        return self.opening.start.game

    @property
    def is_imported(self) -> bool:
        return self.raw[0].stamp.seat == IMPORTER

    @property
    def version(self) -> int:
        return len(self.raw)

    @property
    def game(self) -> Game:
        return self.moments[-1].after if self.moments else self.opening

    def game_after(self, version: int) -> Game:
        """Return the game just after an event, or the game as it stands if that event was struck."""
        return next((moment.after for moment in self.moments if moment.entry.version == version), self.game)

    def number_at(self, index: int) -> str:
        """Return the number of the play that comes next at an index among the moments."""
        return self.moments[index].number if index < len(self.moments) else self.game.number

    def play(self, number: str) -> Moment:
        for moment in self.plays:
            if moment.number == number:
                return moment
        known = "It has no plays yet."
        marks = (moment.event for moment in self.moments)
        if any(isinstance(e, Corrected) and (e.how, e.address) == (Correction.STRIKE, number) for e in marks):
            known = "It was struck."
        elif self.plays:
            known = f"They run from {self.plays[0].number} to {self.plays[-1].number}."
        raise Missing(f"Game {self.id} has no play {number}. {known}")

    def index(self, moment: Moment) -> int:
        return next(index for index, other in enumerate(self.moments) if other is moment)

    def end_of(self, closing: Moment) -> int:
        """Return the index of the first moment after a play and the rulings or calls entered with it."""
        end, version = self.index(closing) + 1, closing.entry.version + 1
        for entry, _, _ in self.moments[end:]:
            if entry.version != version or not entry.stamp.part or isinstance(entry.event, Corrected):
                break
            end, version = end + 1, version + 1
        return end

    @cached_property
    def open_turn(self) -> Turn | None:
        """The turn that is under way at the charts. It is cached because finding its question is slow."""
        return open_turn(self.game)

    @cached_property
    def plays(self) -> list[Moment]:
        return [moment for moment in self.moments if type(moment.entry.event) is PlayResolved]

    @cached_property
    def asides(self) -> list[Moment]:
        """The moments that are not plays."""
        return [moment for moment in self.moments if type(moment.entry.event) is not PlayResolved]

    @cached_property
    def addresses(self) -> dict[int, str]:
        """The address of each substitution (`s1`), note (`n1`) and dispute (`d1`), by version."""
        counts = Counter[str]()
        addresses: dict[int, str] = {}
        for line in lines(self.raw):
            for kind, run in groupby(line, key=lambda entry: type(entry.event)):
                if letter := _ADDRESS_LETTERS.get(kind):
                    counts[letter] += 1
                    addresses |= {entry.version: f"{letter}{counts[letter]}" for entry in run}
        return addresses

    @cached_property
    def as_entered(self) -> list[Moment]:
        """Each stored event after the start, struck or not, in the game as it stood when that was entered."""
        if len(self.moments) + 1 == len(self.raw) and not self._has_corrections:
            return list(self.moments)
        moments: list[Moment] = []
        standing, folded, game = Standing(), list[Moment](), self.opening
        standing.add(self.raw[0])
        for entry in self.raw[1:]:
            if not (entry.stamp.part or isinstance(entry.event, Corrected)):
                game = folded[-1].after if folded else self.opening
            taken_off, following = standing.add(entry)
            del folded[len(folded) - taken_off :]
            again = _fold(folded[-1].after if folded else self.opening, following)
            folded += again
            latest = folded[-1].after if folded else self.opening
            after = next((own.after for own in again if own.entry is entry), latest)
            moments.append(Moment(entry, game, after))
            game = after
        return moments

    @cached_property
    def _has_corrections(self) -> bool:
        return any(type(entry.event) is Corrected for entry in self.raw)

    @cached_property
    def struck(self) -> set[int]:
        """The versions that do not count."""
        return struck(self.raw)

    def first_seen(self, moment: Moment) -> Moment:
        """Return the same event in the game as it stood when it was typed, before any later correction."""
        return self.as_entered[moment.entry.version - 2]


def _fold(game: Game, entries: Iterable[LogEntry]) -> tuple[Moment, ...]:
    moments = []
    for entry in entries:
        before, game = game, _after(game, entry)
        moments.append(Moment(entry, before, game))
    return tuple(moments)


def _after(game: Game, entry: LogEntry) -> Game:
    """Apply an event, unless it is a play with no room: after the game's end, or with a fourth out.

    A correction that is being tried can leave such a play. It only takes its number, for the refusal to name.
    """
    event, state = entry.event, game.state
    if type(event) is PlayResolved and (state.final or has_no_room(event.play, state.outs)):
        number = game.next_number if game.inserted else game.next_number + 1
        return game._replace(pending=(), inserted="", next_number=number)
    return evolve(game, entry)
