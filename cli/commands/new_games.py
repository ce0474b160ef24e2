"""The commands that start a game, or resume one."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from cli.commands import command
from cli.commands.entering import feed
from cli.commands.options import (
    ChartsOption,
    EncodingOption,
    OptionsOption,
    SomeRules,
    day_option,
    rules_of,
    text_of,
)
from cli.output import tell
from cli.prompt.desk import Desk
from cli.prompt.starting import start_and_tell
from scorebook.actions.new_game import NewGame
from scorebook.actions.starting import as_played, game_to_resume, latest_unfinished, next_game
from scorebook.baseball.field import Side
from scorebook.files.file import SAMPLE, File, encoding_notices
from scorebook.league.bundled import BUNDLED
from scorebook.notation.tokens import MAX_LINE
from scorebook.refusals import Refusal
from scorebook.store.stored_book import StoredBook

_NAME_THE_GAME = "Give --away and --home, or --as-played, or --next"
_ORDER = "Its batters, by a few letters each and parted by commas: mol, yount, coop 1b, ..."
Team = Annotated[
    str | None, typer.Option(metavar="TEAM", help="One with a roster, otters, foxes, or any name.")
]
Lineup = Annotated[Path | None, typer.Option(metavar="FILE", help="A lineup, a player a line.")]
Order = Annotated[str | None, typer.Option(metavar="NAMES", help=_ORDER)]
Starter = Annotated[str | None, typer.Option(metavar="NAME", help="Default: the next in its rotation.")]
Solo = Annotated[Side | None, typer.Option(case_sensitive=False, help="Solitaire: the team that you manage.")]
AsPlayed = Annotated[str | None, typer.Option(metavar="ID", help="A real game, for its date and lineups.")]
Next = Annotated[bool, typer.Option("--next", help="The next unplayed game of a schedule or a replay.")]
NewId = Annotated[str | None, typer.Option("--id", metavar="GAME", help="Default: g1, g2 and so on.")]
AnyId = Annotated[str | None, typer.Argument(metavar="[GAME]", help="A game to resume, or a new one's id.")]


@dataclass(frozen=True)
class GameOptions:
    away: Team = None
    home: Team = None
    rules: SomeRules = None
    solo: Solo = None
    season: Annotated[str | None, typer.Option(help="The season that the game belongs to.")] = None
    day: Annotated[date | None, day_option("--date", "Default: today.")] = None
    options: OptionsOption = None
    away_lineup: Lineup = None
    home_lineup: Lineup = None
    away_order: Order = None
    home_order: Order = None
    away_starter: Starter = None
    home_starter: Starter = None
    charts: ChartsOption = None
    encoding: EncodingOption = None
    as_played: AsPlayed = None
    next_game: Next = False
    team: Annotated[str | None, typer.Option("--team", metavar="TEAM", help="With --next: this team's.")] = (
        None
    )
    postseason: Annotated[bool, typer.Option("--postseason", help="It is counted apart.")] = False

    def check(self) -> None:
        if len(list(filter(None, (self.away or self.home, self.as_played, self.next_game)))) > 1:
            raise typer.BadParameter(f"{_NAME_THE_GAME}, and only one of those.")
        if self.team and not self.next_game:
            raise typer.BadParameter("It goes with --next.", param_hint="--team")

    def request(self, book: StoredBook, game: str | None) -> NewGame:
        return replace(
            self._teams(book),
            rules=rules_of(self.rules, self.encoding),
            id=game,
            options=self.options or (),
            solo=self.solo,
            date=self.day,
            away_lineup=self._lineup(Side.AWAY, self.away_lineup, self.away_order),
            home_lineup=self._lineup(Side.HOME, self.home_lineup, self.home_order),
            charts=text_of(self.charts, self.encoding),
            away_starter=self.away_starter,
            home_starter=self.home_starter,
            postseason=self.postseason,
        )

    def _teams(self, book: StoredBook) -> NewGame:
        if self.as_played:
            return as_played(book, self.as_played, season=self.season)
        if self.next_game:
            return next_game(book, season=self.season, team=self.team)
        away, home = reversed(BUNDLED) if self.home == "otters" or self.away == "foxes" else BUNDLED
        away, home = away if self.away is None else self.away, home if self.home is None else self.home
        return NewGame(away, home, season=self.season)

    def _lineup(self, side: Side, file: Path | None, order: str | None) -> str | None:
        if file and order:
            raise typer.BadParameter(f"Give --{side}-lineup or --{side}-order, and not both.")
        return text_of(file, self.encoding) if file else order and order.replace(",", "\n")


@command("new")
def new(book: StoredBook, given: GameOptions, game: NewId = None) -> None:
    """Start a game, and print its id.

    Example: scorebook new --away otters --home foxes --rules brar --option innings=7
    """
    if (given.away is None or given.home is None) and not (given.as_played or given.next_game):
        raise typer.BadParameter(f"{_NAME_THE_GAME}.")
    given.check()
    print(start_and_tell(book, given.request(book, game)))


@command("play")
def play(book: StoredBook, game: AnyId = None, *, given: GameOptions) -> None:
    """Score at the prompt: start a game, or resume one. Lines can be piped in too.

    Example: scorebook play --rules brar --solo home
    """
    at_a_terminal = sys.stdin.isatty() and sys.stdout.isatty()
    described = any(value for name, value in vars(given).items() if name != "encoding")
    piped = File("Standard input", b"", given.encoding)
    exists = game is not None and book.has(game)
    if exists and described:
        raise Refusal(
            f"Game {game} has already started, so its teams and rules are fixed. Give its id alone."
        )
    given.check()
    if given.next_game and not game and (game := game_to_resume(book, given.season, given.team)):
        tell(f"Resuming game {game}. To leave it and start the next: scorebook new --next")
    elif not exists:
        request = replace(given.request(book, game), asks_by_card=at_a_terminal)
        unfinished = None if game or described else latest_unfinished(book)
        if at_a_terminal and not described:
            from cli.prompt.new_game_questions import choose_game

            game = choose_game(book, request, unfinished)
        else:
            game = unfinished or start_and_tell(book, request)
            tell(f"{'Resuming' if unfinished else 'Started'} game {game}.")
    assert game is not None
    if at_a_terminal:
        from cli.prompt.terminal import run_prompt

        run_prompt(Desk(book, game))
    else:
        feed(Desk(book, game), _piped_lines(piped), numbered=True)


def _piped_lines(piped: File) -> Iterator[str]:
    """Yields each line of standard input as soon as it arrives."""
    with ExitStack() as stack:
        text = sys.stdin
        if isinstance(text, io.TextIOWrapper) and isinstance(text.buffer, io.BufferedReader):
            data = io.BufferedReader(io.FileIO(text.fileno(), closefd=False), SAMPLE)
            text = stack.enter_context(piped.decoded_stream(data))
            text.reconfigure(errors="strict" if piped.encoding else "surrogateescape")
            tell(*encoding_notices(piped))
        while line := text.readline(MAX_LINE + 3):  # enough of an endless line to refuse it
            if re.search("[\udc80-\udcff]", line):  # the lines that had arrived at first were plain ASCII
                told = encoding_notices(piped)
                line = piped.decoded(line.encode(errors="surrogateescape"))
                tell(*(notice for notice in encoding_notices(piped) if notice not in told))
            yield line.removeprefix("\ufeff").rstrip("\r\n")
