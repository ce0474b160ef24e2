"""`decide`: from a typed line to the events that it stands for, or a refusal. No clock, dice or disk."""

from scorebook.baseball.field import PINCH_HITTER
from scorebook.entry import plays
from scorebook.entry.automatic import accept
from scorebook.entry.draft import Draft
from scorebook.game.events import Substituted
from scorebook.notation.spellings import usual_change
from scorebook.notation.tokens import tokenize
from scorebook.notation.vocabulary import ACCEPT, COMMANDS
from scorebook.refusals import Refusal, Unreadable


def decide(draft: Draft, line: str) -> None:
    """Add a line's events to the draft. After a refusal the draft must be thrown away."""
    try:
        tokens = tokenize(line)
        if not tokens:
            raise Unreadable("The line is empty.")
        if not draft.turn:
            tokens = usual_change(tokens, draft.names)
        if tokens[0].word in COMMANDS or tokens[0].word in ("uphold", "deny"):
            from scorebook.entry.commands import FUNCTIONS  # a plain play need not load them

            FUNCTIONS[tokens[0].word](draft, tokens[0], tokens[1:])
        elif draft.turn:
            plays.answer(draft, tokens)
        elif tokens[0].word in ACCEPT and draft.game.start.has_an_unmanaged_side:
            accept(draft, tokens)
        elif tokens[0].word in ("n", "no") and draft.game.start.has_an_unmanaged_side:
            raise Unreadable("To pass over the other manager's move, just type the next play.")
        else:
            plays.score(draft, tokens)
    except Refusal as refusal:
        refusal.line = line if refusal.span else None
        raise
    if _may_send_out_a_pinch_man(draft):
        from scorebook.entry.out_of_position import warn_of_strange_positions  # it loads the league

        warn_of_strange_positions(draft)


def _may_send_out_a_pinch_man(draft: Draft) -> bool:
    """Whether the line changes who is in the field, in a game that has had a pinch hitter or runner."""
    if draft.game.state.defense == draft.history.game.state.defense:
        return False
    events = (entry.event for entry in (*draft.history.raw, *draft.entries))
    return any(type(event) is Substituted and event.spot.position >= PINCH_HITTER for event in events)
