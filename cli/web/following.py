"""Keeps a request waiting until its game moves on. A busy server answers most of them without the book."""

import asyncio
from typing import Annotated, NamedTuple

from fastapi import Depends, Query, Request
from starlette.concurrency import run_in_threadpool

from cli.web.access import Bearer, seat_of
from cli.web.cookies import tokens_in
from cli.web.site import KnownSeat, Site, TheSite
from scorebook.store.links import Seat

LONGEST_WAIT = 25  # seconds, which is less than proxies allow
_SEATS_KEPT = 5_000

After = Annotated[
    int | None, Query(description=f"Wait up to {LONGEST_WAIT} s while the game is at this version.")
]


class Followed(NamedTuple):
    seat: Seat
    version: int  # the game is at this one, or a later


class _Follower:
    def __init__(self, site: Site, game: str, request: Request, bearer: Bearer) -> None:
        self.site, self.game, self._request, self._bearer = site, game, request, bearer
        self._key = game, bearer.credentials if bearer else None, *tokens_in(request)

    def remembered(self) -> Followed | None:
        """Return what was found before, if the links were the same when the game's page was last made."""
        known, page = self.site.seats.get(self._key), self.site.page_in_hand(self.game, 1)
        if known and page and known.links == page.links:
            return Followed(known.seat, page.version)
        return None

    def look(self) -> Followed:
        site, links = self.site, self.site.links.fingerprint()
        site.seats.pop(self._key, None)
        seat = seat_of(self.game, self._request, site, self._bearer)
        if len(site.seats) > _SEATS_KEPT:
            site.seats.clear()
        site.seats[self._key] = KnownSeat(seat, links)
        return Followed(seat, site.book.history(self.game).version)


async def _followed(
    site: TheSite, game: str, request: Request, bearer: Bearer, after: After = None
) -> Followed:
    """Wait for the game to move past `after`, or for the seat to change, as it does if a link is revoked."""
    deadline = asyncio.get_running_loop().time() + LONGEST_WAIT
    follower, signal = _Follower(site, game, request, bearer), site.watcher.signal(game)
    known = follower.remembered()
    is_current = (
        known
        and after is not None
        and known.version >= after
        and not site.watcher.is_ahead(game, known.version)
    )
    first = now = known if known and is_current else await run_in_threadpool(follower.look)
    while now == Followed(first.seat, after or 0) and not site.watcher.stopped:
        try:
            async with asyncio.timeout_at(deadline):
                await signal.wait()
        except TimeoutError:
            return await run_in_threadpool(follower.look)
        signal, known = site.watcher.signal(game), follower.remembered()
        now = known if known and known.version > now.version else await run_in_threadpool(follower.look)
    return now


async def _has_a_seat(site: TheSite, game: str, request: Request, bearer: Bearer) -> None:
    """Turn away a stranger before his body is looked at. The route must still check the seat as it writes."""
    if not (follower := _Follower(site, game, request, bearer)).remembered():
        await run_in_threadpool(follower.look)


Following = Annotated[Followed, Depends(_followed)]
HAS_A_SEAT = Depends(_has_a_seat)
