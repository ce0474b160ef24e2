"""A move by the program's manager, and the men whom he may use."""

from typing import NamedTuple

from scorebook.baseball.field import PITCHER, Side
from scorebook.baseball.team import Player, Spot
from scorebook.game.dugout import Profile
from scorebook.game.fold import Game


class Move(NamedTuple):
    """A change of `spots`, or a `call`. `what` completes "They would ...", and `reason` is a clause."""

    side: Side
    what: str
    reason: str
    spots: tuple[Spot, ...] = ()
    call: str = ""


class Reserve(NamedTuple):
    player: Player
    profile: Profile

    @property
    def positions(self) -> tuple[int, ...]:
        """Where he can play. Empty if that is not known."""
        return self.profile.scouting.positions or tuple(filter(None, [self.player.position]))

    @property
    def pitches(self) -> bool:
        return self.profile.job is not None or self.positions[:1] == (PITCHER,)


def man(game: Game, side: Side, player: str) -> Reserve:
    return Reserve(game.player(side, player), game.start.profile(side, player))


def reserves(game: Game, side: Side) -> list[Reserve]:
    """Return the men who have not yet played and are available, in the order of the roster."""
    lineup, start = game.state.lineups.of(side), game.start
    used = {*lineup.order, *lineup.field, *lineup.removed}
    waiting = (
        Reserve(own, start.profile(side, key))
        for key, own in game.players.of(side).items()
        if key not in used
    )
    return [own for own in waiting if not (own.profile.out or own.player.placeholder)]
