"""The prompt's commands that change nothing: reports, help and the bullpen."""

import re
from collections.abc import Callable

from cli.output import screen_width
from projections.game.situation import situation
from projections.live.advice import advice_now
from projections.live.help import offered
from projections.live.ratings_grid import ratings_grids
from projections.render.form import bullpen_document
from projections.render.ratings_grid import ratings_document
from projections.render.roster import roster_document
from projections.render.situation import advice_lines
from projections.render.text import as_text, wrapped
from projections.reports.audit import audit_report
from projections.reports.box import box_report
from projections.reports.card import FILE_WIDTH, CardFormat, card_file
from projections.reports.chances import chances_report
from projections.reports.log import log_report
from projections.reports.situation import situation_text
from projections.reports.tables import form_of
from scorebook.game.history import History
from scorebook.store.stored_book import StoredBook
from scorebook.systems.procedure import Roll

_RUNNERS = (
    "Runners move by default. To say otherwise, add them: S8 2-H 1-3, F9 3XH(9-2), 6-3 2-2, S7 B-2(E7)."
)
_LOOKING_BACK = re.compile(r"(box|card|log) (?:--at[ =])?(v?[0-9]+[a-z]?)")


def aside(book: StoredBook, history: History, words: list[str]) -> str | None:
    """Return the report that the words ask for, or None if they are not one of these commands."""
    no_dice = words[0] == "card" and "--no-dice" in words
    line = " ".join(word for word in words if not (no_dice and word == "--no-dice"))
    if audit := re.fullmatch(r"audit(?: (?!--)(\S+))?", line):
        return audit_report(history, audit[1], book).written()
    if back := _LOOKING_BACK.fullmatch(line):
        line, history = back[1], book.history_at(history.id, back[2])
    reports: dict[str, Callable[[], str]] = {
        "box": lambda: box_report(history, book).written(),
        "card": lambda: card_grid(history, dice=not no_dice),
        "log": lambda: log_report(history).written(),
        "advice": lambda: (
            "\n".join(advice_lines(advice_now(history, book))) or "There is no advice to give now."
        ),
        "chances": lambda: chances_report(history).written(),
        "show": lambda: situation_text(history, book),
        "lineup": lambda: as_text(roster_document(history.game)),
        "ratings": lambda: as_text(ratings_document(ratings_grids(history.game))),
        "bullpen": lambda: as_text(bullpen_document(history.game, form_of(book, history))),
        **dict.fromkeys(("help", "?"), lambda: help_text(history)),
    }
    return reports[line]() if line in reports else None


def card_grid(history: History, *, dice: bool = True) -> str:
    file = card_file(history, CardFormat.TEXT, dice=dice, width=screen_width(FILE_WIDTH))
    return file.data.decode().removesuffix("\n")


def help_text(history: History) -> str:
    now = situation(history)
    lines = [wrapped(now.question)] if now.asks else []
    if isinstance(now.asks, Roll):
        lines.append("Type the faces in order, together or apart: 773 or 7 7 3.")
    for title, words in offered(history).items():
        lines.append(f"{title}:")
        width = max(6, *map(len, words))
        cells = [f"  {word:<{width}} {meaning}" for word, meaning in words.items()]
        across = max(80 // (max(map(len, cells)) + 1), 1)
        lines += [
            "".join(cell.ljust(80 // across) for cell in cells[at : at + across]).rstrip()
            for at in range(0, len(cells), across)
        ]
        if title == "Results":
            lines.append(wrapped(_RUNNERS, "  "))
    return "\n".join(lines)
