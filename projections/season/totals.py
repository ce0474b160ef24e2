"""Batting, pitching, fielding and team figures: game by game, or summed with their rates."""

import json
from collections.abc import Sequence
from operator import itemgetter

from projections.season.scope import Line, Scope, query
from projections.tables.schema import KEYS, RATES, rates, sums
from scorebook.league.figures import FIGURES
from scorebook.refusals import Refusal, did_you_mean
from scorebook.store.derived import Database
from scorebook.support.words import folded

_OTHER_NAMES = {"k": "so", "ba": "avg", "out": "thrown_out", "by": "called_by"}
_OTHER_NAMES |= {f"due {what[0]}": f"expected_{what}" for what in ("runs", "outs", "bases")}
LOW_IS_GOOD = ("ERA", "WHIP")
OF_THE_GAME = "(SELECT {} FROM teams AS own WHERE own.game = line.game AND own.team = line.team)"

_ONCE_A_GAME = "iif(source = 'opening', line.{}, iif(GS, " + OF_THE_GAME + ", 0))"
_NOT_THE_PLAYERS_SUM = {
    "pitching": {
        "ER": _ONCE_A_GAME.format("ER", "TER"),  # OBR 9.16(i)
        "SHO": _ONCE_A_GAME.format("SHO", "official AND NOT RA"),
    },
    "fielding": {"outs": "iif(pos = 'P', outs, 0)"},
}


def columns_of(table: str) -> list[str]:
    return ["G", *(column for column in FIGURES[table] if column != "G"), *RATES[table]]


def by_game(db: Database, table: str, scope: Scope) -> tuple[list[str], list[tuple[object, ...]]]:
    """Return the column names, and a row for each line of each game."""
    columns = [*KEYS[table], "name", *(column for column in FIGURES[table] if column != "G")]
    selected = ", ".join(f'line."{column}"' for column in columns)
    source = f"{scope.lines(table, summed=False)} AND source != 'opening'"
    rows = db.execute(f"SELECT {selected} FROM {source} ORDER BY sequence, line.rowid", scope.values)
    return columns, rows.fetchall()


def summed(
    db: Database, table: str, scope: Scope, by: Sequence[str], only: str = "", **values: object
) -> list[Line]:
    """Sum a table's lines, grouped `by` SQL expressions (`X AS name`). `only` is a further condition.

    With a `player` among the values, only his lines are summed.
    """
    groups = ", ".join(str(at) for at in range(1, len(by) + 1))
    more = "max(line.name) AS name, json_group_array(DISTINCT line.team) AS teams, min(sequence) AS since"
    lines = scope.lines(table, of_a_player="player" in values)
    source = f"{lines} AND {only}" if only else scope.fewest_lines(table)
    selection = f"{', '.join(by)}, {more}, {sums(table)} FROM {source} GROUP BY {groups}"
    return _with_rates(db, table, scope, selection, **values)


def _with_rates(db: Database, table: str, scope: Scope, selection: str, **values: object) -> list[Line]:
    return query(db, f"SELECT *, {rates(table)} FROM (SELECT {selection})", scope, **values)


def totals(db: Database, table: str, scope: Scope, apart: str | None = None) -> list[Line]:
    """Sum each player's figures over all his teams, or keep them `apart` by `team` or `season`."""
    keys = [key for key in KEYS[table][1:] if key != "team" or table == "teams" or apart == "team"]
    season = ["season"] if apart == "season" else []
    lines = summed(db, table, scope, season + [f"line.{key}" for key in keys])
    names = roster_names(db, scope) if table != "teams" else {}
    labels = [*season, *KEYS[table][1:], *(["name"] if "team" in keys else ["name", "teams"])]
    for line in lines:
        teams = sorted(json.loads(line["teams"]))
        line |= {"team": "/".join(teams), "teams": len(teams)}
        line["name"] = names.get(line.get("player_id"), line["name"])
    columns = (*labels, *columns_of(table))
    return [{column: line[column] for column in columns} for line in lines]


def team_totals(db: Database, table: str, scope: Scope) -> list[Line]:
    """Sum each team's batting, pitching or fielding. A game or a double play counts only once."""
    teams = {line["team"]: line for line in totals(db, "teams", scope)}
    figures = sums(table, _NOT_THE_PLAYERS_SUM.get(table))
    found = []
    for line in _with_rates(db, table, scope, f"line.team, {figures} FROM {scope.lines(table)} GROUP BY 1"):
        team = teams.get(line["team"], {})
        own = {key: team.get(key, 0) if key in ("G", "DP") else line[key] for key in columns_of(table)}
        found.append({"team": line["team"], "name": team.get("name", line["team"]), **own})
    return found


def roster_names(db: Database, scope: Scope) -> dict[str | None, str]:
    """Return the players' roster names by id, so that a renamed player goes by his new name."""
    names = f"SELECT player_id, name FROM rosters WHERE {scope.seasons} ORDER BY season, roster"
    return dict(db.execute(names, scope.values))


def column_called(text: str, columns: Sequence[str]) -> str:
    word = _OTHER_NAMES.get(text.lower(), text.lower())
    found = next((column for column in columns if column.lower() == word), None)
    if found is None:
        hint = did_you_mean(text, columns)
        raise Refusal(f"There is no column {text}.{hint} Choose from {' '.join(columns)}.")
    return found


def ranked(lines: list[Line], column: str, *, reverse: bool = False) -> list[Line]:
    """Sort lines best first (the lowest ERA or WHIP), or text alphabetically. Blanks always go last."""
    known = [line for line in lines if line[column] is not None]
    known.sort(key=lambda line: folded(line.get("name", "")))
    if known and isinstance(known[0][column], str):
        known.sort(key=lambda line: folded(line[column]), reverse=reverse)
    else:
        known.sort(key=itemgetter(column), reverse=(column in LOW_IS_GOOD) == reverse)
    return known + [line for line in lines if line[column] is None]
