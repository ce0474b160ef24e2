"""Checks a book's integrity: the hash chain, the dice plays, the box score proofs and the season tables."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from projections.audit.readings import reading_endings, replay_reading
from projections.game.box import box_score
from projections.tables.schema import COLUMNS, OF_A_GAME
from projections.tables.season_tables import SEASON_TABLES
from projections.tables.stints import wrong_sums
from scorebook.game.cells import this_pitch
from scorebook.game.charts_in_play import open_turn, system_of
from scorebook.game.effective import struck
from scorebook.game.events import CardsGave
from scorebook.game.history import History, Moment
from scorebook.game.replay import card_endings, replay, turn_endings
from scorebook.league.league import League
from scorebook.league.soundness import sound_events
from scorebook.league.streams import LEAGUE_STREAMS
from scorebook.refusals import BadBook, Refusal
from scorebook.store.derived import Database, Rows
from scorebook.store.sealing import GAME_STREAM, digest
from scorebook.store.soundness import sound_history
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted
from scorebook.support.workers import in_batches
from scorebook.systems.card_turn import CardTurn

SHORTEST_DIGEST = 10


@dataclass
class Verified:
    game: str
    events: int = 0
    dice_plays: int = 0
    digest: str = ""
    problem: str = ""  # only the first problem found
    notes: list[str] = field(default_factory=list)


def verify_games(book: StoredBook, games: list[str]) -> list[Verified]:
    position = book.store.last_position()  # a game that is written to meanwhile is ahead of the tables

    league = League(book)

    def verify(db: Database) -> list[Verified]:
        found = []
        for _, batch in in_batches(partial(_verify_all, book.location), games, "Verifying", book.progress):
            for verified, rows in batch:
                table = rows and _first_difference(db, verified.game, _as_ruled(league, rows))
                if table and GAME_STREAM + verified.game not in book.store.streams_since(position):
                    verified.problem = (
                        f"Its {table} rows in the season tables are not the log's. Rebuild the tables."
                    )
                found.append(verified)
        return found

    return SEASON_TABLES.read(book, verify)


def _as_ruled(league: League, rows: Rows) -> Rows:
    """Return a game's rows as the tables should have them, if it is held or void."""
    game = dict(zip(COLUMNS["games"], rows["games"][0], strict=True))
    with suppress(BadBook):  # damaged rulings are a fault of the book's
        if aside := league.set_aside(game["season"]).get(game["key"]):
            game |= {"official": 0, "aside": aside.status, "status": aside.status.title()}
            return Rows(list, games=[tuple(game.values())])
    return rows


def _first_difference(db: Database, game: str, rows: Rows) -> str | None:
    """Return the first table whose stored rows for a game differ from these, if any."""
    for name in OF_A_GAME:
        if set(db.execute(f"SELECT * FROM {name} WHERE game = ?", [game])) != set(rows[name]):
            return name
    return None


def _stream_games(db: Database) -> set[str]:
    return {game for (game,) in db.execute("SELECT game FROM games WHERE source IN ('scored', 'imported')")}


def book_faults(book: StoredBook) -> list[str]:
    """List the faults that belong to no one game: in the store, the league's streams and the tables."""
    faults = book.store.faults()
    for stream in (stream for prefix in LEAGUE_STREAMS for stream in book.store.streams(prefix)):
        try:
            sound_events(book.store.read(stream))
        except BadBook as refusal:
            faults.append(refusal.message)
    faults += [
        f"The {table} rows in the season tables are not the sums of its games. Rebuild the tables."
        for table in SEASON_TABLES.read(book, wrong_sums)
    ]
    return faults + [
        f"The season tables have a game {game}, and the log has not. If it is not missed, rebuild the tables."
        for game in sorted(SEASON_TABLES.read(book, _stream_games) - set(book.games()))
    ]


def _verify_all(location: Path | str, games: list[str]) -> list[tuple[Verified, Rows | None]]:
    with StoredBook(location) as book:
        return [_verify(book, game) for game in games]


