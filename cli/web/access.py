"""Works out who is asking, from a bearer token or from the links that his browser has followed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from cli.web.cookies import tokens_in
from cli.web.site import Site, TheSite
from scorebook.baseball.field import Side
from scorebook.store.links import Link, Seat
from scorebook.support.words import folded

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


def no_entry(*, had_a_link: bool = True) -> HTTPException:
    revoked = "Your link has been revoked, or is not whole. Ask the book's owner for another."
    detail = (
        revoked if had_a_link else "This needs a link from the book's owner. Open the one that you were sent."
    )
    return HTTPException(401, detail, {"WWW-Authenticate": "Bearer"})


@dataclass(frozen=True)
class Caller:
    """`links` are those of his that are still good, the latest first."""

    links: list[Link]
    is_owner: bool
    has_a_dead_link: bool = False

    def team_link(self, season: str | None = None) -> Link | None:
        """Return his link as a team's manager: in this season, or with none named, in any."""
        own = (
            link
            for link in self.links
            if link.season and folded(season or link.season) == folded(link.season)
        )
        return next(own, None)

    def refused(self, why: str) -> HTTPException:
        return HTTPException(403, why) if self.links else no_entry(had_a_link=self.has_a_dead_link)


def caller_of(request: Request, site: TheSite, bearer: Bearer) -> Caller:
    tokens = [bearer.credentials] if bearer else tokens_in(request)
    links = list(site.links.find_all(tokens).values())
    is_at_home = not (site.needs_tokens or bearer)
    return Caller(
        links, is_at_home or any(link.seat is Seat.OWNER for link in links), bool(tokens) and not links
    )


TheCaller = Annotated[Caller, Depends(caller_of)]


def seat_at(game: str, site: TheSite, caller: TheCaller) -> Seat:
    """A team's seat comes before any other, so that the owner can manage one and a manager never only
    watches.
    """
    seats = [link.seat for link in caller.links if link.game == game]
    by_team = _seats_by_team(site, caller, game)
    if side := next((seat for seat in (*seats, *by_team) if seat is not Seat.SPECTATOR), None):
        return side
    if caller.is_owner and not seats:
        return Seat.OWNER
    if seats or by_team:
        return Seat.SPECTATOR
    raise caller.refused("That link is for another game.")


def _seats_by_team(site: Site, caller: Caller, game: str) -> list[Seat]:
    """A manager has his team's seat in its games, and watches the season's others."""
    if not (caller.team_link() and site.book.has(game)):
        return []
    played = site.book.history(game).game
    sides = {folded(played.team(side).id): Seat(side) for side in Side}
    links = (link for link in caller.links if link.season and link.season == played.start.season)
    return [sides.get(folded(link.team or ""), Seat.SPECTATOR) for link in links]


def _owner(caller: TheCaller) -> None:
    if not caller.is_owner:
        raise caller.refused("That is for the book's owner.")


def _of_the_season(caller: TheCaller, season: str | None = None) -> None:
    if not (season and caller.team_link(season)):
        _owner(caller)


def _with_a_team(caller: TheCaller) -> None:
    if not caller.team_link():
        _owner(caller)


def _anyone(caller: TheCaller) -> None:
    if not (caller.links or caller.is_owner):
        raise caller.refused("")


def seat_of(game: str, request: Request, site: TheSite, bearer: Bearer) -> Seat:
    """In one step, since each of FastAPI's dependencies waits for a thread of its own."""
    return seat_at(game, site, caller_of(request, site, bearer))


Seated = Annotated[Seat, Depends(seat_of)]
AT_THE_GAME, OWNER, ANY_TOKEN = Depends(seat_of), Depends(_owner), Depends(_anyone)
OWNER_OR_MANAGER = Depends(_with_a_team)
OF_THE_SEASON = Depends(_of_the_season)  # the owner, or a manager in the season that is asked for
