"""The commands that examine the record."""

from typing import Annotated

import typer

import projections
from cli.commands import command
from cli.commands.options import Output
from scorebook.store.stored_book import StoredBook

EveryGame = Annotated[str | None, typer.Argument(metavar="[GAME]", help="Default: every game.")]
Play = Annotated[str | None, typer.Argument(metavar="[PLAY]", help="A play's number.")]
Digest = Annotated[str | None, typer.Option(help="One that was noted earlier: is that history still here?")]
Season = Annotated[str | None, typer.Option("--season", help="Only this season.")]


@command("audit")
def audit(
    book: StoredBook,
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="The game's id.")] = None,
    play: Play = None,
    season: Annotated[str | None, typer.Option("--season", help="The league's audit of this one.")] = None,
    *,
    output: Output,
) -> None:
    """Why a play came out as it did; or what in a game, or in a league's season, deserves a look.

    Example: scorebook audit g1 12 --format markdown
    """
    if game is None:
        output.show(projections.league_audit_report(book, season))
    elif season is None:
        output.show(projections.audit_report(book.history(game), play, book))
    else:
        raise typer.BadParameter("Give a game or --season, and not both.")


@command("verify")
def verify(book: StoredBook, game: EveryGame = None, digest: Digest = None, *, output: Output) -> None:
    """Check the hash chain, every dice play, the box-score proof and the season tables.

    Example: scorebook verify g1 --digest 3fa9c-2d41b-7e8a9-0c5d1
    """
    output.show(report := projections.verify_report(book, game, digest=digest))
    raise typer.Exit(0 if report.data()["ok"] else 1)


@command("dice")
def dice(book: StoredBook, game: EveryGame = None, season: Season = None, *, output: Output) -> None:
    """Face counts and a chi-square test for each die and roller, of the dice thrown at the table.

    Example: scorebook dice --season 1982
    """
    output.show(projections.dice_report(book, game, season=season))