def _verify(book: StoredBook, game: str) -> tuple[Verified, Rows | None]:
    verified = Verified(game)
    try:
        events = book.sealed(game)
        verified.events = len(events)
        history = sound_history(events)
        verified.digest = digest(history.last_hash)
        _check_dice_plays(history, verified)
        for team in box_score(history).teams:
            if not team.proof.holds:
                raise BadBook(f"The box score of {team.name} does not prove: {team.proof}.")
    except Refusal as refusal:
        verified.problem = refusal.message
        return verified, None
    return verified, SEASON_TABLES.rows_of(history)


def _check_dice_plays(history: History, verified: Verified) -> None:
    """Replay each play. A difference is only noted if the charts or the notation have changed since."""
    then, now = history.game.start.chart_revision, system_of(history.game).charts.revision
    revised = then != now and then not in range(1, now)  # the procedures still follow each earlier revision
    for closing in sorted(turn_endings(history), key=lambda moment: moment.entry.version):
        first = history.first_seen(closing)
        if (again := replay(first)) is None:
            continue
        if isinstance(again.turn, CardTurn) and not closing.play:
            continue  # it is checked with the other readings
        verified.dice_plays += again.turn is not None
        if again.agrees:
            continue
        where = f"Event {closing.entry.version} (play {closing.number})"
        if history.game.start.definition and again.turn is None and _came_from_the_cards(first):
            raise BadBook(f"{where} is not what its result gives.")
        if again.turn is None:
            verified.notes.append(f"{where} is not what its typed result gives now.")
        elif revised:
            verified.notes.append(f"{where} was read from another revision of the charts, and differs now.")
        else:
            raise BadBook(f"{where} is not what its dice and decisions give.")
    _check_card_readings(history, verified)


def _came_from_the_cards(closing: Moment) -> bool:
    return any(isinstance(e.event, CardsGave) and e.event.result for e in this_pitch(closing.before.pending))


def _check_card_readings(history: History, verified: Verified) -> None:
    """Read the cards again from each play's stored dice and cells, by the game's own definition."""
    for closing in reading_endings(history):
        first = history.first_seen(closing)
        if not replay_reading(first).agrees:
            where = f"Event {closing.entry.version} (play {closing.number})"
            if history.game.start.definition:
                raise BadBook(f"{where} is not what its dice and cells give.")
            verified.notes.append(f"{where} is not what its dice and cells give now.")
    for number in {closing.number for closing in card_endings(history)}:
        plays = (moment for moment in history.plays if moment.number == number)
        verified.dice_plays += sum(open_turn(moment.before) is None for moment in plays)


def find_digest(book: StoredBook, verified: Verified, noted: str) -> None:
    """Record in `verified` whether the game still contains the history that a digest was taken from."""
    wanted = re.sub(r"[\s-]", "", noted.lower())
    if not re.fullmatch(f"[0-9a-f]{{{SHORTEST_DIGEST},64}}", wanted):
        raise Refusal(f"{noted} is not a digest. One looks like 3fa9c-2d41b-7e8a9-0c5d1.")
    match = next((event for event in book.sealed(verified.game) if event.hash.startswith(wanted)), None)
    if match is None:
        verified.problem = (
            f"It does not contain the history with the digest {noted}. Its end was cut off, it was "
            f"rewritten, or the digest is another game's or is mistyped. {verified.problem}"
        ).strip()
    elif not verified.problem:
        raw = book.history(verified.game).raw
        since = {v for v in struck(raw) - struck(raw[: match.version]) if v <= match.version}
        note = f"It contains the history with the digest {noted}, which ends at event {match.version}."
        if match.version < len(raw):
            note += f" {counted(len(raw) - match.version, 'event')} came after."
            if since:
                note += f" They strike {len(since)} of its events: see the game's audit."
        verified.notes.append(note)
