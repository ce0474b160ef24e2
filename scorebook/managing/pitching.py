"""When the program's manager changes pitchers, and whom he brings in. docs/solitaire.md has the policy."""

import math

from scorebook.baseball.field import BATTER, PITCHER, Side
from scorebook.baseball.substitution import take_position
from scorebook.baseball.tactics import is_a_rout, is_late, is_save_spot
from scorebook.game.charts_in_play import tiring_point_of
from scorebook.game.dugout import Job, Profile, strain
from scorebook.game.fold import Game, work_of
from scorebook.managing.moves import Move, Reserve, man, reserves
from scorebook.support.words import counted
from scorebook.systems.tabletop import Work

# These are in `strain`: a batter counts one, and a run two more.
_STARTERS_LEASH, _RELIEVERS_LEASH, _LONG_RELIEF = 32, 7, 13
_ANOTHER_INNING = 2  # he goes out again only with more than this to spare
_PATIENCE = 2  # in mid-inning, he is given this much more
_STRETCH = {0: 14, 1: 8, 2: 2}  # by the relievers who are left
_IN_A_ROUT = 3
_SHELLED = 7  # runs
_FEWEST_BATTERS = 3  # OBR 5.10(g)
_AVERAGE_PITCHING = 470


def arms_left(game: Game, side: Side) -> list[Reserve]:
    return [own for own in reserves(game, side) if own.pitches]


def to_spare(game: Game, side: Side) -> int:
    """Return how much strain a side's pitcher can still take. A thin bullpen lengthens his leash."""
    state, work = game.state, work_of(game, side)
    relievers = sum(own.profile.job is not Job.STARTER for own in arms_left(game, side))
    may_go_long = state.inning > state.format.innings or not is_late(state)
    stretch = _STRETCH.get(max(relievers - may_go_long, 0), 0) if work.relieving or not relievers else 0
    stretch += _IN_A_ROUT if work.relieving and is_a_rout(state) else 0
    spare = _leash(game, side) + stretch - strain(work.faced, work.runs)
    return min(spare, 0) if relievers > 2 * work.relieving and _has_done_his_part(game, side, work) else spare


def _has_done_his_part(game: Game, side: Side, work: Work) -> bool:
    """Whether he is at his limit for the season, or has gone as far as he really would have."""
    state = game.state
    profile = game.start.profile(side, state.lineups.of(side).pitcher or "")
    if work.outs >= _outs_allowed(profile):
        return True
    if work.relieving:
        return work.outs >= (profile.scouting.relief_outs or math.inf)
    # A visitor who is behind may have to pitch an inning less.
    last = state.format.innings - (
        side is state.format.bats_first and state.score.of(side) < state.score.of(side.other)
    )
    return not profile.scouting.may_finish and work.outs >= 3 * max(last - 1, 1)


def _leash(game: Game, side: Side) -> int:
    scouting = game.start.profile(side, game.state.lineups.of(side).pitcher or "").scouting
    if not work_of(game, side).relieving:
        return scouting.leash or _STARTERS_LEASH
    return scouting.relief_leash or (_RELIEVERS_LEASH if is_late(game.state) else _LONG_RELIEF)


def _outs_allowed(profile: Profile) -> float:
    """Return how many outs are left under a man's limit for the season."""
    use = profile.use
    return use.limit - use.used if use and use.figure == "outs" else math.inf


def is_spent(game: Game, side: Side) -> bool:
    """Whether a side's pitcher would not be sent out for another inning."""
    return to_spare(game, side) <= _ANOTHER_INNING and not _has_a_no_hitter(game, work_of(game, side))


def pitching_change(game: Game, side: Side) -> Move | None:
    """Return the change of pitchers that is due, for the side in the field."""
    if game.state.defense.pitcher is None:
        pitchers = arms_left(game, side) or reserves(game, side)[-1:]
        return _bring_in(game, side, pitchers, "the last pitcher has left the game") if pitchers else None
    work = work_of(game, side)
    if not (game.half_is_fresh or game.state.occupied or work.runs >= _SHELLED):
        return None
    if work.faced < (1 if game.half_is_fresh else _FEWEST_BATTERS) or _is_going_strong(game, side, work):
        return None
    if not (pitchers := arms_left(game, side)):
        return None
    reason = _why_pull(game, side, work, pitchers)
    return _bring_in(game, side, pitchers, reason) if reason else None


