"""The scorecard, in each of its formats."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from projections.drawing.pages import draw
from projections.drawing.paper import Paper
from projections.drawing.printing import Printer
from projections.drawing.web_card import web_card
from projections.game.scorecard import blank_card, scorecard
from projections.render.card_text import card_text
from projections.render.data import as_json
from projections.reports.box import so_far_in
from scorebook.game.history import History
from scorebook.refusals import Notice, Remedy, one_of
from scorebook.store.stored_book import StoredBook

_MOST_NAMED = 12  # of the characters that no font has
FILE_WIDTH = 120  # a nine-inning card in one grid of text


class CardFormat(StrEnum):
    TEXT = "text"
    PDF = "pdf"
    PNG = "png"
    SVG = "svg"
    HTML = "html"
    JSON = "json"


@dataclass(frozen=True)
class CardFile:
    data: bytes = field(repr=False)
    notices: list[str] = field(default_factory=list)


def card_file(
    history: History,
    format: str = CardFormat.PDF,
    *,
    paper: str = Paper.LETTER,
    dice: bool = True,
    blank: bool = False,
    width: int = FILE_WIDTH,
    fonts: Sequence[Path] = (),
    system_fonts: bool = True,
    book: StoredBook | None = None,
) -> CardFile:
    """The scorecard as a file.

    A `blank` one has only the teams. `width` is for text, and `book` for HTML's box score.
    """
    format, card = one_of(CardFormat, format), blank_card(history) if blank else scorecard(history)
    if format in (CardFormat.TEXT, CardFormat.JSON):
        text = as_json(card) if format is CardFormat.JSON else card_text(card, width, dice=dice)
        return CardFile(f"{text}\n".encode())
    drawing = draw(card, one_of(Paper, paper), dice=dice)
    if format is CardFormat.SVG:
        return CardFile(f"{drawing.svg()}\n".encode())
    if format is CardFormat.HTML:
        return CardFile(
            f"{web_card(None if blank else history, drawing, so_far_in(book, history))}\n".encode()
        )
    printer = Printer(fonts, system_fonts=system_fonts)
    data = printer.pdf(drawing) if format is CardFormat.PDF else printer.png(drawing)
    return CardFile(data, lacking_fonts(printer.lacking(drawing.svg())))


def lacking_fonts(lacking: str) -> list[str]:
    """Return a notice of the characters that no font has, if there are any."""
    more = f" and {len(lacking) - _MOST_NAMED} more" if len(lacking) > _MOST_NAMED else ""
    text = (
        f"No font has {' '.join(lacking[:_MOST_NAMED])}{more}, so boxes are printed there. "
        "Install a font that does, such as Noto Sans CJK for Japanese, or put one in a folder."
    )
    return [Notice(text, Remedy.ADD_FONTS)] if lacking else []


def card_svg(history: History) -> str:
    """The scorecard, drawn."""
    return card_file(history, CardFormat.SVG).data.decode().removesuffix("\n")
