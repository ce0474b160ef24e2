"""A season's pages, for the owner and for its teams' managers."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cli.web.access import OF_THE_SEASON, OWNER, TheCaller
from cli.web.choosing import EVERY_SEASON, NO_SEASON, Order, PageNumber, Scoped, query_for
from cli.web.remedies import pages_for
from cli.web.rendering import addresses_in, render
from cli.web.site import TheSite
from projections.live.consent import whose_turn
from projections.render.document import Heading, Reference
from projections.render.links import Links
from projections.render.ordering import is_ascending
from projections.reports import calendar
from projections.reports import season as reports
from projections.reports.chances import expectancy_report
from projections.reports.checks import dice_report
from projections.reports.report import Report
from projections.reports.stats import StatsKind, stats_report
from projections.season.scope import Scope
from projections.site.pages import season_page
from scorebook.actions.links import title_of
from scorebook.actions.starting import game_to_resume, next_game
from scorebook.league.league import League
from scorebook.league.next_game import has_games_to_play
from scorebook.refusals import BadBook, Refusal
from scorebook.support.words import printable

router = APIRouter(include_in_schema=False, dependencies=[OF_THE_SEASON])

_CHIPS = {
    "Standings": "/standings",
    "Schedule": "/schedule",
    "Playoffs": "/playoffs",
    "Leaders": "/leaders",
    **{kind.title(): f"/stats/{kind}" for kind in StatsKind},
    "Players": "/players",
    "Feats": "/feats",
    "Replay": "/replay",
    "Dice": "/dice",
    "Audit": "/audit",
}
_EVERY_FILTER = ("team", "dates", "postseason")


@dataclass
class _SeasonPage:
    """A request for one of a season's pages. FastAPI fills in the fields."""

    site: TheSite
    request: Request
    caller: TheCaller
    scope: Scoped
    order: Order
    page: PageNumber = 1

    def render(
        self, make: Callable[[], Report], filters: tuple[str, ...] = _EVERY_FILTER, *, sorts: bool = True
    ) -> Response:
        """`filters` are those that the form has, besides the season."""
        return self.site.kept(self.request, self.caller, lambda: self.made(make, filters, sorts=sorts))

    def made(
        self,
        make: Callable[[], Report],
        filters: tuple[str, ...],
        template: str = "season_report",
        *,
        sorts: bool = True,
        **more: object,
    ) -> HTMLResponse:
        """A refusal, such as of a mistyped team, is shown with the form that can put it right."""
        scope, seasons = self._menu()
        path, refusal = self.request.url.path, None
        try:
            report = make()
        except BadBook:
            raise
        except Refusal as refused:
            refusal, report = refused, Report(lambda: [Heading("Nothing to show")], dict)
        asked = self.request.query_params
        query = query_for(scope) | {
            name: asked[name] for name in filters if name not in _EVERY_FILTER and asked.get(name)
        }
        where = query_for(Scope(scope.season, scope.career, postseason=scope.postseason))
        onward = where | ({"team": scope.team} if scope.team and template != "team" and not refusal else {})
        chips = {label: f"{address}?{urlencode(onward)}" for label, address in _CHIPS.items()}
        here = next((label for label, address in _CHIPS.items() if address == path), "")
        addresses = {**addresses_in(urlencode(where)), Reference.PAGE: _players_address}
        links = Links(addresses, sorting=(lambda *column: self._sorting(query, *column)) if sorts else None)
        if self.order.sort:
            query |= {"sort": self.order.sort} | ({"reverse": "true"} if self.order.reverse else {})
        values = season_page(report.document(), links, chips, here) | {
            "scope": scope,
            "seasons": {name: name for name in seasons} | {NO_SEASON: "No season", EVERY_SEASON: "Career"},
            "chosen": EVERY_SEASON if scope.career else scope.season or NO_SEASON,
            "filters": filters,
            "query": query,
            "problem": refusal.message if refusal else "",
            "notices": report.notices,
            "remedies": pages_for(refusal, *report.notices) if self.caller.is_owner else {},
            "page": min(self.page, report.pages),
            "pages": report.pages,
            "download": f"/api{quote(path)}?{urlencode(query)}",
        }
        return render(
            template, 422 if refusal else 200, owner=self.caller.is_owner, manager=True, **values, **more
        )

    def in_order(self, report: Report) -> Report:
        return report.sorted_by(self.order.sort, reverse=self.order.reverse) if self.order.sort else report

    def _menu(self) -> tuple[Scope, list[str]]:
        """Work out as much of the scope as makes sense."""
        for scope in (
            self.scope,
            Scope(self.scope.season, self.scope.career, seasonless=self.scope.seasonless),
        ):
            with suppress(Refusal):
                known, seasons = reports.season_menu(self.site.book, scope)
                return known if scope is self.scope else replace(
                    self.scope, season=known.season, career=known.career
                ), seasons
        return self.scope, reports.season_menu(self.site.book)[1]

    def _sorting(self, query: dict[str, str], heading: str, is_text: bool) -> tuple[str, str]:
        is_sorted = (self.order.sort or "").lower() == heading.lower()
        turned = {"reverse": "true"} if is_sorted and not self.order.reverse else {}
        rising = is_ascending(heading, is_text=is_text, reverse=self.order.reverse)
        order = ("ascending" if rising else "descending") if is_sorted else ""
        filters = {name: own for name, own in query.items() if name not in ("sort", "reverse")}
        return f"?{urlencode(filters | {'sort': heading} | turned)}", order


