"""Entering a line in a game: a result, an answer, a substitution, a correction or a dispute."""

from dataclasses import dataclass, field
from functools import partial

from scorebook.baseball.field import Side
from scorebook.entry.automatic import moves_unasked
from scorebook.entry.deciding import decide
from scorebook.entry.draft import Draft
from scorebook.entry.seats import decide_for
from scorebook.game.events import LogEntry, Stamp
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.refusals import Refusal, Stale
from scorebook.store.sealing import GAME_STREAM, Sealed, seal
from scorebook.store.stored_book import SCORER, StoredBook
from scorebook.systems.procedure import Step


@dataclass(frozen=True)
class Proposal:
    """The entries that a line appends, and the game after them. `working` has the dice steps by version."""

    history: History
    entries: list[LogEntry] = field(repr=False)
    working: dict[int, list[Step]] = field(default_factory=dict, repr=False)
    notices: list[str] = field(default_factory=list)


def enter_line(
    book: StoredBook,
    game: str,
    line: str,
    *,
    seat: str = SCORER,
    version: int | None = None,
    command: str | None = None,
    manager: Side | None = None,
    dry_run: bool = False,
) -> Proposal:
    """Appends a line whole, with what the rosters learn from it, or refuses it and appends nothing.

    `version` is the one that the writer saw. A `command` id that the game already has from this seat
    appends nothing, so that a retry is harmless. A `manager` may speak only for his own team.
    """
    history, stamp = book.history(game), book.stamp(manager.value if manager else seat, line, command)
    if command is not None and _is_a_retry(history, stamp):
        return Proposal(history, [])
    if version not in (None, history.version):
        raise Stale("The game has moved on since you last saw it. Look, and try again.")
    new_draft = partial(Draft, roller=book.roller, book=book)
    if manager:
        drafts = decide_for(manager, history, stamp, line, new_draft)
    else:
        drafts = [new_draft(history, stamp)]
        decide(drafts[0], line)
    drafts += moves_unasked(drafts[-1], stamp, new_draft)
    entries = [entry for draft in drafts for entry in draft.entries]
    sealed = seal(GAME_STREAM + game, entries, history.last_hash)
    after = history.then(entries, sealed[-1].hash)
    if not dry_run:
        try:
            _store(book, drafts[0], after, sealed)
        except Stale:
            if command is None or not _is_a_retry(book.history(game), stamp):
                raise
            return Proposal(book.history(game), [])  # the race was lost to this line's own retry
    working = {version: steps for draft in drafts for version, steps in draft.working.items()}
    return Proposal(after, entries, working, [notice for draft in drafts for notice in draft.notices])


def _is_a_retry(history: History, stamp: Stamp) -> bool:
    command = stamp.command
    for _, _, earlier in history.raw:
        if earlier.command == command and earlier.seat == stamp.seat:
            if earlier.line != stamp.line:  # treating it as a retry would lose this line
                raise Refusal(f"The id {command} was used for another line: {earlier.line}")
            return True
    return False


def _store(book: StoredBook, draft: Draft, after: History, sealed: list[Sealed]) -> None:
    """Appends the events and any roster changes, and tries again if another writer changed only a roster."""
    before, first = draft.history.game, sealed[0]
    while True:
        learned = []
        if not after.is_imported and _personnel(before) != _personnel(after.game):
            from scorebook.league.learning import learned_from  # most lines need not load the league

            learned = learned_from(book, before, after, after.raw[first.version - 1].stamp, draft.league)
        try:
            book.store.append([*learned, *sealed])
            return book.remember(after)
        except Stale:
            if not learned or book.store.read(first.stream, first.version - 1):
                raise
            draft.league = None  # so that the rosters are read again


def _personnel(game: Game) -> tuple[object, ...]:
    """Returns the parts of a game whose changes are copied to the rosters."""
    return game.players, game.cells, game.state.lineups, game.start.away.name, game.start.home.name
