"""The figures of players and teams, summed or game by game."""

from collections.abc import Callable
from enum import StrEnum

from pydantic import PositiveInt

from projections.render import season as pages
from projections.render.document import Table
from projections.render.figures import as_data, data_table
from projections.reports.report import Report, page_of
from projections.reports.tables import from_the_tables
from projections.season import running, totals
from projections.season.qualifying import contenders
from projections.season.scope import CAREER, Line, Scope, resolve_scope
from projections.tables.schema import KEYS
from scorebook.refusals import Refusal, one_of
from scorebook.store.derived import Database


class StatsKind(StrEnum):
    BATTING = "batting"
    PITCHING = "pitching"
    FIELDING = "fielding"
    TEAMS = "teams"
    RUNNING = "running"
    ARMS = "arms"
    MANAGERS = "managers"


class Grouping(StrEnum):
    """What each line is of. A stint is a player's time with one team."""

    TOTAL = "total"
    GAME = "game"
    SEASON = "season"
    STINT = "stint"
    TEAM = "team"


_TOTALS_ONLY: dict[str, Callable[[Database, Scope], list[Line]]] = {
    StatsKind.RUNNING: running.runners,
    StatsKind.ARMS: running.arms,
    StatsKind.MANAGERS: running.managers,
}


@from_the_tables
def stats_report(
    db: Database,
    kind: str,
    scope: Scope = CAREER,
    *,
    by: str = Grouping.TOTAL,
    sort: str | None = None,
    reverse: bool = False,
    qualified: bool = False,
    top: PositiveInt | None = None,
    page: PositiveInt | None = None,
) -> Report:
    """A table of one `StatsKind`. `qualified` keeps only those who qualify for a title."""
    kind, by, scope = one_of(StatsKind, kind), one_of(Grouping, by), resolve_scope(db, scope)
    if kind in _TOTALS_ONLY and by != Grouping.TOTAL:
        raise Refusal(f"The {kind} report comes only as totals.")
    if qualified and (kind not in ("batting", "pitching", "fielding") or by != Grouping.TOTAL):
        raise Refusal("Only a player's batting, pitching or fielding totals can qualify for a title.")
    if by == Grouping.GAME:
        return _game_by_game(db, scope, kind, sort, reverse, top)
    lines = _lines(db, scope, kind, by, qualified)
    columns = list(lines[0]) if lines else _columns(kind, by)
    if sort:
        lines = totals.ranked(lines, sort := totals.column_called(sort, columns), reverse=reverse)
    elif reverse:
        lines.reverse()
    lines, count = page_of(lines[:top], page)
    return Report(
        lambda: pages.stats_document(kind, lines, scope, sort),
        lambda: as_data(lines),
        lambda: data_table(lines, columns),
        pages=count,
    )


def _columns(kind: str, by: str) -> list[str]:
    """The headings of a report that has no lines."""
    if kind in _TOTALS_ONLY:
        return list(running.COLUMNS[kind])
    keys = ["team"] if by == Grouping.TEAM else list(KEYS[kind][1:])
    teams = ["teams"] if "player_id" in keys and by != Grouping.STINT else []
    return [*(["season"] if by == Grouping.SEASON else []), *keys, "name", *teams, *totals.columns_of(kind)]


def _lines(db: Database, scope: Scope, kind: str, by: str, qualified: bool) -> list[Line]:
    if kind in _TOTALS_ONLY:
        return _TOTALS_ONLY[kind](db, scope)
    if by == Grouping.TEAM and kind != "teams":
        return totals.team_totals(db, kind, scope)
    if qualified:
        lines = [line for line, lacks in contenders(db, kind, scope) if not lacks]
    else:
        lines = totals.totals(db, kind, scope, {"stint": "team", "season": "season"}.get(by))
    busiest = {"batting": "PA", "teams": "W"}.get(kind, "outs")
    return sorted(
        lines,
        key=lambda line: (line.get("season") or "", "" if kind == "teams" else line["team"], -line[busiest]),
    )


def _game_by_game(
    db: Database, scope: Scope, kind: str, sort: str | None, reverse: bool, top: int | None
) -> Report:
    """The rows stay tuples until a format needs more, since a season has so many."""
    columns, rows = totals.by_game(db, kind, scope)

    def as_lines() -> list[Line]:
        return [dict(zip(columns, row, strict=True)) for row in rows]

    by_innings = "outs" in columns and (sort or "").upper() in ("IP", "INN")
    if sort:
        sort = totals.column_called("outs" if by_innings else sort, columns)
        rows = [tuple(line.values()) for line in totals.ranked(as_lines(), sort, reverse=reverse)]
    elif reverse:
        rows.reverse()
    rows = rows[:top]
    return Report(
        lambda: pages.stats_document(kind, as_lines(), scope, None if by_innings else sort),
        as_lines,
        lambda: Table(columns, rows),
    )
