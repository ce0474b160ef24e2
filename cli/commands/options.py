"""The arguments and options that several commands share."""

import re
import sys
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from cli.output import deliver, tell
from projections.reports.report import Report, ReportFormat
from scorebook.files.file import File, encoding_notices
from scorebook.files.writing import write_whole
from scorebook.game.history import History
from scorebook.refusals import Refusal, Remedy
from scorebook.store.stored_book import StoredBook
from scorebook.support.days import read_day
from scorebook.support.words import listed

F = TypeVar("F", bound=StrEnum)

_EXTENSIONS = {"md": "markdown", "bb": "bbcode", "htm": "html", "txt": "text"}
_NOT_TEXT = ("pdf", "png", "svg", "jpg", "jpeg", "gif", "doc", "docx", "xls", "ods")

GameArgument = Annotated[str, typer.Argument(metavar="GAME", help="The game's id.")]
OutOption = Annotated[Path | None, typer.Option("--out", help="Write to this file.")]
SomeRules = Annotated[
    str | None, typer.Option("--rules", help="The dice game, or its FILE.toml. Default: the season's.")
]
SheetOption = Annotated[str | None, typer.Option("--sheet", help="Which sheet of a workbook.")]
EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Of the text that is read, such as mac_roman. Default: detected."),
]
ChartsOption = Annotated[Path | None, typer.Option(metavar="FILE", help="TOML that replaces chart cells.")]
OptionsOption = Annotated[
    list[str] | None,
    typer.Option("--option", metavar="NAME=VALUE", help="An option or house rule. Repeatable."),
]
Fonts = Annotated[
    list[Path] | None,
    typer.Option(
        envvar="SCOREBOOK_FONTS",
        metavar="FOLDER",
        exists=True,
        file_okay=False,
        help="A folder of more fonts.",
    ),
]
SystemFonts = Annotated[bool, typer.Option(help="Use this machine's fonts for any that are lacking.")]
FORMAT = typer.Option("--format", case_sensitive=False, help="Default: by the extension of --out, or text.")


def _day(text: str) -> date:
    try:
        return read_day(text)
    except Refusal:
        raise typer.BadParameter(f"{text} is not a day written as YYYY-MM-DD.") from None


def day_option(flag: str, help: str) -> Any:
    return typer.Option(flag, parser=_day, metavar="YYYY-MM-DD", help=help)


def rules_of(text: str | None, encoding: str | None = None) -> str | File | None:
    """Returns a dice game's name, or its file. No name has a dot or a slash in it."""
    return File.at(text, encoding) if text and re.search(r"[./\\]", text) else text


def text_of(path: Path | None, encoding: str | None) -> str | None:
    """Returns the text of a file, if one is named, and says so if it was taken not to be Unicode."""
    if path is None:
        return None
    text = (file := File.at(path, encoding)).text()
    tell(*encoding_notices(file))
    return text


@dataclass(frozen=True)
class WhichGame:
    game: Annotated[
        str | None, typer.Argument(metavar="[GAME]", help="Default: the game last written to.")
    ] = None
    at: Annotated[
        str | None,
        typer.Option("--at", metavar="PLAY|vN", help="After this play, or as the book stood at version N."),
    ] = None

    def history(self, book: StoredBook) -> History:
        if game := self.game or book.latest():
            return book.history_at(game, self.at)
        raise Refusal(f"{book.name} has no games yet.", remedy=Remedy.START_GAME)


@dataclass(frozen=True)
class Output:
    format: Annotated[ReportFormat | None, FORMAT] = None
    out: OutOption = None

    def show(self, report: Report) -> None:
        tell(*report.notices)
        format = chosen(self.format, self.out, ReportFormat.TEXT)
        if format is not ReportFormat.XLSX:
            deliver(report.written(format), self.out)
        elif self.out:
            write_whole(self.out, [report.as_bytes(format)])
        elif sys.stdout.isatty():
            raise typer.BadParameter("A terminal cannot show xlsx. Add --out FILE.", param_hint="--format")
        else:
            sys.stdout.buffer.write(report.as_bytes(format))
            sys.stdout.flush()


def chosen(format: F | None, out: Path | None, default: F) -> F:
    """Returns the format asked for, or the one that the file's extension names, which must be on offer."""
    extension = out.suffix.lower().removeprefix(".") if out else ""
    name = _EXTENSIONS.get(extension, extension)
    offered = {member.value: member for member in type(default)}
    if format is None and name not in offered and name in (*ReportFormat, *_NOT_TEXT):
        raise typer.BadParameter(
            f"This does not come as {name}. Choose {listed(offered, 'or')}.", param_hint="--out"
        )
    return format or offered.get(name, default)
