"""The book as one SQLite file."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from typing import Any, cast

from eventsourcing.persistence import PersistenceError
from eventsourcing.sqlite import SQLiteConnection, SQLiteDatastore, SQLiteRecorder

from scorebook.refusals import BadBook, Refusal
from scorebook.store.log import FORMAT, LOCK_SECONDS, NO_TRIGGERS, EventLog, Store

APPLICATION_ID = int.from_bytes(b"SCBK")
OLDEST_SQLITE = 3, 32  # for iif, the newest thing in our SQL or in what we use of our libraries'
_JSON_BUILT_IN = 3, 38  # before this, its JSON functions could be left out
# Some builds, such as Apple's, do not sync each commit; and on macOS a plain sync stops at the drive's cache.
_DURABLE = "PRAGMA fullfsync = ON", "PRAGMA synchronous = FULL"

# The library's table would take an UPDATE, a DELETE or a gap in a stream's versions.
_TRIGGERS = (
    "CREATE TRIGGER no_update BEFORE UPDATE ON stored_events BEGIN SELECT RAISE(ABORT, 'append-only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON stored_events BEGIN SELECT RAISE(ABORT, 'append-only'); END",
    # This one stops INSERT OR REPLACE too, by version or by rowid, which fires neither of the others.
    """CREATE TRIGGER in_order BEFORE INSERT ON stored_events
    WHEN NEW.originator_version != 1 + coalesce(
        (SELECT max(originator_version) FROM stored_events WHERE originator_id = NEW.originator_id), 0)
    OR NEW.rowid BETWEEN 1 AND (SELECT max(rowid) FROM stored_events)
    BEGIN SELECT RAISE(ABORT, 'out of sequence'); END""",
)
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_TROUBLES = {
    sqlite3.SQLITE_CORRUPT: "it is damaged or cut short, so go back to a copy or an exported file",
    sqlite3.SQLITE_NOTADB: "it is not a scorebook, or its beginning is damaged",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full, or is failing",
    sqlite3.SQLITE_READONLY: "it is read-only, or its folder is",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened, so check its permissions and its folder's",
    sqlite3.SQLITE_BUSY: "another program is keeping it locked",
}


def check_sqlite() -> None:
    """Refuses a SQLite that cannot run our SQL."""
    needed = f"The scorebook needs SQLite {'.'.join(map(str, OLDEST_SQLITE))} or later, with JSON functions."
    found = f"This Python has SQLite {sqlite3.sqlite_version}"
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise BadBook(f"{needed} {found}. Install a newer Python.")
    if sqlite3.sqlite_version_info < _JSON_BUILT_IN:
        with closing(sqlite3.connect(":memory:")) as connection:
            try:
                connection.execute("SELECT json('1')")
            except sqlite3.OperationalError:
                raise BadBook(f"{needed} {found}, without them. Install a newer Python.") from None


def file_uri(path: PurePath) -> str:
    """Returns SQLite's address for a file. It takes no host, so a network share's goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


class _Datastore(SQLiteDatastore):
    @contextmanager
    def get_connection(self, *, commit: bool) -> Iterator[SQLiteConnection]:
        with super().get_connection(commit=commit) as connection:
            if not vars(connection).get("is_durable"):  # a reader too, as the last to close folds the log in
                for pragma in _DURABLE:
                    connection.cursor().execute(pragma)
                vars(connection)["is_durable"] = True
            yield connection

    def query(self, sql: str, values: tuple[object, ...]) -> list[tuple[Any, ...]]:
        with self.transaction(commit=False) as cursor:
            cursor.sqlite_cursor.row_factory = None  # plain tuples
            return cursor.sqlite_cursor.execute(sql, values).fetchall()


