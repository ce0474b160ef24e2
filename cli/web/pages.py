"""The pages that lead to all the others: joining, the list of games, and starting one."""

from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import PackageLoader

from cli.web.access import OWNER, TheCaller, no_entry
from cli.web.site import TheSite
from projections.render.document import Reference
from projections.render.links import Addresses
from projections.reports import season as reports
from projections.season.scope import Scope
from projections.site.pages import templates_over
from scorebook.actions.starting import game_to_offer
from scorebook.league.bundled import BUNDLED
from scorebook.league.league import League
from scorebook.league.rules import known_systems

_LATEST_GAMES = 40
_TEMPLATES = templates_over(PackageLoader("cli.web"))

router = APIRouter(include_in_schema=False)


def render(template: str, status_code: int = 200, **values: object) -> HTMLResponse:
    usual = {"owner": True, "manager": False, "game": None, "root": "/"}
    return HTMLResponse(_TEMPLATES.get_template(f"{template}.html").render(usual | values), status_code)


def addresses_in(where: str) -> Addresses:
    """`where` is the query that names a season."""
    return {
        Reference.PLAYER: lambda player: f"/players/{quote(player, safe='')}?{where}",
        Reference.TEAM: lambda team: f"/teams/{quote(team, safe='')}?{where}",
        Reference.GAME: lambda game: f"/games/{quote(game, safe='')}/box",
    }


@router.get("/join")
def join() -> HTMLResponse:
    """Serve the page whose script hands over the token after the `#`. It shows nothing from the book."""
    return render("join", owner=False)


@router.get("/")
def list_games(site: TheSite, caller: TheCaller, season: str = "", team: str = "") -> Response:
    """Anyone but the owner is sent on to what his latest link is for."""
    if not caller.is_owner:
        if (link := caller.team_link() or next(iter(caller.links), None)) is None:
            raise no_entry()
        own = f"/teams/{quote(link.team or '', safe='')}?{urlencode({'season': link.season})}"
        return RedirectResponse(f"/games/{quote(link.game)}" if link.game else own)
    scope, last = Scope(season or None, team=team or None), None if season or team else _LATEST_GAMES
    games = reports.games_report(site.book, scope, last=last).model()
    seasons, upcoming = reports.season_menu(site.book)[1], game_to_offer(site.book)
    return render("games", season=season, team=team, next=upcoming, next_of="", games=games, seasons=seasons)


@router.get("/new", dependencies=[OWNER])
def start_game(site: TheSite) -> HTMLResponse:
    league = League(site.book)
    teams = dict.fromkeys([*league.teams_with_rosters(), *BUNDLED])
    return render("new", systems=known_systems(league), seasons=sorted(league.seasons()), teams=teams)
