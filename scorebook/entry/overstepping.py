"""Plays that one of two managers may not settle alone."""

from dataclasses import replace

from scorebook.baseball.field import BATTER, OUTFIELD, Side, is_forced
from scorebook.baseball.play import Cause, Play, Result
from scorebook.baseball.state import ends
from scorebook.entry.draft import Draft
from scorebook.game.charts_in_play import side_of, system_of, table_of
from scorebook.game.events import CallMade, CardsGave, PlayResolved, ResultRead
from scorebook.game.fold import Game
from scorebook.systems.driver import WAIVED, Turn, is_moot, walk
from scorebook.systems.procedure import Choose, Question, Rate, Roll

_PICKOFFS = (Cause.PICKOFF, Cause.PICKOFF_STEAL)


def is_the_pitchers_doing(play: Play) -> bool:
    """Whether a play is an intentional walk or a pickoff, which the team in the field may enter too."""
    pickoff = any(move.legs[0].cause in _PICKOFFS for move in play.moves)
    return play.result is Result.INTENTIONAL_WALK or (play.result is Result.NONE and pickoff)


def oversteps(draft: Draft, manager: Side) -> bool:
    for (version, event, _), game, _ in draft.after().moments:
        if version > draft.history.version and isinstance(event, PlayResolved):
            in_the_field = manager is game.state.fielding
            if (
                in_the_field
                and is_the_pitchers_doing(event.play)
                and (_does_more(event.play, game) or _is_a_second_pickoff(draft, event.play, game))
                and _was_typed(game)
            ):
                return True
            may_enter = not in_the_field or is_the_pitchers_doing(event.play)
            if may_enter and event.by_hand and not _can_come_about_without(manager.other, event.play, game):
                return True
    return False


def _is_a_second_pickoff(draft: Draft, play: Play, game: Game) -> bool:
    """Whether a pickoff's out follows another in the half-inning. With three he could end it alone."""
    half = game.state.inning, game.state.batting
    earlier = (m.play for m in draft.history.plays if (m.before.state.inning, m.before.state.batting) == half)
    return bool(play.outs) and any(own and own.outs and is_the_pitchers_doing(own) for own in earlier)


def _was_typed(game: Game) -> bool:
    """Whether the play at hand was typed as finished, and did not come from the charts or the cards."""
    typed = [event for _, event, _ in game.pending if isinstance(event, ResultRead | CardsGave | CallMade)]
    from_cards = any(isinstance(event, CardsGave) and event.result for event in typed[-2:])
    return bool(typed) and isinstance(typed[-1], ResultRead) and not (typed[-1].charted or from_cards)


def _does_more(play: Play, game: Game) -> bool:
    """Whether a walk does more than force runners on, or a pickoff has more to it than its one runner."""
    occupied = game.state.occupied
    if play.result is Result.INTENTIONAL_WALK:
        forced = {start: start + is_forced(start, occupied) for start in occupied} | {BATTER: BATTER + 1}
        return bool(play.errors) or any(play.end(start) != end for start, end in forced.items())
    picked_off = [move for move in play.moves if move.legs[0].cause in _PICKOFFS]
    others = [move for move in play.moves if move not in picked_off[:1]]
    return any(move.out or not play.errors for move in others)


def _can_come_about_without(other: Side, play: Play, game: Game) -> bool:
    """Whether the charts could end the play so, with no decision or roll of the other side's on the way."""
    system, table = system_of(game), table_of(game)

    def go_on(turn: Turn, question: Question) -> Roll | list[Turn]:
        if isinstance(question, Rate):
            return [turn.guessing(question.needs, 1)]
        if not isinstance(question, Choose | Roll):
            return []
        if isinstance(question, Roll) and is_moot(turn, question):
            return [turn.answered(WAIVED)]
        if side_of(game, question.by) is other:
            return []
        return question if isinstance(question, Roll) else [turn.answered(own) for own in question.choices]

    plays = [play] if system.card_for(play) else [replace(play, fielder=at) for at in OUTFIELD]
    for card in filter(None, map(system.card_for, plays)):
        turn = (
            Turn(system, replace(table, calls=(*table.calls, card)), "")
            if system.call(card)
            else Turn(system, table, card)
        )
        outcomes = (end.outcome for end in walk(turn, go_on) if isinstance(end.outcome, Play))
        if ends(table.counted(play), table.occupied) in (
            ends(table.counted(own), table.occupied) for own in outcomes
        ):
            return True
    return False