class SQLiteStore(Store):
    _POSITION, _EVENTS = "rowid", "stored_events"
    JOIN_TEXTS = "group_concat"
    _FIND_TABLE = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
    _IN_RANGE = "stored_events WHERE originator_id >= ? AND originator_id < ? GROUP BY 1 ORDER BY max(rowid)"

    def __init__(self, path: Path) -> None:
        super().__init__(str(path))
        self.path = self._real_path = path
        self._no_room = False  # on the disk, for the two files that SQLite keeps beside an open book

    def faults(self) -> list[str]:
        """Asks SQLite itself, since the library checks neither the file nor the triggers."""
        with self._errors_as_bad_book():
            if self._open() is None:
                return []
            with closing(self._connect()) as connection:
                damage = [row[0] for row in connection.execute("PRAGMA integrity_check(1)") if row[0] != "ok"]
                triggers = {row[0] for row in connection.execute("SELECT sql FROM sqlite_master")}
        found = [f"The file is damaged: {' '.join(text.split())}." for text in damage]
        return found if triggers >= set(_TRIGGERS) else [*found, NO_TRIGGERS]

    def copy_to(self, path: Path, name: str) -> None:
        """Copies the book as it stands at one moment, while others go on writing. `name` is for messages."""
        path.touch(self.path.stat().st_mode & 0o666 | 0o600)  # it is as private as the book
        with self._errors_as_bad_book(), closing(self._connect()) as source:
            try:
                with closing(sqlite3.connect(path)) as copy:
                    source.backup(copy)
            except sqlite3.OperationalError as error:
                if (code := error.sqlite_errorcode & 0xFF) not in _NO_ROOM:
                    raise
                raise Refusal(f"{name} cannot be written: {_TROUBLES[code]}.") from None

    def _open_to_write(self) -> EventLog:
        with self._opening:
            if self._no_room:
                self.close()  # there may be room by now
            self._open()
            if self._no_room:
                raise self._unusable(_TROUBLES[sqlite3.SQLITE_IOERR])
            if self._is_read_only():
                raise self._unusable(_TROUBLES[sqlite3.SQLITE_READONLY])
            return super()._open_to_write()

    def _open_if_made(self, *, no_room: bool = False) -> EventLog | None:
        self._no_room = no_room
        self._real_path = Path(os.path.realpath(self.path))  # `resolve` would raise on a loop of links
        if not self.path.exists():
            return None
        if not self.path.is_file():
            raise BadBook(f"{self.path} is not a file, so it cannot be a scorebook.")
        # SQLite takes any one-byte file for an empty one, as on some disks it starts its own as `S`.
        if self.path.stat().st_size == 1 and self.path.read_bytes() != b"S":
            raise BadBook(f"{self.path} is not a scorebook.")
        try:
            with closing(self._connect()) as connection:
                connection.execute("BEGIN")
                if not self._is_made(connection):
                    return None
                self._check_length(connection)
        except sqlite3.OperationalError as error:
            if no_room or error.sqlite_errorcode & 0xFF not in _NO_ROOM:
                raise
            return self._open_if_made(no_room=True)  # it can still be read, and so exported to another disk
        return self._new_log()

    def _create(self) -> EventLog:
        """Makes the table with its triggers and header in one transaction, which the library cannot do."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        log = self._new_log()
        table = cast(SQLiteRecorder, log.recorder).create_table_statements
        with closing(self._connect()) as connection:
            _use_write_ahead_log(connection)
            connection.execute("BEGIN IMMEDIATE")
            if not self._is_made(connection):  # a racing writer may have made it
                header = (f"PRAGMA application_id = {APPLICATION_ID}", f"PRAGMA user_version = {FORMAT}")
                for statement in (*table, *_TRIGGERS, *header):
                    connection.execute(statement)
            connection.execute("COMMIT")
        return log

    def _new_log(self) -> EventLog:
        uri = self._uri()
        datastore = _Datastore(uri, lock_timeout=LOCK_SECONDS, originator_id_type="text")
        datastore.pool.max_overflow, datastore.pool.pool_timeout = 100, LOCK_SECONDS
        env = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": uri, "CREATE_TABLE": "no"}
        log = EventLog(datastore, env)
        # This recorder inserts many rows in one call, as it need not give back their positions.
        log.events = log.factory.event_store(log.mapper, log.factory.aggregate_recorder())
        return log

    def _connect(self) -> sqlite3.Connection:
        """Connects without the library, which would change the journal of a file that may not be ours."""
        connection = sqlite3.connect(self._uri(), uri=True, timeout=LOCK_SECONDS, isolation_level=None)
        connection.execute(_DURABLE[0])
        return connection

    def _uri(self) -> str:
        uri = file_uri(self._real_path)
        if (self._no_room or self._is_read_only()) and not self._has_write_ahead_log():
            return f"{uri}?immutable=1"  # or even a read makes two files beside it, which stay read-only
        return uri

    def _is_read_only(self) -> bool:
        path = self._real_path
        # In the other order, a book that another writer is just making would pass for read-only.
        return any(place.exists() and not os.access(place, os.W_OK) for place in (path, path.parent))

    def _has_write_ahead_log(self) -> bool:
        """Whether a `-wal` file may hold commits that the main file lacks."""
        with suppress(FileNotFoundError):
            return Path(f"{self._real_path}-wal").stat().st_size > 0
        return False

    def _check_length(self, connection: sqlite3.Connection) -> None:
        """Refuses a file cut short within its last page, which SQLite would fill out with zeros."""
        (page,) = connection.execute("PRAGMA page_size").fetchone()
        if self.path.stat().st_size % page and not self._has_write_ahead_log():
            raise self._unusable(_TROUBLES[sqlite3.SQLITE_CORRUPT])

    def _is_made(self, connection: sqlite3.Connection) -> bool:
        """Returns whether the header marks a book, or False if the file is empty. Refuses anything else."""
        (owner,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if owner == APPLICATION_ID and version > FORMAT:
            raise self._too_new()
        if owner != APPLICATION_ID and (
            owner or connection.execute("SELECT 1 FROM sqlite_master").fetchone()
        ):
            raise BadBook(f"{self.path} is some other program's database, not a scorebook.")
        return bool(owner)

    @contextmanager
    def _errors_as_bad_book(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self._unusable(str(error.strerror)) from None
        except (sqlite3.Error, PersistenceError) as error:
            code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
            raise self._unusable(_TROUBLES.get(code, f"it may be damaged ({str(error)[:100]})")) from None
        except (UnicodeError, LookupError):  # a name in its schema or its index is garbled
            raise self._unusable(_TROUBLES[sqlite3.SQLITE_CORRUPT]) from None


def _use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """Turns on WAL mode, retrying because SQLite does not wait for a lock to change its journal."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
