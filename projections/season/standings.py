"""The standings."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, takewhile

from projections.season.scope import Line, Scope, query
from scorebook.store.derived import Database

COLUMNS = (
    *("division", "team", "name", "G", "W", "L", "T", "PCT", "GB", "home_W", "home_L", "road_W", "road_L"),
    *("last10_W", "last10_L", "R", "RA", "streak"),
)

_RESULT = "CASE WHEN W THEN 'W' WHEN L THEN 'L' ELSE '' END"


def standings(db: Database, scope: Scope) -> list[Line]:
    """Rank the teams by division. Home and road, the last ten and the streak ignore opening totals."""
    whole = replace(scope, team=None)
    played: dict[str, list[Line]] = defaultdict(list)
    columns = f"line.team, name, G, W, L, T, R, RA, at_home, {_RESULT} AS result"
    for line in query(db, f"SELECT {columns} FROM {whole.lines('teams')} ORDER BY sequence", whole):
        played[line["team"]].append(line)
    members = f"SELECT team, division FROM season_divisions WHERE {scope.seasons} ORDER BY season"
    divisions = {} if scope.postseason else dict(db.execute(members, scope.values))  # October has none
    scheduled = "SELECT DISTINCT home_team, '' FROM schedule WHERE season IS :season"
    for team, division in (
        ()
        if scope.career or scope.postseason
        else (divisions or dict(db.execute(scheduled, scope.values))).items()
    ):
        if division.lower().startswith((scope.division or "").lower()):
            played.setdefault(team, [])  # it stands at 0-0 until it plays
    teams = [
        {
            "division": divisions.get(team, ""),
            "team": team,
            "name": _name(db, scope, team, games),
            **_record(games),
        }
        for team, games in played.items()
    ]
    teams.sort(
        key=lambda team: (team["division"], -_winning_percentage(team), team["L"] - team["W"], team["name"])
    )
    for _, group in groupby(teams, key=lambda team: team["division"]):
        division = list(group)
        best = max(team["W"] - team["L"] for team in division)
        for team in division:
            team["GB"] = (best - team["W"] + team["L"]) / 2
    own = divisions.get(scope.team, "")
    return [team for team in teams if not scope.team or team["division"] == own]


def _winning_percentage(team: Line) -> Fraction:
    return Fraction(team["W"], team["W"] + team["L"]) if team["W"] + team["L"] else Fraction(1, 2)


def _name(db: Database, scope: Scope, team: str, games: list[Line]) -> str:
    latest = "SELECT name FROM teams JOIN games USING (game) WHERE team = :id ORDER BY sequence DESC LIMIT 1"
    named = "SELECT name FROM team_names WHERE team = :id ORDER BY season IS :season DESC LIMIT 1"
    known = games[-1:] or query(db, named, scope, id=team) or query(db, latest, id=team)
    return next((str(game["name"]) for game in known), team)


def _record(games: list[Line]) -> Line:
    record: Line = {column: sum(game[column] for game in games) for column in ("G", "W", "L", "T")}
    record |= {"PCT": float(_winning_percentage(record)) if record["W"] + record["L"] else None, "GB": 0.0}
    results = [game["result"] for game in games if game["at_home"] is not None and game["result"]]
    for name, chosen in (
        ("home", [game["result"] for game in games if game["at_home"] == 1]),
        ("road", [game["result"] for game in games if game["at_home"] == 0]),
        ("last10", results[-10:]),
    ):
        record |= {f"{name}_{result}": chosen.count(result) for result in "WL"}
    record |= {column: sum(game[column] for game in games) for column in ("R", "RA")}
    streak = list(takewhile(lambda result: result == results[-1], reversed(results)))
    return record | {"streak": f"{streak[0]}{len(streak)}" if streak else ""}
