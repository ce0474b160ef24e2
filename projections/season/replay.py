"""Compares a replayed season with the real one."""

from collections import defaultdict
from dataclasses import dataclass, replace

from projections.season.scope import Line, Scope, query, resolve_scope
from projections.season.totals import summed, totals
from scorebook.league.events import SeasonSet
from scorebook.league.roster import initial_and_surname
from scorebook.refusals import Refusal, Remedy
from scorebook.store.derived import Database
from scorebook.support.words import folded

_COMPARED = {
    "teams": ("G", "W", "L", "R", "RA"),
    "batting": ("PA", "AVG", "OPS", "HR", "RBI", "SB"),
    "pitching": ("IP", "W", "L", "SV", "ERA", "SO"),
}
_USED = {"batting": "PA", "pitching": "outs"}
_Years = dict[str, dict[str, Line]]  # the whole real season's lines, by table and id


@dataclass(frozen=True)
class Comparison:
    season: str
    actual: str
    limit: int
    tables: dict[str, list[Line]]


def compare(db: Database, scope: Scope, actual: str | None = None, limit: int | None = None) -> Comparison:
    """Compare the seasons. `pace` is a player's use over his real use to date; `used`, over his year's."""
    own = next(iter(query(db, "SELECT * FROM seasons WHERE season IS :season", scope)), {})
    actual, limit = actual or own.get("replay_of"), limit or own.get("usage_limit") or SeasonSet().usage_limit
    real = Scope(actual, since=scope.since, postseason=scope.postseason)
    real = real if actual in (None, own.get("replay_of")) else resolve_scope(db, real)
    if (season := scope.season) is None or real.season is None or real.season == season:
        raise Refusal(
            "Name the replay, and the real season that it is compared with.", remedy=Remedy.NAME_REAL_SEASON
        )
    if not query(db, "SELECT 1 FROM games WHERE season = :season LIMIT 1", real):
        raise Refusal(
            f"Season {real.season} has no games. Import its event files.", remedy=Remedy.IMPORT_GAMES
        )
    # The opponents in one team's replay have played only a few of their games.
    scope = replace(scope, team=scope.team or own.get("follows"))
    last = "max(date || ' ' || iif(number, number, 9))"
    days = f"SELECT line.team, {last} FROM {replace(scope, team=None).lines('teams')} GROUP BY 1"
    through = dict(db.execute(days, scope.values))
    years = {table: _by_id(table, totals(db, table, replace(real, since=None))) for table in _COMPARED}
    tables = {table: _compared(db, table, scope, real, through, limit, years) for table in _COMPARED}
    return Comparison(season, real.season, limit, tables)


class Finder:
    """Finds the real player or team that a line stands for."""

    def __init__(self, real: dict[str, Line]) -> None:
        self._real = real
        self._named: dict[str, list[str]] = defaultdict(list)
        self._alike: dict[tuple[str, str], list[str]] = defaultdict(list)
        for key, line in real.items():
            self._alike[initial_and_surname(line["name"])].append(key)
            self._named[folded(line["name"])].append(key)

    def match(self, key: str, line: Line) -> str:
        """Return the real id that matches by id, else by name, with the team deciding between namesakes."""
        same = [key] if key in self._real else self._named[folded(line["name"])]
        if not same and "player_id" in line:  # Tommy Herr for Tom Herr, as in a real lineup
            alike, teams = self._alike[initial_and_surname(line["name"])], set(line["team"].split("/"))
            same = [own for own in alike if teams.intersection(self._real[own]["team"].split("/"))]
        if len(same) > 1:
            same = [own for own in same if line["team"] in self._real[own]["team"].split("/")]
        return same[0] if len(same) == 1 else ""


def _key(table: str) -> str:
    return "team" if table == "teams" else "player_id"


def _by_id(table: str, lines: list[Line]) -> dict[str, Line]:
    return {line[_key(table)]: line for line in lines}


def _to_date(db: Database, table: str, real: Scope, through: dict[str, str]) -> dict[str, Line]:
    """Sum each team's real games up to its last replayed one, which may be the first of a doubleheader."""
    values: dict[str, str] = {"latest": max(through.values(), default="")}
    for at, (team, day) in enumerate(through.items()):
        values |= {f"team{at}": team, f"day{at}": day}
    days = " ".join(f"WHEN :team{at} THEN :day{at}" for at in range(len(through)))
    so_far = f"substr(sequence, 1, 12) <= CASE line.team WHEN NULL THEN '' {days} ELSE :latest END"
    return _by_id(table, summed(db, table, real, [f"line.{_key(table)}"], so_far, **values))


def _compared(
    db: Database, table: str, scope: Scope, real: Scope, through: dict[str, str], limit: int, years: _Years
) -> list[Line]:
    year = years[table]
    finder = Finder(year if table == "teams" else years["batting"] | years["pitching"])
    key, used, to_date = _key(table), _USED.get(table), _to_date(db, table, real, through)
    if scope.team:  # compare a traded player only with what he did for this team
        real = replace(real, team=scope.team)
        stints = _by_id(table, totals(db, table, replace(real, since=None)))
        so_far = _to_date(db, table, real, through)
        year, to_date = year | stints, to_date | {player: so_far.get(player, {}) for player in stints}
    lines = []
    for line in (line for line in totals(db, table, scope) if not used or line[used]):
        match = finder.match(line[key], line)
        then, row = to_date.get(match, {}), {label: line[label] for label in ("team", key, "name")}
        for column in _COMPARED[table]:
            none_yet = 0 if match and column not in ("AVG", "OPS", "ERA") else None
            row |= {column: line[column], f"real_{column}": then.get(column, none_yet)}
        if used:
            by_then, in_all = then.get(used, 0), year.get(match, {}).get(used, 0)
            row |= _usage(line[used], by_then, in_all, limit) | ({} if match else {"flag": "no match"})
        lines.append(row)
    return sorted(lines, key=lambda line: (line["team"], -line[_COMPARED[table][0]]))


def _usage(used: int, by_then: int, in_all: int, limit: int) -> Line:
    return {
        "pace": used / by_then if by_then else None,
        "used": used / in_all if in_all else None,
        "flag": "over" if 100 * used > limit * in_all else "ahead" if 100 * used > limit * by_then else "",
    }
