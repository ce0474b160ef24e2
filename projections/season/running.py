"""Baserunning, throwing arms, and how the managers' calls fared against their odds."""

from projections.season.scope import Line, Scope, query
from projections.season.totals import totals
from scorebook.store.derived import Database

_WHO = ("team", "player_id", "name", "teams")

COLUMNS = {
    "running": (*_WHO, "tried", "taken", "lost", "SB", "CS"),
    "arms": (*_WHO, "pos", "G", "ran", "thrown_out", "share", "A"),
    "managers": (
        *("team", "called_by", "side", "choice", "times"),
        *("runs", "expected_runs", "outs", "expected_outs", "bases", "expected_bases"),
        *("chosen", "judgement", "luck"),
    ),
}


def runners(db: Database, scope: Scope) -> list[Line]:
    lines = [
        {key: line[key] for key in _WHO}
        | {"tried": line["XBA"], "taken": line["XBT"], "lost": line["XBO"]}
        | {"SB": line["SB"], "CS": line["CS"]}
        for line in totals(db, "batting", scope)
        if line["XBA"] or line["SB"] or line["CS"]
    ]
    return sorted(lines, key=lambda line: -line["taken"])


def arms(db: Database, scope: Scope) -> list[Line]:
    """List how outfielders did against extra bases, and catchers against steals."""
    lines = [
        {key: line[key] for key in (*_WHO, "pos")}
        | {"G": line["G"], "ran": tried, "thrown_out": out, "share": out / tried, "A": line["A"]}
        for line in totals(db, "fielding", scope)
        for tried, out in [(line["XBA"] + line["SB"] + line["CS"], line["XBO"] + line["CS"])]
        if tried
    ]
    return sorted(lines, key=lambda line: (line["pos"] == "C", -line["thrown_out"]))


def managers(db: Database, scope: Scope) -> list[Line]:
    """Sum each kind of choice: its judgement and luck, and for those that went to the dice, what was due."""
    kinds = "line.team, iif(automatic, 'automatic', 'manager') AS called_by, side, choice"
    worth = ", ".join(
        f"sum(line.{what}) AS {what}, sum(expected_{what}) AS expected_{what}"
        for what in ("runs", "outs", "bases")
    )
    sums = {
        "calls": f"count(*) AS times, {worth}",
        "choices": "count(*) AS chosen, sum(judgement) AS judgement, sum(luck) AS luck",
    }
    lines: dict[tuple[str, ...], Line] = {}
    for table, columns in sums.items():
        for line in query(
            db, f"SELECT {kinds}, {columns} FROM {scope.lines(table)} GROUP BY 1, 2, 3, 4", scope
        ):
            lines.setdefault(tuple(line.values())[:4], dict.fromkeys(COLUMNS["managers"], 0)).update(line)
    return sorted(
        lines.values(),
        key=lambda line: (
            line["team"],
            line["called_by"] != "manager",
            line["side"] != "offense",
            line["choice"],
        ),
    )
