"""Tables that are worked out from the log, kept in a disposable SQLite file, and caught up when read."""

import json
import sqlite3
from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias, TypeVar

from scorebook.game.history import History
from scorebook.refusals import DAMAGED_DATA_ERRORS, BadBook, Refusal
from scorebook.store.sealing import GAME_STREAM, BareSealed, Sealed, check_chain, unseal
from scorebook.store.soundness import sound_history
from scorebook.store.stored_book import StoredBook
from scorebook.store.table_file import APPLICATION_ID, is_damaged, is_unwritable, open_tables, remove_if_empty
from scorebook.support.workers import in_batches

if TYPE_CHECKING:
    import sqlite_utils

T = TypeVar("T")
Database: TypeAlias = "sqlite_utils.Database"
Rows = defaultdict[str, list[tuple[Any, ...]]]  # by table

_TROUBLES = (Refusal, sqlite3.Error, OSError, *DAMAGED_DATA_ERRORS)
_SCHEMA = "SELECT sql FROM sqlite_master WHERE type IN ('table', 'view')"


class DerivedTables(ABC):
    """A bookmark in the file says how far the log has been read. `damaged` lists the streams left out."""

    title: str
    shape: int  # a file of any other shape is made again

    @abstractmethod
    def path(self, book: StoredBook) -> Path: ...

    @abstractmethod
    def create(self, db: Database) -> None: ...

    @abstractmethod
    def add_game(self, history: History, rows: Rows) -> None: ...

    @abstractmethod
    def add_other_stream(self, events: list[Sealed], rows: Rows) -> None: ...

    @abstractmethod
    def forget(self, db: Database, stream: str) -> None:
        """Deletes a stream's rows, before its new ones go in."""

    def touched_by(self, book: StoredBook, streams: list[str]) -> list[str]:
        """Returns the streams whose rows must be made again, once these have been written to."""
        return streams

    @contextmanager
    def updating(self, db: Database) -> Iterator[None]:
        """Surrounds each change to the rows."""
        yield

    def insert(self, db: Database, rows: Rows) -> None:
        """Not through sqlite-utils' `insert_all`, which takes five times as long (docs/speed.md)."""
        for name, own in rows.items():
            if own:
                db.conn.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(own[0]))})", own)

    def read(self, book: StoredBook, question: Callable[[Database], T], *, afresh: bool = False) -> T:
        """The answer to a question, once the tables have caught up or, if `afresh`, been made again.

        A damaged file is replaced. Where no file can be written, the tables are made in memory.
        """
        for anew in (False, True) if book.store.last_position() else ():
            try:
                with closing(self.open(book, anew=anew)) as db:
                    return question(self._caught_up(book, db, afresh))
            except Refusal:
                raise
            except Exception as error:
                if is_unwritable(error):
                    remove_if_empty(self.path(book))
                    if afresh:
                        raise Refusal(f"{self.path(book)} cannot be written: {error}.") from None
                    break
                if anew or not is_damaged(self.path(book)):
                    raise
        with closing(open_tables(None)) as db:
            return question(self._caught_up(book, db, afresh))

    def left_out(self, book: StoredBook) -> list[str]:
        return self.read(book, lambda db: [row["stream"] for row in db.table("damaged").rows])

    def discard(self, book: StoredBook) -> None:
        with suppress(OSError, sqlite3.Error):
            if self.path(book).is_file():
                self.open(book, anew=True).close()
                remove_if_empty(self.path(book))

    def open(self, book: StoredBook, *, anew: bool = False) -> Database:
        path = self.path(book)
        return open_tables(path, is_usual=path.stem == book.store.tables_path.stem, anew=anew)

    def _caught_up(self, book: StoredBook, db: Database, afresh: bool) -> Database:
        def catch_up(check_games: bool) -> None:
            with self.transaction(book, db, afresh) as bookmark:
                bookmark.position = self.read_on(book, db, bookmark.position, check_games)

        try:
            catch_up(check_games=False)
        except (*DAMAGED_DATA_ERRORS, sqlite3.IntegrityError):
            catch_up(check_games=True)  # to find and leave out a game that another program rewrote
        return db

    @contextmanager
    def transaction(self, book: StoredBook, db: Database, afresh: bool = False) -> Iterator["Bookmark"]:
        """The rows and the bookmark are saved together, or neither is."""
        with db.conn:
            db.execute("BEGIN IMMEDIATE")  # two commands at once take turns
            bookmark = Bookmark(before := 0 if afresh else self._position(book, db))
            if not before:
                self._start_again(db)
            with self.updating(db):
                yield bookmark
            if bookmark.position != before:
                db.table("bookmark").update(
                    self.shape, {"position": bookmark.position, "hash": hash_at(book, bookmark.position)}
                )

    def _position(self, book: StoredBook, db: Database) -> int:
        """How far the tables have read; 0 if they are of another log or shape, or have been altered."""
        for mark in db.table("bookmark").rows:
            is_whole = {*json.loads(mark.get("schema") or "[null]")} <= {
                sql for (sql,) in db.execute(_SCHEMA)
            }
            if is_whole and mark["shape"] == self.shape and isinstance(position := mark["position"], int):
                return position if hash_at(book, position) == mark["hash"] else 0
        return 0

    def _start_again(self, db: Database) -> None:
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        for view in db.views:
            view.drop()
        for table in db.tables:
            table.drop()
        self.create(db)
        db.table("damaged").create({"stream": str, "problem": str}, pk="stream")
        schema = json.dumps([sql for (sql,) in db.execute(_SCHEMA)])
        db.table("bookmark").insert(
            {"shape": self.shape, "position": 0, "hash": "", "schema": schema}, pk="shape"
        )

    def read_on(self, book: StoredBook, db: Database, position: int, check_games: bool = False) -> int:
        """Replaces the rows of each stream written to since a position, and returns the one reached."""
        last, streams = book.store.last_position(), book.store.streams_since(position)
        streams = self.touched_by(book, streams) if position else streams
        # What was left out is tried again: the book may have been busy, or the scorebook upgraded.
        left_out = [row["stream"] for row in db.table("damaged").rows if book.store.has(row["stream"])]
        for chosen, check in ((left_out, True), (streams, check_games)):
            if not chosen:
                continue
            work = partial(self._rows_of_streams, book.location, check)
            for batch, rows in in_batches(work, chosen, f"Making the {self.title}", book.progress):
                for stream in batch if position else ():
                    db.table("damaged").delete_where("stream = ?", [stream])
                    self.forget(db, stream)
                self.insert(db, rows)
        return last

    def _rows_of_streams(self, location: Path | str, check_games: bool, streams: list[str]) -> Rows:
        """Worker processes run this."""
        rows = Rows(list)
        with StoredBook(location) as book:
            stored: dict[str, list[Sealed]] = {}
            with suppress(BadBook):  # one cannot be read, and reading them singly will tell which
                stored = book.store.read_many(streams)
            for stream in streams:
                try:
                    events = stored.get(stream) or book.store.read(stream)
                    if not stream.startswith(GAME_STREAM):
                        self.add_other_stream(events, rows)
                    elif check_games:
                        self.add_game(sound_history(events), rows)
                    else:
                        check_chain(events)
                        self.add_game(History.of([unseal(event) for event in events]), rows)
                except Refusal as refusal:  # one damaged game must not hide all the others
                    rows["damaged"].append((stream, refusal.message))
        return rows

    def rows_of(self, *histories: History) -> Rows:
        rows = Rows(list)
        for history in histories:
            self.add_game(history, rows)
        return rows


