"""Exporting games as Retrosheet event, roster and team files."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryFile

from projections.retrosheet import retrosheet_files
from projections.retrosheet.overwriting import check_nothing_is_lost
from scorebook.actions.receipts import Exported
from scorebook.files.writing import write_whole
from scorebook.game.history import History
from scorebook.league.league import League
from scorebook.league.streams import RULINGS, season_in
from scorebook.league.team_names import season_called
from scorebook.refusals import Refusal, WrongCall
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted


def export_event_files(
    book: StoredBook, folder: Path | str, *games: str, season: str | None = None
) -> Exported:
    """Fills a folder with the games that are named, or with those that count in a season or the book."""
    if games and season:
        raise WrongCall("Name games or a season, and not both.")
    folder, chosen, notices = Path(folder), list(dict.fromkeys(games or _that_count(book, season))), []
    if not chosen:
        raise Refusal(f"{book.name} has no games to export.")

    def begun() -> Iterator[History]:
        for history in map(book.history, chosen):
            if history.plays:
                yield history
            else:
                notices.append(f"Game {history.id} has no plays yet, and is left out.")

    with TemporaryFile() as scratch:
        files = retrosheet_files(begun(), scratch, _places_in_the_day(book))
        if not files:
            raise Refusal("There is no game with a play in it to export.")
        check_nothing_is_lost(folder, files)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal(f"The folder {folder} cannot be made: {error.strerror}.") from None
        for name, text in files.items():
            write_whole(folder / name, [text.encode()])
    return Exported(f"Wrote {counted(len(files), 'file')} to {folder}.", notices)


def _that_count(book: StoredBook, season: str | None) -> list[str]:
    """An event file cannot say that a game is held or void, so those are left out."""
    league = League(book)
    if season:
        return [game.id for game in league.games(season_called(season, league.seasons()))]
    aside = {key for own in book.store.streams(RULINGS) for key in league.set_aside(season_in(own))}
    left_out = {game.id for game in league.games_where("1") if game.key in aside} if aside else ()
    return [game for game in book.games() if game not in left_out]


def _places_in_the_day(book: StoredBook) -> dict[str, int]:
    """Numbers the scored games of each doubleheader, so that one exported alone keeps its number."""
    days = defaultdict(list)
    for game in League(book).games_where("NOT imported"):
        days[game.date, game.home.id].append(game.id)
    return {game: place for day in days.values() if day[1:] for place, game in enumerate(day, 1)}
