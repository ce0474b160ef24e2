"""Tells games apart, since any two books may each have called one g1."""

from hashlib import sha256

from scorebook.game.history import History

NAMESAKE = "~"  # in a book that has another g1, a game from elsewhere is known as g1~3fa9c2


def own_id(game: str) -> str:
    """Return the id that a game was started with, and is sent under."""
    return game.partition(NAMESAKE)[0]


def key_of(history: History) -> str:
    """Return a code that is the same for every copy of a game, in any book, however far it has got."""
    return game_key(history.id, history.raw[0].stamp.command)


def game_key(game: str, command: str) -> str:
    """`command` is the random id of the line that started it."""
    return sha256(f"{own_id(game)}\n{command}".encode(errors="replace")).hexdigest()[:16]


def namesake_id(game: str, key: str) -> str:
    return f"{own_id(game)}{NAMESAKE}{key[:6]}"
