"""The API that reads: a game's reports and files, and the season's."""

from io import BytesIO
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response

from cli.web.access import AT_THE_GAME, OF_THE_SEASON, OWNER
from cli.web.bodies import Day
from cli.web.site import TheSite
from projections.drawing.paper import Paper
from projections.reports import calendar
from projections.reports import season as reports
from projections.reports.audit import audit_report
from projections.reports.box import box_report
from projections.reports.card import CardFormat, card_file
from projections.reports.chances import chances_report, expectancy_report
from projections.reports.log import log_report
from projections.reports.report import Report, ReportFormat
from projections.reports.season import PlayerTable
from projections.reports.stats import Grouping, StatsKind, stats_report
from projections.season.scope import Scope
from scorebook.actions.exporting import export_games
from scorebook.league.league import League
from scorebook.league.rules import known_systems
from scorebook.support.words import printable

_FILES = {  # the media type and the extension
    "json": ("application/json", "json"),
    "text": ("text/plain", "txt"),
    "bbcode": ("text/plain", "bb"),
    "markdown": ("text/markdown", "md"),
    "md": ("text/markdown", "md"),
    "html": ("text/html", "html"),
    "csv": ("text/csv", "csv"),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", "xlsx"),
    "svg": ("image/svg+xml", "svg"),
    "png": ("image/png", "png"),
    "pdf": ("application/pdf", "pdf"),
    "jsonl": ("application/jsonl", "jsonl"),
}
_IN_ANY_FORMAT: dict[int | str, dict[str, Any]] = {
    200: {"content": {media: {} for media, _ in _FILES.values()}}
}

of_a_game = APIRouter(
    prefix="/api/games/{game}",
    tags=["a game's reports"],
    dependencies=[AT_THE_GAME],
    responses=_IN_ANY_FORMAT,
)
of_the_book = APIRouter(
    prefix="/api", tags=["the season's reports"], dependencies=[OWNER], responses=_IN_ANY_FORMAT
)


of_a_season = APIRouter(
    prefix="/api", tags=["the season's reports"], dependencies=[OF_THE_SEASON], responses=_IN_ANY_FORMAT
)


def _file(data: bytes | str, format: str, name: str) -> Response:
    """Respond with a file. Anything but JSON is a download, so that it is never shown as a page here."""
    media, extension = _FILES[format]
    attached = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}.{extension}"}
    return Response(data, media_type=media, headers=None if format == "json" else attached)


def _published(report: Report, format: ReportFormat, name: str) -> Response:
    return _file(report.as_bytes(format), format, name)


