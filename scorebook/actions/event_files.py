"""Imports event files: worker processes convert and seal the games, and one writer stores them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import count, islice
from pathlib import PurePath
from typing import NamedTuple

from scorebook.actions.receipts import Imported
from scorebook.files.file import File
from scorebook.files.retrosheet.convert import Settings, convert
from scorebook.files.retrosheet.heading import KEY
from scorebook.files.retrosheet.records import GameText, player_hands, split_games, team_leagues, team_names
from scorebook.files.retrosheet.sameness import same_game
from scorebook.files.retrosheet.sources import Sources, event_text, find_sources
from scorebook.game.calendar import stage
from scorebook.game.events import IMPORTER
from scorebook.game.history import History
from scorebook.league.league import League
from scorebook.league.real_divisions import real_division, set_real_divisions
from scorebook.refusals import BadBook, Notice, Refusal, Stale
from scorebook.store.derived import DerivedTables, Intake, Rows
from scorebook.store.sealing import GAME_STREAM, NO_HASH, BareSealed, Sealed, seal, unseal
from scorebook.store.stored_book import StoredBook
from scorebook.support.workers import in_workers

_GAMES_IN_A_BATCH = 40
_WORTH_WORKERS = 500_000  # bytes


class _Batch(NamedTuple):
    """What a worker made of some games."""

    size: int  # how much of the files they were
    games: list[tuple[str, list[BareSealed], str | None]]  # each with its place in the files, and its key
    problems: list[str]
    rows: list[Rows]  # for each of the derived tables
    teams: dict[tuple[str, int, str], str]  # by season, year and team, any league that a file's name tells


def import_event_files(
    book: StoredBook,
    files: Sequence[File],
    imported: Imported,
    rescore: bool,
    season: str | None,
    tables: Sequence[DerivedTables],
) -> None:
    """Imports each game whole or not at all. One that cannot be read does not stop the others."""
    sources = find_sources(files)
    names: dict[tuple[str, str], str] = {}
    leagues: dict[tuple[str, str], str] = {}
    hands: dict[str, str] = {}
    teams: dict[tuple[str, int, str], str] = {}
    for source in sources.rosters:
        with suppress(Refusal):  # a game does not need them
            hands |= player_hands(source)
    for source in sources.team_lists:
        year = PurePath(source.name).name[4:8]
        try:
            names |= {(year, code): name for code, name in team_names(source).items()}
            leagues |= {(year, code): league for code, league in team_leagues(source).items()}
        except Refusal as refusal:
            sources.problems.append(refusal.message)
    settings = Settings(book.stamp(IMPORTER, "import"), rescore, season, names, hands)
    work = partial(_convert_all, settings, tables)
    games, size = _games(sources), sum(source.size for source in sources.events)
    batches = iter(lambda: list(islice(games, _GAMES_IN_A_BATCH)), [])
    with ExitStack() as stack:
        advance = stack.enter_context(book.progress("Importing", size))
        intakes = [stack.enter_context(Intake(own, book)) for own in tables]
        for batch in in_workers(work, batches, parallel=size > _WORTH_WORKERS):
            imported.skipped += batch.problems
            teams |= {key: league or teams.get(key, "") for key, league in batch.teams.items()}
            _store(book, batch, intakes, imported)
            advance(batch.size)
        if not imported.dry_run:
            _set_divisions(book, teams, leagues)
            for intake in intakes if imported.new else ():
                intake.take((), Rows(list))
    imported.skipped += sources.problems


def _set_divisions(
    book: StoredBook, teams: dict[tuple[str, int, str], str], leagues: dict[tuple[str, str], str]
) -> None:
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for (season, year, team), by_name in teams.items():
        found[season][team] = real_division(team, year, leagues.get((str(year), team), by_name))
    league = League(book)
    for season, divisions in found.items():
        set_real_divisions(league, season, divisions)
    with suppress(Stale):  # someone has just set the season up
        league.store(book.stamp(IMPORTER, "import"))


def _games(sources: Sources) -> Iterator[GameText]:
    for source in sources.events:
        try:
            if not (games := list(split_games(source.name, event_text(source)))):
                raise Refusal(f"{source.name} has no games in it.")
            yield from games
        except Refusal as refusal:
            sources.problems.append(Notice(refusal.message, refusal.remedy))


def _convert_all(settings: Settings, tables: Sequence[DerivedTables], games: list[GameText]) -> _Batch:
    """Converts games in a worker process, and makes their table rows while they are in memory."""
    converted, problems, teams = [], [], dict[tuple[str, int, str], str]()
    rows = [Rows(list) for _ in tables]
    for game in games:
        try:
            history = convert(game, settings)
            sealed = seal(GAME_STREAM + history.id, history.raw, NO_HASH)
        except Refusal as refusal:
            problems.append(refusal.message)
        else:
            for table, own in zip(tables, rows, strict=True):
                table.add_game(history, own)
            if (start := history.game.start).season and stage(start) == "regular":
                of_a_league = re.search(r"(?i)\.E[VD]([ANF])$", game.file)  # it has one team's home games
                teams.setdefault((start.season, start.date.year, start.away.id), "")
                teams[start.season, start.date.year, start.home.id] = of_a_league[1] if of_a_league else ""
            converted.append(
                (
                    f"{game.file}, line {game.line}",
                    [event[:] for event in sealed],
                    history.game.start.info.get(KEY),
                )
            )
    return _Batch(sum(len(game.text) for game in games), converted, problems, rows, teams)


def _store(book: StoredBook, batch: _Batch, intakes: list[Intake], imported: Imported) -> None:
    events = [event for _, game, _ in batch.games for event in game]
    if (
        events
        and not imported.dry_run
        and not any(_earlier_copy(book, game, key) for _, game, key in batch.games)
    ):
        try:
            book.store.append(events)
        except BadBook:
            raise
        except Refusal:  # the book has one of them already, or one is past a limit
            pass
        else:
            imported.new += len(batch.games)
            for intake, rows in zip(intakes, batch.rows, strict=True):
                intake.take(events, rows)
            return
    for place, game, key in batch.games:
        try:
            if copy := _earlier_copy(book, game, key):
                _compare(book, copy, place, game, imported)
            elif imported.dry_run and book.store.has(game[0][0]):
                _compare(book, game[0][0].removeprefix(GAME_STREAM), place, game, imported)
            elif imported.dry_run:
                imported.new += 1
            else:
                book.store.append(game)
                imported.new += 1
        except Stale:
            _compare(book, game[0][0].removeprefix(GAME_STREAM), place, game, imported)
        except BadBook:
            raise
        except Refusal as refusal:
            imported.skipped.append(f"{place}: {refusal}")


def _earlier_copy(book: StoredBook, game: list[BareSealed], key: str | None) -> str | None:
    """Finds one of our own exports under any number of its day, which changes as a doubleheader is played."""
    day = game[0][0].removeprefix(GAME_STREAM)[:11]  # the home team and the date
    for number in count() if key else ():
        if book.has(f"{day}{number}"):
            if book.history(f"{day}{number}").game.start.info.get(KEY) == key:
                return f"{day}{number}"
        elif number > 2:
            break
    return None


def _compare(book: StoredBook, game_id: str, place: str, game: list[BareSealed], imported: Imported) -> None:
    """Compares a game with the book's copy, as first stored and as it stands, so amendments do not count."""
    stored, theirs = book.history(game_id), History.of([unseal(Sealed._make(event)) for event in game])
    first = [entry for entry in stored.raw if entry.stamp.command == stored.raw[0].stamp.command]
    if same_game(stored, theirs) or same_game(History.of(first), theirs):
        imported.unchanged += 1
    else:
        imported.skipped.append(f"{place}: the book already has a different game with the id {game_id}.")
