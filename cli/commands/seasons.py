"""The commands that set a season up, and bring in what was played on paper."""

import re
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import scorebook
from cli.commands import command, group
from cli.commands.options import (
    ChartsOption,
    EncodingOption,
    OptionsOption,
    Output,
    SheetOption,
    SomeRules,
    day_option,
    rules_of,
    text_of,
)
from cli.output import acknowledge
from projections.reports.league import seasons_report
from scorebook.baseball.field import Side
from scorebook.files.file import File
from scorebook.store.stored_book import StoredBook

app = group("season", "Set a season up, or bring one in from paper.\n\nExample: scorebook season list")

Season = Annotated[str, typer.Argument(metavar="SEASON")]
Sheet = Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV or xlsx.")]
Schedule = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="CSV, TSV, xlsx, or a Retrosheet game log.")
]
Team = Annotated[str, typer.Option(metavar="TEAM")]


class Role(StrEnum):
    COMMISSIONER = "commissioner"
    MANAGER = "manager"


class TotalsTable(StrEnum):
    BATTING = "batting"
    PITCHING = "pitching"
    FIELDING = "fielding"
    TEAMS = "teams"


@command("set", app)
def set_(
    book: StoredBook,
    season: Season,
    rules: SomeRules = None,
    options: OptionsOption = None,
    charts: ChartsOption = None,
    encoding: EncodingOption = None,
    replay_of: Annotated[str | None, typer.Option(metavar="SEASON", help="The real one it replays.")] = None,
    team: Annotated[str | None, typer.Option(help="Play only this team's games. '' for all.")] = None,
    manage: Annotated[str | None, typer.Option(metavar="TEAM", help="Solitaire: yours. '' for both.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=9999, metavar="PERCENT", help="Of real use.")
    ] = None,
    division: Annotated[list[str] | None, typer.Option(metavar="NAME=TEAM,TEAM", help="Repeatable.")] = None,
    expectancy: Annotated[
        str | None, typer.Option(metavar="SEASON", help="Whose run expectancies its games use.")
    ] = None,
    hold: Annotated[
        bool | None, typer.Option(help="Hold each game that comes in and differs from the season.")
    ] = None,
    role: Annotated[
        Role | None, typer.Option(case_sensitive=False, help="Whose book this is, in a league.")
    ] = None,
) -> None:
    """Set a season's dice system, house rules and divisions, or make it a replay.

    Example: scorebook season set mine --rules brar --replay-of 1982 --team MIL
    """
    receipt = scorebook.set_season(
        book, season, rules=rules_of(rules, encoding), options=options or (),
        charts=text_of(charts, encoding), replay_of=replay_of, team=team, manage=manage, limit=limit,
        divisions=division or (), expectancy_of=expectancy, hold=hold, role=role,
    )  # fmt: skip
    acknowledge(receipt)


@command("list", app)
def list_(book: StoredBook, output: Output) -> None:
    """The seasons, with their games and settings.

    Example: scorebook season list
    """
    output.show(seasons_report(book))


@command("schedule", app)
def schedule(
    book: StoredBook,
    season: Season,
    file: Schedule = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="Make one, of so many for each team.")
    ] = None,
    series: Annotated[
        str | None, typer.Option(metavar="N,N", help="The lengths of series. Default: 3.")
    ] = None,
    division_games: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Against each team of its division.")
    ] = None,
    teams: Annotated[
        str | None, typer.Option(metavar="TEAM,TEAM", help="Default: all of the season's.")
    ] = None,
    start: Annotated[date | None, day_option("--start", "Opening day. Default: today.")] = None,
    days_off: Annotated[
        int | None, typer.Option(min=0, max=60, metavar="N", help="After each series. Default: 1.")
    ] = None,
) -> None:
    """Give a season its schedule, from a file or made for it. `play --next` then starts each game.

    Example: scorebook season schedule mine --games 42 --series 3 --start 2027-04-05
    """
    given = {
        "series": series and _lengths(series),
        "division_games": division_games,
        "teams": teams and _list(teams),
        "start": start,
        "days_off": days_off,
    }
    how: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    if file and games is None and not how:
        acknowledge(scorebook.set_schedule(book, season, File.at(file, encoding), sheet=sheet))
    elif games is not None and file is None:
        acknowledge(scorebook.make_schedule(book, season, games, **how))
    else:
        raise typer.BadParameter("Give a file, or else --games N with any flags for making a schedule.")