def _is_going_strong(game: Game, side: Side, work: Work) -> bool:
    """Whether none of the reasons for a change could hold, so that the bullpen need not be looked at."""
    spare = _leash(game, side) - strain(work.faced, work.runs)
    is_done = _has_done_his_part(game, side, work)
    return spare > 2 * _ANOTHER_INNING and work.runs < _SHELLED and not (is_done or _is_tired(game, work))


def _why_pull(game: Game, side: Side, work: Work, pitchers: list[Reserve]) -> str:
    state, spare = game.state, to_spare(game, side)
    pitcher = man(game, side, state.defense.pitcher or "")
    name, relievers = pitcher.player.name, sum(own.profile.job is not Job.STARTER for own in pitchers)
    faced = counted(work.faced, "batter")
    if _has_a_no_hitter(game, work):
        return ""
    if work.runs >= _SHELLED and relievers > work.relieving:
        return f"{name} has allowed {work.runs} runs"
    is_in_trouble = len(state.occupied) >= (2 if work.relieving and not work.runs else 1)
    if relievers > 1 and (game.half_is_fresh or is_in_trouble) and _is_tired(game, work):
        return f"{name} is tired, after {faced}"
    if is_save_spot(state) and pitcher.profile.job is Job.CLOSER and work.outs < 6:
        return ""  # the lead is his to lose
    if spare <= _ANOTHER_INNING if game.half_is_fresh else spare <= -_PATIENCE and is_in_trouble:
        return f"{name} has faced {faced}" + (
            f" and allowed {counted(work.runs, 'run')}" if work.runs else ""
        )
    has_a_closer = any(own.profile.job is Job.CLOSER for own in pitchers)
    can_make_way = game.half_is_fresh and work.relieving and spare <= 2 * _ANOTHER_INNING
    return "there is a lead to save" if has_a_closer and can_make_way and is_save_spot(state) else ""


def _is_tired(game: Game, work: Work) -> bool:
    return (point := tiring_point_of(game)) is not None and work.faced >= point


def _has_a_no_hitter(game: Game, work: Work) -> bool:
    state = game.state
    return (
        not (work.relieving or work.hits or work.runs)
        and work.outs >= 15
        and state.inning <= state.format.innings
    )


def _bring_in(game: Game, side: Side, pitchers: list[Reserve], reason: str) -> Move:
    # Of equals, the last on the roster comes first, since a rotation is filled from the top.
    chosen = max(reversed(pitchers), key=lambda own: _fitness(game, own))
    lineup = game.state.lineups.of(side)
    idle = [slot for slot, player in enumerate(lineup.order) if slot and player not in lineup.field]
    slot = idle[0] if lineup.pitcher is None and len(idle) > 1 else None
    who = "their closer, " if chosen.profile.job is Job.CLOSER else ""
    what = f"bring in {who}{chosen.player.name}{who and ','} to pitch"
    return Move(side, what, reason, tuple(take_position(lineup, chosen.player, PITCHER, slot)))


def _fitness(game: Game, pitcher: Reserve) -> float:
    """Score a pitcher for this spot, by his job, his quality, his rest and how far he trails his real use."""
    state, profile, scouting = game.state, pitcher.profile, pitcher.profile.scouting
    quality = (_AVERAGE_PITCHING - (scouting.pitching or _AVERAGE_PITCHING)) / 50
    score = (
        min(3 if profile.rest is None else profile.rest, 3) / 2 + max(-60, min(scouting.behind or 0, 60)) / 5
    )
    if profile.job is Job.STARTER:
        return score - 100
    innings_left = max(state.format.innings - state.inning, 0) + 1
    can_finish = (scouting.relief_leash or 0) >= 3 * innings_left or innings_left == 1
    if profile.job is Job.CLOSER:
        is_his_spot = is_late(state) and can_finish and -3 <= state.lead <= (-1 if state.bottom else 0)
        score += 20 if is_his_spot else -8 if is_late(state) and not is_a_rout(state) else -20
    if not is_late(state):
        length = min(scouting.relief_leash or 0, _outs_allowed(profile))
        return score + length / 5 - quality / (2 if is_a_rout(state) else 4)
    if is_a_rout(state):
        return score - quality
    has_the_edge = pitcher.player.hand and pitcher.player.hand == game.runner(BATTER).bats
    return score + quality + (0.5 if has_the_edge else 0)
