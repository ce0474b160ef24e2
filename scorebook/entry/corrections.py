"""`undo` and `fix`. Nothing is removed: each is a new event that strikes earlier ones."""

from collections.abc import Sequence

from scorebook.entry.draft import Draft
from scorebook.entry.fitting import first_misfit
from scorebook.entry.given import aimed, given_in, without_last_sames
from scorebook.entry.plays import cancel, card_dice, score
from scorebook.entry.rereading import read_again
from scorebook.entry.wanting import Wanting
from scorebook.game.cells import card_stage, owner_of, this_pitch
from scorebook.game.charts_in_play import opens_turn, question_text, system_of, turn_entries
from scorebook.game.disputes import disputes
from scorebook.game.effective import last_standing
from scorebook.game.events import (
    CANCEL,
    IMPORTER,
    CallMade,
    CardsBegun,
    CardsGave,
    CellRead,
    Corrected,
    Correction,
    DecisionMade,
    DecisionRuled,
    DiceRolled,
    DisputeClosed,
    DisputeRaised,
    LineHeld,
    LogEntry,
    Noted,
    RatingGiven,
    ResultRead,
    RunRuled,
    is_card_dice,
)
from scorebook.game.history import History, Moment
from scorebook.game.replay import turn_endings
from scorebook.notation.tokens import Token, joined
from scorebook.refusals import Impossible, Unreadable
from scorebook.systems.answers import AUTO, SAME
from scorebook.systems.procedure import Look

_REMARKS = (Noted, RunRuled, DecisionRuled, DisputeRaised, DisputeClosed)


