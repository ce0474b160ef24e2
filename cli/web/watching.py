"""Wakes the pages that follow a game when anyone writes to it, through this server or not."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from scorebook.refusals import BadBook
from scorebook.store.links import Links
from scorebook.store.sealing import GAME_STREAM
from scorebook.store.stored_book import StoredBook

_LOOK_EVERY = 0.2  # seconds
_EVENTS_AT_A_LOOK = 2_000


class Watcher:
    def __init__(self, book: StoredBook, links: Links, forget_seats: Callable[[], None]) -> None:
        self._store, self._links, self._forget_seats = book.store, links, forget_seats
        self._waiting: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._versions: dict[str, int] = {}  # the latest that has been heard of
        self._position, self.stopped = book.store.last_position(), False

    def signal(self, game: str) -> asyncio.Event:
        """Return an event set by the next write. Get it before reading the game, so that none is missed."""
        return self._waiting.setdefault(game, asyncio.Event())

    def is_watched(self, game: str) -> bool:
        return game in self._waiting

    def is_ahead(self, game: str, version: int) -> bool:
        return self._versions.get(game, 0) > version

    def moved(self, game: str, version: int) -> None:
        if version > self._versions.get(game, 0):
            self._versions[game] = version
            self._wake(game)

    def look_again(self) -> None:
        """Have everyone who waits read the book afresh, as when a link may have been revoked."""
        self._forget_seats()
        for game in list(self._waiting):
            self._wake(game)

    def stop(self) -> None:
        self.stopped = True
        self.look_again()

    def _wake(self, game: str) -> None:
        if signal := self._waiting.pop(game, None):
            signal.set()

    async def watch(self) -> None:
        links: object = None
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            with suppress(BadBook):  # the database may be back by the next look
                had, (self._position, versions, links) = links, await run_in_threadpool(self._look)
                for game, version in (versions or {}).items():
                    self.moved(game, version)
                if links != had or versions is None:
                    self.look_again()

    def _look(self) -> tuple[int, dict[str, int] | None, object]:
        """Return the position, each game's version if it has been written to, and the links' fingerprint.

        After an import there are too many events to read, and the versions are None.
        """
        last, links = self._store.last_position(), self._links.fingerprint()
        if last - self._position > _EVENTS_AT_A_LOOK:
            return last, None, links
        events = self._store.since(self._position, _EVENTS_AT_A_LOOK) if last != self._position else []
        games = (event for _, event in events if event.stream.startswith(GAME_STREAM))
        return last, {event.stream.removeprefix(GAME_STREAM): event.version for event in games}, links
