"""Finds where a book keeps a game that may share its id with another."""

from contextlib import suppress

from scorebook.game.identity import game_key, namesake_id, own_id
from scorebook.refusals import BadBook
from scorebook.store.log import Store
from scorebook.store.sealing import GAME_STREAM, Sealed, unseal


def key_in(start: Sealed) -> str:
    """Return the key of the game that begins with this event."""
    return game_key(start.stream.removeprefix(GAME_STREAM), unseal(start).stamp.command)


def stream_for(store: Store, game: str, key: str) -> str:
    """Return the stream that has this game, or else the one in which it would be kept."""
    usual, namesake = GAME_STREAM + game, GAME_STREAM + namesake_id(game, key)
    if store.has(namesake):
        return namesake
    with suppress(BadBook):  # a damaged game may be this one, so it is not passed over
        if (start := store.first(usual)) and key_in(start) != key:
            return namesake
    return usual


def stream_here(store: Store, first: Sealed) -> str:
    """Return this book's name for the stream that begins with an event from elsewhere."""
    if not first.stream.startswith(GAME_STREAM):
        return first.stream
    return stream_for(store, own_id(first.stream.removeprefix(GAME_STREAM)), key_in(first))
