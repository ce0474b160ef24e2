"""Reads a real season's totals: Lahman's tables, or a statistics site's batting, pitching and fielding."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from scorebook.files.file import File, encoding_notices
from scorebook.files.grid import WantedRows, read_grid
from scorebook.files.positions import read_positions
from scorebook.files.roster_file import checked_id, hand_in
from scorebook.files.rows import NAME_HEADINGS, Row, drop_labels, outs_in, rows_of, squeezed
from scorebook.league.events import Member
from scorebook.refusals import Refusal, Remedy
from scorebook.support.words import listed

BATTING, PITCHING, FIELDING, PEOPLE = "batting", "pitching", "fielding", "people"
MOST_ROWS = 300_000  # Lahman's longest table has about half as many

_FIGURES = {
    BATTING: ("PA", "AB", "H", "2B", "3B", "HR", "BB", "SO", "HBP", "SH", "SF", "SB", "CS", "GIDP"),
    PITCHING: ("G", "GS", "CG", "SV", "outs", "BF", "H", "ER", "HR", "BB", "SO", "HBP", "WP", "BK"),
    FIELDING: ("G", "outs", "E", "SB", "CS"),
    PEOPLE: (),
}
_NEEDED = {BATTING: ("H", "BB", "HR"), PITCHING: ("H", "BB", "SO"), FIELDING: (), PEOPLE: ()}
_YEARS = ("YEARID", "YEAR", "SEASON")
_KEYS = {
    **NAME_HEADINGS,
    **{figure: figure for figures in _FIGURES.values() for figure in figures},
    **{"K": "SO", "GDP": "GIDP", "HP": "HBP", "SAC": "SH", "TBF": "BF", "BFP": "BF", "GP": "G", "X2B": "2B"},
    **{"X3B": "3B", "IPOUTS": "outs", "INNOUTS": "outs", "IP": "IP", "INN": "IP", "TEAMID": "team"},
    **{"NAMEADDITIONAL": "id", "PLAYERADDITIONAL": "id", "9999": "id", "RETROID": "retrosheet"},
    **{"BATS": "bats", "THROWS": "throws", "POSSUMMARY": "positions", "LG": "league", "LGID": "league"},
}
_SEVERAL_TEAMS = re.compile(r"(?i)TOT(AL)?|[2-9] ?TMS?|[- ]+")
_AVERAGE = re.compile(r"(?i)(lg ?|league |mlb )?(avg|average)\b.*")


@dataclass(frozen=True)
class TotalsLine:
    """One row. `team` is empty for a man's total with several teams. A figure that is not known is absent."""

    table: str
    player: Member
    team: str
    figures: dict[str, int]
    place: str
    retrosheet_id: str = ""


@dataclass
class RealTotals:
    lines: list[TotalsLine] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_real_totals(files: list[File], year: int | None, team: str | None, sheet: str | None) -> RealTotals:
    """Reads the rows of one year. Each table is told by its headings, and a file may have several."""
    totals = RealTotals(notices=encoding_notices(*files))
    for file in files:
        years = _Years(file, year)
        grid = read_grid(file, _is_heading, sheet, wanted=WantedRows(years.keeps, MOST_ROWS))
        # Lahman's table of people numbers its rows under ID, beside the id that its other tables use.
        keys = _KEYS | {"ID": ""} if "PLAYERID" in years.headings else _KEYS
        rows = rows_of(grid, file, partial(_key_of, keys), _is_heading, [])
        rows = drop_labels(rows, totals.notices)
        rows = [row for row in rows if any(row.cells.values()) and not _AVERAGE.fullmatch(row.text("name"))]
        if not rows:
            of_year = f" for {year}" if years.column is not None else ""
            raise Refusal(f"{file} has no players{of_year} under a heading row with `Name` or `playerID`.")
        tables = {row.section: row for row in rows}
        kinds = {section: _table_of(row) for section, row in tables.items()}
        marked = {row.section for row in rows if {"*", "#"} & set(row.name_and_marks()[1])}
        totals.lines += (_line(row, kinds[row.section], team, row.section in marked) for row in rows)
    for table in (BATTING, PITCHING):
        if not any(line.table == table for line in totals.lines):
            raise Refusal(f"Cards need totals for both batting and pitching, and no file has {table}.")
    return totals


def _key_of(keys: Mapping[str, str], heading: str) -> str | None:
    return keys.get(squeezed(heading))


def _is_heading(row: list[str]) -> bool:
    return not {"NAME", "PLAYER", "PLAYERID", "NAMELAST", "LAST", "LASTNAME"}.isdisjoint(map(squeezed, row))


