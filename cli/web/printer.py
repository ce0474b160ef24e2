"""Makes PDF and PNG cards one at a time in another process, since each takes much time and memory."""

import asyncio
import os
from concurrent.futures import BrokenExecutor, Executor
from pathlib import Path
from typing import Any

from projections.reports.card import card_file
from scorebook.game.history import History
from scorebook.refusals import BadBook
from scorebook.store.stored_book import StoredBook
from scorebook.support.workers import lone_worker

_CARDS_KEPT = 12
_CARDS_FOR_ONE_WORKER = 6  # typst keeps what it has drawn, and gives no memory back


class PrintShop:
    def __init__(self, book: StoredBook) -> None:
        self._location, self._one_at_a_time = book.location, asyncio.Lock()
        self._worker: Executor | None = None
        self._made: dict[object, bytes] = {}

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.shutdown(wait=False, cancel_futures=True)

    async def card(self, history: History, at: str | None, **how: Any) -> bytes:
        key = history.id, history.version, at, *how.items()
        async with self._one_at_a_time:
            if key not in self._made:
                self._worker = self._worker or lone_worker(_CARDS_FOR_ONE_WORKER)
                try:
                    self._made[key] = await asyncio.wrap_future(
                        self._worker.submit(_print, self._location, history.id, at, how)
                    )
                except BrokenExecutor:
                    self.close()
                    raise BadBook(
                        "The card could not be made, perhaps for lack of memory. Try again."
                    ) from None
                if len(self._made) > _CARDS_KEPT:
                    del self._made[next(iter(self._made))]
            return self._made[key]


def _print(location: Path | str, game: str, at: str | None, how: dict[str, Any]) -> bytes:
    if hasattr(os, "nice") and not os.nice(0):
        os.nice(10)  # scoring comes first
    with StoredBook(location) as book:
        return card_file(book.history_at(game, at), **how).data
