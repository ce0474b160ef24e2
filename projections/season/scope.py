"""Which games a report counts."""

from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from projections.tables.schema import STINTS
from scorebook.league.team_names import TeamName, named_team, season_called
from scorebook.refusals import Refusal, Remedy, did_you_mean
from scorebook.store.derived import Database
from scorebook.support.words import folded, listed

Line = dict[str, Any]

_IN_THE_DIVISION = (
    "SELECT season, team FROM season_divisions WHERE instr(lower(division), lower(:division)) = 1"
)
_REPLAYED = "SELECT replay_of FROM seasons WHERE replay_of IS NOT NULL"
_REPLAYED_WITH_GAMES = "SELECT replay_of FROM seasons JOIN games USING (season) WHERE replay_of IS NOT NULL"
_REAL_TEAMS = """SELECT DISTINCT team, name FROM games JOIN teams USING (game)
    WHERE season IN (SELECT replay_of FROM seasons WHERE season IS :season)"""
_LAST_PLAYED = (
    "SELECT season FROM games ORDER BY official OR :unfinished DESC, "
    f"coalesce(season, '') IN ({_REPLAYED_WITH_GAMES}), written DESC, sequence DESC LIMIT 1"
)


@dataclass(frozen=True)
class Scope:
    """A choice of games. With no `season` and no `career`, it is the season that was last played in.

    A career leaves out a real season that a replay is compared with.
    `division` is the beginning of a division's name, so that `AL` is a league.
    """

    season: str | None = None
    career: bool = False
    team: str | None = None
    division: str | None = None
    since: date | None = None
    until: date | None = None
    postseason: bool = False
    unfinished: bool = False
    seasonless: bool = False  # the games that are in no season
    with_real: bool = False  # a career counts the real seasons too

    @property
    def title(self) -> str:
        parts = (
            "career" if self.career else "no season" if self.seasonless else self.season,
            self.division,
            self.team,
            "postseason" if self.postseason else "",
            f"from {self.since}" if self.since else "",
            f"through {self.until}" if self.until else "",
            "with unfinished games" if self.unfinished else "",
        )
        return ", ".join(filter(None, parts))

    @property
    def values(self) -> dict[str, object]:
        days = {"since": self.since and str(self.since), "until": self.until and str(self.until)}
        return {"season": self.season, "team": self.team, "division": self.division, **days}

    def games(self, *, summed: bool = True) -> str:
        """Return the SQL condition on `games`. It is looser for a list of games that are not `summed`."""
        tests = ["1" if self.unfinished else "games.official" if summed else "games.final"]
        tests += self._season_and_stage("games", summed=summed)
        if self.since:
            tests.append("games.date >= :since AND games.source != 'opening'")
        if self.until:
            tests.append("games.date <= :until")
        return " AND ".join(tests)

    def _season_and_stage(self, table: str, *, summed: bool = True) -> list[str]:
        tests = []
        if summed or self.postseason:
            tests.append(f"{table}.stage = '{'postseason' if self.postseason else 'regular'}'")
        if not self.career:
            tests.append(f"{table}.season IS :season")
        elif summed and not self.with_real:
            tests.append(f"coalesce({table}.season, '') NOT IN ({_REPLAYED})")
        return tests

    @property
    def seasons(self) -> str:
        """The SQL condition that picks the season, for any table with that column."""
        return "1" if self.career else "season IS :season"

    def lines(self, table: str, *, summed: bool = True, of_a_player: bool = False) -> str:
        """Return SQL for a table's rows as `line`, joined to `games`. CROSS says which SQLite starts from."""
        tests = " AND ".join([self.games(summed=summed), *self._teams("games")])
        if of_a_player:
            return f"{table} AS line CROSS JOIN games USING (game) WHERE line.player_id = :player AND {tests}"
        return f"games {'' if self.career else 'CROSS '}JOIN {table} AS line USING (game) WHERE {tests}"

    def fewest_lines(self, table: str) -> str:
        """Like `lines`, but use the ready-summed stints where possible. They have no game's columns."""
        if table not in STINTS or self.since or self.until or self.unfinished:
            return self.lines(table)
        tests = " AND ".join([*self._season_and_stage("line"), *self._teams("line")])
        return f"{STINTS[table]} AS line WHERE {tests}"

    def _teams(self, with_season: str) -> list[str]:
        tests = ["line.team = :team"] if self.team else []
        if self.division:
            tests.append(f"({with_season}.season, line.team) IN ({_IN_THE_DIVISION})")
        return tests


LATEST, CAREER = Scope(), Scope(career=True)


def season_names(db: Database) -> list[str]:
    return [name for (name,) in db.execute("SELECT season FROM seasons")]


def query(db: Database, sql: str, scope: Scope | None = None, **values: object) -> list[Line]:
    cursor = db.execute(sql, {**(scope.values if scope else {}), **values})
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def resolve_scope(db: Database, scope: Scope) -> Scope:
    """Fill in the season, and spell the team and division as the tables do. Refuse unknown names."""
    seasons = season_names(db)
    if scope.season is not None:
        scope = replace(scope, season=season_called(scope.season, seasons), career=False, seasonless=False)
    elif scope.seasonless:
        scope = replace(scope, career=False)
    elif not scope.career:
        last = db.execute(_LAST_PLAYED, {"unfinished": scope.unfinished}).fetchone()
        scope = replace(scope, season=last[0] if last else next(iter(seasons), None))
    if scope.since and scope.until and scope.since > scope.until:
        raise Refusal(f"{scope.since} is after {scope.until}, so no game lies between them.")
    if scope.division:
        scope = replace(scope, division=_division_called(db, scope, scope.division))
    return replace(scope, team=_team_called(db, scope, scope.team)) if scope.team else scope


def _division_called(db: Database, scope: Scope, text: str) -> str:
    """Return the start of a division's name as the season spells it, or refuse."""
    every = f"SELECT DISTINCT division FROM season_divisions WHERE {scope.seasons} ORDER BY 1"
    known: list[str] = [name for (name,) in db.execute(every, scope.values)]
    for name in known:
        if folded(beginning := name[: len(text)]) == folded(text):
            return beginning
    if not known:
        raise Refusal(f"There is no division {text}, or any other.", remedy=Remedy.SET_SEASON)
    raise Refusal(f"There is no division {text}. Choose from {listed(known, 'or')}.")


def _team_called(db: Database, scope: Scope, text: str) -> str:
    """Return the id of the team with this id, name or word of its name, or refuse."""
    own = db.execute(
        f"SELECT team, name FROM games JOIN teams USING (game) WHERE {scope.seasons} "
        f"UNION SELECT team, name FROM team_names WHERE {scope.seasons} "
        f"UNION SELECT home_team, home_team FROM schedule WHERE {scope.seasons}",
        scope.values,
    )
    known = list(map(TeamName._make, own))
    for more in ((), db.execute(_REAL_TEAMS, scope.values).fetchall()):
        known += map(TeamName._make, more)
        if found := named_team(text, known, loosely=True):
            return found.team
    owner = f"Season {scope.season}" if scope.season else "This book"
    hint = did_you_mean(text, (name for team in known for name in team))
    raise Refusal(f"{owner} has no team {text}.{hint}")
