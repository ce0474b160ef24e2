"""The owner's pages: the list of tasks, a form for each, the teams' ratings and cards, and held games."""

from contextlib import suppress
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from cli.web.access import OWNER, TheCaller
from cli.web.office.jobs import MAX_UPLOAD
from cli.web.office.routes import SECTIONS
from cli.web.office.task import TASKS, Box, page
from cli.web.office.teams import ONE_TEAM
from cli.web.rendering import render
from cli.web.site import TheSite
from projections.audit.league import audit_league
from projections.render.links import NO_LINKS
from projections.reports.cardset import cardset_report
from projections.reports.league import seasons_report
from projections.reports.team_sheets import card_sheets, ratings_sheet
from projections.site.pages import html
from scorebook.league.bundled import BUNDLED
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.rules import known_systems
from scorebook.league.rulings import Status
from scorebook.league.teams import find_roster, season_teams
from scorebook.league.transactions import known_roster
from scorebook.refusals import Missing, Refusal
from scorebook.support.words import printable
from scorebook.systems import with_cards

router = APIRouter(include_in_schema=False, dependencies=[OWNER])


@router.get("/office")
def office(site: TheSite, request: Request, caller: TheCaller) -> Response:
    def page() -> HTMLResponse:
        sections = {name: [own for own in TASKS.values() if own.section == name] for name in SECTIONS}
        return render("office", sections=sections, seasons=seasons_report(site.book).document()[0])

    return site.kept(request, caller, page)


@router.get("/verify")
def verify() -> Response:
    return RedirectResponse("/office/verify")


@router.get("/office/{path:path}")
def task_form(site: TheSite, request: Request, path: str) -> HTMLResponse:
    """The query fills in the fields that it names."""
    if (task := TASKS.get(path)) is None:
        raise Missing("There is no such page.")
    league, given = League(site.book), {name: printable(own) for name, own in request.query_params.items()}
    seasons, boxes = sorted(league.seasons()), {ask.box for ask in task.asks}
    season = given.get("season") or given.get("real") or (seasons[0] if len(seasons) == 1 else None)
    teams = season_teams(league, season) if Box.TEAM in boxes else []
    roster = None
    with suppress(Refusal):
        roster = find_roster(league, given["team"], season) if given.get("team") else None
    lists = {
        Box.SEASON: dict.fromkeys(seasons, ""),
        Box.TEAM: {own.team: own.name for own in sorted(teams, key=lambda own: own.name)},
        Box.PLAYER: dict.fromkeys((own.name for own in roster.members.values()) if roster else (), ""),
    }
    return render(
        "task", task=task, given=given, lists=lists, systems=known_systems(league), limit=MAX_UPLOAD
    )


@router.get("/teams")
def teams(site: TheSite, season: str = "") -> HTMLResponse:
    league = League(site.book)
    seasons = sorted(league.seasons(), reverse=True)
    rosters: dict[str | None, list[Roster]] = {
        name: sorted(league.rosters(name), key=lambda own: own.name)
        for name in seasons
        if season in ("", name)
    }
    if not season:
        own = {roster.team: roster for roster in league.rosters(None)}
        rosters[None] = [
            *own.values(),
            *(known_roster(league, team, None) for team in BUNDLED if team not in own),
        ]
    return render(
        "teams", rosters={name: own for name, own in rosters.items() if own}, season=season, page=page
    )


@router.get("/rosters/{team:path}")
def roster(site: TheSite, team: str, season: str = "", rules: str = "") -> HTMLResponse:
    sheet = ratings_sheet(league := League(site.book), printable(team), season or None, rules or None)
    own = sheet.roster
    system = sheet.system.name if sheet.system else rules
    where = {"team": own.team, "season": own.season or "", "rules": system}
    tasks = [task for task in TASKS.values() if task.section == ONE_TEAM and task.path.startswith("rosters/")]
    systems = known_systems(league)
    has_cards = any(with_cards(known) for known in systems if known.name == system)
    return render(
        "roster", sheet=sheet, where=where, tasks=tasks, systems=systems, has_cards=has_cards, page=page
    )


@router.get("/cards/{team:path}")
def cards(
    site: TheSite, team: str, player: str = "", season: str = "", rules: str = "", odds: bool = False
) -> HTMLResponse:
    team, player = printable(team), printable(player)
    whose, sheets = card_sheets(League(site.book), team, player, season or None, rules or None)
    report = (
        cardset_report(site.book, team, player or None, season=season or None, rules=rules or None)
        if odds
        else None
    )
    return render(
        "cards",
        title=whose,
        sheets=sheets,
        where={"team": team, "player": player, "season": season, "rules": rules},
        roster=page(f"/rosters/{quote(team, safe='')}", season=season, rules=rules),
        odds=report and html(report.document()[1:], NO_LINKS),
        page=page,
    )


@router.get("/held")
def held_games(site: TheSite) -> HTMLResponse:
    """Every season's games that are held or void, each with what the league's audit says of it."""
    league = League(site.book)
    games: dict[Status, dict[str, tuple[str, list[str]]]] = {status: {} for status in Status}
    for season in (None, *league.seasons()):
        if aside := league.set_aside(season):
            keys = {game.id: game.key for game in league.games_where("season IS ?", season)}
            for finding in audit_league(league, season):
                if own := aside.get(keys.get(finding.game, finding.game)):
                    title = f"{finding.title}, in {season}" if season else finding.title
                    games[own.status].setdefault(finding.game, (title, []))[1].append(finding.text)
    return render("held", held=games[Status.HELD], void=games[Status.VOID], page=page)
