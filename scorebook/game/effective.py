"""Turns the raw stream into the effective one, which every report reads."""

from collections import Counter
from collections.abc import Iterator, Sequence

from scorebook.game.events import BETWEEN_MANAGERS, Corrected, Correction, Event, LogEntry


def lines(entries: Sequence[LogEntry]) -> list[list[LogEntry]]:
    """Group events by the typed line that made them."""
    grouped: list[list[LogEntry]] = []
    for entry in entries:
        if entry.stamp.part and grouped:
            grouped[-1].append(entry)
        else:
            grouped.append([entry])
    return grouped


def struck(raw: Sequence[LogEntry]) -> set[int]:
    """Return the versions that do not count. A correction that is itself struck strikes nothing."""
    return {entry.version for entry, counts in _backward(raw) if not counts}


def _backward(raw: Sequence[LogEntry]) -> Iterator[tuple[LogEntry, bool]]:
    """Yield the events from the last to the first, each with whether it counts."""
    gone: set[int] = set()
    for entry in reversed(raw):
        version, event, _ = entry
        if type(event) is Corrected and version not in gone:
            gone.update(event.strikes)
            if event.how is Correction.UNDO:
                gone.add(version)
        yield entry, version not in gone


def in_play(entries: Sequence[LogEntry]) -> list[LogEntry]:
    """Leave out the managers' requests for consent and their answers, which are no part of the game."""
    return [entry for entry in entries if type(entry.event) not in BETWEEN_MANAGERS]


def effective(raw: Sequence[LogEntry]) -> list[LogEntry]:
    """Return the events that count, in the order of play."""
    if Corrected not in [type(entry.event) for entry in raw]:
        return in_play(raw)
    placed: list[int] = []
    at = 0
    for version, event, stamp in raw:
        if isinstance(event, Corrected) and event.after is not None:
            at = placed.index(event.after) + 1
        elif isinstance(event, Corrected) or not stamp.part:
            at = len(placed)
        placed.insert(at, version)
        at += 1
    gone = struck(raw)
    return in_play([raw[version - 1] for version in placed if version not in gone])


def last_standing(raw: Sequence[LogEntry]) -> list[LogEntry]:
    """Return the line that `undo` would strike: the last that still counts, and never the start."""
    line, stands = list[LogEntry](), False
    for entry, counts in _backward(raw[1:]):
        line.insert(0, entry)
        stands = stands or (counts and type(entry.event) not in BETWEEN_MANAGERS)
        if not entry.stamp.part:
            if stands:
                return line
            line = []
    return []


class Standing:
    """The effective stream as it grows. An event costs only as much as it moves, however long the game."""

    def __init__(self) -> None:
        self._placed: list[LogEntry] = []  # struck or not
        self._events: dict[int, Event] = {}
        self._strikes = Counter[int]()  # by version, how many corrections that count have struck it
        self._at = 0

    def add(self, entry: LogEntry) -> tuple[int, list[LogEntry]]:
        """Return how many events are taken off the end of the effective stream, and those that follow."""
        version, event, stamp = entry
        placed, was_counted = self._placed, dict[int, bool]()
        if isinstance(event, Corrected) and event.after is not None:
            self._at = self._index(event.after) + 1
        elif isinstance(event, Corrected) or not stamp.part:
            self._at = len(placed)
        placed.insert(self._at, entry)
        self._events[version], was_counted[version] = event, False
        if isinstance(event, Corrected):
            if max(event.strikes, default=0) >= version:
                raise ValueError("a correction can strike only what came before it")
            self._strike(event.strikes, 1, was_counted)
            self._strikes[version] += event.how is Correction.UNDO
        first, self._at = min(map(self._index, was_counted)), self._at + 1
        tail = in_play(placed[first:])
        taken_off = sum(was_counted.get(own.version, not self._strikes[own.version]) for own in tail)
        return taken_off, [own for own in tail if not self._strikes[own.version]]

    def _index(self, version: int) -> int:
        """Corrections are mostly of the latest events, so the search runs backward."""
        return next(at for at in reversed(range(len(self._placed))) if self._placed[at].version == version)

    def _strike(self, versions: Sequence[int], by: int, was_counted: dict[int, bool]) -> None:
        """Strike events, or with -1 restore them. What a struck correction had struck counts again."""
        for version in versions:
            counted, event = not self._strikes[version], self._events[version]
            was_counted.setdefault(version, counted)
            self._strikes[version] += by
            if isinstance(event, Corrected) and counted != (not self._strikes[version]):
                self._strike(event.strikes, -by, was_counted)
