"""The book in a PostgreSQL database, which several servers can share."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

import psycopg
from eventsourcing.persistence import InterfaceError, OperationalError, PersistenceError
from eventsourcing.postgres import PostgresDatastore
from platformdirs import user_cache_path
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, RowMaker, dict_row, tuple_row
from psycopg_pool import PoolTimeout

from scorebook.refusals import BadBook
from scorebook.store.log import FORMAT, LOCK_SECONDS, NO_TRIGGERS, EventLog, Store
from scorebook.store.sealing import BareSealed

_LOCKED = "another program is keeping it locked"
_TAKE_LOCK = f"SELECT pg_advisory_xact_lock({int.from_bytes(b'SCBK')})"
# The library's table would take an UPDATE, a DELETE or a gap in a stream's versions.
_TRIGGERS = {
    "append_only": "BEFORE UPDATE OR DELETE OR TRUNCATE ON scorebook_events "
    "EXECUTE FUNCTION scorebook_refuse()",
    "in_order": "BEFORE INSERT ON scorebook_events FOR EACH ROW EXECUTE FUNCTION scorebook_in_order()",
}
_ADDED_SCHEMA = (
    """CREATE FUNCTION scorebook_refuse() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'append-only'; END $$""",
    """CREATE FUNCTION scorebook_in_order() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    IF NEW.originator_version != 1 + coalesce((SELECT originator_version FROM scorebook_events
        WHERE originator_id = NEW.originator_id ORDER BY originator_version DESC LIMIT 1), 0)
    THEN RAISE integrity_constraint_violation USING MESSAGE = 'out of sequence'; END IF;
    RETURN NEW; END $$""",
    *(f"CREATE TRIGGER {name} {rest}" for name, rest in _TRIGGERS.items()),
    'CREATE INDEX ON scorebook_events (originator_id COLLATE "C") WHERE originator_version = 1',
    f"CREATE TABLE scorebook_format AS SELECT {FORMAT} AS version",
)
_TRIGGERS_IN_FORCE = """SELECT tgname FROM pg_trigger
    WHERE tgrelid = 'scorebook_events'::regclass AND tgenabled IN ('O', 'A')"""
# The factory insists on these, though our datastore takes its address from the URL.
_BLANK_ADDRESS = {f"POSTGRES_{key}": "" for key in ("DBNAME", "HOST", "USER", "PASSWORD")}

# The pool would print every failed try to connect, and one refusal is enough.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


def _settings_in(url: str) -> dict[str, Any]:
    """Parses a URL, unless a bare `@` or `/` spills its password into the parts that messages show."""
    with suppress(psycopg.Error, UnicodeError):  # its message may repeat the password
        settings = conninfo_to_dict(url)
        if not any("@" in str(settings.get(key)) for key in ("host", "port", "dbname")):
            return {"connect_timeout": 10, **settings, "client_encoding": "utf8"}
    raise BadBook(
        "The book's address is not of the form postgresql://USER@HOST:PORT/DATABASE. "
        "In a password, write @ as %40, / as %2F and % as %25."
    )


def _row_maker(cursor: psycopg.Cursor[Any]) -> RowMaker[DictRow]:
    """Reads a tampered row's NULL state as empty, since the library would crash on it."""
    make = dict_row(cursor)
    return lambda values: row | {"state": b""} if (row := make(values)).get("state", b"") is None else row


def _limit_waits(connection: psycopg.Connection[Any]) -> None:
    """The library limits only a writer's wait for a lock, and a reader would wait for ever."""
    connection.execute(f"SET lock_timeout = '{LOCK_SECONDS}s'")


class _NoAnswer(PersistenceError):
    """No connection could be had."""


class _Datastore(PostgresDatastore):
    def after_connect_func(self) -> Callable[[psycopg.Connection[Any]], None]:
        set_up = super().after_connect_func()

        def after_connect(connection: psycopg.Connection[Any]) -> None:
            set_up(connection)
            _limit_waits(connection)

        return after_connect

    @contextmanager
    def get_connection(self) -> Iterator[psycopg.Connection[DictRow]]:
        """Gives up after one timeout. The library would wait ten times, for a connection or for a lock."""
        try:
            with super().get_connection() as connection:
                yield connection
        except OperationalError as error:
            if isinstance(error.__cause__, PoolTimeout):
                raise _NoAnswer("the database does not answer") from None
            if isinstance(error.__cause__, psycopg.errors.LockNotAvailable):
                raise PersistenceError(_LOCKED) from None
            raise

    def query(self, sql: str, values: tuple[object, ...]) -> list[tuple[Any, ...]]:
        with self.get_connection() as connection:
            return connection.cursor(row_factory=tuple_row).execute(sql.replace("?", "%s"), values).fetchall()