def _players_address(found: str) -> str:
    player, _, season = found.partition("\n")
    return f"/players/{quote(player, safe='')}?{urlencode({'season': season or NO_SEASON})}"


SeasonPage = Annotated[_SeasonPage, Depends()]


@router.get("/standings")
def standings(page: SeasonPage) -> Response:
    return page.render(lambda: page.in_order(reports.standings_report(page.site.book, page.scope)))


@router.get("/schedule")
def schedule(page: SeasonPage, owed: bool = False) -> Response:
    def report() -> Report:
        whole = calendar.schedule_report(page.site.book, page.scope, owed=owed)
        return page.in_order(whole).one_page(page.page)

    return page.render(report, (*_EVERY_FILTER, "owed"))


@router.get("/playoffs")
def playoffs(page: SeasonPage) -> Response:
    return page.render(lambda: calendar.playoffs_report(page.site.book, page.scope.season), (), sorts=False)


@router.get("/audit")
def league_audit(page: SeasonPage) -> Response:
    return page.render(lambda: calendar.league_audit_report(page.site.book, page.scope.season), ())


@router.get("/leaders")
def leaders(page: SeasonPage) -> Response:
    return page.render(lambda: reports.leaders_report(page.site.book, page.scope), sorts=False)


@router.get("/feats")
def feats(page: SeasonPage) -> Response:
    return page.render(lambda: page.in_order(reports.feats_report(page.site.book, page.scope)))


@router.get("/replay")
def replay(page: SeasonPage, flagged: bool = False) -> Response:
    """Every team's players would make too long a page, so they are shown for one team, or if they are
    flagged.
    """

    def report() -> Report:
        table = None if page.scope.team or flagged else "teams"
        return page.in_order(reports.replay_report(page.site.book, page.scope, table=table, flagged=flagged))

    return page.render(report, ("team", "flagged"))


@router.get("/dice")
def dice(page: SeasonPage) -> Response:
    return page.render(lambda: page.in_order(dice_report(page.site.book, season=page.scope.season)), ())


@router.get("/expectancy", dependencies=[OWNER])
def expectancy(page: SeasonPage) -> Response:
    return page.render(lambda: expectancy_report(page.site.book, season=page.scope.season), (), sorts=False)


@router.get("/stats/{figures}")
def stats(page: SeasonPage, figures: StatsKind, qualified: bool = False) -> Response:
    def report() -> Report:
        sort, reverse = page.order.sort or None, page.order.reverse
        return stats_report(
            page.site.book,
            figures,
            page.scope,
            sort=sort,
            reverse=reverse,
            qualified=qualified,
            page=page.page,
        )

    has_titles = figures in (StatsKind.BATTING, StatsKind.PITCHING, StatsKind.FIELDING)
    return page.render(report, (*_EVERY_FILTER, "qualified") if has_titles else _EVERY_FILTER)


@router.get("/players")
def find_players(page: SeasonPage, name: str = "") -> Response:
    """The owner's search is of every season."""
    scope = Scope(career=True) if page.caller.is_owner else Scope(page.scope.season)
    return page.render(
        lambda: page.in_order(reports.players_report(page.site.book, printable(name), scope)), ("name",)
    )


@router.get("/players/{player:path}")
def player_page(page: SeasonPage, player: str) -> Response:
    def report() -> Report:
        return page.in_order(reports.player_report(page.site.book, printable(player), page.scope))

    return page.render(report, ("dates", "postseason"))


@router.get("/teams/{name:path}")
def team_page(page: SeasonPage, name: str) -> Response:
    """A team in no season has only its figures and its roster."""
    book, name = page.site.book, printable(name)
    if page.scope.career or page.scope.seasonless:
        return RedirectResponse(f"/stats/batting?{urlencode(query_for(replace(page.scope, team=name)))}")
    if page.scope.season is None and not reports.season_menu(book)[1]:
        return RedirectResponse(f"/rosters/{quote(name, safe='')}")
    return page.site.kept(page.request, page.caller, lambda: _team_page(page, name))


def _team_page(page: _SeasonPage, name: str) -> HTMLResponse:
    """Its manager, and the owner, can go on with its game from here, or start its next."""
    book, league = page.site.book, League(page.site.book)
    team, unfinished, upcoming, has_roster = name, None, None, False
    with suppress(Refusal):  # it has no game left; or there is no such team, as the report will say
        scope, season = calendar.one_season(book, replace(page.scope, team=name))
        page.scope, team, link = scope, scope.team or name, page.caller.team_link(season)
        has_roster = league.roster_by_id(team, season) is not None
        if (page.caller.is_owner or (link and link.team == team)) and has_games_to_play(league, season):
            unfinished = (game := game_to_resume(book, season, team)) and book.history(game)
            upcoming = next_game(book, season=season, team=team)
    turn = whose_turn(unfinished) if unfinished else None
    return page.made(
        lambda: page.in_order(calendar.team_report(book, team, season=page.scope.season)),
        (),
        "team",
        unfinished=unfinished and unfinished.game,
        turn=turn,
        next=upcoming,
        next_of=team,
        has_roster=has_roster,
        links=[
            (own, title_of(book, own))
            for own in page.site.links.all()
            if (own.season, own.team) == (page.scope.season, team)
        ],
    )
