"""Makes the moves of the program's manager: when a player accepts one, or unasked."""

from itertools import takewhile

from scorebook.entry.cells import cell_reader
from scorebook.entry.draft import Draft, Drafter
from scorebook.entry.plays import call_for_the_manager
from scorebook.game.events import (
    AUTOMATIC,
    BETWEEN_MANAGERS,
    CANCEL,
    CallMade,
    Corrected,
    Correction,
    Stamp,
    Substituted,
)
from scorebook.managing.manager import next_move
from scorebook.managing.moves import Move
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Impossible, Unreadable
from scorebook.systems.options import MANAGER


def make_move(draft: Draft, move: Move) -> None:
    for spot in move.spots:
        draft.add(Substituted(side=move.side, spot=spot, automatic=True, reason=move.reason))
    if move.call:
        call_for_the_manager(draft, move.call, move.reason)


def moves_unasked(last: Draft, stamp: Stamp, drafted: Drafter) -> list[Draft]:
    """Return a draft for each move that he makes after a line, if he is to act. `undo` overrules him.

    Each is a line of its own, so that it can be taken back alone.
    """
    start, drafts = last.history.game.start, list[Draft]()
    corrections = [event.how for _, event, _ in last.entries if isinstance(event, Corrected)]
    if Correction.UNDO in corrections or isinstance(last.entries[-1].event, BETWEEN_MANAGERS):
        return []
    if corrections and start.has_an_unmanaged_side and (lapsed := _review_moves(last)):
        last = drafted(last.after(), stamp.changed(seat=AUTOMATIC, line=CANCEL))
        last.add(CallMade(side=lapsed.side, call=CANCEL))
        drafts.append(last)
    if MANAGER.set_in(start.options) != "act":
        return drafts
    while move := next_move((history := last.after()).game, cell_reader(last.book, history)):
        last = drafted(history, stamp.changed(seat=AUTOMATIC, line=move.what))
        make_move(last, move)
        drafts.append(last)
    return drafts


def _review_moves(correction: Draft) -> CallMade | None:
    """Tell of his moves since the last play, which a correction has outdated. Return a call that lapses."""
    before, after = correction.history, correction.after()
    if before.game.state == after.game.state or after.open_turn:
        return None
    for (version, event, _), _, _ in takewhile(lambda moment: not moment.play, reversed(after.moments)):
        if isinstance(event, Substituted) and event.reason and version <= before.version:
            notice = f"The other manager's change was made before this, because {event.reason}, and stands."
            way = f"amend {after.addresses[version]} strike because REASON"
            correction.notices.append(f"{notice} To take it back: {way}")
            break
    if not (calls := after.game.calls) or not all(call.reason for call in calls):
        return None
    correction.notices.append(
        f"The other manager's call, {calls[-1].call}, was made before this, and lapses."
    )
    return calls[-1]


def accept(draft: Draft, tokens: list[Token]) -> None:
    """Make the move that is suggested, from `y`."""
    if (move := next_move(draft.game, cell_reader(draft.book, draft.history))) is None:
        raise Impossible(
            "The other manager suggests nothing now, so there is nothing to accept.", tokens[0].span
        )
    if tokens[1:]:
        raise Unreadable(
            f"{tokens[0].text} accepts his move, and takes nothing after it.", joined(tokens[1:]).span
        )
    make_move(draft, move)
