"""A season's pages, for the owner and for its teams' managers."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse

from cli.web.access import OF_THE_SEASON, TheCaller
from cli.web.api_reports import Scoped
from cli.web.pages import addresses_in, render
from cli.web.site import TheSite
from projections.render.links import Links
from projections.reports import calendar
from projections.reports import season as reports
from projections.reports.report import Report
from projections.reports.stats import StatsKind, stats_report
from projections.site.pages import season_page
from scorebook.actions.starting import game_to_resume, next_game
from scorebook.league.league import League
from scorebook.league.next_game import has_games_to_play
from scorebook.refusals import Refusal
from scorebook.support.words import printable

router = APIRouter(include_in_schema=False, dependencies=[OF_THE_SEASON])

_CHIPS = {
    "Standings": "/standings",
    "Schedule": "/schedule",
    "Playoffs": "/playoffs",
    "Leaders": "/leaders",
    **{kind.title(): f"/stats/{kind}" for kind in ("batting", "pitching", "fielding", "running", "managers")},
    "Feats": "/feats",
    "Audit": "/audit",
}


@dataclass
class _SeasonPage:
    """A request for one of a season's pages. FastAPI fills in the fields."""

    site: TheSite
    request: Request
    caller: TheCaller
    scope: Scoped

    def render(self, report: Report, template: str = "season_report", **more: object) -> HTMLResponse:
        path, (scope, seasons) = self.request.url.path, reports.season_menu(self.site.book, self.scope)
        where = urlencode({"career": "true"} if scope.career else {"season": scope.season or ""})
        where += "&postseason=true" if scope.postseason else ""
        team = f"&{urlencode({'team': scope.team})}" if scope.team else ""
        chips = {
            label: f"{address}?{where}{'' if template == 'team' else team}"
            for label, address in _CHIPS.items()
        }
        here = next((label for label, address in _CHIPS.items() if address == path), "")
        values = season_page(report.document(), Links(addresses_in(where)), chips, here)
        values |= {
            "scope": scope,
            "seasons": seasons,
            "team": team,
            "download": f"/api{quote(path)}?{where}{team}",
        }
        return render(template, 200, owner=self.caller.is_owner, manager=True, **values, **more)


SeasonPage = Annotated[_SeasonPage, Depends()]


@router.get("/standings")
def standings(page: SeasonPage) -> HTMLResponse:
    return page.render(reports.standings_report(page.site.book, page.scope))


@router.get("/schedule")
def schedule(page: SeasonPage, owed: bool = False) -> HTMLResponse:
    return page.render(calendar.schedule_report(page.site.book, page.scope, owed=owed))


@router.get("/playoffs")
def playoffs(page: SeasonPage) -> HTMLResponse:
    return page.render(calendar.playoffs_report(page.site.book, page.scope.season))


@router.get("/audit")
def league_audit(page: SeasonPage) -> HTMLResponse:
    return page.render(calendar.league_audit_report(page.site.book, page.scope.season))


@router.get("/leaders")
def leaders(page: SeasonPage) -> HTMLResponse:
    return page.render(reports.leaders_report(page.site.book, page.scope))


@router.get("/feats")
def feats(page: SeasonPage) -> HTMLResponse:
    return page.render(reports.feats_report(page.site.book, page.scope))


@router.get("/stats/{figures}")
def stats(page: SeasonPage, figures: StatsKind, sort: str = "") -> HTMLResponse:
    return page.render(stats_report(page.site.book, figures, page.scope, sort=sort or None))


@router.get("/players/{player:path}")
def player_page(page: SeasonPage, player: str) -> HTMLResponse:
    return page.render(reports.player_report(page.site.book, printable(player), page.scope))


@router.get("/teams/{name:path}")
def team_page(page: SeasonPage, name: str) -> HTMLResponse:
    """Its manager, and the owner, can go on with its game from here, or start its next."""
    book = page.site.book
    page.scope, season = calendar.one_season(book, replace(page.scope, team=printable(name)))
    team, link, unfinished, upcoming = page.scope.team or name, page.caller.team_link(season), None, None
    if (page.caller.is_owner or (link and link.team == team)) and has_games_to_play(League(book), season):
        with suppress(Refusal):  # it has no game left
            unfinished = game_to_resume(book, season, team)
            upcoming = next_game(book, season=season, team=team)
    report = calendar.team_report(book, team, season=season)
    return page.render(report, "team", unfinished=unfinished, next=upcoming, next_of=team)