@of_a_game.get("/box")
def box_score(site: TheSite, game: str, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(box_report(site.book.history(game), site.book), format, f"{game}-box")


@of_a_game.get("/log")
def play_by_play(site: TheSite, game: str, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(log_report(site.book.history(game)), format, f"{game}-log")


@of_a_game.get("/chances")
def chances(site: TheSite, game: str, format: ReportFormat = ReportFormat.JSON) -> Response:
    """The home team's chance of winning after each play, and the turning points."""
    return _published(chances_report(site.book.history(game)), format, f"{game}-chances")


@of_a_game.get("/card")
def card(
    site: TheSite,
    game: str,
    format: CardFormat = CardFormat.JSON,
    paper: Paper = Paper.LETTER,
    dice: bool = True,
    blank: bool = False,
) -> Response:
    file = card_file(site.book.history(game), format, paper=paper, dice=dice, blank=blank, book=site.book)
    return _file(file.data, format, f"{game}-card")


@of_a_game.get("/audit")
def audit_game(site: TheSite, game: str, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(audit_report(site.book.history(game), None, site.book), format, f"{game}-audit")


@of_a_game.get("/audit/{play}")
def audit_play(site: TheSite, game: str, play: str, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(audit_report(site.book.history(game), play), format, f"{game}-{play}")


@of_a_game.get("/events")
def game_file(site: TheSite, game: str) -> Response:
    """As `scorebook export --format jsonl`."""
    export_games(site.book, file := BytesIO(), game)
    return _file(file.getvalue(), "jsonl", game)


async def _scope(
    season: str | None = None,
    career: bool = False,
    team: str | None = None,
    division: str | None = None,
    since: Annotated[Day | None, Query(alias="from")] = None,
    until: Annotated[Day | None, Query(alias="to")] = None,
    postseason: bool = False,
    unfinished: bool = False,
) -> Scope:
    season, team, division = (printable(text) if text else None for text in (season, team, division))
    return Scope(season, career, team, division, since, until, postseason, unfinished)


Scoped = Annotated[Scope, Depends(_scope)]


@of_a_season.get("/games")
def games(
    site: TheSite,
    season: str | None = None,
    team: str | None = None,
    format: ReportFormat = ReportFormat.JSON,
) -> Response:
    scope = Scope(season or None, team=team or None)
    return _published(reports.games_report(site.book, scope), format, "games")


@of_a_season.get("/standings")
def standings(site: TheSite, scope: Scoped, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(reports.standings_report(site.book, scope), format, "standings")


@of_a_season.get("/leaders")
def leaders(
    site: TheSite,
    scope: Scoped,
    table: PlayerTable | None = None,
    stat: Annotated[list[str] | None, Query(max_length=50)] = None,
    top: Annotated[int, Query(ge=1)] = 5,
    format: ReportFormat = ReportFormat.JSON,
) -> Response:
    report = reports.leaders_report(site.book, scope, table=table, stats=stat or (), top=top)
    return _published(report, format, "leaders")


@of_a_season.get("/stats/{figures}")
def stats(
    site: TheSite,
    figures: StatsKind,
    scope: Scoped,
    by: Grouping = Grouping.TOTAL,
    sort: str | None = None,
    format: ReportFormat = ReportFormat.JSON,
) -> Response:
    return _published(stats_report(site.book, figures, scope, by=by, sort=sort), format, figures)


@of_a_season.get("/players/{player}")
def player_page(
    site: TheSite, player: str, scope: Scoped, format: ReportFormat = ReportFormat.JSON
) -> Response:
    """By his id, or a few letters of his name."""
    return _published(reports.player_report(site.book, player, scope), format, "player")


@of_a_season.get("/feats")
def feats(site: TheSite, scope: Scoped, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(reports.feats_report(site.book, scope), format, "feats")


@of_a_season.get("/schedule")
def schedule(
    site: TheSite, scope: Scoped, owed: bool = False, format: ReportFormat = ReportFormat.JSON
) -> Response:
    return _published(calendar.schedule_report(site.book, scope, owed=owed), format, "schedule")


@of_a_season.get("/playoffs")
def playoffs(site: TheSite, scope: Scoped, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(calendar.playoffs_report(site.book, scope.season), format, "playoffs")


@of_a_season.get("/audit")
def league_audit(site: TheSite, scope: Scoped, format: ReportFormat = ReportFormat.JSON) -> Response:
    """The games that are held or void, that were played again, or that differ from their season."""
    return _published(calendar.league_audit_report(site.book, scope.season), format, "audit")


@of_a_season.get("/teams/{name:path}")
def team_page(site: TheSite, name: str, scope: Scoped, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(calendar.team_report(site.book, printable(name), season=scope.season), format, "team")


@of_the_book.get("/expectancy")
def expectancy(
    site: TheSite, season: str | None = None, format: ReportFormat = ReportFormat.JSON
) -> Response:
    """The runs to be expected from each of the 24 situations."""
    return _published(
        expectancy_report(site.book, season=printable(season) if season else None), format, "expectancy"
    )


@of_the_book.get("/rules")
def rules(site: TheSite) -> list[dict[str, Any]]:
    """The dice systems, and their options."""
    return [
        {
            "name": system.name,
            "title": system.title,
            "options": [{"name": o.name, "default": o.default, "meaning": o.meaning} for o in system.options],
        }
        for system in known_systems(League(site.book))
    ]
