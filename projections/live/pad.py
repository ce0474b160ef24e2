"""The keys for a result in one situation, with the names that go on them."""

from dataclasses import dataclass

from projections.game.names import Names
from scorebook.baseball.field import BATTER, FIELDERS, FIRST, HOME, POSITION_CODES
from scorebook.entry.keypad import Keypad, keypad
from scorebook.game.charts_in_play import system_of, table_of
from scorebook.game.fold import Game


@dataclass(frozen=True)
class Pad:
    keys: Keypad
    fielders: dict[int, str]
    bases: list[str | None]
    batter: str


def fielders_of(game: Game, names: Names) -> dict[int, str]:
    return {
        at: f"{POSITION_CODES[at]} {names(game.state.fielding, player.id)}"
        for at in FIELDERS
        if (player := game.fielder(at))
    }


def keys_of(game: Game) -> Keypad:
    can_cancel = any(call.reason or not call.automatic for call in game.calls)
    return keypad(system_of(game), table_of(game), can_cancel=can_cancel)


def pad_of(game: Game) -> Pad:
    state, names = game.state, Names(game)
    men = {base: names(state.batting, state.runner(base)) for base in (BATTER, *state.occupied)}
    return Pad(keys_of(game), fielders_of(game, names), list(map(men.get, range(FIRST, HOME))), men[BATTER])
