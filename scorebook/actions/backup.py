"""Backing a book up: a checked copy in one file, which can be made while the book is in use."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from scorebook.actions.exporting import export_games
from scorebook.actions.receipts import Receipt
from scorebook.files.file import File
from scorebook.files.game_file import ends_of_streams, read_game_file
from scorebook.files.writing import refusing_if_unwritable, replacing
from scorebook.refusals import BadBook, Refusal
from scorebook.store.namesakes import stream_here
from scorebook.store.sealing import Sealed, check_chain, games_among, stream_title
from scorebook.store.sqlite import SQLiteStore
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import checked
from scorebook.support.words import counted

_ANOTHER_NAME = "Give the backup another name."
_DAMAGED = "No backup was made, since the book is damaged. An export saves all of it that is whole."


@checked
def back_up(book: StoredBook, path: Path | str) -> Receipt:
    """Writes a checked copy of the book. It is a game file for a PostgreSQL book or a `.jsonl` path.

    It replaces only an earlier backup: a file whose every event the book still has.
    """
    path, store = Path(path).expanduser(), book.store
    if not store.last_position():
        raise Refusal(f"{book.name} has nothing to back up.")
    with refusing_if_unwritable(path):
        _check_place(book, path)
        with replacing(path) as partial:
            if isinstance(store, SQLiteStore) and path.suffix.lower() != ".jsonl":
                streams, form = _copy_book(store, partial, path), "a book"
            else:
                streams, form = _copy_as_game_file(book, partial), "a game file"
    games = counted(len(games_among(streams)), "game")
    return Receipt(f"Backed up {games} to {path}, as {form}, and checked the copy.")


def _check_place(book: StoredBook, path: Path) -> None:
    """Refuses a place where a backup would cost something, or be spoiled."""
    real = os.path.realpath(path)
    if isinstance(book.store, SQLiteStore):
        own = os.path.realpath(book.store.path)
        if real in (f"{own}{end}" for end in ("", "-wal", "-shm", "-journal", ".tables", ".index")) or (
            path.exists() and path.samefile(own)
        ):
            raise Refusal(f"{path} is the book itself, or one of its own files. {_ANOTHER_NAME}")
    if path.exists() and not path.is_file():
        raise Refusal(f"{path} is not a file. Name the file that the backup is to be.")
    if path.exists() and path.stat().st_size:
        try:
            lost = _first_lacking(book, _ends_in(path))
        except Refusal:
            raise Refusal(f"{path} is not an earlier backup, or is damaged. {_ANOTHER_NAME}") from None
        if lost:
            why = f"{path} has events that this book lacks ({stream_title(lost)}), which would be lost."
            raise Refusal(f"{why} {_ANOTHER_NAME}")
    if Path(f"{real}-wal").exists():  # SQLite would apply it to the new file
        raise Refusal(f"{path} is open as a book, or was not closed: {path}-wal is there. {_ANOTHER_NAME}")


def _ends_in(path: Path) -> list[tuple[Sealed, Sealed]]:
    """Returns the first and the last event of each stream in a book or a game file."""
    with path.open("rb") as file:
        is_database = file.read(6) == b"SQLite"
    if not is_database:
        return list(ends_of_streams(File.at(path)))
    with closing(SQLiteStore(path)) as earlier:
        return [(events[0], events[-1]) for events in _streams_of(earlier) if events]


def _first_lacking(book: StoredBook, ends: Iterable[tuple[Sealed, Sealed]]) -> str | None:
    """Returns a stream whose last event is not in the book. A hash vouches for all that came before it."""
    for first, last in ends:
        if not book.store.holds([last._replace(stream=stream_here(book.store, first))]):
            return last.stream
    return None


def _streams_of(store: SQLiteStore) -> Iterator[list[Sealed]]:
    return (store.read_many([stream])[stream] for stream in store.streams_since(0))


def _copy_book(store: SQLiteStore, partial: Path, path: Path) -> list[str]:
    """Copies and checks the book, and returns its streams."""
    store.copy_to(partial, str(path))
    with closing(SQLiteStore(partial)) as copy:
        copy.name = store.name  # a fault in the copy is the book's
        if faults := copy.faults():
            raise BadBook(" ".join([*faults, _DAMAGED]))
        try:
            for events in _streams_of(copy):
                check_chain(events)
        except BadBook as refusal:
            raise BadBook(f"{refusal} {_DAMAGED}") from None
        return copy.streams_since(0)


def _copy_as_game_file(book: StoredBook, partial: Path) -> list[str]:
    """Exports the book, reads the file back as an import would, and returns its streams."""
    with partial.open("wb") as file:
        exported = export_games(book, file)
    if not exported.whole:
        raise BadBook(" ".join([*exported.notices, _DAMAGED]))
    skipped: list[str] = []
    try:
        streams = [events[0].stream for _, events in read_game_file(File.at(partial), skipped)]
    except Refusal as refusal:
        skipped.append(refusal.message.replace(" Nothing was imported.", ""))
    if skipped:
        why = " ".join(skipped).replace(str(partial), "The copy").replace(partial.name, "The copy")
        raise Refusal(f"{why} No backup was made, since it would not import.")
    return streams
