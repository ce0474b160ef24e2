"""The API that reads: a game's reports and files, and the season's."""

from dataclasses import dataclass
from io import BytesIO
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import APIRouter, Depends, Query, Response
from starlette.concurrency import run_in_threadpool

from cli.web.access import AT_THE_GAME, OF_THE_SEASON, OWNER, TheCaller
from cli.web.choosing import Order, Scoped
from cli.web.site import TheSite
from projections.drawing.paper import Paper
from projections.reports import calendar
from projections.reports import season as reports
from projections.reports.audit import audit_report
from projections.reports.box import box_report
from projections.reports.card import CardFormat, card_file
from projections.reports.cardset import cardset_report
from projections.reports.chances import chances_report, expectancy_report
from projections.reports.checks import dice_report
from projections.reports.league import roster_report, seasons_report
from projections.reports.log import log_report
from projections.reports.report import Report, ReportFormat
from projections.reports.season import ComparedTable, PlayerTable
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


At = Annotated[str | None, Query(max_length=12, description="A play such as 12, or a version such as v56.")]


def _named(game: str, report: str, at: str | None) -> str:
    return f"{game}-{report}-at-{at}" if at else f"{game}-{report}"


def _published(report: Report, format: ReportFormat, name: str) -> Response:
    return _file(report.as_bytes(format), format, name)


@of_a_game.get("/box")
def box_score(site: TheSite, game: str, at: At = None, format: ReportFormat = ReportFormat.JSON) -> Response:
    return _published(box_report(site.book.history_at(game, at), site.book), format, _named(game, "box", at))


@of_a_game.get("/log")
def play_by_play(
    site: TheSite, game: str, at: At = None, format: ReportFormat = ReportFormat.JSON
) -> Response:
    return _published(log_report(site.book.history_at(game, at)), format, _named(game, "log", at))


@of_a_game.get("/chances")
def chances(site: TheSite, game: str, format: ReportFormat = ReportFormat.JSON) -> Response:
    """The home team's chance of winning after each play, and the turning points."""
    return _published(chances_report(site.book.history(game)), format, f"{game}-chances")


@of_a_game.get("/card")
async def card(
    site: TheSite,
    game: str,
    format: CardFormat = CardFormat.JSON,
    paper: Paper = Paper.LETTER,
    dice: bool = True,
    blank: bool = False,
    at: At = None,
) -> Response:
    history = await run_in_threadpool(site.book.history_at, game, at)
    how: dict[str, Any] = {"format": format, "paper": paper, "dice": dice, "blank": blank}
    if format in (CardFormat.PDF, CardFormat.PNG):
        data = await site.print_shop.card(history, at, **how)
    else:
        data = (await run_in_threadpool(card_file, history, **how, book=site.book)).data
    return _file(data, format, _named(game, "card", at))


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


@dataclass
class _Asked:
    """A request for one of a season's reports. FastAPI fills in the fields."""

    site: TheSite
    scope: Scoped
    order: Order
    format: ReportFormat = ReportFormat.JSON

    def answer(self, report: Report, name: str, *, is_sorted: bool = False) -> Response:
        """The file is in the order that was asked for, and is named for that and for its filters."""
        if self.order.sort and not is_sorted:
            report = report.sorted_by(self.order.sort, reverse=self.order.reverse)
        return _published(report, self.format, self.order.file_name(name, self.scope))


Asked = Annotated[_Asked, Depends()]


@of_a_season.get("/games")
def games(asked: Asked) -> Response:
    return asked.answer(reports.games_report(asked.site.book, asked.scope), "games")


@of_a_season.get("/standings")
def standings(asked: Asked) -> Response:
    return asked.answer(reports.standings_report(asked.site.book, asked.scope), "standings")


@of_a_season.get("/leaders")
def leaders(
    asked: Asked,
    table: PlayerTable | None = None,
    stat: Annotated[list[str] | None, Query(max_length=50)] = None,
    top: Annotated[int, Query(ge=1)] = 5,
) -> Response:
    return asked.answer(
        reports.leaders_report(asked.site.book, asked.scope, table=table, stats=stat or (), top=top),
        "leaders",
    )


@of_a_season.get("/stats/{figures}")
def stats(
    asked: Asked, figures: StatsKind, by: Grouping = Grouping.TOTAL, qualified: bool = False
) -> Response:
    sort, reverse = asked.order.sort or None, asked.order.reverse
    report = stats_report(
        asked.site.book, figures, asked.scope, by=by, sort=sort, reverse=reverse, qualified=qualified
    )
    return asked.answer(report, f"{figures} qualified" if qualified else figures, is_sorted=True)


@of_a_season.get("/players")
def find_players(asked: Asked, caller: TheCaller, name: str = "") -> Response:
    """Those with these letters in their names. The owner's search is of every season."""
    scope = Scope(career=True) if caller.is_owner else Scope(asked.scope.season)
    return asked.answer(reports.players_report(asked.site.book, printable(name), scope), f"players {name}")


@of_a_season.get("/players/{player}")
def player_page(asked: Asked, player: str) -> Response:
    """By his id, or a few letters of his name."""
    return asked.answer(reports.player_report(asked.site.book, player, asked.scope), f"player {player}")


@of_a_season.get("/feats")
def feats(asked: Asked) -> Response:
    return asked.answer(reports.feats_report(asked.site.book, asked.scope), "feats")


@of_a_season.get("/schedule")
def schedule(asked: Asked, owed: bool = False) -> Response:
    return asked.answer(
        calendar.schedule_report(asked.site.book, asked.scope, owed=owed), "owed" if owed else "schedule"
    )


@of_a_season.get("/playoffs")
def playoffs(asked: Asked) -> Response:
    return asked.answer(calendar.playoffs_report(asked.site.book, asked.scope.season), "playoffs")


@of_a_season.get("/audit")
def league_audit(asked: Asked) -> Response:
    """The games that are held or void, that were played again, or that differ from their season."""
    return asked.answer(calendar.league_audit_report(asked.site.book, asked.scope.season), "audit")


@of_a_season.get("/teams/{name:path}")
def team_page(asked: Asked, name: str) -> Response:
    return asked.answer(
        calendar.team_report(asked.site.book, printable(name), season=asked.scope.season), "team"
    )


@of_a_season.get("/replay")
def replay(asked: Asked, table: ComparedTable | None = None, flagged: bool = False) -> Response:
    """A replay beside the real season to the same date."""
    return asked.answer(
        reports.replay_report(asked.site.book, asked.scope, table=table, flagged=flagged), "replay"
    )


@of_a_season.get("/dice")
def dice(asked: Asked) -> Response:
    """Whether the dice that were thrown at the table look fair."""
    return asked.answer(dice_report(asked.site.book, season=asked.scope.season), "dice")


@of_the_book.get("/seasons")
def seasons(asked: Asked) -> Response:
    return asked.answer(seasons_report(asked.site.book), "seasons")


@of_the_book.get("/rosters/{name:path}")
def roster(asked: Asked, name: str, rules: str | None = None) -> Response:
    """A team's players and their ratings."""
    report = roster_report(asked.site.book, printable(name), season=asked.scope.season, rules=rules or None)
    return asked.answer(report, f"roster {name}")


@of_the_book.get("/cardsets/{name:path}")
def cardset(asked: Asked, name: str, player: str | None = None, rules: str | None = None) -> Response:
    """A team's cards, or one man's. As CSV or Excel they can be uploaded again."""
    report = cardset_report(
        asked.site.book, printable(name), player or None, season=asked.scope.season, rules=rules or None
    )
    return asked.answer(report, f"cards {name} {player or ''}")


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
