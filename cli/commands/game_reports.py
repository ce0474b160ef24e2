"""The commands that show one game, and what its plays are worth."""

from enum import StrEnum
from typing import Annotated

import typer

import projections
from cli.commands import command
from cli.commands.options import FORMAT, OutOption, Output, WhichGame, chosen
from cli.output import deliver
from projections.render.data import as_json
from projections.reports.situation import game_state, situation_text
from scorebook.store.stored_book import StoredBook


class PlainFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


@command("show", without=("at",))
def show(
    book: StoredBook,
    game: WhichGame,
    format: Annotated[PlainFormat | None, FORMAT] = None,
    out: OutOption = None,
) -> None:
    """The situation, and the open question.

    Example: scorebook show g1 --format json
    """
    history, is_json = game.history(book), chosen(format, out, PlainFormat.TEXT) is PlainFormat.JSON
    deliver(as_json(game_state(history, book)) if is_json else situation_text(history, book), out)


@command("box")
def box(book: StoredBook, game: WhichGame, output: Output) -> None:
    """The box score.

    Example: scorebook box g1 --format bbcode
    """
    output.show(projections.box_report(game.history(book), book))


@command("log")
def log(book: StoredBook, game: WhichGame, output: Output) -> None:
    """The play-by-play, with its dice and decisions.

    Example: scorebook log g1 --at 12
    """
    output.show(projections.log_report(game.history(book)))


@command("chances")
def chances(book: StoredBook, game: WhichGame, output: Output) -> None:
    """The chance of winning after each play, and the turning points.

    Example: scorebook chances g1
    """
    output.show(projections.chances_report(game.history(book)))


@command("expectancy")
def expectancy(
    book: StoredBook,
    season: Annotated[
        str | None, typer.Option(help="Count them in this season. Default: the usual ones.")
    ] = None,
    *,
    output: Output,
) -> None:
    """The runs to be expected from each of the 24 situations.

    Example: scorebook expectancy --season 1982
    """
    output.show(projections.expectancy_report(book, season=season))
