"""An index of the book's games, for starting the next one. It is derived from the log, and disposable."""

import datetime
import json
from collections import Counter
from collections.abc import Container
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from scorebook.baseball.field import Side
from scorebook.baseball.team import Spot, Team
from scorebook.game.calendar import is_regulation, last_written, number_of_the_day, sequence_of, stage
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.game.identity import key_of
from scorebook.league.habits import PastStart
from scorebook.league.parts import Counts, Part, parts_of, runs_after_each_situation
from scorebook.league.record import TeamGame
from scorebook.store.derived import Database, DerivedTables, Rows
from scorebook.store.sealing import GAME_STREAM, Sealed
from scorebook.store.stored_book import StoredBook
from scorebook.support.workers import in_batches

_COLUMNS = {
    **dict.fromkeys(("game", "season", "sequence", "written", "date", "stage", "stands_for", "key"), str),
    **dict.fromkeys(("imported", "final", "number", "version", "official", "away_runs", "home_runs"), int),
    **dict.fromkeys(("teams", "lineups"), str),
}
_COUNTED = "games JOIN counts USING (game, version) WHERE season IS ? AND stage != 'exhibition'"


class IndexedGame(NamedTuple):
    """A game in the index. Its teams have no players; if it was scored here, `lineups` has those, as JSON."""

    id: str
    season: str | None
    written: str  # when it was last written to
    date: datetime.date
    stage: str
    stands_for: str | None
    imported: bool
    final: bool
    away: Team
    home: Team
    lineups: str
    key: str
    number: int  # which game of a doubleheader
    official: bool  # it is over, and went far enough to count
    away_runs: int
    home_runs: int

    @property
    def postseason(self) -> bool:
        return self.stage == "postseason"

    def start_of(self, team: str) -> PastStart:
        """How a team began a game that was scored here."""
        return _past_start(self.lineups, team)


@lru_cache(2000)
def _past_start(lineups: str, team: str) -> PastStart:
    order, pitcher, faced = json.loads(lineups)[team]
    return PastStart(tuple(Spot(*spot) for spot in order), pitcher, faced)


class GameIndex(DerivedTables):
    """An imported game's `counts` are made when its season first needs them, since most never are."""

    title, shape = "index of games", 4

    def path(self, book: StoredBook) -> Path:
        return book.store.tables_path.with_suffix(".index")

    def create(self, db: Database) -> None:
        db.table("games").create(_COLUMNS, pk="game").create_index(["season", "sequence"])
        db.table("counts").create({"game": str, "version": int, "situations": str, "parts": str}, pk="game")

    def add_game(self, history: History, rows: Rows) -> None:
        game, start = history.game, history.game.start
        teams = [(team.id, team.name) for team in (start.away, start.home)]
        lineups = {game.team(side).id: _start(history, side) for side in Side if not history.is_imported}
        when = start.season, sequence_of(history), last_written(history), start.date.isoformat()
        what = stage(start), start.stands_for, key_of(history), history.is_imported, game.state.final
        official = game.state.final and is_regulation(history)
        numbers = number_of_the_day(start), history.version, official, *game.state.score
        rows["games"].append((start.game, *when, *what, *numbers, json.dumps(teams), json.dumps(lineups)))
        if not history.is_imported:
            rows["counts"].append(_counts(history))

    def add_other_stream(self, events: list[Sealed], rows: Rows) -> None:
        """Do nothing, since rosters and seasons are read from their own streams."""

    def forget(self, db: Database, stream: str) -> None:
        for table in ("games", "counts") if stream.startswith(GAME_STREAM) else ():
            db.table(table).delete_where("game = ?", [stream.removeprefix(GAME_STREAM)])

    def games(self, book: StoredBook, where: str, *values: object) -> list[IndexedGame]:
        """Return the games that meet an SQL condition, in the order of play."""
        rows = self.read(book, lambda db: list(db.table("games").rows_where(where, values, "sequence")))
        return list(map(_indexed, rows))

    def seasons(self, book: StoredBook) -> list[str]:
        distinct = "SELECT DISTINCT season FROM games WHERE season IS NOT NULL"
        return self.read(book, lambda db: [season for (season,) in db.execute(distinct)])

    def team_games(self, book: StoredBook, season: str | None, without: Container[str]) -> list[TeamGame]:
        """Return each team's side of a season's games, in the order of play, `without` some by their keys."""
        rows = self._counted(book, season, without, "game, date, number, stage, stands_for, parts")
        return [side for row in rows for side in _sides(*row)]

    def game_in(self, rows: Rows) -> tuple[IndexedGame, list[TeamGame]]:
        """Return what the index will say of a game, from the rows of that one game."""
        row = dict(zip(_COLUMNS, rows["games"][0], strict=True))
        parts: Any = rows["counts"][0][-1] if rows["counts"] else "{}"
        about = (row[column] for column in ("game", "date", "number", "stage", "stands_for"))
        return _indexed(row), _sides(*(*about, parts))

    def situations(
        self, book: StoredBook, season: str | None, without: Container[str]
    ) -> Counter[tuple[int, int]]:
        """Count each situation that came up in a season, by the runs that followed it."""
        games = self._counted(book, season, without, "situations")
        return Counter((situation, runs) for (own,) in games for situation, runs in json.loads(own))

    def _counted(
        self, book: StoredBook, season: str | None, without: Container[str], columns: str
    ) -> list[Any]:
        def read(db: Database) -> list[Any]:
            lacking = "SELECT game FROM games LEFT JOIN counts USING (game, version) WHERE season IS ?"
            games = [game for (game,) in db.execute(f"{lacking} AND parts IS NULL", [season])]
            work = partial(_counts_of_games, book.location)
            for _, rows in in_batches(work, games, f"Reading season {season}", book.progress):
                with db.conn:
                    db.conn.executemany("INSERT OR REPLACE INTO counts VALUES (?, ?, ?, ?)", rows)
            found = db.execute(f"SELECT key, {columns} FROM {_COUNTED} ORDER BY sequence", [season])
            return [row[1:] for row in found if row[0] not in without]

        return self.read(book, read)


