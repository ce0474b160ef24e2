"""The command that plays a season's games by itself."""

from datetime import date
from typing import Annotated

import typer

from cli.commands import command
from cli.commands.options import day_option
from cli.output import acknowledge, tell
from projections.tables.season_tables import SEASON_TABLES
from scorebook.actions.simulating import simulate
from scorebook.store.stored_book import StoredBook


@command("simulate")
def simulate_(
    book: StoredBook,
    season: Annotated[str, typer.Option(help="A replay, or a season with a schedule.")],
    through: Annotated[date | None, day_option("--through", "The last day to play. Default: all.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same games.")] = None,
) -> None:
    """Play a season's unplayed games with the program's dice and managers, except your own team's.

    Example: scorebook simulate --season 1982-replay --through 1982-04-30
    """
    try:
        acknowledge(simulate(book, season, through=through, seed=seed, tables=[SEASON_TABLES]))
    except KeyboardInterrupt as stop:
        tell(*getattr(stop, "__notes__", ()))
        raise
