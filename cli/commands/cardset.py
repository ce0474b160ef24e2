"""The commands that bring in cards, make them, show them and print them."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

import projections
import scorebook
from cli.commands import command, group
from cli.commands.options import (
    EncodingOption,
    Fonts,
    Output,
    SheetOption,
    SomeRules,
    SystemFonts,
    chosen,
    rules_of,
)
from cli.output import acknowledge, tell
from projections.drawing.paper import Paper
from projections.reports.cardset import cardset_report
from projections.reports.made_cards import made_cards_report
from projections.reports.report import ReportFormat
from scorebook.actions.cardsets import import_cards
from scorebook.files.file import File
from scorebook.files.writing import write_whole
from scorebook.store.stored_book import StoredBook

app = group(
    "cardset",
    "Keep a team's player cards.\n\nExample: scorebook cardset show otters --rules inside-pitch",
)

Season = Annotated[str | None, typer.Option("--season", help="Default: the team's latest roster.")]


class Layout(StrEnum):
    ROLLS = "rolls"
    RANGES = "ranges"
    COUNTS = "counts"


class Empty(StrEnum):
    BLANK = "blank"
    UNKNOWN = "unknown"


@command("import", app)
def import_(
    book: StoredBook,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV, TSV or xlsx.")],
    *,
    team: Annotated[str | None, typer.Option(help="The team's id. A game's shared charts need none.")] = None,
    season: Season = None,
    rules: SomeRules = None,
    table: Annotated[str | None, typer.Option(help="For rows that name none. Default: by position.")] = None,
    layout: Annotated[
        Layout | None,
        typer.Option(help="Columns are rolls, or results with ranges or counts. Default: detected."),
    ] = None,
    empty: Annotated[Empty | None, typer.Option(help="What an empty cell is. Default: a fault.")] = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    replace: Annotated[bool, typer.Option("--replace", help="Forget cells that the file marks ?.")] = False,
) -> None:
    """Bring in the cards of a team's players and ballpark, or a game's shared charts.

    Example: scorebook cardset import cards.xlsx --team MIL --rules inside-pitch
    """
    how: dict[str, Any] = {"layout": layout and layout.value, "empty": empty and empty.value, "table": table}
    saved, named = File.at(file, encoding), rules_of(rules)
    acknowledge(
        import_cards(book, saved, team, season=season, rules=named, sheet=sheet, replace=replace, **how)
    )


@command("make", app)
def make(
    book: StoredBook,
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[TOTALS]...", help="Batting and pitching totals, in place of play-by-play."),
    ] = None,
    *,
    season: Annotated[
        str, typer.Option(help="The replay that gets the cards, or a real season for its replay.")
    ],
    replay_of: Annotated[str | None, typer.Option(metavar="SEASON", help="The real season.")] = None,
    year: Annotated[int | None, typer.Option(help="Which year of the totals.")] = None,
    team: Annotated[str | None, typer.Option(help="For totals that name no team.")] = None,
    sheet: SheetOption = None,
    encoding: EncodingOption = None,
    output: Output,
) -> None:
    """Make everyone's cards for percentile, and show what each should give beside his real line.

    Example: scorebook cardset make --season 1982
    """
    chosen(output.format, output.out, ReportFormat.TEXT)  # a wrong call must not wait for the cards
    totals = [File.at(file, encoding) for file in files or ()]
    # Through the package's own name, numpy is loaded only for this command.
    made = scorebook.make_cards(
        book, season, replay_of=replay_of, totals=totals, year=year, team=team, sheet=sheet
    )
    try:
        output.show(made_cards_report(made))
    finally:
        acknowledge(made)


@command("show", app)
def show(
    book: StoredBook,
    team: Annotated[str, typer.Argument(metavar="TEAM")],
    player: Annotated[
        str | None, typer.Argument(metavar="[PLAYER]", help="His id or name; or ballpark, or charts.")
    ] = None,
    *,
    season: Season = None,
    rules: SomeRules = None,
    against: Annotated[
        str | None, typer.Option(metavar="TEAM", help="Whose cards to face. Default: the season's.")
    ] = None,
    output: Output,
) -> None:
    """A card, how much of it is known, and what it should produce in 600 plate appearances.

    Example: scorebook cardset show MIL yount
    """
    output.show(cardset_report(book, team, player, season=season, rules=rules_of(rules), against=against))


@command("print", app)
def print_(
    book: StoredBook,
    team: Annotated[str, typer.Argument(metavar="TEAM")],
    *,
    out: Annotated[Path, typer.Option("--out", help="The PDF to write.")],
    season: Season = None,
    rules: SomeRules = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False)] = Paper.LETTER,
    with_rules: Annotated[
        bool, typer.Option("--with-rules/--cards-only", help="Add the rules and charts.")
    ] = True,
    fonts: Fonts = None,
    system_fonts: SystemFonts = True,
) -> None:
    """A team's cards as a PDF, nine to a page, with the rules and charts. Print it at actual size.

    Example: scorebook cardset print NYA --season 1927-replay --out yankees.pdf
    """
    if out.suffix.lower() not in ("", ".pdf"):
        raise typer.BadParameter("The cards come only as a PDF.", param_hint="--out")
    how: dict[str, Any] = {"with_rules": with_rules, "fonts": fonts or (), "system_fonts": system_fonts}
    file = projections.printed_cards(book, team, season=season, rules=rules_of(rules), paper=paper, **how)
    write_whole(out, [file.data])
    tell(*file.notices)
