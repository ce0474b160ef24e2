"""Importing games: from the scorebook's own game files, and from Retrosheet's event files and game logs."""

from collections.abc import Sequence

from scorebook.actions.event_files import import_event_files
from scorebook.actions.post import Post
from scorebook.actions.receipts import Imported
from scorebook.actions.schedules import take_game_log
from scorebook.baseball.team import checked_name
from scorebook.files.file import File, encoding_notices
from scorebook.files.game_file import is_game_file
from scorebook.files.retrosheet.game_logs import is_game_log
from scorebook.league.game_index import GAME_INDEX
from scorebook.league.league import League
from scorebook.refusals import BadBook, Notice, Refusal, WrongCall
from scorebook.store.derived import DerivedTables
from scorebook.store.stored_book import SCORER, StoredBook
from scorebook.support.signatures import checked


@checked
def import_games(
    book: StoredBook,
    *files: File,
    rescore: bool = False,
    season: str | None = None,
    dry_run: bool = False,
    tables: Sequence[DerivedTables] = (),
) -> Imported:
    """Imports game files, event files, folders, zips and game logs. A game that cannot be taken is skipped.

    `rescore` ignores the event files' judgements, and `dry_run` only reports. Any `tables` get their rows as
    the games go in.
    """
    game_files, season = list(filter(is_game_file, files)), season and checked_name(season)
    if game_files and (rescore or season):
        raise WrongCall("A game file is taken in exactly as it is, and cannot be rescored or given a season.")
    logs, imported = list(filter(is_game_log, files)), Imported(dry_run=dry_run)
    post = Post(book, imported)
    for file in game_files:
        try:
            post.take(file)
        except BadBook:
            raise
        except Refusal as refusal:
            imported.skipped.append(Notice(refusal.message, refusal.remedy))
    for file in logs:
        league = League(book)
        imported.notices.append(take_game_log(league, file, season))
        if not dry_run:
            league.store(book.stamp(SCORER, "import game log"))
    if others := [file for file in files if file not in (*game_files, *logs)]:
        import_event_files(book, others, imported, rescore, season, (GAME_INDEX, *tables))
    imported.notices += encoding_notices(*files)
    return imported
