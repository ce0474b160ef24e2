"""Takes in game files: the games that managers send, and the season that the commissioner sends back."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

from scorebook.actions.arrivals import Arrivals
from scorebook.actions.league_copies import Winner, take_league_stream, whose_copy_wins
from scorebook.actions.receipts import Imported
from scorebook.actions.tray import Tray
from scorebook.files.file import File
from scorebook.files.game_file import Envelope, read_game_file
from scorebook.files.retrosheet.sameness import same_game
from scorebook.game.events import IMPORTER, GameStarted
from scorebook.game.history import History
from scorebook.game.identity import namesake_id
from scorebook.league.streams import ROSTERS, SCHEDULES, rulings_stream, season_in
from scorebook.refusals import BadBook, Notice, Remedy, Stale
from scorebook.store.namesakes import key_in
from scorebook.store.sealing import GAME_STREAM, Sealed, unseal
from scorebook.store.stored_book import StoredBook
from scorebook.support.words import counted, some_of


class Post:
    def __init__(self, book: StoredBook, imported: Imported) -> None:
        self.book, self.imported, self.tray = book, imported, Tray(book, imported)
        self.arrivals = Arrivals(self.tray)

    def take(self, file: File) -> None:
        found = read_game_file(file, self.imported.skipped)
        for envelope, part in groupby(found, itemgetter(0)):
            self._take_part(envelope, (events for _, events in part))

    def _take_part(self, envelope: Envelope, streams: Iterable[list[Sealed]]) -> None:
        """Games are checked against the league as it stood, so a copy that could alter it waits."""
        winners = whose_copy_wins(self.tray, envelope)
        arrivals, waiting = self.arrivals, defaultdict[str | None, list[list[Sealed]]](list)
        if not self.imported.dry_run:  # an earlier file may have changed the league
            arrivals.begin_again()
        for events in streams:
            if events[0].stream.startswith(GAME_STREAM):
                self._take_game(events, arrivals, winners)
                continue
            season = season_in(events[0].stream) or envelope.season
            winner = winners.get(season, Winner.LONGER)
            if winner is Winner.LONGER and season:
                waiting[season].append(events)
            else:
                take_league_stream(self.tray, envelope, events[0].stream, events, winner)
        for season, winner in {**dict.fromkeys(waiting, Winner.LONGER), **winners}.items():
            if winner is Winner.LONGER and season in arrivals.seasons_differed_from:
                winner = Winner.BOOK
            for events in waiting[season]:
                take_league_stream(self.tray, envelope, events[0].stream, events, winner)
            if season and winner is Winner.FIRST:
                self._tell_of_new_season(season, envelope)
            if season and winner is Winner.FILE:
                if rulings_stream(season) not in envelope.streams:
                    take_league_stream(self.tray, envelope, rulings_stream(season), [], winner)
                arrivals.hold_own_seconds(season, envelope.games)
        if kept := self.tray.not_taken:
            text = f"The file's copy differs in {some_of(dict.fromkeys(kept), 6)}, and this book's stands."
            remedy = None if envelope.managing else Remedy.SET_ROLE
            self.imported.notices.append(Notice(f"{text} Only the commissioner's changes those.", remedy))
            kept.clear()

    def _tell_of_new_season(self, season: str, envelope: Envelope) -> None:
        own = [stream for stream in envelope.streams if season_in(stream) == season]
        rosters = counted(sum(stream.startswith(ROSTERS) for stream in own), "roster")
        schedule = " and a schedule" if any(stream.startswith(SCHEDULES) for stream in own) else ""
        if envelope.season:
            self.imported.notices.append(f"Season {season} is new to this book, with {rosters}{schedule}.")

    def _take_game(self, events: list[Sealed], arrivals: Arrivals, winners: dict[str | None, Winner]) -> None:
        tray, imported, sent_as = self.tray, self.imported, events[0].stream.removeprefix(GAME_STREAM)
        game = self._id_here(sent_as, events)
        events = (
            [event._replace(stream=GAME_STREAM + game) for event in events] if game != sent_as else events
        )
        if (ours := tray.own_copy(events[0].stream)) is None:
            return
        if parting := next(((a, b) for a, b in zip(ours, events, strict=False) if a.hash != b.hash), None):
            if _are_one_real_game(ours, events):
                imported.unchanged += 1
            else:
                tray.refuse_parted(*parting)
            return
        if not (new := events[len(ours) :]):
            imported.unchanged += 1
            return
        start = unseal(events[0]).event
        assert isinstance(start, GameStarted)
        is_checked = start.season and winners.get(start.season) not in (Winner.FILE, Winner.FIRST)
        ruling = arrivals.check(_history(events), _history(ours) if ours else None) if is_checked else None
        try:
            tray.store([*(ruling.sealed if ruling else ()), *new])
        except Stale:  # someone else wrote first
            arrivals.begin_again()
            self._take_game(
                [event._replace(stream=GAME_STREAM + sent_as) for event in events], arrivals, winners
            )
            return
        imported.extended += bool(ours)
        imported.new += not ours
        if game != sent_as and not ours and (is_checked or not start.season):
            imported.notices.append(f"This book has another game {sent_as}, so this one is {game} here.")
        if ours and is_checked and _history(ours).game.state.final:
            imported.notices.append(
                f"{game} was over, and has {counted(len(new), 'event')} more. See its audit."
            )
        if ruling:
            arrivals.admit(ruling)
        elif is_checked and not ours and not _is_real(events[0]) and (seasons := arrivals.set_up):
            text = (
                f"{game} is of season {start.season}, which is not set up here. "
                f"This book has {some_of(seasons)}."
            )
            imported.notices.append(text)

    def _id_here(self, game: str, events: list[Sealed]) -> str:
        """Return the game's own id, unless another has that. A real game's id stands for one game only."""
        key = key_in(events[0])
        if self.tray.first(GAME_STREAM + (namesake := namesake_id(game, key))):
            return namesake
        with suppress(BadBook):  # a damaged game may be this one
            if (start := self.tray.first(GAME_STREAM + game)) and key_in(start) != key:
                return game if _is_real(start) and _is_real(events[0]) else namesake
        return game


def _history(events: list[Sealed]) -> History:
    return History.of([unseal(event) for event in events], events[-1].hash)


def _is_real(start: Sealed) -> bool:
    return unseal(start).stamp.seat == IMPORTER


def _are_one_real_game(ours: list[Sealed], theirs: list[Sealed]) -> bool:
    """Whether two books have each imported the same game from Retrosheet."""
    is_own_import = _is_real(ours[0]) and _is_real(theirs[0]) and key_in(ours[0]) != key_in(theirs[0])
    return is_own_import and same_game(_history(ours), _history(theirs))
