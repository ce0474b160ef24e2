"""The commands that bring games in and send them out."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import projections
import scorebook
from cli.commands import command
from cli.commands.options import EncodingOption
from cli.output import acknowledge, tell
from projections.tables.season_tables import SEASON_TABLES
from scorebook.files.file import File
from scorebook.store.stored_book import StoredBook

_FILES = "Game files (.jsonl); Retrosheet event files, folders, zips or game logs."


class ExportFormat(StrEnum):
    RETROSHEET = "retrosheet"
    JSONL = "jsonl"


@command("import")
def import_(
    book: StoredBook,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help=_FILES)],
    rescore: Annotated[bool, typer.Option("--rescore", help="Ignore the event files' judgements.")] = False,
    season: Annotated[str | None, typer.Option(help="For event files. Default: each game's year.")] = None,
    encoding: EncodingOption = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only report. Nothing is written.")] = False,
) -> None:
    """Import game files, or Retrosheet event files. A game that cannot be taken is skipped and reported.

    Example: scorebook import 2023eve.zip
    """
    given = [File.at(path, encoding) for path in files]
    done = scorebook.import_games(
        book, *given, rescore=rescore, season=season, dry_run=dry_run, tables=[SEASON_TABLES]
    )
    tell(*done.notices, *done.skipped)
    if done.new or done.extended or done.unchanged or done.skipped or dry_run or not done.notices:
        tell(done.summary)
    raise typer.Exit(1 if done.skipped else 0)


@command("export")
def export(
    book: StoredBook,
    out: Annotated[Path, typer.Option("--out", help="The game file to write, or the folder to fill.")],
    games: Annotated[
        list[str] | None, typer.Argument(metavar="[GAME...]", help="Default: the whole book.")
    ] = None,
    format: Annotated[
        ExportFormat | None,
        typer.Option("--format", case_sensitive=False, help="Needless for a .jsonl file."),
    ] = None,
    season: Annotated[str | None, typer.Option(help="One season, with its rosters and schedule.")] = None,
) -> None:
    """Export games as one file with every event and hash, or as Retrosheet event, roster and team files.

    Example: scorebook export g1 --format jsonl --out g1.jsonl
    """
    if format is None and out.suffix.lower() != ".jsonl":
        raise typer.BadParameter("Choose retrosheet or jsonl.", param_hint="--format")
    if format is ExportFormat.RETROSHEET:
        done = projections.export_event_files(book, out, *games or (), season=season)
    else:
        done = scorebook.export_games(book, out, *games or (), season=season)
    acknowledge(done)
    raise typer.Exit(0 if done.whole else 1)


@command("backup")
def backup(
    book: StoredBook,
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="A new file, or an earlier backup to replace.")
    ],
) -> None:
    """Copy the whole book to one file, and check the copy. It is safe while the book is in use.

    Example: scorebook backup league-backup.db
    """
    acknowledge(scorebook.back_up(book, path))
