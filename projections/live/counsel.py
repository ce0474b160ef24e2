"""The situation with its advice, worked out once for a line's answer and for the page that follows it."""

from typing import NamedTuple

from projections.game.situation import Situation, situation
from projections.live.advice import Advice, advice_now
from projections.live.suggestion import Suggestion, suggestion_now
from scorebook.game.history import History
from scorebook.store.stored_book import StoredBook


class Counsel(NamedTuple):
    history: History
    now: Situation
    advice: list[Advice]
    suggestion: Suggestion | None


def counsel_on(history: History, book: StoredBook | None = None) -> Counsel:
    """Work out the situation, the advice and the other manager's suggestion, with the book's cards if any."""
    advice = advice_now(history, book, briefly=True)
    return Counsel(history, situation(history), advice, suggestion_now(history, book))
