"""Where an import puts what it takes: in the book, or for a dry run only in memory."""

from collections.abc import Sequence

from scorebook.actions.receipts import Imported
from scorebook.league.events import LEAGUE_EVENTS
from scorebook.refusals import BadBook
from scorebook.store.sealing import GAME_STREAM, Sealed, check_chain, unseal
from scorebook.store.stored_book import StoredBook


class Tray:
    def __init__(self, book: StoredBook, imported: Imported) -> None:
        self.book, self.imported = book, imported
        self.not_taken: list[str] = []  # what the file has a copy of, where the book's own stands
        self._unstored: dict[str, list[Sealed]] = {}

    def store(self, events: Sequence[Sealed]) -> None:
        if not self.imported.dry_run:
            self.book.store.append(events)
            return
        for event in events:
            self._unstored.setdefault(event.stream, []).append(event)

    def first(self, stream: str) -> Sealed | None:
        return self.book.store.first(stream) or next(iter(self._unstored.get(stream, ())), None)

    def own_copy(self, stream: str) -> list[Sealed] | None:
        """Return the book's events, or None if they are damaged, which is then reported."""
        stored = self.book.store.read(stream)
        try:
            check_chain(stored)
        except BadBook as refusal:
            self.imported.skipped.append(f"The book's own copy is damaged. {refusal} Import into a new book.")
            return None
        return [*stored, *self._unstored.get(stream, ())]

    def refuse_parted(self, ours: Sealed, theirs: Sealed) -> None:
        """Report the first events in which two copies of a stream differ."""
        game = ours.stream.removeprefix(GAME_STREAM)
        if ours.version == 1 and game != ours.stream:
            why = (
                f"The book already has a different game with the id {game}: they part at event 1, the start."
            )
        else:
            read = LEAGUE_EVENTS.unseal if game == ours.stream else unseal
            here, there = (
                f"`{s.line}` ({s.at:%Y-%m-%d %H:%M:%S})" for s in (read(ours).stamp, read(theirs).stamp)
            )
            why = (
                f"The two copies of {game} part at event {ours.version}: "
                f"the book has {here}, and the file has "
                f"{there}. That {'stream' if game == ours.stream else 'game'} was not imported."
            )
        self.imported.skipped.append(why)
