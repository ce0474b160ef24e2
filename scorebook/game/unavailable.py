"""Where a game goes against its league's rules on who can play."""

from collections.abc import Mapping

from scorebook.baseball.field import Side
from scorebook.baseball.team import Player
from scorebook.game.events import GameStarted
from scorebook.systems.options import ROSTER_SIZE, UNAVAILABLE, Setting


def is_strict(options: Mapping[str, Setting]) -> bool:
    """Whether the league refuses what it would otherwise warn of."""
    return UNAVAILABLE.set_in(options) == "refuse"


def why_not(start: GameStarted, side: Side, player: Player, position: int) -> str:
    """Say in a sentence why a man is not available. Empty if he is."""
    out = start.profile(side, player.id).out_at(position)
    return out and f"{player.name} is not available: he {out}."


def why_too_many(start: GameStarted, side: Side) -> str:
    """Say in a sentence that a team has more men active than the league allows. Empty if it has not."""
    team, most = start.away if side is Side.AWAY else start.home, int(ROSTER_SIZE.set_in(start.options))
    active = sum(not (man.placeholder or start.profile(side, man.id).absent) for man in team.players)
    return f"{team.name} have {active} players active, and the limit is {most}." if 0 < most < active else ""
