"""When the program's manager calls a steal or a bunt."""

from scorebook.baseball.field import BASE_NAMES, BATTER, CATCHER, FIRST, PITCHER, Side
from scorebook.baseball.tactics import STEAL_WEIGHTS, is_bunt_spot, is_late, steal_spot
from scorebook.game.dugout import hunch
from scorebook.game.fold import Game
from scorebook.managing.moves import Move, man
from scorebook.managing.tactics import BUNT, STEAL, weigh_call
from scorebook.systems.procedure import CellReader

# With no real season to go by, he takes about this share of his chances.
_WITH_THE_ODDS, _TOP_OF_THE_ORDER, _PITCHER_BUNTS, _LATE_BUNTS = 0.4, 0.15, 0.85, 0.4
_HEART_OF_THE_ORDER = (3, 4, 5, 6)


def _hunch(game: Game, call: str) -> float:
    start, state = game.start, game.state
    which = start.stands_for or start.game
    return hunch(f"{which} {start.date} {game.plays} {state.score} {state.bases} {call}")


def steal(game: Game, side: Side, cell: CellReader) -> Move | None:
    """A runner goes as often as he really did; or else now and then, if the odds or his place favor it."""
    state = game.state
    if (base := steal_spot(state)) is None:
        return None
    runner, luck = man(game, side, state.runner(base)), _hunch(game, STEAL) / STEAL_WEIGHTS[base]
    habit, name = runner.profile.scouting.steals, runner.player.name
    position = state.offense.batting_position(runner.player.id)
    if luck >= (_WITH_THE_ODDS if habit is None else habit / 1000) or (habit is None and position == PITCHER):
        return None
    weighed = weigh_call(game, STEAL, cell) if habit is None else None
    odds = weighed.outlook if weighed and not weighed.assumed else None
    caught = sum(chance for play, chance in odds.plays.items() if play.outs) if odds else 0
    if habit is not None:
        reason = f"{name} tried on {habit / 1000:.0%} of such chances that year"
    elif odds:
        reason = f"{name} is safe {1 - caught:.0%} of the time" if odds.win > game.win_chance(side) else ""
    else:
        is_quick = base == FIRST and state.slot(base) <= 2 and position != CATCHER
        reason = f"{name} bats at the top of the order" if is_quick and luck < _TOP_OF_THE_ORDER else ""
    what = f"try to steal {BASE_NAMES[base + 1]}"
    return Move(side, what, reason, call=STEAL) if reason else None


def bunt(game: Game, side: Side, cell: CellReader) -> Move | None:
    """A batter sacrifices as often as he really did; or else a pitcher mostly, and a weak hitter late."""
    state = game.state
    pitcher_bats = state.runner(BATTER) == state.offense.pitcher
    if not is_bunt_spot(state, pitcher_bats=pitcher_bats):
        return None
    batter = man(game, side, state.runner(BATTER))
    habit, luck = batter.profile.scouting.bunts, _hunch(game, BUNT)
    if habit is not None:
        reason = f"{batter.player.name} tried on about {habit / 1000:.0%} of such chances that year"
        reason = reason if luck < habit / 1000 else ""
    elif pitcher_bats:
        reason = "the pitcher is up" if luck < _PITCHER_BUNTS else ""
    else:
        is_weak = state.slot(BATTER) not in _HEART_OF_THE_ORDER and any(
            spot.player == batter.player.id for spot in game.team(side).starters
        )
        is_the_spot = is_late(state) and state.lead <= 0 and is_weak and luck < _LATE_BUNTS
        reason = "one run matters now" if is_the_spot and _can_bunt(game, cell) else ""
    return Move(side, "bunt", reason, call=BUNT) if reason else None


def _can_bunt(game: Game, cell: CellReader) -> bool:
    """Whether he moves a runner up more often than not, as far as the rules tell."""
    if (weighed := weigh_call(game, BUNT, cell)) is None:
        return True
    plays = {play: chance for play, chance in weighed.outlook.plays.items() if play.ends_the_turn}
    good = (
        chance for play, chance in plays.items() if any(m.start != BATTER and not m.out for m in play.moves)
    )
    return 2 * sum(good) > sum(plays.values())
