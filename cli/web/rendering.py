"""Fills in the service's templates, and gives the addresses that names link to."""

from urllib.parse import quote

from fastapi.responses import HTMLResponse
from jinja2 import PackageLoader

from projections.render.document import Reference
from projections.render.links import Addresses
from projections.site.pages import templates_over

_TEMPLATES = templates_over(PackageLoader("cli.web"))
_TEMPLATES.filters["part"] = lambda text: quote(text, safe="")


def render(template: str, status_code: int = 200, **values: object) -> HTMLResponse:
    usual = {"owner": True, "manager": False, "game": None, "root": "/", "at": ""}
    return HTMLResponse(_TEMPLATES.get_template(f"{template}.html").render(usual | values), status_code)


def addresses_in(where: str) -> Addresses:
    """`where` is the query that names a season."""
    return {
        Reference.PLAYER: lambda player: f"/players/{quote(player, safe='')}?{where}",
        Reference.TEAM: lambda team: f"/teams/{quote(team, safe='')}?{where}",
        Reference.GAME: lambda game: f"/games/{quote(game, safe='')}/box",
    }
