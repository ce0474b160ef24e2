"""When the program's manager pinch-hits, and how he mends his defense afterwards."""

from scorebook.baseball.field import (
    BATTER,
    CATCHER,
    DH,
    FIELDERS,
    PINCH_HITTER,
    PITCHER,
    POSITION_NAMES,
    Side,
)
from scorebook.baseball.substitution import pinch, take_position
from scorebook.baseball.tactics import is_late
from scorebook.game.dugout import Job
from scorebook.game.fold import Game, work_of
from scorebook.managing.moves import Move, Reserve, man, reserves
from scorebook.managing.pitching import arms_left, is_spent, to_spare

# These are in thousandths of OPS.
_UNKNOWN_HITTER, _PLATOON_EDGE, _WORTH_A_CHANGE = 650, 60, 100
_BOTTOM_OF_THE_ORDER = 7
_WITHIN_REACH = 4  # runs
_NEARLY_SPENT, _STILL_STRONG = 9, 14  # in strain


def pinch_hitter(game: Game, side: Side) -> Move | None:
    """Return the pinch hitter who is due, for the side at bat."""
    state = game.state
    if not (is_late(state) or state.runner(BATTER) == state.offense.pitcher):
        return None
    batter, lineup = man(game, side, state.runner(BATTER)), state.offense
    position = lineup.batting_position(batter.player.id)
    if position == PITCHER:
        reason = _why_not_the_pitcher(game, side, batter)
        hitters = _hitters(game, side) if reason else []
    elif position and is_late(state) and -_WITHIN_REACH <= state.lead <= 0 and _started(game, side, batter):
        hitters = _better_hitters(game, side, batter, position)
        reason = "it is late, and he is the better bat against this pitcher"
    else:
        return None
    if not hitters:
        return None
    chosen = max(
        hitters, key=lambda own: _bat(game, own) + 4 * max(-25, min(own.profile.scouting.behind or 0, 25))
    )
    spots = pinch(lineup, chosen.player, state.slot(BATTER), PINCH_HITTER)
    return Move(side, f"send up {chosen.player.name} to bat for {batter.player.name}", reason, tuple(spots))


def _is_last_chance(game: Game) -> bool:
    return game.state.inning >= game.state.format.innings and game.state.lead < 0


def _started(game: Game, side: Side, batter: Reserve) -> bool:
    return any(spot.player == batter.player.id for spot in game.team(side).starters)


def _why_not_the_pitcher(game: Game, side: Side, pitcher: Reserve) -> str:
    """He bats if he has yet to pitch, or if too few could follow him."""
    state, work, arms = game.state, work_of(game, side), arms_left(game, side)
    relievers = sum(own.profile.job is not Job.STARTER for own in arms)
    if not (work.faced and arms) or not (relievers > (state.lead == 0) or _is_last_chance(game)):
        return ""
    if pitcher.profile.job is Job.CLOSER and state.lead > 0:
        return ""
    if is_spent(game, side):
        return "the pitcher is done for the day"
    needs_runs = state.lead < 0 or (state.lead == 0 and bool(state.occupied))
    is_nearly_done = to_spare(game, side) <= _NEARLY_SPENT and (is_late(state) or bool(state.occupied))
    innings_left = state.format.innings - state.inning
    is_running_out = state.lead < 0 and innings_left <= (to_spare(game, side) <= _STILL_STRONG)
    return (
        "they need to score, and the pitcher is up"
        if needs_runs and (is_nearly_done or is_running_out)
        else ""
    )


def _hitters(game: Game, side: Side) -> list[Reserve]:
    """Return those who may pinch-hit. The last spare catcher is kept back, unless it is the last chance."""
    bench = [own for own in reserves(game, side) if not own.pitches]
    catchers = [own for own in bench if CATCHER in own.positions]
    others = [own for own in bench if catchers[1:] or own not in catchers]
    return others or (bench if _is_last_chance(game) else [])


def _better_hitters(game: Game, side: Side, batter: Reserve, position: int) -> list[Reserve]:
    """Return those who are clearly the better bat, and who leave somebody to play the batter's position."""
    is_known = batter.profile.scouting.hitting is not None
    if not is_known and game.state.slot(BATTER) < _BOTTOM_OF_THE_ORDER:
        return []
    needed = _bat(game, batter) + (_WORTH_A_CHANGE if is_known else _PLATOON_EDGE)
    lineup = game.state.offense
    stand_ins = (man(game, side, lineup.field[at] or batter.player.id) for at in FIELDERS)
    if any(
        at not in own.positions and not _started(game, side, own)
        for at, own in zip(FIELDERS, stand_ins, strict=True)
        if at != PITCHER
    ):
        return []  # the bench is already owed to an earlier pinch hitter
    can_cover = [own for own in reserves(game, side) if position in own.positions]
    if position != DH and len(can_cover) < 1 + (position == CATCHER and not _is_last_chance(game)):
        return []
    return [own for own in _hitters(game, side) if _bat(game, own) >= needed]


def _bat(game: Game, hitter: Reserve) -> int:
    pitcher = game.fielder(PITCHER)
    side, hand = str(hitter.player.ratings.get("BATS", hitter.player.bats)), pitcher.hand if pitcher else ""
    edge = 0 if not (side and hand) else -_PLATOON_EDGE // 2 if side == hand else _PLATOON_EDGE // 2
    return (hitter.profile.scouting.hitting or _UNKNOWN_HITTER) + edge


def defensive_change(game: Game, side: Side) -> Move | None:
    """Fill an empty position, or replace a pinch hitter who would take the field where he does not play."""
    lineup = game.state.defense
    if not (game.half_is_fresh or lineup.vacancies):
        return None
    starters = {spot.player for spot in game.team(side).starters}
    for position in (at for at in FIELDERS if at != PITCHER):
        holder, reason = lineup.field[position], f"they have no {POSITION_NAMES[position]}"
        if holder:
            if not game.half_is_fresh or holder in starters:
                continue
            fielder = man(game, side, holder)
            if position in fielder.positions or not fielder.positions:
                continue
            reason = f"{fielder.player.name} does not play there"
        bench = [own for own in reserves(game, side) if not own.pitches]
        able = [own for own in bench if position in own.positions] or ([] if holder else bench)
        idle = [slot for slot, player in enumerate(lineup.order) if slot and player not in lineup.field]
        if able and (holder or idle):
            chosen = min(able, key=lambda own: (*own.positions, position).index(position))
            spots = take_position(lineup, chosen.player, position, None if holder else idle[0])
            return Move(
                side, f"put {chosen.player.name} in as {POSITION_NAMES[position]}", reason, tuple(spots)
            )
    return None
