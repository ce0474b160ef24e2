"""Raising a dispute, and closing it."""

import re

from scorebook.baseball.team import checked_name
from scorebook.entry.amendment_places import record_of
from scorebook.entry.amendments import make_amendment
from scorebook.entry.draft import Draft
from scorebook.game.disputes import Dispute, lost_its_number, open_disputes
from scorebook.game.events import Corrected, DecisionRuled, DisputeClosed, DisputeRaised, Renamed
from scorebook.game.history import History
from scorebook.notation.amendment import read_amendment, split_reason
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Ambiguous, Impossible, Unreadable, pointing_at
from scorebook.support.words import listed


def dispute(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Raise a dispute, from `dispute 12 by NAME because REASON`."""
    tokens, reason = split_reason(command, tokens)
    if len(tokens) < 3 or tokens[1].word != "by":
        raise Unreadable("Write it as in: dispute 12 by Sam because the roll was 37.", command.span)
    with pointing_at(tokens[0].span):
        play = draft.history.play(tokens[0].word)
    draft.add(DisputeRaised(play=play.number, by=checked_name(joined(tokens[2:]).text), reason=reason))


def deny(draft: Draft, command: Token, tokens: list[Token]) -> None:
    tokens, reason = split_reason(command, tokens)
    found = _open_dispute(draft, command, tokens)
    if tokens[1:]:
        raise Unreadable("A dispute that is denied amends nothing.", joined(tokens[1:]).span)
    draft.add(DisputeClosed(dispute=found.version, upheld=False, reason=reason))


def uphold(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Uphold a dispute, from `uphold d1 LINE because REASON`. LINE is optional once the play is amended."""
    tokens, reason = split_reason(command, tokens)
    found = _open_dispute(draft, command, tokens)
    if not tokens[1:] and not is_put_right(draft.history, found):
        message = f"Give the amendment that goes with it, as in: uphold {found.address} S9 because REASON."
        raise Impossible(message, tokens[0].span)
    draft.add(DisputeClosed(dispute=found.version, upheld=True, reason=reason))
    if tokens[1:]:
        elsewhere = tokens[1].word == "and"
        if found.struck and not elsewhere:
            raise Impossible(
                f"Dispute {found.address} is on {found.subject}, which cannot be amended. "
                f"Close it with: uphold {found.address} because REASON.",
                joined(tokens[1:]).span,
            )
        parts = tokens[2:] if elsewhere else [Token(found.raised.play, tokens[0].span), *tokens[1:]]
        amendment = read_amendment(command, parts, reason)._replace(head=f"uphold {found.address} and")
        make_amendment(draft, amendment)
        if not (elsewhere or is_put_right(draft.after(), found)):
            why = f"That leaves play {found.raised.play} as it is. If it is right, deny the dispute."
            raise Impossible(why, joined(tokens[1:]).span)


def is_put_right(history: History, dispute: Dispute) -> bool:
    """Whether, since the dispute, its play has changed, one has gone in after it, or the record has."""
    number, then = dispute.raised.play, History.of(history.raw[: dispute.version])
    if dispute.struck or record_of(then, number) != record_of(history, number):
        return True
    later = (moment.event for moment in history.asides if moment.entry.version > dispute.version)
    return any(
        isinstance(event, Renamed | DecisionRuled)
        or (isinstance(event, Corrected) and re.fullmatch(f"{number}[a-z]", event.address))
        for event in later
    )


def _open_dispute(draft: Draft, command: Token, tokens: list[Token]) -> Dispute:
    """Find the open dispute that the first token names, by its own address or by its play's number."""
    still_open = open_disputes(draft.history)
    token = tokens[0] if tokens else command
    found = [
        dispute
        for dispute in still_open
        if token.word == dispute.address
        or (token.word == dispute.raised.play and not lost_its_number(draft.history, dispute))
    ]
    if len(found) > 1:
        raise Ambiguous(f"Say which dispute: {listed((d.address for d in found), 'or')}.", token.span)
    if not found:
        known = listed(f"{dispute.address} on {dispute.subject}" for dispute in still_open)
        hint = f"Open: {known}." if known else "None is open."
        raise Impossible(f"That is not an open dispute. {hint}", token.span)
    return found[0]
