"""Results go to standard output or a file, and messages to standard error."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from projections.render.text import width_of, wrapped
from scorebook.actions.receipts import Receipt
from scorebook.files.writing import write_whole
from scorebook.refusals import ManyFaults, Notice, Refusal, Remedy
from scorebook.support.progress import Advance
from scorebook.support.words import printable

_HINTS = {
    Remedy.NAME_RULES: "--rules",
    Remedy.NAME_TEAM: "--team",
    Remedy.NAME_SEASON: "--season",
    Remedy.NAME_REAL_SEASON: "--season and --actual",
    Remedy.NAME_SHEET: "--sheet",
    Remedy.NAME_YEAR: "--year",
    Remedy.NAME_ENCODING: "--encoding",
    Remedy.NAME_TABLE: "--table",
    Remedy.NAME_LAYOUT: "--layout",
    Remedy.EXPLAIN_EMPTY_CELLS: "--empty",
    Remedy.GIVE_RATINGS: "--set",
    Remedy.DECIDE_AUTOMATICALLY: "--auto",
    Remedy.ADD_FONTS: "--fonts FOLDER",
    Remedy.MOVE_TABLES: "--tables",
    Remedy.LIST_GAMES: "`scorebook games` lists them.",
    Remedy.SHOW_CHARTS: "`scorebook charts` shows those that can be changed.",
    Remedy.START_GAME: "Start one with: scorebook play",
    Remedy.SET_SEASON: "See: scorebook season set --help",
    Remedy.SET_SCHEDULE: "Give it one with: scorebook season schedule SEASON, and a FILE or --games N",
    Remedy.IMPORT_ROSTER: "Bring one in with: scorebook roster import FILE --team TEAM",
    Remedy.IMPORT_GAMES: "Use: scorebook import FOLDER",
    Remedy.MAKE_CARDS: "See: scorebook cardset --help",
    Remedy.RULE: "`scorebook accept GAME` counts a game, and `scorebook void GAME` sets one aside.",
    Remedy.SET_ROLE: "If this book is a manager's: scorebook season set SEASON --role manager",
    Remedy.SET_PLAYOFFS: "Set them with: scorebook season playoffs SEASON",
}


def deliver(text: str, out: Path | None) -> None:
    if out is None:
        print(text, flush=True)
    else:
        write_whole(out, [f"{text}\n".encode()])


def screen_width(otherwise: int) -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else otherwise


def with_hint(message: str, remedy: Remedy | None = None) -> str:
    """The message, and how its remedy is applied from the shell."""
    remedy = message.remedy if isinstance(message, Notice) else remedy
    if remedy is None:
        return message
    hint = _HINTS[remedy]
    return f"{message.removesuffix('.')} ({hint})." if hint.startswith("--") else f"{message} {hint}"


def tell(*messages: str) -> None:
    for message in messages:
        print(printable(with_hint(message)), file=sys.stderr)


def acknowledge(receipt: Receipt) -> None:
    tell(*receipt.notices, receipt.summary)


def tell_wrapped(*notices: str) -> None:
    """Long notices, in lines that fit a terminal."""
    for text in map(with_hint, notices):
        tell(*(wrapped(text).splitlines() if sys.stderr.isatty() else [text]))


@contextmanager
def progress_bar(title: str, size: int) -> Iterator[Advance]:
    """It is drawn only on a terminal, and is gone when the work is done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich import console, progress

    with progress.Progress(console=console.Console(stderr=True), transient=True) as bar:
        yield partial(bar.advance, bar.add_task(title, total=size))


def refusal_lines(refusal: Refusal, place: str = "") -> list[str]:
    """The line with the offending token marked, and then why."""
    lines = []
    if refusal.line is not None and refusal.span is not None:
        line, (start, end) = printable(refusal.line), refusal.span
        lines = [f"  {line}", f"  {' ' * width_of(line[:start])}{'^' * max(width_of(line[start:end]), 1)}"]
    message = place + with_hint(refusal.message, refusal.remedy)
    parts = map(printable, message.split("\n") if isinstance(refusal, ManyFaults) else [message])
    return [*lines, *(wrapped(part, later="") if sys.stderr.isatty() else part for part in parts)]


def complain(refusal: Refusal, place: str = "") -> None:
    print("\n".join(refusal_lines(refusal, place)), file=sys.stderr)
