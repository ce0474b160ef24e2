"""The program's manager: the next move of a team that nobody manages. docs/solitaire.md has the policy."""

from scorebook.baseball.field import Side
from scorebook.game.charts_in_play import turn_entries
from scorebook.game.events import CallMade, NothingHappened, is_card_dice
from scorebook.game.fold import Game
from scorebook.managing.bench import defensive_change, pinch_hitter
from scorebook.managing.calls import bunt, steal
from scorebook.managing.moves import Move
from scorebook.managing.pitching import pitching_change
from scorebook.systems.options import MANAGER
from scorebook.systems.procedure import CellReader


def next_move(game: Game, cell: CellReader) -> Move | None:
    """Return what he would do before the next pitch, or None. It is the same each time that he is asked."""
    state, start = game.state, game.start
    if state.final or MANAGER.set_in(start.options) == "off" or turn_entries(game.pending):
        return None
    move = _in_the_field(game, state.fielding) if start.is_unmanaged(state.fielding) else None
    if move is None and start.is_unmanaged(state.batting) and not state.defense.vacancies:
        return _at_bat(game, state.batting, cell)
    return move


def _in_the_field(game: Game, side: Side) -> Move | None:
    if _dice_are_thrown(game) and not game.state.defense.vacancies:
        return None
    return pitching_change(game, side) or defensive_change(game, side)


def _at_bat(game: Game, side: Side, cell: CellReader) -> Move | None:
    """He has had his turn once a call has been made for this play, or taken back."""
    events = [entry.event for entry in game.pending]
    has_called = any(isinstance(event, CallMade) and event.side is side for event in events)
    if has_called or _dice_are_thrown(game) or any(isinstance(event, NothingHappened) for event in events):
        return None
    if (move := pinch_hitter(game, side)) or not game.state.occupied:
        return move
    return steal(game, side, cell) or bunt(game, side, cell)


def _dice_are_thrown(game: Game) -> bool:
    return any(is_card_dice(entry.event) for entry in game.pending)
