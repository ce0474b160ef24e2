"""Playing later plays again after an amendment, from their own results, dice and decisions."""

from collections.abc import Sequence
from contextlib import suppress

from scorebook.baseball.field import BATTER
from scorebook.entry.amendment_parts import Amending
from scorebook.entry.draft import Draft
from scorebook.entry.fitting import moved_to_another_half
from scorebook.entry.wanting import Wanting
from scorebook.game.cells import card_stage
from scorebook.game.charts_in_play import system_of, table_of, turn_entries
from scorebook.game.events import CallMade, CardsGave, PlayResolved, ResultRead
from scorebook.game.fold import Game
from scorebook.game.history import Moment
from scorebook.game.replay import replay
from scorebook.notation.amendment import Amendment, Part
from scorebook.notation.tokens import Token, tokenize
from scorebook.refusals import Refusal
from scorebook.support.words import listed
from scorebook.systems.answers import SAME
from scorebook.systems.line_start import read_opening


class Unplayable(Wanting):
    """A play's own result is impossible in the situation that it now has."""


def play_again(draft: Draft, amendment: Amendment, moments: Sequence[Moment]) -> None:
    """Score again each play among these whose inputs no longer give it. Stop at any that is out of place."""
    standing, replayed = _by_version(draft), []
    for was in (moment for moment in moments if isinstance(moment.event, PlayResolved)):
        now = standing.get(was.entry.version)
        if now is None or _what_plays_depend_on(was.before) == _what_plays_depend_on(now.before):
            continue
        if now.before.state.final or (not amendment.may_move and moved_to_another_half(was, now.before)):
            break
        if not _still_comes_out(now):
            _score_again(draft, amendment.reason, was, now)
            standing = _by_version(draft)
            replayed.append(now.number)
    if replayed:
        which = f"Plays {listed(replayed)} are" if replayed[1:] else f"Play {replayed[0]} is"
        draft.notices.append(f"{which} played again, from the same results, dice and decisions.")


def can_be_played_again(now: Moment) -> bool:
    """Whether a play has a result of its own, which is possible in the situation that it now has."""
    if not turn_entries((game := now.before).pending):
        return False
    try:
        read_opening(tokenize(_result_of(now)), system_of(game), table_of(game))
    except Refusal:
        return False
    return True


def _by_version(draft: Draft) -> dict[int, Moment]:
    return {moment.entry.version: moment for moment in draft.after().plays}


def _what_plays_depend_on(game: Game) -> tuple[object, ...]:
    state = game.state
    men = {base: state.runner(base) for base in (BATTER, *state.occupied)}
    return state.outs, state.batting, men, state.defense, game.players


def _still_comes_out(now: Moment) -> bool:
    """An imported play has no inputs, so it stands if it is possible."""
    with suppress(Refusal):
        again = replay(now)
        return again is None or again.agrees
    return False


def _score_again(draft: Draft, reason: str, was: Moment, now: Moment) -> None:
    result = _result_of(now)
    line = SAME if _is_the_cards_own(was, now, result) else f"{result} {SAME}"
    try:
        Amending(draft, reason).make(Part(Token(now.number, (0, 0)), tokenize(line)))
    except Wanting as wanting:
        wanting.message = f"Play {now.number} (`{result}`) is played again. {wanting.message}"
        wanting.span = None
        raise
    except Refusal as refusal:
        why = f"Play {now.number} (`{result}`) cannot be played again, so nothing was written. {refusal}"
        raise Unplayable(why, now.number, now.before) from None


def _result_of(closing: Moment) -> str:
    first = turn_entries(closing.before.pending)[0].event
    return (
        first.result if isinstance(first, ResultRead) else first.call if isinstance(first, CallMade) else ""
    )


def _is_the_cards_own(was: Moment, now: Moment, result: str) -> bool:
    """Whether the book read this result from cards that are still those of the batter and the pitcher."""
    then, state = was.before.state, now.before.state
    if (then.runner(BATTER), then.defense.pitcher) != (state.runner(BATTER), state.defense.pitcher):
        return False
    gave = (entry.event for entry in card_stage(now.before.pending))
    return any(isinstance(own, CardsGave) and own.result.upper().endswith(result.upper()) for own in gave)
