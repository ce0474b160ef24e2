"""A player's page: his totals, splits, streaks and game log."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from projections.season.scope import Line, Scope, query
from projections.season.totals import OF_THE_GAME, columns_of, roster_names, summed
from projections.tables.schema import STINTS
from scorebook.baseball.team import find_player
from scorebook.league.figures import FIGURES
from scorebook.refusals import Ambiguous, Refusal, did_you_mean
from scorebook.store.derived import Database
from scorebook.support.words import folded

_SPLITS = (
    OF_THE_GAME.format("CASE at_home WHEN 1 THEN 'Home' WHEN 0 THEN 'Road' END"),
    OF_THE_GAME.format("CASE faced WHEN 'L' THEN 'vs LH starter' WHEN 'R' THEN 'vs RH starter' END"),
    "substr(date, 1, 7)",
    OF_THE_GAME.format("'vs ' || opponent"),
)


class _NamedPlayer(NamedTuple):
    id: str
    name: str
    placeholder: bool = False


@dataclass(frozen=True)
class Streak:
    what: str
    games: int
    first: str
    last: str
    current: int


@dataclass(frozen=True)
class Record:
    """A player's totals, splits and game log in one of batting, pitching and fielding."""

    totals: list[Line]
    splits: list[Line]
    log: list[Line]


@dataclass(frozen=True)
class PlayerPage:
    player_id: str
    name: str
    scope: str
    records: dict[str, Record]
    streaks: list[Streak]
    rosters: list[str]  # the teams that have him now


def player_page(db: Database, scope: Scope, text: str) -> PlayerPage:
    """A career leaves out a real season that is being replayed, unless the man has played in no other."""
    try:
        player = _player_called(db, scope, text)
        page = page_of(db, scope, player.id, player.name)
    except Refusal as refusal:
        if isinstance(refusal, Ambiguous) or not scope.career or scope.with_real:
            raise
        return player_page(db, replace(scope, with_real=True), text)
    if scope.career and not page.records:
        return page_of(db, replace(scope, with_real=True), player.id, player.name)
    return page


def players_called(db: Database, scope: Scope, text: str) -> list[Line]:
    """Find those who have played or are on a roster, by the beginning of any words of their names."""
    words = folded(text).split()
    everyone = " UNION ".join(
        f"SELECT name, player_id, season, team FROM {table} WHERE {scope.seasons}"
        for table in (*STINTS.values(), "rosters")
    )
    found: dict[tuple[str, str | None], Line] = {}
    for name, player, season, team in (
        db.execute(f"{everyone} ORDER BY 1, 3, 4", scope.values) if words else ()
    ):
        if text == player or all(f" {word}" in f" {folded(name)}" for word in words):
            own = found.setdefault((player, season), {"player_id": player, "name": name, "season": season})
            own["teams"] = "/".join(dict.fromkeys(filter(None, (*own.get("teams", "").split("/"), team))))
    return list(found.values())


def page_of(db: Database, scope: Scope, player: str, name: str) -> PlayerPage:
    records = {table: _record(db, table, scope, player) for table in ("batting", "pitching", "fielding")}
    batted = any(line[column] for line in records["batting"].totals for column in ("PA", "R", "SB", "CS"))
    if records["pitching"].totals and not batted:
        del records["batting"]
    records = {table: record for table, record in records.items() if record.totals}
    teams = f"SELECT DISTINCT team FROM rosters WHERE player_id = :player AND {scope.seasons} ORDER BY 1"
    return PlayerPage(
        player,
        name,
        scope.title,
        records,
        _streaks(records),
        [team for (team,) in db.execute(teams, {**scope.values, "player": player})],
    )


def _player_called(db: Database, scope: Scope, text: str) -> _NamedPlayer:
    def with_teams(player: _NamedPlayer) -> str:
        his = (
            f"SELECT line.team FROM {scope.lines(table, of_a_player=True)}"
            for table in ("batting", "pitching")
        )
        teams = "/".join(line["team"] for line in query(db, " UNION ".join(his), scope, player=player.id))
        return f"{teams}, {player.id}"

    renamed = roster_names(db, scope)
    for by_id in (True, False):  # by id first, which is quick
        names = {
            player: renamed.get(player, name)
            for table in ("batting", "pitching")
            for player, name in db.execute(
                f"SELECT DISTINCT player_id, name FROM {scope.lines(table, of_a_player=by_id)}",
                {**scope.values, "player": text},
            )
        }
        if found := find_player(text, (_NamedPlayer(*pair) for pair in names.items()), with_teams):
            return found
        if text in renamed:  # he has yet to play
            return _NamedPlayer(text, renamed[text])
    where = f" in {scope.title}" if scope.title else ""
    raise Refusal(f"Nobody called {text} has played{where}.{did_you_mean(text, names.values())}")


def _record(db: Database, table: str, scope: Scope, player: str) -> Record:
    def lines(*by: str, only: str = "1") -> list[Line]:
        labels = [label.rpartition(" AS ")[2] for label in by]
        found = summed(db, table, scope, by, only, player=player)
        found.sort(key=lambda line: line["since"] if "team" in labels else "")  # teams in the order joined
        return [{column: line[column] for column in (*labels, *columns_of(table))} for line in found]

    position = ["pos"] if table == "fielding" else []
    totals = lines("season", "line.team AS team", *position)
    if position:
        return Record(totals, [], [])
    totals += lines("'Total' AS season", "'' AS team") if totals[1:] else []
    splits = [
        line
        for split in _SPLITS
        for line in lines(f"{split} AS split", only="source != 'opening'")
        if line["split"] and (table == "batting" or not line["split"].endswith(" starter"))
    ]
    figures = ", ".join(f'line."{column}"' for column in FIGURES[table] if column != "G")
    where = ", ".join(f"{OF_THE_GAME.format(column)} AS {column}" for column in ("opponent", "at_home"))
    games = f"{scope.lines(table, of_a_player=True)} AND source != 'opening' ORDER BY sequence"
    log = query(db, f"SELECT game, date, line.team, {where}, {figures} FROM {games}", scope, player=player)
    return Record(totals, splits, log)


def _streaks(records: dict[str, Record]) -> list[Streak]:
    batted, pitched = (records[table].log if table in records else [] for table in ("batting", "pitching"))
    found = (
        # OBR 9.23(b): a game of only walks, hit batters, interference or sacrifice bunts ends no streak.
        _streak("Hitting", [game for game in batted if game["AB"] or game["SF"]], lambda game: game["H"]),
        _streak("On base", [g for g in batted if g["PA"] > g["SH"]], lambda g: g["H"] + g["BB"] + g["HBP"]),
        _streak("Scoreless", pitched, lambda game: not game["R"]),
        _streak("Winning", [game for game in pitched if game["W"] or game["L"]], lambda game: game["W"]),
    )
    return [streak for streak in found if streak]


def _streak(what: str, games: list[Line], goes_on: Callable[[Line], object]) -> Streak | None:
    runs = [list(run) for good, run in groupby(games, key=lambda game: bool(goes_on(game))) if good]
    if not runs:
        return None
    longest = max(runs, key=len)
    current = len(runs[-1]) if runs[-1][-1] is games[-1] else 0
    return Streak(what, len(longest), longest[0]["date"], longest[-1]["date"], current)
