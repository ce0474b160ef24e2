"""The reports of a season: its games, standings, leaders, players and feats, and a replay against it."""

from collections.abc import Sequence
from dataclasses import fields, replace
from enum import StrEnum

from pydantic import PositiveInt

from projections.render import season as pages
from projections.render.figures import as_data, data_table
from projections.render.playoffs import champion
from projections.reports.report import Report, page_of
from projections.reports.tables import from_the_tables, left_out
from projections.season import feats, games, standings
from projections.season.leaders import Leader, leaders
from projections.season.player import player_page, players_called
from projections.season.replay import compare
from projections.season.scope import CAREER, LATEST, Line, Scope, resolve_scope, season_names
from projections.tables.season_tables import SEASON_TABLES
from scorebook.league.league import League
from scorebook.league.playoffs import bracket_in
from scorebook.refusals import Refusal, one_of
from scorebook.store.derived import Database
from scorebook.store.stored_book import StoredBook
from scorebook.support.signatures import checked

_GAMES_ON_A_PAGE = 40


class PlayerTable(StrEnum):
    BATTING = "batting"
    PITCHING = "pitching"
    FIELDING = "fielding"


class ComparedTable(StrEnum):
    TEAMS = "teams"
    BATTING = "batting"
    PITCHING = "pitching"


@from_the_tables
def games_report(
    db: Database, scope: Scope = CAREER, *, last: int | None = None, page: PositiveInt | None = None
) -> Report:
    """The games, finished or not, in the order of play; or only the `last` that were written to."""
    found = games.games(db, resolve_scope(db, replace(scope, career=True, unfinished=True)), last)
    found, count = page_of(found, page, _GAMES_ON_A_PAGE)
    return Report(
        lambda: [pages.games_table(found)],
        lambda: found,
        lambda: data_table(found, games.COLUMNS),
        pages=count,
    )


@checked
def standings_report(book: StoredBook, scope: Scope = LATEST) -> Report:
    """Teams by division. In a postseason, those that have gone furthest come first."""

    def read(db: Database) -> tuple[Scope, list[Line], list[str]]:
        return (own := resolve_scope(db, scope)), standings.standings(db, own), left_out(db)

    scope, teams, notices = SEASON_TABLES.read(book, read)
    if bracket := bracket_in(League(book), scope.season) if scope.postseason else []:
        rounds = {
            seed.team: series.round + (seed == series.winner) for series in bracket for seed in series.teams
        }
        teams.sort(key=lambda team: -rounds.get(team["team"], 0))
    return Report(
        lambda: [*pages.standings_document(teams, scope), *champion(bracket)],
        lambda: as_data(teams),
        lambda: data_table(teams, standings.COLUMNS),
        notices,
    )


@from_the_tables
def leaders_report(
    db: Database,
    scope: Scope = LATEST,
    *,
    table: str | None = None,
    stats: Sequence[str] = (),
    top: PositiveInt = 5,
) -> Report:
    scope = resolve_scope(db, scope)
    boards = leaders(db, scope, table and one_of(PlayerTable, table), stats, top)
    lines = pages.leader_lines(boards)
    columns = ["table", "stat", "pos", *(field.name for field in fields(Leader))]
    return Report(
        lambda: pages.leaders_document(boards, scope), lambda: lines, lambda: data_table(lines, columns)
    )


@from_the_tables
def player_report(db: Database, name: str, scope: Scope = LATEST) -> Report:
    """A player's totals, streaks, splits and game log, by his id or a few letters of his name."""
    page = player_page(db, resolve_scope(db, scope), name)
    records = {
        table: {part: as_data(lines) for part, lines in vars(own).items()}
        for table, own in page.records.items()
    }
    return Report(
        lambda: pages.player_document(page),
        lambda: {**vars(page), "records": records},
        lambda: data_table(pages.player_lines(page)),
    )


@from_the_tables
def players_report(db: Database, name: str, scope: Scope = CAREER) -> Report:
    """Everyone with these letters in his name, with a line for each of his seasons."""
    found = players_called(db, resolve_scope(db, scope), name)
    return Report(lambda: pages.players_document(name, found), lambda: found, lambda: data_table(found))


@from_the_tables
def feats_report(db: Database, scope: Scope = LATEST) -> Report:
    scope = resolve_scope(db, scope)
    found = feats.feats(db, scope)
    return Report(
        lambda: pages.feats_document(found, scope), lambda: found, lambda: data_table(found, feats.COLUMNS)
    )


@from_the_tables
def replay_report(
    db: Database,
    scope: Scope = LATEST,
    *,
    table: str | None = None,
    actual: str | None = None,
    limit: PositiveInt | None = None,
    flagged: bool = False,
) -> Report:
    """A replay beside the `actual` season. Players whose use is past the `limit` are flagged."""
    table = table and one_of(ComparedTable, table)
    if flagged and table == "teams":
        raise Refusal("Only players are flagged. Ask for batting or pitching.")
    whole = compare(db, resolve_scope(db, scope), actual, limit)
    tables = {
        name: [line for line in lines if not flagged or line["flag"]]
        for name, lines in whole.tables.items()
        if table in (None, name) and not (flagged and name == "teams")
    }
    return Report(
        lambda: pages.comparison_document(replace(whole, tables=tables)),
        lambda: {**vars(whole), "tables": {name: as_data(lines) for name, lines in tables.items()}},
        lambda: data_table([{"table": name, **line} for name, lines in tables.items() for line in lines]),
    )


def season_menu(book: StoredBook, scope: Scope = CAREER) -> tuple[Scope, list[str]]:
    """For a page's menu: the scope with its season worked out, and every season that could be chosen."""
    return SEASON_TABLES.read(book, lambda db: (resolve_scope(db, scope), sorted(season_names(db))))
