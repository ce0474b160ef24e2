"""The situation, and the open question."""

import json
from typing import Any

from projections.game.matchup import matchup
from projections.game.situation import situation, situation_json
from projections.live.advice import advice_now
from projections.live.counsel import Counsel, counsel_on
from projections.live.suggestion import suggestion_now
from projections.render.data import as_json
from projections.render.situation import advice_lines, situation_lines, suggestion_text
from projections.render.text import wrapped
from scorebook.game.history import History
from scorebook.store.stored_book import StoredBook


def game_state(history: History, book: StoredBook | None = None) -> dict[str, Any]:
    """The situation, the open question and the advice, as JSON data. Odds may need the book's cards."""
    return dict(json.loads(state_json(counsel_on(history, book))))


def state_json(counsel: Counsel, **more: object) -> str:
    advice = {"advice": counsel.advice, "suggestion": counsel.suggestion}
    return as_json(situation_json(counsel.now) | advice | more)


def situation_text(history: History, book: StoredBook | None = None) -> str:
    now, advice = situation(history), advice_lines(advice_now(history, book))
    working = [wrapped(step.text) for step in now.steps] if now.asks else []
    last = now.question or suggestion_text(suggestion_now(history, book))
    return "\n".join(
        [*situation_lines(now, matchup(history)), *working, *advice, *filter(None, [wrapped(last)])]
    )
