"""The box score."""

from typing import Any

from projections.game import box
from projections.game.box_changes import box_changes
from projections.game.line_score import team_scores
from projections.game.season_so_far import NO_SEASON, SoFar
from projections.render.box import box_document, box_json, box_table, line_score
from projections.render.text import as_text, wrapped
from projections.reports.report import Report
from scorebook.game.history import History
from scorebook.league.streams import rulings_stream
from scorebook.store.stored_book import StoredBook


def box_report(history: History, book: StoredBook | None = None) -> Report:
    """With its `book`, it has the season's figures through this game."""
    model = box.box_score(history, so_far_in(book, history))
    return Report(lambda: box_document(model), lambda: box_json(model), lambda: box_table(model))


def so_far_in(book: StoredBook | None, history: History) -> SoFar:
    if book is None or not (history.game.start.season or book.store.has(rulings_stream(None))):
        return NO_SEASON
    from projections.reports.tables import season_so_far  # a game in no season need not load the tables

    return season_so_far(book, history)


def box_score(history: History, book: StoredBook | None = None) -> dict[str, Any]:
    """The box score, as JSON data."""
    return dict(box_report(history, book).data())


def line_score_text(history: History) -> str:
    state = history.game.state
    return as_text([line_score(team_scores(history), state.format.bats_first, final=state.final)])


def changes_text(before: History, after: History) -> str:
    """What an amendment has changed in the box score."""
    changes = [
        wrapped(text, "  ", "    ") for text in box_changes(box.box_score(before), box.box_score(after))
    ]
    return "\n".join(["The box score changes:" if changes else "The box score does not change.", *changes])
