"""What every request shares."""

import asyncio
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, NamedTuple

from fastapi import Depends, Request, Response
from starlette.concurrency import run_in_threadpool

from cli.web.office.jobs import Backroom
from cli.web.page_json import page_json
from cli.web.printer import PrintShop
from cli.web.watching import Watcher
from projections.live.counsel import Counsel, counsel_on
from projections.live.form import Form
from projections.live.scoring_page import scoring_page_from
from projections.reports.tables import form_of
from scorebook.store.links import Links, Seat
from scorebook.store.stored_book import StoredBook

if TYPE_CHECKING:
    from cli.web.access import Caller

_GAMES_KEPT, _PAGES_KEPT = 256, 100


class MadePage(NamedTuple):
    version: int
    json: bytes
    links: object  # the fingerprint of the links when it was made


class KnownSeat(NamedTuple):
    seat: Seat
    links: object  # their fingerprint when it was found


class Site:
    """The book and caches that requests share. `address` is the base of the links that are handed out."""

    def __init__(self, book: StoredBook, address: str, *, needs_tokens: bool) -> None:
        self.book, self.address, self.needs_tokens = book, address, needs_tokens
        self.links = Links(book.store)
        self.seats: dict[object, KnownSeat] = {}
        self.watcher = Watcher(book, self.links, self.seats.clear)
        self.backroom, self.print_shop = Backroom(), PrintShop(book)
        book.keep_in_hand(_GAMES_KEPT)
        self.form = lru_cache(_GAMES_KEPT)(self._form)
        self._latest: Callable[[str], list[MadePage]] = lru_cache(_GAMES_KEPT)(lambda game: [])
        self._kept, self._keeping = OrderedDict[object, Response](), threading.Lock()
        self.starting = threading.Lock()
        # Threads that share the interpreter all finish late. In a queue each finishes in its turn.
        self.scoring = asyncio.Semaphore(2)

    def close(self) -> None:
        self.backroom.close()
        self.print_shop.close()

    def page_in_hand(self, game: str, version: int) -> MadePage | None:
        """Return the scoring page, if it has been made at this version or a later one."""
        return next((page for page in self._latest(game) if page.version >= version), None)

    async def page(self, game: str, version: int) -> MadePage:
        if not self._latest(game):
            await run_in_threadpool(self.form, game)  # the tables may have far to catch up
        if page := self.page_in_hand(game, version):
            return page
        async with self.scoring:
            return self.page_in_hand(game, version) or await run_in_threadpool(self.make_page, game)

    def make_page(self, game: str, counsel: Counsel | None = None) -> MadePage:
        counsel = counsel or counsel_on(self.book.history(game), self.book)
        written = page_json(scoring_page_from(counsel, self.form(game), self.book))
        page = MadePage(counsel.history.version, written, self.links.fingerprint())
        self._latest(game)[:] = [max([page, *self._latest(game)], key=lambda own: own.version)]
        return page

    def kept(self, request: Request, caller: "Caller", make: Callable[[], Response]) -> Response:
        """Return a page as it was last made for this caller, unless the book or the day has changed."""
        book = self.book
        key = (
            str(request.url),
            caller.is_owner,
            *caller.links,
            book.store.last_position(),
            book.today(),
            self.links.fingerprint(),
        )
        with self._keeping:
            page = self._kept.get(key)
        page = page or make()
        with self._keeping:
            self._kept[key] = page
            self._kept.move_to_end(key)
            if len(self._kept) > _PAGES_KEPT:
                self._kept.popitem(last=False)
        return Response(page.body, page.status_code, media_type=page.media_type)

    def _form(self, game: str) -> Form:
        return form_of(self.book, self.book.history(game))


async def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