GAME_INDEX = GameIndex()


def _indexed(row: dict[str, Any]) -> IndexedGame:
    away, home = (Team(team, name, (), ()) for team, name in json.loads(row["teams"]))
    known = {name: row[name] for name in IndexedGame._fields if name in row}
    known |= {"id": row["game"], "date": datetime.date.fromisoformat(row["date"]), "away": away, "home": home}
    return IndexedGame(**known)


def _sides(
    game: str, day: str, number: int, stage: str, stands_for: str | None, parts: str
) -> list[TeamGame]:
    about = datetime.date.fromisoformat(day), number, stage == "postseason", stands_for
    return [
        TeamGame(game, team, *about, [Part._make((*man, Counts(*own))) for *man, own in men])
        for team, men in json.loads(parts).items()
    ]


def _start(history: History, side: Side) -> object:
    """The batting order at the first play, the first man to pitch, and the hand of the other starter.

    The order has the regular in place of a man who only filled in for him.
    """
    first = history.plays[0].before if history.plays else history.game
    lineup, other = first.state.lineups.of(side), first.state.lineups.of(side.other)
    order = [
        (_regular(first, side, player), slot, position)
        for slot, player in enumerate(lineup.order[1:], 1)
        if (position := lineup.batting_position(player))
    ]
    in_the_field = (play.before for play in history.plays if play.before.state.fielding is side)
    pitcher = next(in_the_field, history.game).state.lineups.of(side).pitcher
    faced = history.game.players.of(side.other).get(other.pitcher or "")
    return order, pitcher or "", faced.hand if faced else ""


def _regular(game: Game, side: Side, player: str) -> str:
    regular = game.start.profile(side, player).fills_in_for
    return regular if regular and not game.state.lineups.of(side).has(regular) else player


def _counts(history: History) -> tuple[str, int, str, str]:
    parts = {history.game.team(side).id: own for side, own in zip(Side, parts_of(history), strict=True)}
    write = partial(json.dumps, separators=(",", ":"))
    return history.id, history.version, write(list(runs_after_each_situation(history))), write(parts)


def _counts_of_games(location: Path | str, games: list[str]) -> list[tuple[str, int, str, str]]:
    """Worker processes run this."""
    with StoredBook(location) as book:
        return [_counts(book.history(game)) for game in games]
