"""The commands that keep a team's roster."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from cli.commands import command, group
from cli.commands.options import EncodingOption, Output, SheetOption, SomeRules, day_option, rules_of
from cli.output import acknowledge
from projections.reports.league import availability_report, roster_report
from scorebook.actions import absences, rosters
from scorebook.files.file import File
from scorebook.store.stored_book import StoredBook

app = group("roster", "Keep a team's players and their ratings.\n\nExample: scorebook roster show otters")

Team = Annotated[str, typer.Argument(metavar="TEAM")]
Name = Annotated[str, typer.Argument(metavar="NAME")]
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="His id, or a few letters of his name.")]
Season = Annotated[str | None, typer.Option("--season", help="Default: the team's latest roster.")]
Facts = Annotated[list[str] | None, typer.Argument(metavar="[FACT=VALUE...]", help="Such as BR=5, bats=L.")]
Changes = Annotated[
    list[str],
    typer.Argument(metavar="FACT=VALUE...", help="Such as BR=5 or pos=SS/2B. BR= removes that rating."),
]
To = Annotated[str, typer.Option("--to", metavar="TEAM")]
Players = Annotated[list[str], typer.Argument(metavar="PLAYER...")]
Since = Annotated[date | None, day_option("--date", "The first day. Default: from the next game.")]
Pitchers = Annotated[list[str], typer.Argument(metavar="PITCHER...")]


@dataclass(frozen=True)
class WhichRatings:
    season: Season = None
    rules: SomeRules = None

    @property
    def given(self) -> dict[str, Any]:
        return {"season": self.season, "rules": rules_of(self.rules)}


@command("import", app)
def import_(
    book: StoredBook,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV, xlsx, or a Retrosheet roster.")],
    team: Annotated[
        str | None, typer.Option(help="Such as MIL. Default: all those in its team column.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="The team's full name.")] = None,
    *,
    which: WhichRatings,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Release those whom the file lacks.")] = False,
) -> None:
    """Add a file's players to a roster, and bring those who are on it up to date.

    Example: scorebook roster import brewers.xlsx --team MIL --season 1982-replay
    """
    saved = File.at(file, encoding)
    how: dict[str, Any] = {"sheet": sheet, "replace": replace, **which.given}
    if team is not None:
        acknowledge(rosters.import_roster(book, saved, team, name=name, **how))
    elif name is None:
        acknowledge(rosters.import_rosters(book, saved, **how))
    else:
        raise typer.BadParameter("It goes with --team.", param_hint="--name")


@command("show", app)
def show(book: StoredBook, team: Team, which: WhichRatings, output: Output) -> None:
    """A team's players and their ratings.

    Example: scorebook roster show MIL --format csv
    """
    output.show(roster_report(book, team, **which.given))


@command("add", app)
def add(book: StoredBook, team: Team, name: Name, facts: Facts = None, *, which: WhichRatings) -> None:
    """Add one player, though another may have his name.

    Example: scorebook roster add MIL "Don Sutton" pos=SP throws=R
    """
    acknowledge(rosters.add_player(book, team, name, facts or (), **which.given))


@command("rate", app)
def rate(book: StoredBook, team: Team, player: Player, facts: Changes, which: WhichRatings) -> None:
    """Change a player's ratings, positions, hands or limits for the games to come.

    Example: scorebook roster rate MIL yount BR=15
    """
    acknowledge(rosters.rate_player(book, team, player, facts, **which.given))


@command("rename", app)
def rename(book: StoredBook, team: Team, player: Player, name: Name, season: Season = None) -> None:
    """Give a player another name. He keeps his figures, and games already played stay as they were.

    Example: scorebook roster rename MIL yount "Robin R. Yount"
    """
    acknowledge(rosters.rename_player(book, team, player, name, season=season))


@command("trade", app)
def trade(
    book: StoredBook, team: Team, player: Player, to: To, since: Since = None, season: Season = None
) -> None:
    """Move a player to another team, with his ratings and his figures.

    Example: scorebook roster trade HOU sutton --to MIL --date 1982-08-30
    """
    acknowledge(rosters.trade_player(book, team, player, to, season=season, since=since))


@command("release", app)
def release(book: StoredBook, team: Team, player: Player, season: Season = None) -> None:
    """Take a player off a roster. His games stay as they were.

    Example: scorebook roster release MIL sutton
    """
    acknowledge(rosters.release_player(book, team, player, season=season))


@command("rotation", app)
def rotation(book: StoredBook, team: Team, pitchers: Pitchers, season: Season = None) -> None:
    """Name the starting pitchers, in their order.

    Example: scorebook roster rotation MIL vuck cald haas mccl
    """
    acknowledge(rosters.set_rotation(book, team, pitchers, season=season))


@command("out", app)
def out(
    book: StoredBook,
    team: Team,
    player: Player,
    games: Annotated[int | None, typer.Option(metavar="N", help="So many of his team's games.")] = None,
    through: Annotated[date | None, day_option("--through", "The last day that he misses.")] = None,
    since: Since = None,
    reason: Annotated[str, typer.Option(help="Such as suspended.")] = "injury",
    season: Season = None,
) -> None:
    """Put a player out: for some games, through a day, or until he is back.

    Example: scorebook roster out MIL yount --games 3
    """
    length: dict[str, Any] = {"games": games, "through": through, "since": since}
    acknowledge(absences.put_player_out(book, team, player, **length, reason=reason, season=season))


@command("back", app)
def back(book: StoredBook, team: Team, player: Player, since: Since = None, season: Season = None) -> None:
    """End a player's absence.

    Example: scorebook roster back MIL yount
    """
    acknowledge(absences.bring_player_back(book, team, player, since=since, season=season))


@command("active", app)
def active(
    book: StoredBook, team: Team, players: Players, since: Since = None, season: Season = None
) -> None:
    """Name everyone on the active roster. The others are not with the team for its games.

    Example: scorebook roster active MIL yount molitor cooper simmons vuck
    """
    acknowledge(absences.set_active_roster(book, team, players, since=since, season=season))


@command("activate", app)
def activate(
    book: StoredBook, team: Team, players: Players, since: Since = None, season: Season = None
) -> None:
    """Put players on the active roster.

    Example: scorebook roster activate MIL ladd --date 1982-07-15
    """
    acknowledge(absences.set_players_active(book, team, players, since=since, season=season))


@command("deactivate", app)
def deactivate(
    book: StoredBook, team: Team, players: Players, since: Since = None, season: Season = None
) -> None:
    """Take players off the active roster.

    Example: scorebook roster deactivate MIL ladd
    """
    acknowledge(absences.set_players_active(book, team, players, active=False, since=since, season=season))


@command("status", app)
def status(
    book: StoredBook,
    team: Team,
    day: Annotated[date | None, day_option("--date", "Default: that of the team's next game.")] = None,
    season: Season = None,
    *,
    output: Output,
) -> None:
    """Who can play in a team's next game, with each man's rest and his use against his limit.

    Example: scorebook roster status MIL
    """
    output.show(availability_report(book, team, season=season, date=day))
