"""The pages that lead to all the others: joining, the list of games, and starting one."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cli.web.access import OWNER, TheCaller
from cli.web.choosing import PageNumber, Scoped
from cli.web.rendering import render
from cli.web.site import Site, TheSite
from projections.reports import season as reports
from projections.season.scope import Scope
from scorebook.actions.starting import game_to_offer, game_to_resume
from scorebook.league.bundled import BUNDLED, is_a_sample
from scorebook.league.league import League
from scorebook.league.rules import known_systems
from scorebook.refusals import Refusal

_EVERY_GAME = 10**9

router = APIRouter(include_in_schema=False)


@router.get("/join")
def join() -> HTMLResponse:
    """Serve the page whose script hands over the token after the `#`. It shows nothing from the book."""
    return render("join", owner=False)


@router.get("/")
def list_games(
    site: TheSite, request: Request, caller: TheCaller, scope: Scoped, page: PageNumber = 1
) -> Response:
    """Anyone but the owner is sent on to what his latest link is for."""
    if not caller.is_owner:
        if (link := caller.team_link() or next(iter(caller.links), None)) is None:
            raise caller.refused("")
        own = f"/teams/{quote(link.team or '', safe='')}?{urlencode({'season': link.season})}"
        return RedirectResponse(f"/games/{quote(link.game)}" if link.game else own)
    return site.kept(request, caller, lambda: _games_page(site, request, scope, page))


def _games_page(site: Site, request: Request, scope: Scope, page: int) -> HTMLResponse:
    """With no filter, the games that were last written to come first."""
    is_filtered = replace(scope, career=False) != Scope()
    games, pages, problem = [], 1, ""
    try:
        report = reports.games_report(site.book, scope, last=None if is_filtered else _EVERY_GAME, page=page)
        games, pages = report.data(), report.pages
    except Refusal as refusal:
        problem = refusal.message
    upcoming, unfinished = game_to_offer(site.book, scope.season), None
    with suppress(Refusal):
        unfinished = game_to_resume(site.book, upcoming.season if upcoming else scope.season, None)
    return render(
        "games",
        422 if problem else 200,
        games=games,
        problem=problem,
        page=min(page, pages),
        pages=pages,
        query={name: own for name, own in request.query_params.items() if own and name != "page"},
        is_filtered=is_filtered,
        seasons=reports.season_menu(site.book)[1],
        next=upcoming,
        next_of="",
        unfinished=unfinished and site.book.history(unfinished).game,
    )


@router.get("/new", dependencies=[OWNER])
def start_game(site: TheSite) -> HTMLResponse:
    league = League(site.book)
    teams = dict.fromkeys([*league.teams_with_rosters(), *BUNDLED])
    samples = [team for team in BUNDLED if (own := league.latest_roster(team)) is None or is_a_sample(own)]
    bundled = [name.lower() for team in samples for name in (team, BUNDLED[team])]
    return render(
        "new", systems=known_systems(league), seasons=sorted(league.seasons()), teams=teams, bundled=bundled
    )
