"""What a team did in its last games, and so who starts the next."""

from collections.abc import Sequence
from typing import NamedTuple

from scorebook.baseball.field import DH, PITCHER
from scorebook.baseball.team import Spot
from scorebook.league.events import Member
from scorebook.league.roster import RELIEVER, STARTER, Roster, places

LONGEST_ROTATION = 5  # unless the roster names a longer one


class PastStart(NamedTuple):
    """How a team began one game. `faced` is the other starter's hand, where that is known."""

    order: tuple[Spot, ...]
    pitcher: str
    faced: str


def rotation_in_turn(roster: Roster, starts: Sequence[PastStart]) -> list[Member]:
    """Return the pitchers in the rotation, the one who has waited longest for a start first."""
    members = roster.members
    recent = [start.pitcher for start in starts if start.pitcher in members]
    rotation = list(roster.rotation) or [key for key in members if STARTER in members[key].positions]
    if not rotation:
        rotation = list(dict.fromkeys(recent[:LONGEST_ROTATION]))
        if len(rotation) == len(recent):  # nobody has had a second turn, so the rotation is still filling
            pitchers = (key for key in members if places(members[key])[:1] == [PITCHER])
            able = (key for key in pitchers if RELIEVER not in members[key].positions)
            rotation = list(dict.fromkeys([*rotation, *able]))[:LONGEST_ROTATION]
    waited = {pitcher: recent.index(pitcher) if pitcher in recent else len(recent) for pitcher in rotation}
    return [members[key] for key in sorted(rotation, key=lambda key: -waited[key])]


def last_start(starts: Sequence[PastStart], hand: str, *, dh: bool) -> PastStart | None:
    """Return the latest start that best matches this game's DH rule and opposing pitcher's hand."""

    def likeness(start: PastStart) -> tuple[bool, bool]:
        return any(spot.position == DH for spot in start.order) == dh, start.faced == hand or not hand

    return max(starts, key=likeness, default=None)


def assign_positions(players: Sequence[Member], positions: Sequence[int]) -> dict[int, Member]:
    """Fill these positions from the first players who can cover them between them. Anyone can be the DH."""
    fielders: dict[int, Member] = {}

    def assign(player: Member, tried: set[int]) -> bool:
        own = [at for at in (*(places(player) or positions), DH) if at in positions]
        last_resort = DH if places(player) and own and own[0] != DH else None
        for position in sorted(own, key=lambda at: (at == last_resort, at in fielders)):
            if position not in tried:
                tried.add(position)
                if position not in fielders or assign(fielders[position], tried):
                    fielders[position] = player
                    return True
        return False

    left = [player for player in players if not assign(player, set())]
    return fielders | dict(zip([at for at in positions if at not in fielders], left, strict=False))
