"""The eventsourcing application that holds a book's events, and the store that is built on it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from threading import RLock
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.persistence import InfrastructureFactory, IntegrityError, Mapper, StoredEvent
from eventsourcing.utils import Environment, EnvType

from scorebook.refusals import BadBook, Refusal, Stale
from scorebook.store.limits import CORRECTION, LONG_GAME, StreamSize
from scorebook.store.sealing import GAME_STREAM, BareSealed, Sealed, stream_title

FORMAT = 1
LOCK_SECONDS = 30
NO_TRIGGERS = "The triggers that keep it append-only have been removed."
_GAME_CHANGED = "The game changed while this line was being entered. Look, and try again."

# A row's state is JSON, laid out so that the body's own bytes can be cut from it.
_HASH = slice(len(b'{"hash":"'), len(b'{"hash":"') + 64)
_BODY = slice(_HASH.stop + len(b'","body":'), -1)
_AROUND_BODY = _BODY.start + 1  # bytes


class SealedMapper(Mapper[str]):
    """Converts between `Sealed` and a row. `Any`, because the library names an event's fields differently."""

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        stream, version, kind, body, own_hash = domain_event
        return StoredEvent(stream, version, kind, b'{"hash":"%b","body":%b}' % (own_hash.encode(), body))

    def to_domain_event(self, row: StoredEvent) -> Any:
        return _sealed(str(row.originator_id), row.originator_version, row.topic, row.state)


