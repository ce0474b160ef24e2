"""The commands that enter lines without the prompt."""

from collections.abc import Iterable
from typing import Annotated

import typer

from cli.commands import command
from cli.commands.options import GameArgument
from cli.output import complain, tell, tell_wrapped
from cli.prompt.desk import Desk, Quit, say
from projections.render.situation import suggestion_text
from projections.render.text import wrapped
from scorebook.refusals import Refusal
from scorebook.store.stored_book import StoredBook

Lines = Annotated[list[str], typer.Argument(metavar="LINE...", help="The prompt's lines, one per argument.")]


@command("enter", ignore_unknown_options=True)  # a rating such as -5 is a line
def enter(book: StoredBook, game: GameArgument, lines: Lines) -> None:
    """Enter lines without the prompt. Stops at the first that is refused.

    Example: scorebook enter g1 K BB "S8 send throw 773"
    """
    if "--dry-run" in lines[1:]:
        raise typer.BadParameter(
            "It goes at the end of the line that it tries, inside the quotes.", param_hint="--dry-run"
        )
    feed(Desk(book, game), lines, numbered=len(lines) > 1)


@command("undo")
def undo(book: StoredBook, game: GameArgument) -> None:
    """Strike the last line of a game.

    Example: scorebook undo g1
    """
    feed(Desk(book, game), ["undo"], numbered=False)


def feed(desk: Desk, lines: Iterable[str], *, numbered: bool) -> None:
    told = None
    for number, line in enumerate(lines, 1):
        try:
            say(desk.take(line))
        except Quit:
            break
        except Refusal as refusal:
            complain(refusal, f"Line {number}: " if numbered else "")
            raise typer.Exit(1) from None
        if (suggestion := desk.suggestion) and suggestion != told:
            tell_wrapped(suggestion_text(suggestion))
        told = suggestion
    if question := desk.now.question:
        tell(*desk.advice)
        print(wrapped(question))
