"""The season tables: a disposable SQLite file beside the book. docs/tables.md describes them."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from projections.tables import stints
from projections.tables.league_rows import add_league_rows
from projections.tables.schema import COLUMNS, OF_A_GAME, create_indexes, create_tables
from projections.tables.set_aside import games_ruled_on, set_games_aside
from scorebook.game.history import History
from scorebook.league.streams import LEAGUE_STREAMS, ROSTERS, RULINGS, SCHEDULES, SEASONS, season_in
from scorebook.refusals import BadBook
from scorebook.store.derived import Database, DerivedTables, Rows
from scorebook.store.sealing import GAME_STREAM, Sealed
from scorebook.store.stored_book import StoredBook

SHAPE = 9  # raised when the tables or the scoring change, so that older files are made again

_UNUSED_SEASON = """season = ? AND usage_limit IS NULL AND NOT EXISTS (
    SELECT 1 FROM (SELECT season FROM games UNION ALL SELECT season FROM team_names
    UNION ALL SELECT season FROM schedule) AS used WHERE used.season = seasons.season)"""


class SeasonTables(DerivedTables):
    title, shape = "season tables", SHAPE

    def path(self, book: StoredBook) -> Path:
        return book.tables_path

    def create(self, db: Database) -> None:
        create_tables(db)

    def add_game(self, history: History, rows: Rows) -> None:
        from projections.tables.game_rows import add_game_rows  # tables that are up to date need no scoring

        add_game_rows(history, rows)

    def add_other_stream(self, events: list[Sealed], rows: Rows) -> None:
        if not events[0].stream.startswith(LEAGUE_STREAMS):
            raise BadBook("It was written by a newer scorebook. Upgrade to read it.")
        add_league_rows(events, rows)

    def touched_by(self, book: StoredBook, streams: list[str]) -> list[str]:
        return list(dict.fromkeys([*streams, *games_ruled_on(book, streams)]))

    @contextmanager
    def updating(self, db: Database) -> Iterator[None]:
        stints.watch_games(db)
        changes = db.conn.total_changes
        yield
        if db.conn.total_changes != changes:
            set_games_aside(db)
            stints.sum_again(db)
            create_indexes(db)

    def forget(self, db: Database, stream: str) -> None:
        games = []
        if stream.startswith(GAME_STREAM):
            games = [stream.removeprefix(GAME_STREAM)]
        elif stream.startswith(ROSTERS):
            for table in ("rosters", "team_names"):
                db.table(table).delete_where("roster = ?", [stream])
            db.table("seasons").delete_where(_UNUSED_SEASON, [season_in(stream)])
        elif stream.startswith(RULINGS):
            db.table("set_aside").delete_where("stream = ?", [stream])
        elif stream.startswith(SCHEDULES):
            db.table("schedule").delete_where("season = ?", [season_in(stream)])
        elif stream.startswith(SEASONS):
            db.table("divisions").delete_where("season = ?", [season_in(stream)])
            on_paper = "season = ? AND source IN ('score', 'opening')"
            games = [row["game"] for row in db.table("games").rows_where(on_paper, [season_in(stream)])]
        for name in OF_A_GAME:
            db.table(name).delete_where("game IN (SELECT value FROM json_each(?))", [json.dumps(games)])

    def insert(self, db: Database, rows: Rows) -> None:
        settings = [dict(zip(COLUMNS["seasons"], row, strict=True)) for row in rows.pop("seasons", ())]
        db.table("seasons").insert_all(settings, replace=True)
        super().insert(db, rows)
        at = {name: list(COLUMNS[name]).index("season") for name in ("games", "team_names", "schedule")}
        used = {row[at[name]] for name in at for row in rows[name]}
        db.table("seasons").insert_all(({"season": season} for season in used if season), ignore=True)


SEASON_TABLES = SeasonTables()