def undo(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Strike the last line that still counts, and never the start."""
    if tokens:
        raise Unreadable("undo takes back one line, and takes nothing after it.", joined(tokens).span)
    if not (line := last_standing(draft.history.raw)):
        raise Impossible("There is nothing to undo.")
    draft.add(Corrected(how=Correction.UNDO, strikes=tuple(entry.version for entry in line)))
    if line[0].stamp.seat == IMPORTER:
        draft.notices.append("That was part of a real game, which now differs from its event file.")


def fix(draft: Draft, command: Token, tokens: list[Token]) -> None:
    """Replace the last result. Its dice and decisions are used again wherever they still apply."""
    if not tokens:
        raise Unreadable("Give the right result, as in: fix S9.", command.span)
    history = draft.history
    strikes, has_later = _last_turn(history)
    correction = Corrected(how=Correction.FIX, strikes=(), after=strikes[-1].version if has_later else None)
    score_again(draft, correction, strikes, tokens)
    if has_later:
        require_finished(draft, "Other lines follow that play")
    if misfit := first_misfit(history, draft.after(), may_move=True):
        line = misfit.was.entry.stamp.line
        raise Impossible(f"The later line `{line}` would no longer fit. {misfit.why} Undo it first.")
    if history.game.state.final and not draft.after().game.state.final:
        draft.notices.append("The game is no longer over.")


def score_again(draft: Draft, correction: Corrected, strikes: list[LogEntry], tokens: list[Token]) -> None:
    """Strike a result and score the tokens instead. If they are only dice or decisions, the result stays."""
    stage = card_stage(_pending_with(draft, strikes))
    # A `fix` is typed as the line should have been, and there bare dice begin the at-bat.
    begins_again = stage and correction.how is Correction.FIX
    given = sorted({entry.version: entry for entry in (*stage, *strikes)}.items())
    if not (begins_again and _fits_the_first_throw(draft, stage, tokens)):
        tokens = aimed(draft.after(), [entry for _, entry in given], tokens)
    if read_again(draft, correction, stage, strikes, tokens):
        return
    cancels = tokens[0].word == CANCEL and bool(tokens[1:])
    calls = list(filter(_is_a_managers_call, _leading_up(draft, strikes[0]))) if cancels else []
    if tokens[0].word == "dice":
        noted = (e for e in _leading_up(draft, strikes[0]) if is_card_dice(e.event) or _is_a_reading(e))
        strikes = list({entry.version: entry for entry in (*noted, *strikes)}.values())
    elif stage and isinstance(strikes[0].event, CardsBegun):  # a reading that gave no result is given up
        strikes = list({entry.version: entry for entry in (*stage, *strikes) if _is_play(entry)}.values())
    strikes = [*strikes, *calls]
    version = draft.add(correction.changed(strikes=tuple(entry.version for entry in strikes)))
    span, first = joined(tokens).span, next(filter(_opens_a_result, strikes), strikes[0]).event
    call = first.call if isinstance(first, CallMade) else ""
    typed = first.result if isinstance(first, ResultRead) else call
    again = [Token(word, span) for word in typed.split()]
    charted = not isinstance(first, ResultRead) or first.charted
    if tokens[0].word == SAME or (charted and not cancels and _are_answers(draft, tokens[0], strikes)):
        tokens = [*again, *tokens]
    elif tokens[0].word == "dice" and tokens[1:] and all(token.text.isdigit() for token in tokens[1:]):
        tokens = [*tokens, *again]  # only the card dice were wrong
    draft.rolls_afresh = [token.word for token in tokens[: len(again)]] == [token.word for token in again]
    tokens = without_last_sames(tokens)
    if not tokens:
        raise Unreadable("This play has nothing to keep, so give its result.", span)
    if calls and all(call.automatic and call.for_batter for call in draft.game.calls):
        score(draft, tokens[1:])  # with those struck, none is left to cancel
    elif tokens[0].word == CANCEL:
        cancel(draft, tokens[0], tokens[1:])
    elif tokens[0].word == "dice":
        card_dice(draft, tokens[0], tokens[1:])
    else:
        score(draft, tokens)
    if not any(opens_turn(entry) for entry in draft.entries if entry.version > version):
        raise Unreadable("Give the right result too, as in: hnr S9.", span)


def _fits_the_first_throw(draft: Draft, stage: list[LogEntry], tokens: list[Token]) -> bool:
    return any(given.takes(tokens) for given in given_in(draft.after(), stage)[:1] if given.rolls)


def _leading_up(draft: Draft, entry: LogEntry) -> list[LogEntry]:
    """Return the events up to this one since the last play, or since the charts last gave no play."""
    return this_pitch(draft.after().game_after(entry.version).pending)


def _pending_with(draft: Draft, turn: list[LogEntry]) -> tuple[LogEntry, ...]:
    """Return the pending events when a turn closed, or as they stand if it is still open."""
    history = draft.after()
    closing = (m for m in turn_endings(history) if any(m.entry is entry for entry in turn))
    return next((moment.before for moment in closing), history.game).pending


def _is_a_reading(entry: LogEntry) -> bool:
    return isinstance(entry.event, CardsBegun | CellRead | CardsGave | LineHeld)


def _is_play(entry: LogEntry) -> bool:
    return not isinstance(entry.event, Corrected)


def _opens_a_result(entry: LogEntry) -> bool:
    return opens_turn(entry) and not isinstance(entry.event, CardsBegun)


def _is_a_managers_call(entry: LogEntry) -> bool:
    return isinstance(call := entry.event, CallMade) and not (call.starts or call.automatic)


def _are_answers(draft: Draft, token: Token, strikes: list[LogEntry]) -> bool:
    system = system_of(draft.game)
    if system.call(token.word) or system.is_card(token.code):
        return False
    decisions = (entry.event for entry in strikes if isinstance(entry.event, DecisionMade))
    is_dice = token.text.isdigit() or token.word == AUTO
    return is_dice or any(c.startswith(token.word) for made in decisions for c in made.choices)


def require_finished(draft: Draft, why: str, address: str = "", line: Sequence[Token] = ()) -> None:
    """Refuse if a question is left open by the `line` that was given for this address."""
    if (turn := draft.turn) and (question := turn.question):
        if isinstance(question, Look):
            owner = owner_of(draft.game, question.holder)
            how = f"cell {owner.player or owner.kind} {question.table} {question.cell}".rstrip()
            raise Impossible(f"{why}, and it reads a cell that is not known. Give that first: {how} TEXT.")
        typed = [token.text for token in without_last_sames(list(line))]
        so_far = " ".join([*typed, *[SAME] * _kept_at_the_end(draft)])
        asked = question_text(draft.game, question)
        raise Wanting(f"{why}, so answer on the same line. {asked}", address, draft.game, so_far)


def _kept_at_the_end(draft: Draft) -> int:
    """Count the answers that have been kept since the last one that was typed."""
    count = 0
    for _, event, _ in reversed(draft.entries):
        if isinstance(event, DiceRolled | DecisionMade) and event.kept_from:
            count += 1
        elif isinstance(event, DiceRolled | RatingGiven | Corrected) or (
            isinstance(event, DecisionMade) and not event.automatic
        ):
            break
    return count


def entries_of_play(history: History, closing: Moment) -> list[LogEntry]:
    """Return a play's events: the result, its answers, the outcome and anything entered with that."""
    outcome = history.moments[history.index(closing) : history.end_of(closing)]
    return [*turn_entries(closing.before.pending), *(moment.entry for moment in outcome)]


def _check_needs_no_reason(history: History, closing: Moment) -> None:
    """Refuse to `fix` a play that was amended or had a dispute closed, since changing it takes a reason."""
    number, version = closing.number, closing.entry.version
    rulings = (m.entry for m in history.moments if isinstance(m.event, RunRuled) and m.event.play == version)
    disputed = (dispute.raised.play for dispute in disputes(history) if dispute.closed and not dispute.struck)
    if any(_came_by_amendment(history, entry) for entry in (closing.entry, *rulings)):
        why = "has been amended"
    elif closing.play and number in disputed:
        why = "has had a dispute settled"
    else:
        return
    way = f"amend {number} LINE because REASON" if closing.play else "amend PLAY LINE because REASON"
    raise Impossible(f"Play {number} {why}, so changing it takes a reason: {way}.")


def _came_by_amendment(history: History, entry: LogEntry) -> bool:
    line_so_far = history.raw[entry.version - 1 - entry.stamp.part : entry.version]
    return any(isinstance(event, Corrected) and event.is_amendment for _, event, _ in line_so_far)


def _last_turn(history: History) -> tuple[list[LogEntry], bool]:
    """Return the events of the last result, open or closed, and whether more was entered after it."""
    if entries := turn_entries(history.game.pending):
        return entries, False
    if stage := card_stage(history.game.pending):  # the cards gave nothing that could be played
        return stage[:1], False
    for closing in reversed(list(turn_endings(history))):
        _check_needs_no_reason(history, closing)
        later = (moment.entry.event for moment in history.moments[history.end_of(closing) :])
        return entries_of_play(history, closing), not all(isinstance(event, _REMARKS) for event in later)
    raise Impossible("There is no result to fix yet.")
