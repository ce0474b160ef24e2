"""The tasks that check the book, and make copies of it."""

import shutil
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import projections
import scorebook
from cli.web.office.task import Ask, Box, Done, Season, task
from scorebook.actions.receipts import Receipt
from scorebook.refusals import one_of
from scorebook.store.sqlite import SQLiteStore
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import slug

KEEPING = "Checking and saving"
_FORMATS = ("scorebook", "retrosheet")


def _saved(receipt: Receipt, file: Path, *, written_to: Path | None = None, ok: bool = True) -> Done:
    """The place where the server keeps a file means nothing to whoever downloads it."""
    return Done(
        replace(receipt, summary=receipt.summary.replace(str(written_to or file), file.name)),
        file=file,
        ok=ok,
    )


def _zipped(receipt: Receipt, folder: Path, *, ok: bool = True) -> Done:
    file = Path(shutil.make_archive(str(folder), "zip", folder))
    shutil.rmtree(folder)
    return _saved(receipt, file, written_to=folder, ok=ok)


@task(KEEPING, "verify", "Verify the record", "Verify")
def verify(
    book: StoredBook,
    game: Annotated[str | None, Ask("Game", hint="With none, the whole book.")] = None,
    digest: Annotated[
        str | None, Ask("A digest that was noted earlier", hint="Is that history still here?")
    ] = None,
) -> Done:
    """Checks that nothing stored has been altered, that every dice play follows the rules, and that each box
    score proves.
    """
    report = projections.verify_report(book, game, digest=digest)
    ok = report.data()["ok"]
    return Done(
        Receipt("The record is whole." if ok else "The record has faults."), report=report.written(), ok=ok
    )


@task(KEEPING, "backup", "Back up the book", "Make a backup")
def back_up(book: StoredBook, folder: Path) -> Done:
    """A checked copy of the whole book in one file. It is safe to make while games are going on."""
    file = folder / f"scorebook-{book.today()}.{'db' if isinstance(book.store, SQLiteStore) else 'jsonl'}"
    return _saved(scorebook.back_up(book, file), file)


@task(KEEPING, "export", "Export games", "Export")
def export(
    book: StoredBook,
    folder: Path,
    season: Annotated[
        str | None, Ask("Season", Box.SEASON, "With its rosters and schedule, to send to its managers.")
    ] = None,
    games: Annotated[
        tuple[str, ...], Ask("Or these games", Box.WORDS, "With no season and no games, the whole book.")
    ] = (),
    format: Annotated[str, Ask("As a file for", Box.CHOICE, choices=_FORMATS)] = _FORMATS[0],
) -> Done:
    """One file that another scorebook can import, or a zip of Retrosheet event files."""
    name = slug(season or "-".join(games[:3]) or "scorebook")
    if one_of(_FORMATS, format) == "retrosheet":
        done = projections.export_event_files(book, folder / name, *games, season=season)
        return _zipped(done, folder / name, ok=done.whole)
    done = scorebook.export_games(book, file := folder / f"{name}.jsonl", *games, season=season)
    return _saved(done, file, ok=done.whole)


@task(KEEPING, "site", "Make a web site", "Make the site")
def write_site(book: StoredBook, folder: Path, season: Season) -> Done:
    """The season as a zip of pages that any host can serve. A whole real season takes a few minutes."""
    site = folder / f"{slug(season)}-site"
    written = projections.write_site(book, site, season=season)
    return _zipped(replace(written, summary="The site is ready. Unzip it, and open index.html."), site)


@task(KEEPING, "rebuild", "Make the season tables again", "Make them again")
def rebuild(book: StoredBook) -> Done:
    """The standings and figures are worked out afresh from the games. No game is changed."""
    return Done(projections.rebuild_tables(book))
