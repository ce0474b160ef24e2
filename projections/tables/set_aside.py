"""Keeps held and void games out of every count: the tables have only their rows in `games`."""

from projections.tables.schema import OF_A_GAME
from scorebook.league.events import LEAGUE_EVENTS, Ruling
from scorebook.league.streams import RULINGS, season_in, season_stream
from scorebook.refusals import BadBook
from scorebook.store.derived import Database
from scorebook.store.namesakes import stream_for
from scorebook.store.stored_book import StoredBook

_NEWLY = "SELECT game, set_aside.status FROM set_aside CROSS JOIN games USING (key) WHERE aside IS NULL"


def games_ruled_on(book: StoredBook, streams: list[str]) -> list[str]:
    """Return the streams of every game that these streams have a ruling on, since any may count again."""
    found = []
    for stream in (stream for stream in streams if stream.startswith(RULINGS)):
        try:
            events = [LEAGUE_EVENTS.unseal(event).event for event in book.store.read(stream)]
        except BadBook:  # it is reported when its own rows are made
            continue
        for game, key in {(own.game, own.key) for own in events if isinstance(own, Ruling)}:
            found.append(
                season_stream(season_in(stream) or "") if "/" in key else stream_for(book.store, game, key)
            )
    return [stream for stream in sorted(set(found)) if book.store.has(stream)]


def set_games_aside(db: Database) -> None:
    for game, status in db.execute(_NEWLY).fetchall():
        for table in (table for table in OF_A_GAME if table != "games"):
            db.execute(f"DELETE FROM {table} WHERE game = ?", [game])
        db.execute(
            "UPDATE games SET official = 0, aside = ?, status = ? WHERE game = ?",
            [status, status.title(), game],
        )
