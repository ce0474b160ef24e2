"""The short names by which sentences and notes call the players."""

import unicodedata
from functools import lru_cache

from scorebook.baseball.field import Side
from scorebook.baseball.team import Player
from scorebook.game.fold import Game
from scorebook.support.words import NAME_SUFFIXES

_PARTICLES = ("de", "del", "la", "van", "von", "der", "den", "le", "st", "da", "di", "san")


def surname(player: Player) -> str:
    return player.name if player.placeholder else _surname(player.name)


@lru_cache(4096)
def _surname(name: str) -> str:
    words = name.split()
    if len(words) == 1 or not words[-1][0].isalpha():
        return name
    if any(letter.isalpha() and unicodedata.east_asian_width(letter) in ("W", "H") for letter in name):
        return name  # in Chinese, Japanese and Korean script the last word is seldom the surname
    if words[0].endswith(","):
        return words[0].removesuffix(",")
    at = len(words) - 1
    while at > 1 and (
        words[at].lower().strip(".") in NAME_SUFFIXES or words[at - 1].lower().strip(".") in _PARTICLES
    ):
        at -= 1
    return name if words[at].lower().strip(".") in NAME_SUFFIXES else " ".join(words[at:])


class Names:
    """Gives a player's surname, or his whole name if another in the game shares it. Corrections apply."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._surnames = [surname(player) for players in game.players for player in players.values()]
        self._short: dict[tuple[Side, str], str] = {}

    def __call__(self, side: Side, player_id: str) -> str:
        if (side, player_id) not in self._short:
            short = surname(player := self._game.player(side, player_id))
            self._short[side, player_id] = short if self._surnames.count(short) == 1 else player.name
        return self._short[side, player_id]

    def full(self, side: Side, player_id: str) -> str:
        return self._game.player(side, player_id).name

    def team(self, side: Side) -> str:
        return self._game.team(side).name

    def knows(self, side: Side, player_id: str) -> bool:
        return player_id in self._game.players.of(side)
