"""What every request shares."""

import asyncio
import threading
from collections.abc import Callable
from functools import lru_cache
from typing import Annotated

from fastapi import Depends, Request
from starlette.concurrency import run_in_threadpool

from cli.web.watching import Watcher
from projections.live.form import Form
from projections.live.scoring_page import ScoringPage, scoring_page
from projections.reports.tables import form_of
from scorebook.store.links import Links
from scorebook.store.stored_book import StoredBook

_GAMES_KEPT = 256


class Site:
    """The book and caches that requests share. `address` is the base of the links that are handed out."""

    def __init__(self, book: StoredBook, address: str, *, needs_tokens: bool) -> None:
        self.book, self.address, self.needs_tokens = book, address, needs_tokens
        self.links, self.watcher = Links(book.store), Watcher(book.store)
        book.keep_in_hand(_GAMES_KEPT)
        self.form = lru_cache(_GAMES_KEPT)(self._form)
        self._latest: Callable[[str], list[ScoringPage]] = lru_cache(_GAMES_KEPT)(lambda game: [])
        self._making, self.starting = asyncio.Lock(), threading.Lock()

    async def page(self, game: str, version: int) -> ScoringPage:
        """Return the page at this version or later. One is made at a time, to leave room for writers."""
        latest = self._latest(game)
        if not latest:
            await run_in_threadpool(self.form, game)  # the tables may have far to catch up

        def is_behind() -> bool:
            return not latest or latest[0].version < version

        if is_behind():
            async with self._making:
                if is_behind():
                    latest[:] = [await run_in_threadpool(self._page, game)]
        return latest[0]

    def _page(self, game: str) -> ScoringPage:
        return scoring_page(self.book.history(game), self.form(game), self.book)

    def _form(self, game: str) -> Form:
        return form_of(self.book, self.book.history(game))


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
