"""Wakes the pages that follow a game when anyone writes to it, through this server or not."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from scorebook.refusals import BadBook
from scorebook.store import Store
from scorebook.store.links import Links
from scorebook.store.sealing import games_among

_LOOK_EVERY = 0.2  # seconds


class Watcher:
    def __init__(self, store: Store, links: Links) -> None:
        self._store, self._links = store, links
        self._waiting: WeakValueDictionary[str, asyncio.Event] = WeakValueDictionary()
        self._position, self.stopped = store.last_position(), False

    def signal(self, game: str) -> asyncio.Event:
        """Return an event set by the next write. Get it before reading the game, so that none is missed."""
        return self._waiting.setdefault(game, asyncio.Event())

    def wake(self, game: str) -> None:
        if signal := self._waiting.pop(game, None):
            signal.set()

    def is_watched(self, game: str) -> bool:
        return game in self._waiting

    def stop(self) -> None:
        self.stopped = True
        self.recheck_links()

    def recheck_links(self) -> None:
        for game in list(self._waiting):
            self.wake(game)

    async def watch(self) -> None:
        links: object = None
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            with suppress(BadBook):  # the database may be back by the next look
                self._position, games = await run_in_threadpool(self._written_since, self._position)
                for game in games:
                    self.wake(game)
                if links != (links := await run_in_threadpool(self._links.fingerprint)):
                    self.recheck_links()

    def _written_since(self, position: int) -> tuple[int, list[str]]:
        last = self._store.last_position()
        return last, games_among(self._store.streams_since(position)) if last != position else []
