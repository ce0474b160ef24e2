"""The commands that a league's commissioner needs from day to day."""

from datetime import date
from pathlib import Path
from typing import Annotated

import typer

import projections
import scorebook
from cli.commands import command
from cli.commands.options import GameArgument, Output, day_option
from cli.output import acknowledge
from scorebook.store.stored_book import StoredBook

Season = Annotated[str | None, typer.Option("--season", help="Default: the one last played in.")]


@command("schedule")
def schedule(
    book: StoredBook,
    season: Season = None,
    team: Annotated[str | None, typer.Option(help="Only this team's games.")] = None,
    since: Annotated[date | None, day_option("--from", "The first day.")] = None,
    until: Annotated[date | None, day_option("--to", "The last day.")] = None,
    owed: Annotated[bool, typer.Option("--owed", help="Only the games that are overdue.")] = False,
    due: Annotated[
        date | None, day_option("--due", "The last day whose games should have been played.")
    ] = None,
    *,
    output: Output,
) -> None:
    """A season's schedule, with its results and who owes games.

    Example: scorebook schedule --season mine --owed
    """
    scope = projections.Scope(season, team=team, since=since, until=until)
    output.show(projections.schedule_report(book, scope, owed=owed, due=due))


@command("playoffs")
def playoffs(book: StoredBook, season: Season = None, *, output: Output) -> None:
    """The seeds, the bracket and the champion.

    Example: scorebook playoffs --season mine
    """
    output.show(projections.playoffs_report(book, season))


@command("team")
def team_(
    book: StoredBook,
    team: Annotated[str, typer.Argument(metavar="TEAM")],
    season: Season = None,
    *,
    output: Output,
) -> None:
    """A team's record, roster, use, absences, transactions, figures and games.

    Example: scorebook team MIL --season mine
    """
    output.show(projections.team_report(book, team, season=season))


@command("void")
def void(
    book: StoredBook, game: GameArgument, reason: Annotated[str, typer.Option(help="For the audit.")]
) -> None:
    """Take a game out of every count, and open its date again. `accept` takes that back.

    Example: scorebook void g7 --reason "started by mistake"
    """
    acknowledge(scorebook.void_game(book, game, reason))


@command("accept")
def accept(
    book: StoredBook, game: GameArgument, reason: Annotated[str, typer.Option(help="For the audit.")] = ""
) -> None:
    """Count a game that is held or void. Any other game that has its date becomes void.

    Example: scorebook accept g7 --reason "the home manager's copy stands"
    """
    acknowledge(scorebook.accept_game(book, game, reason))


@command("site")
def site(
    book: StoredBook,
    out: Annotated[
        Path, typer.Option(metavar="FOLDER", help="Where it is written, beginning at index.html.")
    ],
    season: Season = None,
) -> None:
    """Write a season as a web site that any host can serve. A second run writes only what has changed.

    Example: scorebook site --season mine --out league-site
    """
    acknowledge(projections.write_site(book, out, season=season))
