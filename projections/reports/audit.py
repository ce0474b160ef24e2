"""The audit of a play, or of a whole game."""

from typing import Any

from projections.audit.game import audit_game
from projections.audit.league import audit_league
from projections.audit.play import Auditor
from projections.render.audit import game_audit_document, play_audit_document
from projections.reports.report import Report
from scorebook.game.history import History
from scorebook.league.league import League
from scorebook.store.stored_book import StoredBook


def audit_report(history: History, play: int | str | None = None, book: StoredBook | None = None) -> Report:
    """Why a play came out as it did; or, with no play, what deserves a look, with what the `book`'s league
    has ruled.
    """
    if play is None:
        ruled = audit_league(League(book), history.game.start.season) if book else []
        whole = audit_game(history, [finding.text for finding in ruled if finding.game == history.id])
        return Report(lambda: game_audit_document(whole), lambda: whole)
    one = Auditor(history).play(str(play).lower())
    return Report(lambda: play_audit_document(one), lambda: one)


def play_audit(history: History, play: int | str) -> dict[str, Any]:
    """The audit of one play, as JSON data."""
    return dict(audit_report(history, play).data())