@dataclass
class Bookmark:
    position: int


def hash_at(book: StoredBook, position: int) -> str | None:
    return next((event.hash for _, event in book.store.since(position - 1, 1)), None)


class Intake:
    """Takes in the rows that an import has worked out, which spares reading its games back.

    It gives up on any trouble with the file, since the next reader catches up on whatever it missed.
    """

    def __init__(self, tables: DerivedTables, book: StoredBook) -> None:
        self._tables, self._book, self._stack = tables, book, ExitStack()
        self._opened: tuple[Database, Bookmark] | None = None
        self._given_up = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: Any) -> None:
        with suppress(*_TROUBLES):
            self._stack.__exit__(*exception)
        if self._opened or self._given_up:
            remove_if_empty(self._tables.path(self._book))

    def take(self, appended: Sequence[BareSealed], rows: Rows) -> None:
        """The rows go in only if their events are the very next after the bookmark. Else it reads on."""
        if self._given_up:
            return
        tables, book = self._tables, self._book
        try:
            if self._opened is None:
                db = self._stack.enter_context(closing(tables.open(book)))
                self._opened = db, self._stack.enter_context(tables.transaction(book, db))
            db, bookmark = self._opened
            first, last = bookmark.position + 1, bookmark.position + len(appended)
            if appended and [hash_at(book, first), hash_at(book, last)] == [
                appended[0][-1],
                appended[-1][-1],
            ]:
                tables.insert(db, rows)
                bookmark.position = last
            else:
                bookmark.position = tables.read_on(book, db, bookmark.position)
        except _TROUBLES as trouble:
            self._given_up = True
            self.__exit__(type(trouble), trouble, None)