class _Years:
    """Passes over the rows of other years, before the work of reading them is done."""

    def __init__(self, file: File, year: int | None) -> None:
        self.file, self.asked, self.year = file, year, str(year or "")
        self.column: int | None = None
        self.headings: list[str] = []

    def keeps(self, row: list[str]) -> bool:
        own = "" if self.column is None else "".join(row[self.column : self.column + 1]).strip()
        if not (year := re.fullmatch(r"([0-9]{4})(\.0+)?", own)):
            if not any(cell.isdigit() for cell in row) and _is_heading(row):
                self.headings = list(map(squeezed, row))
                self.column = next((at for at, word in enumerate(self.headings) if word in _YEARS), None)
            return True
        self.year = self.year or year[1]
        if year[1] != self.year and not self.asked:
            raise Refusal(
                f"{self.file} has both {self.year} and {year[1]}. Name the year.", remedy=Remedy.NAME_YEAR
            )
        return year[1] == self.year


def _table_of(row: Row) -> str:
    keys = row.headings.keys()
    has_innings = bool(keys & {"IP", "outs"})
    if "H" not in keys and {"positions", "E"} <= keys:
        table = FIELDING
    elif has_innings or keys & {"AB", "PA"}:
        table = PITCHING if has_innings else BATTING
    else:
        table = PEOPLE if {"id", "last"} <= keys else ""
    if not table:
        raise Refusal(
            f"{row.file} is none of the tables that cards are made from. Batting has AB and H, pitching has "
            "IP and H, fielding has POS and E, and a table of people has playerID and nameLast."
        )
    if lacking := [figure for figure in _NEEDED[table] if figure not in keys]:
        raise Refusal(f"{row.file} has {table}, with no column for {listed(lacking, 'or')}.")
    return table


def _line(row: Row, table: str, team: str | None, has_marks: bool) -> TotalsLine:
    key, has_name = row.read("id", checked_id), any(map(row.text, ("name", "first", "last")))
    name = "" if key and not has_name else row.name()
    player = Member(key, name, row.read("positions", read_positions))
    player = replace(
        player, bats=row.read("bats", hand_in), throws=row.read("throws", hand_in).replace("S", "")
    )
    if has_marks:  # Baseball-Reference's, where a name with none is a right-hander's
        marks = row.name_and_marks()[1]
        hand = "S" if "#" in marks else "L" if "*" in marks else "" if "?" in marks else "R"
        player = (
            replace(player, bats=hand) if table == BATTING else replace(player, throws=hand.replace("S", ""))
        )
    own_team = row.cells.get("team", "") or team or ""
    if table != PEOPLE and not own_team:
        raise row.refusal(
            "team", "It names no team. Add one, or name the whole file's team.", Remedy.NAME_TEAM
        )
    own_team = "" if _SEVERAL_TEAMS.fullmatch(own_team) else own_team
    place = f"{row.file}, row {row.number}"
    return TotalsLine(
        table, player, own_team, _figures(row, table), place, row.read("retrosheet", checked_id)
    )


def _figures(row: Row, table: str) -> dict[str, int]:
    figures = {key: row.count(key) for key in _FIGURES[table] if row.text(key)}
    if row.text("IP") and "outs" in _FIGURES[table]:
        figures["outs"] = row.read("IP", outs_in)

    def total(*keys: str) -> int:
        return sum(figures.get(key, 0) for key in keys)

    if table == BATTING:
        if any(figures.values()) and not figures.keys() & {"PA", "AB"}:
            raise row.refusal("AB" if "AB" in row.headings else "PA", "It is empty. Give his figure, or 0.")
        figures.setdefault("PA", total("AB", "BB", "HBP", "SH", "SF"))
    elif table == PITCHING and not figures.get(
        "BF"
    ):  # some outs are runners', and some batters reach on errors
        figures["BF"] = max(round(0.97 * total("outs")), total("SO")) + total("H", "BB", "HBP")
    for key in (key for key in _NEEDED[table] if key not in figures and total("PA", "BF")):
        raise row.refusal(key, "It is empty. Give his figure, or 0.")
    faced = "PA" if table == BATTING else "BF"
    if table == PITCHING and total("outs") and total("SO") > 1.1 * total("outs") + 2:
        raise row.refusal("SO", f"{total('SO')} is more than the outs that he got.")
    if table == BATTING and total("AB") < total("H") and "AB" in figures:
        raise row.refusal("AB", f"{total('AB')} is fewer than his H.")
    for more, parts in ((faced, ("H", "BB", "SO", "HBP", "SH")), ("H", ("2B", "3B", "HR"))):
        if total(more) < total(*parts):
            named = listed(part for part in parts if figures.get(part))
            raise row.refusal(more, f"{total(more)} is fewer than his {named}.")
    return figures
