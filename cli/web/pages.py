"""The web pages. Reports are the same documents that the commands print."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Depends, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cli.web.access import OWNER, IsOwner, Seated
from cli.web.api_reports import Scoped
from cli.web.site import Site, TheSite
from projections.drawing.pages import draw
from projections.drawing.small_card import small_card
from projections.drawing.web_card import sheets
from projections.drawing.win_chart import win_chart
from projections.game.scorecard import BATTING, scorecard
from projections.game.situation import score_and_status
from projections.game.win import chances
from projections.live.help import offered
from projections.render.document import Document, Reference
from projections.render.form import bullpen_document
from projections.render.markup import Addresses, html_fragment
from projections.render.roster import roster_document
from projections.render.win import turning_points
from projections.reports import season as reports
from projections.reports.audit import audit_report
from projections.reports.box import box_report
from projections.reports.log import log_report
from projections.reports.report import Report
from projections.reports.stats import StatsKind, stats_report
from projections.season.scope import Scope
from scorebook.actions.starting import game_to_offer
from scorebook.game.disputes import open_disputes
from scorebook.game.history import History
from scorebook.league.bundled import BUNDLED
from scorebook.league.league import League
from scorebook.league.rules import known_systems

_LATEST_GAMES = 40
_TEMPLATES = Environment(
    loader=PackageLoader("cli.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

router = APIRouter(include_in_schema=False)


def render(template: str, status_code: int = 200, **values: object) -> HTMLResponse:
    page = _TEMPLATES.get_template(f"{template}.html").render({"owner": True, "game": None, **values})
    return HTMLResponse(page, status_code)


def _html(document: Document, addresses: Addresses | None = None, below: int = 0) -> Markup:
    return Markup(html_fragment(document, below=below, addresses=addresses))  # already escaped


@router.get("/join")
def join() -> HTMLResponse:
    """Serve the page whose script hands over the token after the `#`. It shows nothing from the book."""
    return render("join", owner=False)


@router.get("/", dependencies=[OWNER])
def list_games(site: TheSite, season: str = "", team: str = "") -> HTMLResponse:
    scope, last = Scope(season or None, team=team or None), None if season or team else _LATEST_GAMES
    games = reports.games_report(site.book, scope, last=last).model()
    seasons, upcoming = reports.season_menu(site.book)[1], game_to_offer(site.book)
    return render("games", season=season, team=team, next=upcoming, games=games, seasons=seasons)


@router.get("/new", dependencies=[OWNER])
def start_game(site: TheSite) -> HTMLResponse:
    league = League(site.book)
    teams = dict.fromkeys([*league.teams_with_rosters(), *BUNDLED])
    return render("new", systems=known_systems(league), seasons=sorted(league.seasons()), teams=teams)


@dataclass
class _GamePage:
    """A request for one of a game's pages. FastAPI fills in the fields."""

    site: TheSite
    game: str
    seat: Seated
    owner: IsOwner

    @cached_property
    def history(self) -> History:
        return self.site.book.history(self.game)

    def play_links(self) -> dict[str, str]:
        plays = f"/games/{quote(self.history.id)}/plays"
        return {play.number: f"{plays}/{play.number}" for play in self.history.plays}

    def linked(self, drawing: str) -> Markup:
        """Point a drawing's links at the plays' own pages."""
        return Markup(drawing.replace('href="#play-', f'href="/games/{quote(self.game)}/plays/'))

    def chances(self) -> dict[str, Markup]:
        found, links = chances(self.history), {Reference.PLAY: self.play_links().get}
        return {
            "chart": self.linked(win_chart(found)),
            "turning": _html(turning_points(found, lettered=True), links, 1),
        }

    def render(self, template: str, **values: object) -> HTMLResponse:
        history, title = self.history, score_and_status(self.history.game)
        about = {"game": history.id, "path": quote(history.id), "version": history.version, "title": title}
        return render(template, 200, **about, seat=self.seat.value, owner=self.owner, **values)


GamePage = Annotated[_GamePage, Depends()]


@router.get("/games/{game}")
def score_game(page: GamePage) -> HTMLResponse:
    return page.render("score")


