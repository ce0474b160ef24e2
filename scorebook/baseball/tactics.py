"""The spots in which a manager thinks of a steal, a sacrifice or his closer."""

from scorebook.baseball.field import FIRST, HOME, SECOND, THIRD
from scorebook.baseball.state import State

LATE_INNINGS = 3
_ROUT = 5  # runs, either way
SAVE_LEAD = 3  # OBR 9.19(d)(1)
# For each try at second, about this many are made at third from as many chances.
STEAL_WEIGHTS = {FIRST: 1.0, SECOND: 0.15}


def is_late(state: State) -> bool:
    """Whether it is the last third of the game, up to three innings, or later."""
    innings = state.format.innings
    return state.inning > innings - min(LATE_INNINGS, (innings + 2) // 3)


def is_a_rout(state: State) -> bool:
    return abs(state.lead) >= _ROUT


def free_to_steal(state: State) -> int | None:
    """Return the base of the rearmost runner with an open base ahead, unless that base is home."""
    occupied = state.occupied
    free = (base for base in sorted(occupied) if base + 1 not in occupied and base + 1 != HOME)
    return next(free, None)


def steal_spot(state: State) -> int | None:
    """Return the base of the runner whom a manager might send now, if there is one.

    Nobody runs in a rout, or for third with two out, or when late in the game his run is not the tying one.
    """
    base = free_to_steal(state)
    if base is None or is_a_rout(state) or (base == SECOND and state.outs == 2):
        return None
    if is_late(state) and -state.lead > len(state.occupied):
        return None
    if state.runs_to_win is not None and sum(other > base for other in state.occupied) >= state.runs_to_win:
        return None  # the winning run is ahead of him
    return base


def is_bunt_spot(state: State, *, pitcher_bats: bool) -> bool:
    """Whether a sacrifice is worth a thought: none out in a close game, or one out for a pitcher."""
    occupied = state.occupied
    if not occupied or THIRD in occupied:
        return False
    if pitcher_bats:
        return state.outs == 0 or (state.outs == 1 and FIRST in occupied)
    trails_by = len(occupied) if is_late(state) else 2
    return state.outs == 0 and -trails_by <= state.lead <= 3


def is_squeeze_spot(state: State) -> bool:
    """Whether a man is on third with one out, in a game that is within a run."""
    return THIRD in state.occupied and state.outs == 1 and abs(state.lead) <= 1


def is_save_spot(state: State) -> bool:
    """Whether the team in the field leads by three runs or fewer in the last inning, or later."""
    return state.inning >= state.format.innings and 0 < -state.lead <= SAVE_LEAD