class EventLog(Application[str]):
    name = "scorebook"  # also names the PostgreSQL table, so it must never change

    def __init__(self, datastore: Any, env: EnvType) -> None:
        self.datastore = datastore
        super().__init__(env)

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Leaves out `os.environ`, where a stray variable could redirect or encrypt the book."""
        return Environment(name, env)

    def construct_factory(self, env: Environment) -> InfrastructureFactory:
        """Gives the factory our datastore, as it has no settings for sslmode or for syncing to disk."""
        factory = super().construct_factory(env)
        cast(Any, factory).datastore = self.datastore
        return factory

    def construct_mapper(self) -> Mapper[str]:
        return SealedMapper(self.construct_transcoder())


class Store(ABC):
    """Streams of sealed events. The book is made by the first write, never by a read."""

    _POSITION: str  # the column that orders all events
    _EVENTS: str  # their table
    _FIND_TABLE: str  # a query of the database's catalogue, by table name
    _IN_RANGE: str  # a FROM clause for the streams between two names, ordered by their last events
    JOIN_TEXTS: str  # the SQL function that joins a column's values into one text

    def __init__(self, name: str) -> None:
        self.name = name  # for messages, so with no password
        self._log: EventLog | None = None
        self._opening = RLock()  # threads share one log, and so one pool of connections

    @property
    def tables_path(self) -> Path:
        """The default place for the season tables, which for a book in a file is beside it."""
        return Path(f"{self.name}.tables")

    def close(self) -> None:
        if self._log:
            self._log.close()
        self._log = None

    def append(self, events: Sequence[BareSealed]) -> None:
        """Stores all of the events durably, or none of them.

        To collide with these very events is a success: they were stored, and only the reply was lost.
        """
        for own in _by_stream(events):
            self._check_limits(own)
        with self._errors_as_bad_book():
            try:
                self._put(self._open_to_write(), events)
            except IntegrityError:
                if not self.holds(events):
                    raise Stale(_GAME_CHANGED) from None

    def holds(self, events: Sequence[BareSealed]) -> bool:
        """Whether every one of these events is stored, exactly as it is given."""
        return all(self.read(own[0][0], after=own[0][1] - 1)[: len(own)] == own for own in _by_stream(events))

    def _put(self, log: EventLog, events: Sequence[BareSealed]) -> None:
        log.events.put(cast(Any, events))

    def _check_limits(self, new: list[BareSealed]) -> None:
        """Refuses events that would leave their stream too large to be imported again."""
        stream, before = new[0][0], new[0][1] - 1
        size = StreamSize(stream, before)
        if before > (LONG_GAME if stream.startswith(GAME_STREAM) else 0):
            sums = f"""SELECT count(CASE topic WHEN ? THEN 1 END), sum(length(state) - {_AROUND_BODY})
            FROM {self._EVENTS} WHERE originator_id = ?"""
            for corrections, stored in self.query(sums, CORRECTION, stream):
                size.corrections, size.size = corrections, stored or 0
        size.add(new)
        if limit := size.limit_passed():
            raise Refusal(f"{stream_title(stream)} would be past {limit}, so this was not stored.")

    def read(self, stream: str, after: int = 0) -> list[Sealed]:
        with self._errors_as_bad_book():
            log = self._open()
            return cast(list[Sealed], list(log.events.get(stream, gt=after))) if log else []

    def read_many(self, streams: Sequence[str]) -> dict[str, list[Sealed]]:
        """Returns each stream's events from one SQL scan. `read` takes 1.6 to 1.8 times the CPU for them."""
        found: dict[str, list[Sealed]] = {stream: [] for stream in streams}
        scan = f"""SELECT originator_id, originator_version, topic, state FROM {self._EVENTS}
        WHERE originator_id IN ({", ".join("?" for _ in found)}) AND originator_version > 0 ORDER BY 1, 2"""
        with self._errors_as_bad_book():
            for stream, version, kind, state in self.query(scan, *found) if found else []:
                found[stream].append(_sealed(stream, version, kind, state))
        return found

    def has(self, stream: str) -> bool:
        return self.first(stream) is not None

    def first(self, stream: str) -> Sealed | None:
        with self._errors_as_bad_book():
            log = self._open()
            return cast(Sealed | None, next(iter(log.events.get(stream, limit=1)), None)) if log else None

    def last_hash(self, stream: str) -> str:
        """Returns the hash that vouches for all of a stream, or nothing if it has no events."""
        with self._errors_as_bad_book():
            log = self._open()
            last = log.events.get(stream, desc=True, limit=1) if log else ()
            return next((cast(Sealed, event).hash for event in last), "")

    def last_position(self) -> int:
        with self._errors_as_bad_book():
            log = self._open()
            return (log.recorder.max_notification_id() or 0) if log else 0

    def since(self, position: int, limit: int) -> list[tuple[int, Sealed]]:
        """Returns the events after a position, of every stream, in stored order and with their positions."""
        with self._errors_as_bad_book():
            if (log := self._open()) is None:
                return []
            rows = log.recorder.select_notifications(position + 1, limit)
            return [(row.id, cast(Sealed, log.mapper.to_domain_event(row))) for row in rows]

    def streams_since(self, position: int) -> list[str]:
        """Returns the streams that have events after a position, ordered by the first such event."""
        new = f"SELECT originator_id, {self._POSITION} AS at FROM {self._EVENTS} WHERE {self._POSITION} > ?"
        if position:
            new += f" LIMIT {2**62}"  # or SQLite walks every stream's index to group a few new events
        return self._stream_names(f"({new}) AS new GROUP BY 1 ORDER BY min(at)", position)

    def streams(self, prefix: str) -> list[str]:
        """Returns the streams under a prefix that ends in a slash, the most recently written last."""
        return self._stream_names(self._IN_RANGE, prefix, f"{prefix[:-1]}0")  # "0" follows "/"

    def latest(self, prefix: str) -> str | None:
        """Returns the most recently written stream whose name has this prefix."""
        last = f"{self._EVENTS} WHERE substr(originator_id, 1, ?) = ? ORDER BY {self._POSITION} DESC LIMIT 1"
        return next(iter(self._stream_names(last, len(prefix), prefix)), None)

    def has_table(self, name: str) -> bool:
        return bool(self.query(self._FIND_TABLE, name))

    def query(self, sql: str, *values: object) -> list[tuple[Any, ...]]:
        """Returns the rows of a SELECT, or none if the book has not been made yet."""
        with self._errors_as_bad_book():
            log = self._open()
            return log.datastore.query(sql, values) if log else []

    def execute(self, sql: str, *values: object) -> None:
        """Runs and commits a statement on a table that does not hold events."""
        with self._errors_as_bad_book(), self._open_to_write().datastore.transaction(commit=True) as cursor:
            cursor.execute(sql, values)

    def _stream_names(self, source: str, *values: object) -> list[str]:
        """Scans in SQL, because the library could list streams only by loading every event."""
        return [str(name) for (name,) in self.query(f"SELECT originator_id FROM {source}", *values)]

    def _open(self) -> EventLog | None:
        with self._opening:
            self._log = self._log or self._open_if_made()
            return self._log

    def _open_to_write(self) -> EventLog:
        with self._opening:
            self._log = self._open() or self._create()
            return self._log

    def _unusable(self, why: str) -> BadBook:
        return BadBook(f"The book {self.name} cannot be used: {why}. Nothing more was written.")

    def _too_new(self) -> BadBook:
        return BadBook(f"{self.name} was written by a newer scorebook. Upgrade to open it.")

    @abstractmethod
    def faults(self) -> list[str]:
        """Returns what is wrong with the database itself, apart from its events."""

    @abstractmethod
    def _open_if_made(self) -> EventLog | None: ...

    @abstractmethod
    def _create(self) -> EventLog: ...

    @abstractmethod
    def _errors_as_bad_book(self) -> AbstractContextManager[None]: ...


def _by_stream(events: Sequence[BareSealed]) -> Iterator[list[BareSealed]]:
    return (list(own) for _, own in groupby(events, key=itemgetter(0)))


def _sealed(stream: str, version: int, kind: object, state: object) -> Sealed:
    """Takes any kind and state, so that a tampered row gets as far as the hash check that names it."""
    data = state if isinstance(state, bytes) else str(state).encode()
    return Sealed(stream, version, str(kind), data[_BODY], data[_HASH].decode("latin-1"))