class PostgresStore(Store):
    _POSITION, _EVENTS = "notification_id", "scorebook_events"
    JOIN_TEXTS = "string_agg"
    _FIND_TABLE = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = ?"
    _IN_RANGE = """scorebook_events AS event
        WHERE originator_version = 1 AND originator_id COLLATE "C" >= ? AND originator_id COLLATE "C" < ?
        ORDER BY (SELECT notification_id FROM scorebook_events WHERE originator_id = event.originator_id
            ORDER BY originator_version DESC LIMIT 1)"""

    def __init__(self, url: str) -> None:
        self._settings = _settings_in(url)
        host, port, database = (self._settings.get(key, "") for key in ("host", "port", "dbname"))
        server = f"{host}:{port}" if port else host
        super().__init__(f"postgresql://{server}/{database}")

    @property
    def tables_path(self) -> Path:
        name_hash = sha256(self.name.encode()).hexdigest()[:16]
        return user_cache_path("scorebook", appauthor=False) / f"{name_hash}.tables"

    def execute(self, sql: str, *values: object) -> None:
        with self._errors_as_bad_book(), self._open_to_write().datastore.transaction(commit=True) as cursor:
            cursor.execute(_TAKE_LOCK)  # servers that start together may make the same table
            cursor.execute(sql.replace("?", "%s"), values)

    def faults(self) -> list[str]:
        """Asks the catalogue, since the library knows nothing of the triggers."""
        triggers = {name for (name,) in self.query(_TRIGGERS_IN_FORCE)}
        return [NO_TRIGGERS] if self._log and not triggers >= set(_TRIGGERS) else []

    def _put(self, log: EventLog, events: Sequence[BareSealed]) -> None:
        try:
            super()._put(log, events)
        except (_NoAnswer, InterfaceError, OperationalError) as error:  # perhaps only the reply was lost
            raise BadBook(
                f"The book {self.name} cannot be used: {_first_line(error)}. "
                "This may have been stored even so. Look before you try again."
            ) from None

    def _open_if_made(self) -> EventLog | None:
        with psycopg.connect(**self._settings) as connection:
            _limit_waits(connection)
            return self._new_log(connection) if self._is_made(connection) else None

    def _create(self) -> EventLog:
        """Makes the book under a lock, with its format table last, so racing writers find it whole."""
        with psycopg.connect(**self._settings) as connection:
            _limit_waits(connection)
            connection.execute(_TAKE_LOCK)
            if not self._is_made(connection):
                self._new_log(connection, create_table="yes").close()
                for statement in _ADDED_SCHEMA:
                    connection.execute(statement)
            return self._new_log(connection)

    def _is_made(self, connection: psycopg.Connection[Any]) -> bool:
        """Looks for our format table, which the library knows nothing of. Refuses a newer format."""
        if not connection.execute(self._FIND_TABLE.replace("?", "%s"), ["scorebook_format"]).fetchone():
            return False
        if connection.execute("SELECT 1 FROM scorebook_format WHERE version > %s", [FORMAT]).fetchone():
            raise self._too_new()
        return True

    def _new_log(self, connection: psycopg.Connection[Any], create_table: str = "no") -> EventLog:
        # The library would use the schema `public`, whatever the connection's search path.
        ((schema,),) = connection.execute("SELECT coalesce(current_schema(), '')").fetchall()
        datastore = _Datastore(
            *("", "", "", "", ""),
            max_overflow=15,
            pre_ping=True,
            lock_timeout=LOCK_SECONDS,
            schema=schema,
            originator_id_type="text",
        )
        # The five blanks are all that the library takes of an address, and sslmode is not among them.
        datastore.pool.kwargs = {**self._settings, "row_factory": _row_maker}
        # The pool's retries grow ever further apart, so after a long outage it does better to start afresh.
        datastore.pool.reconnect_timeout = 4
        env = {"PERSISTENCE_MODULE": "eventsourcing.postgres", "CREATE_TABLE": create_table, **_BLANK_ADDRESS}
        return EventLog(datastore, env)

    @contextmanager
    def _errors_as_bad_book(self) -> Iterator[None]:
        try:
            yield
        except (psycopg.Error, PersistenceError) as error:
            raise self._unusable(_first_line(error)) from None


def _first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0].rstrip(".")[:300]
