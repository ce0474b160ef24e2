"""The API that makes, follows and revokes links."""

import re

import segno
from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from cli.web import bodies
from cli.web.access import AT_THE_GAME, OF_THE_SEASON, OWNER, no_entry
from cli.web.addresses import join_address
from cli.web.cookies import keep_tokens, older_cookie_for, tokens_in
from cli.web.site import Site, TheSite
from scorebook.actions import links
from scorebook.store.links import Link
from scorebook.support.words import printable

router = APIRouter(prefix="/api", tags=["links"])


@router.post("/games/{game}/links", status_code=201, dependencies=[OWNER])
def make_links(site: TheSite, game: str) -> list[bodies.NewLink]:
    """An away link, a home link and a spectator link. Their tokens cannot be had again."""
    return [_shown(site, link, token) for link, token in links.make_links(site.book, game)]


@router.post("/links", status_code=201, dependencies=[OWNER])
def make_team_link(site: TheSite, team: str, season: str) -> list[bodies.NewLink]:
    """One link for a team's manager, for the whole season. Its token cannot be had again."""
    return [_shown(site, *links.make_team_link(site.book, printable(team), printable(season)))]


def _shown(site: Site, link: Link, token: str) -> bodies.NewLink:
    url = join_address(site.address, token)
    qr = segno.make_qr(url).svg_data_uri(scale=4, light="#fff")
    return bodies.NewLink(**vars(link), title=links.title_of(site.book, link), token=token, url=url, qr=qr)


@router.get("/links", dependencies=[OWNER])
def list_links(site: TheSite, game: str | None = None) -> list[bodies.ListedLink]:
    return [
        bodies.ListedLink(**vars(link), title=links.title_of(site.book, link))
        for link in site.links.all(game)
    ]


@router.delete("/links/{link}", status_code=204, dependencies=[OWNER])
async def revoke_link(site: TheSite, link: str) -> None:
    await run_in_threadpool(links.revoke_links, site.book, [link])
    site.watcher.look_again()


@router.post("/links/{link}/replacement", status_code=201, dependencies=[OWNER])
async def replace_link(site: TheSite, link: str) -> list[bodies.NewLink]:
    """Revokes one link, and makes another for the same seat."""
    made = await run_in_threadpool(lambda: _shown(site, *links.replace_link(site.book, link)))
    site.watcher.look_again()
    return [made]


@router.post("/seats", response_model_exclude_defaults=True)
def take_seat(site: TheSite, body: bodies.LinkToken, request: Request, response: Response) -> bodies.Joined:
    """Keeps a link's token in a browser, as a cookie that scripts cannot read."""
    token = re.split(r"[^\w-]", body.token.strip())[0]  # a full stop or a bracket may have come with the link
    known = site.links.find_all([token, *tokens_in(request)])
    if (link := known.get(token)) is None:
        raise no_entry()
    keep_tokens(request, response, known)
    return bodies.Joined(seat=link.seat, game=link.game, season=link.season, team=link.team)


@router.get("/seats", status_code=204, dependencies=[OF_THE_SEASON])
async def check_seat() -> None:
    """Answers with no content for as long as your link to the season is good."""


@router.delete("/seats/{game}", status_code=204, dependencies=[AT_THE_GAME])
def leave_seat(site: TheSite, game: str, request: Request, response: Response) -> None:
    """This browser forgets its link to the game."""
    known = site.links.find_all(tokens_in(request))
    keep_tokens(request, response, {token: link for token, link in known.items() if link.game != game})
    response.delete_cookie(older_cookie_for(game))
