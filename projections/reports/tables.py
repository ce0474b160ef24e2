"""The season tables as a whole, and how a report is read from them."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Concatenate, ParamSpec

from projections.game.season_so_far import NO_SEASON, SoFar
from projections.live.form import Form
from projections.reports.report import Report
from projections.season.form import form_before, real_pitching
from projections.season.scope import Line
from projections.season.so_far import before_each_game
from projections.tables.season_tables import SEASON_TABLES
from scorebook.actions.receipts import Receipt
from scorebook.baseball.field import Side
from scorebook.game.history import History
from scorebook.game.identity import key_of
from scorebook.league.game_index import GAME_INDEX
from scorebook.league.league import League
from scorebook.refusals import Refusal
from scorebook.store.derived import Database
from scorebook.store.sealing import stream_title
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import taking_a_book
from scorebook.support.words import counted

P = ParamSpec("P")


def from_the_tables(
    make: Callable[Concatenate[Database, P], Report],
) -> Callable[Concatenate[StoredBook, P], Report]:
    """Makes a report of the tables into one of a book, with a notice of each game that is left out."""

    def report(book: StoredBook, /, *arguments: P.args, **keywords: P.kwargs) -> Report:
        made, notices = SEASON_TABLES.read(book, lambda db: (make(db, *arguments, **keywords), left_out(db)))
        made.notices.extend(notices)
        return made

    return taking_a_book(report, make)


def left_out(db: Database) -> list[str]:
    return [
        f"{stream_title(row['stream'])} is left out. {row['problem']}" for row in db.table("damaged").rows
    ]


def season_tables(book: StoredBook) -> Path:
    """Brings the season tables up to date, and gives their SQLite file."""
    if SEASON_TABLES.read(book, lambda db: db.memory):
        raise Refusal(f"{book.tables_path} cannot be made: the book is empty, or that place is read-only.")
    return book.tables_path


def rebuild_tables(book: StoredBook) -> Receipt:
    """Makes the season tables again from the log. The index of games is made again when it is next needed."""

    def receipt(db: Database) -> Receipt:
        games = counted(db.table("games").count_where("source != 'opening'"), "game")
        return Receipt(f"Rebuilt the season tables from {games}.", left_out(db))

    GAME_INDEX.discard(book)
    return SEASON_TABLES.read(book, receipt, afresh=True)


def form_of(book: StoredBook, history: History) -> Form:
    """How the players of a game have done in its season, before it; and its pitchers in real life."""
    game, league = history.game, League(book)
    players = [(game.team(side).id, own) for side in Side for own in game.players.of(side).values()]
    rosters = [own for side in Side if (own := league.roster_by_id(game.team(side).id, game.start.season))]
    # A man on the roster who is not in the game yet may still be brought in.
    ids = {own.id for _, own in players}.union(*(roster.members for roster in rosters))
    form = SEASON_TABLES.read(book, lambda db: form_before(db, game.start, ids))
    if real := league.settings(game.start.season).replay_of:
        form.real.update(SEASON_TABLES.read(book, lambda db: real_pitching(db, real, players)))
    for roster in rosters:
        form.real.update(
            {
                key: _as_a_line(own.real)
                for key, own in roster.members.items()
                if own.real.keys() & {"outs", "ERA"}
            }
        )
    return form


def _as_a_line(real: Mapping[str, int]) -> Line:
    """Return a roster's real figures under the names that the tables give them."""
    rates = {"IP": real["outs"] / 3} if "outs" in real else {}
    return {**real, **rates, **({"ERA": real["ERA"] / 100} if "ERA" in real else {})}


def season_so_far(book: StoredBook, history: History) -> SoFar:
    """How a game's players and teams stood before it, and whether the league has set it aside."""
    game, season = history.game, history.game.start.season
    if aside := League(book).set_aside(season).get(key_of(history)):
        return SoFar(aside=str(aside))
    if season is None:
        return NO_SEASON
    players = [key for side in Side for key in game.players.of(side)]
    only = {"batting": players, "pitching": players, "teams": [game.team(side).id for side in Side]}
    return SoFar(SEASON_TABLES.read(book, lambda db: before_each_game(db, season, only).get(history.id, {})))
