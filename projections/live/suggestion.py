"""What the other manager would do, for a player to accept or ignore."""

from dataclasses import dataclass

from scorebook.baseball.field import Side
from scorebook.entry.cells import cell_reader
from scorebook.game.history import History
from scorebook.managing.manager import next_move
from scorebook.notation.vocabulary import ACCEPT
from scorebook.store.stored_book import StoredBook


@dataclass(frozen=True)
class Suggestion:
    """`line` accepts it."""

    side: Side
    text: str
    reason: str
    line: str = ACCEPT[0]


def suggestion_now(history: History, book: StoredBook | None = None) -> Suggestion | None:
    if (move := next_move(history.game, cell_reader(book, history))) is None:
        return None
    team = history.game.team(move.side).name
    return Suggestion(move.side, f"{team} would {move.what}: {move.reason}.", move.reason)