@router.get("/games/{game}/card")
def game_card(page: GamePage) -> HTMLResponse:
    card, linked = scorecard(page.history), page.linked
    small, large = [*map(small_card, card.teams.values())], linked(sheets(draw(card)))
    return page.render(
        "card", sheets=large, final=card.final, small=small, counts=BATTING, linked=linked, **page.chances()
    )


@router.get("/games/{game}/help")
def game_help(page: GamePage) -> HTMLResponse:
    return page.render("help", offered=offered(page.history))


@router.get("/games/{game}/lineup")
def game_lineups(page: GamePage) -> HTMLResponse:
    game = page.history.game
    lineups, bullpens = roster_document(game), bullpen_document(game, page.site.form(page.game))
    return page.render("lineup", lineups=_html(lineups), bullpens=_html(bullpens))


@router.get("/games/{game}/box")
def game_box(page: GamePage, at: str = "") -> HTMLResponse:
    page.history = page.site.book.history_at(page.game, at or None)
    links = {Reference.PLAY: page.play_links().get}
    box, log = (_html(report(page.history).document()[1:], links, 1) for report in (box_report, log_report))
    return page.render("box", box=box, log=log, **page.chances())


@router.get("/games/{game}/audit")
def game_audit(page: GamePage) -> HTMLResponse:
    report, plays = audit_report(page.history).document(), page.play_links()
    return page.render("audit", report=_html(report, {Reference.PLAY: plays.get}), plays=plays)


@router.get("/games/{game}/plays/{play}")
def play_audit(page: GamePage, play: str) -> HTMLResponse:
    history, number = page.history, play.lower()
    report, numbers = _html(audit_report(history, number).document()), ["", *page.play_links(), ""]
    disputes = [d for d in open_disputes(history) if d.raised.play == number]
    at = numbers.index(number) if number in numbers else None  # a struck play has an audit, but no place
    before, after = (numbers[at - 1], numbers[at + 1]) if at else ("", "")
    return page.render("play", report=report, play=number, disputes=disputes, before=before, after=after)


@router.get("/games/{game}/links", dependencies=[OWNER])
def game_links(page: GamePage) -> HTMLResponse:
    return page.render("links", links=page.site.links.all(page.game), local=not page.site.needs_tokens)


def _season_page(site: Site, request: Request, scope: Scope, report: Report) -> HTMLResponse:
    scope, seasons = reports.season_menu(site.book, scope)
    where = urlencode({"career": "true"} if scope.career else {"season": scope.season or ""})
    if scope.postseason:
        where += "&postseason=true"
    addresses = {
        Reference.PLAYER: lambda player: f"/players/{quote(player, safe='')}?{where}",
        Reference.TEAM: lambda team: f"/stats/batting?{where}&{urlencode({'team': team})}",
        Reference.GAME: lambda game: f"/games/{quote(game, safe='')}/box",
    }
    team = f"&{urlencode({'team': scope.team})}" if scope.team else ""
    download = f"/api{quote(request.url.path)}?{where}{team}"
    values = {"scope": scope, "seasons": seasons, "where": where, "team": team, "download": download}
    return render("season", 200, report=_html(report.document(), addresses), here=request.url.path, **values)


@router.get("/standings", dependencies=[OWNER])
def standings(site: TheSite, request: Request, scope: Scoped) -> HTMLResponse:
    return _season_page(site, request, scope, reports.standings_report(site.book, scope))


@router.get("/leaders", dependencies=[OWNER])
def leaders(site: TheSite, request: Request, scope: Scoped) -> HTMLResponse:
    return _season_page(site, request, scope, reports.leaders_report(site.book, scope))


@router.get("/feats", dependencies=[OWNER])
def feats(site: TheSite, request: Request, scope: Scoped) -> HTMLResponse:
    return _season_page(site, request, scope, reports.feats_report(site.book, scope))


@router.get("/stats/{figures}", dependencies=[OWNER])
def stats(site: TheSite, request: Request, figures: StatsKind, scope: Scoped, sort: str = "") -> HTMLResponse:
    return _season_page(site, request, scope, stats_report(site.book, figures, scope, sort=sort or None))


@router.get("/players/{player}", dependencies=[OWNER])
def player_page(site: TheSite, request: Request, player: str, scope: Scoped) -> HTMLResponse:
    return _season_page(site, request, scope, reports.player_report(site.book, player, scope))
