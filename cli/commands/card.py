"""The command that exports the scorecard."""

import sys
from typing import Annotated

import typer

from cli.commands import command
from cli.commands.options import FORMAT, Fonts, OutOption, SystemFonts, WhichGame, chosen
from cli.output import screen_width, tell
from projections.drawing.paper import Paper
from projections.reports.card import FILE_WIDTH, CardFormat, card_file
from scorebook.files.writing import write_whole
from scorebook.store.stored_book import StoredBook


@command("card")
def card(
    book: StoredBook,
    game: WhichGame,
    blank: Annotated[bool, typer.Option("--blank", help="Only the lineups, for scoring in pen.")] = False,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.LETTER,
    dice: Annotated[bool, typer.Option("--dice/--no-dice", help="Show the dice in each cell.")] = True,
    fonts: Fonts = None,
    system_fonts: SystemFonts = True,
    format: Annotated[CardFormat | None, FORMAT] = None,
    out: OutOption = None,
) -> None:
    """The scorecard: as text, or drawn for printing and passing around.

    Example: scorebook card g1 --out g1.pdf --paper a4
    """
    format = chosen(format, out, CardFormat.TEXT)
    if format in (CardFormat.PDF, CardFormat.PNG) and out is None and sys.stdout.isatty():
        raise typer.BadParameter(f"A terminal cannot show that. Name a file, as in: --out card.{format}")
    history, width = game.history(book), FILE_WIDTH if out else screen_width(FILE_WIDTH)
    file = card_file(
        history,
        format,
        paper=paper,
        book=book,
        dice=dice,
        blank=blank,
        width=width,
        fonts=fonts or (),
        system_fonts=system_fonts,
    )
    if out:
        write_whole(out, [file.data])
    elif format in (CardFormat.TEXT, CardFormat.JSON):
        print(file.data.decode(), end="", flush=True)
    else:
        sys.stdout.buffer.write(file.data)
        sys.stdout.flush()
    tell(*file.notices)