def _list(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _lengths(text: str) -> list[int]:
    if span := re.fullmatch(r"([0-9])-([0-9])", text):
        return list(range(min(map(int, span.groups())), max(map(int, span.groups())) + 1))
    if not all(re.fullmatch("[0-9]{1,3}", part) for part in _list(text)):
        raise typer.BadParameter("Give a length such as 3, or several such as 3,4.", param_hint="--series")
    return [int(part) for part in _list(text)]


@command("playoffs", app)
def playoffs(
    book: StoredBook,
    season: Season,
    teams: Annotated[int | None, typer.Option(metavar="N", help="Default: the division winners.")] = None,
    series: Annotated[
        list[str] | None,
        typer.Option(metavar="7|2-3-2", help="For all the rounds, or one for each. Default: 7."),
    ] = None,
    seeds: Annotated[
        str | None, typer.Option(metavar="TEAM,TEAM", help="Default: from the standings.")
    ] = None,
    start: Annotated[date | None, day_option("--start", "Default: two days after the last game.")] = None,
) -> None:
    """Seed the playoffs from the standings. `play --next` then starts each game, until there is a champion.

    Example: scorebook season playoffs mine --teams 4 --series 5 --series 2-3-2
    """
    rounds = [own for text in series or () for own in _list(text)]
    acknowledge(
        scorebook.set_playoffs(
            book, season, teams=teams, series=rounds, seeds=_list(seeds or ""), start=start
        )
    )


@command("totals", app)
def totals(
    book: StoredBook,
    season: Season,
    table: Annotated[TotalsTable, typer.Argument(case_sensitive=False)],
    file: Sheet,
    team: Annotated[str | None, typer.Option(help="For a file with no team column.")] = None,
    through: Annotated[date | None, day_option("--through", "The last day that they count.")] = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
) -> None:
    """Bring in opening totals, or with `teams` won-lost records. They replace those teams' earlier ones.

    Example: scorebook season totals mine batting paper.csv --through 1982-05-31
    """
    saved = File.at(file, encoding)
    acknowledge(scorebook.import_totals(book, season, table, saved, team=team, through=through, sheet=sheet))


@command("score", app)
def score(
    book: StoredBook,
    season: Season,
    away: Team,
    home: Team,
    runs: Annotated[str | None, typer.Option(metavar="AWAY-HOME", help="Such as 3-5.")] = None,
    forfeit: Annotated[
        Side | None, typer.Option(case_sensitive=False, help="The team that forfeits.")
    ] = None,
    day: Annotated[date | None, day_option("--date", "Default: today.")] = None,
    postseason: Annotated[bool, typer.Option("--postseason")] = False,
) -> None:
    """Enter a game of which only the score is known, or a forfeit.

    Example: scorebook season score mine --away MIL --home TOR --runs 15-4 --date 1982-04-09
    """
    match = re.fullmatch(r"([0-9]{1,3})\s*[-:]\s*([0-9]{1,3})", runs or "")
    if runs and match is None:
        raise typer.BadParameter("Give the two teams' runs, such as 3-5, or --forfeit.", param_hint="--runs")
    both = (int(match[1]), int(match[2])) if match else None
    receipt = scorebook.enter_score(
        book, season, away, home, both, forfeit=forfeit, date=day, postseason=postseason
    )
    acknowledge(receipt)


@command("scores", app)
def scores(
    book: StoredBook, season: Season, file: Sheet, sheet: SheetOption = None, encoding: EncodingOption = None
) -> None:
    """Enter a file of scores and forfeits. Those that the season has already are passed over.

    Example: scorebook season scores mine april.csv
    """
    acknowledge(scorebook.import_scores(book, season, File.at(file, encoding), sheet=sheet))


@command("strike", app)
def strike(
    book: StoredBook, season: Season, number: Annotated[int, typer.Argument(metavar="NUMBER")]
) -> None:
    """Strike an entered score, by the number that `games` shows after the slash.

    Example: scorebook season strike mine 1
    """
    acknowledge(scorebook.strike_score(book, season, number))
