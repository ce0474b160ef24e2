"""The reports of a league's season: its schedule, its playoffs, its audit and its teams."""

import datetime
from dataclasses import fields, replace

from projections.audit.league import audit_league
from projections.render.audit import league_audit_document
from projections.render.figures import data_table
from projections.render.playoffs import playoffs_document, playoffs_json
from projections.render.schedule import schedule_document
from projections.render.team import team_page_document, team_page_json
from projections.reports.report import Report
from projections.reports.season import season_menu
from projections.season.schedule import Date, games_by_team, schedule_of
from projections.season.scope import LATEST, Scope
from projections.season.team import team_page
from projections.tables.season_tables import SEASON_TABLES
from scorebook.league.league import League
from scorebook.league.playoffs import bracket_in
from scorebook.refusals import Notice, Refusal, Remedy
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import checked


def one_season(book: StoredBook, scope: Scope) -> tuple[Scope, str]:
    """Return the scope with its names worked out, and its season, which must be one."""
    resolved, seasons = season_menu(book, replace(scope, career=False))
    if resolved.season is None and seasons[:1] and not (seasons[1:] or scope.seasonless):
        return one_season(book, replace(scope, season=seasons[0]))
    if resolved.season is None:
        why = "Name the season." if seasons else "This book has no season yet."
        raise Refusal(why, remedy=Remedy.NAME_SEASON if seasons else Remedy.SET_SEASON)
    return resolved, resolved.season


@checked
def schedule_report(
    book: StoredBook,
    scope: Scope = LATEST,
    *,
    owed: bool = False,
    due: datetime.date | None = None,
) -> Report:
    """The schedule with its results, or only the games that are `owed`: unplayed, and dated up to `due`."""
    scope, season = one_season(book, scope)
    schedule = schedule_of(League(book), season, due, book.today())

    def is_shown(game: Date) -> bool:
        is_theirs = scope.team in (None, game.away_team, game.home_team)
        in_span = (scope.since or game.date) <= game.date <= (scope.until or game.date)
        return (
            is_theirs
            and in_span
            and (game.status == "owed" or not owed)
            and (game.postseason or not scope.postseason)
        )

    shown = list(filter(is_shown, schedule.games))
    return Report(
        lambda: schedule_document(f"Schedule: {scope.title}", schedule, shown),
        lambda: {
            "season": season,
            "due": schedule.due,
            "games": shown,
            "teams": games_by_team(schedule.games),
        },
        lambda: data_table(
            [vars(game) | {"date": str(game.date), "held": " ".join(game.held)} for game in shown],
            [own.name for own in fields(Date)],
        ),
        [] if schedule.games else [Notice(f"Season {season} has no schedule.", Remedy.SET_SCHEDULE)],
    )


@checked
def playoffs_report(book: StoredBook, season: str | None = None) -> Report:
    season, league = one_season(book, Scope(season))[1], League(book)
    playoffs, bracket = league.season(season).playoffs, bracket_in(league, season)
    seeds = playoffs.seeds if playoffs else ()
    return Report(
        lambda: playoffs_document(season, seeds, bracket),
        lambda: playoffs_json(season, seeds, bracket),
        notices=[] if playoffs else [Notice(f"Season {season} has no playoffs.", Remedy.SET_PLAYOFFS)],
    )


@checked
def league_audit_report(book: StoredBook, season: str | None = None) -> Report:
    """The games that are held or void, that were played again, or that differ from their season."""
    season = one_season(book, Scope(season))[1]
    found = audit_league(League(book), season)
    return Report(
        lambda: league_audit_document(season, found),
        lambda: {"season": season, "findings": found},
        lambda: data_table(list(map(vars, found)), ("kind", "game", "title", "text")),
    )


@checked
def team_report(book: StoredBook, team: str, *, season: str | None = None) -> Report:
    """A team's record, roster, use against limits, absences, transactions, figures and games."""
    scope, season = one_season(book, Scope(season, team=team))
    league, today = League(book), book.today()
    schedule = schedule_of(league, season, None, today)
    page = SEASON_TABLES.read(book, lambda db: team_page(db, league, schedule, scope.team or team, today))
    return Report(lambda: team_page_document(page), lambda: team_page_json(page))
