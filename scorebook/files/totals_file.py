"""Reads the totals of a season that was begun on paper."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorebook.baseball.field import DH, POSITIONS
from scorebook.baseball.team import Team, find_player
from scorebook.files.file import File
from scorebook.files.grid import read_grid
from scorebook.files.positions import read_positions
from scorebook.files.roster_file import checked_id
from scorebook.files.rows import NAME_HEADINGS, Row, drop_labels, outs_in, rows_of, squeezed
from scorebook.league.events import Member, OpeningLine
from scorebook.league.figures import FIGURES
from scorebook.league.league import League
from scorebook.league.roster import Roster, name_words
from scorebook.league.teams import roster_for, teams_called
from scorebook.league.transactions import check_ids, own_roster
from scorebook.refusals import Refusal, Remedy, about
from scorebook.support.words import listed, slug

_OTHER_NAMES = {"K": "SO", "GDP": "GIDP", "HP": "HBP", "SAC": "SH", "TBF": "BF", "SAVES": "SV", "GP": "G"}
_OTHER_NAMES |= {"GAMES": "G", "WINS": "W", "WON": "W", "LOSSES": "L", "LOST": "L", "TIES": "T"}
_OTHER_NAMES |= {"RS": "R", "RF": "R", "OUTS": "outs"}
_AT_LEAST = {"AB": ["H"], "H": ["2B", "3B", "HR"], "R": ["ER"], "BB": ["IBB"], "PA": ["AB", "BB"]}
_PLATE_APPEARANCES = ("AB", "BB", "HBP", "SH", "SF")


@dataclass
class TotalsFile:
    lines: list[OpeningLine] = field(default_factory=list)
    divisions: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def read_totals(
    league: League, season: str, file: File, table: str, team: str | None, sheet: str | None
) -> TotalsFile:
    """Reads one table's totals. A player whom his team's roster lacks is added to it."""
    figures, found = FIGURES[table], TotalsFile()
    labels = NAME_HEADINGS | {"DIVISION": "division", "DIV": "division", "IP": "IP", "INN": "IP"}
    who = labels["NAME"] = "team" if table == "teams" else "name"

    def key_of(heading: str) -> str | None:
        word = squeezed(heading)
        return labels.get(word) or next((k for k in (word, _OTHER_NAMES.get(word)) if k in figures), None)

    def is_heading(row: list[str]) -> bool:
        keys = {labels.get(squeezed(cell)) for cell in row}
        return "team" in keys if table == "teams" else "name" in keys or "last" in keys

    rows = rows_of(read_grid(file, is_heading, sheet, named=table), file, key_of, is_heading, found.notices)
    rows = [row for row in rows if any(row.text(key) for key in (*figures, "IP", "division"))]
    rows = drop_labels(rows, found.notices)
    if not rows:
        wanted = listed(figures, "or")
        raise Refusal(f"{file} has no rows under a heading row with `{who}` and any of {wanted}.")
    seen: dict[tuple[str, str, str], int] = {}
    called = teams_called(league, season)
    for row in rows:
        if not (team or row.text("team")):
            why = "It names no team. Add one, or name the whole file's team."
            raise row.refusal("team", why, Remedy.NAME_TEAM)
        club = called(row.name("team") if row.text("team") else team or "")
        line = OpeningLine(club.id, club.name, _figures(row, figures))
        if table != "teams":
            position = _position(row) if table == "fielding" else ""
            player = _player(league, season, row, club, "P" if table == "pitching" else position)
            line = replace(line, player=player.id, name=player.name, position=position)
        key = line.team, line.player, line.position
        if key in seen:
            raise row.refusal(who, f"{line.name or line.team_name} is in row {seen[key]} too.")
        seen[key] = row.number
        found.lines.append(line)
        if table == "teams" and row.text("division"):
            found.divisions[club.id] = row.name("division")
    return found


def _player(league: League, season: str, row: Row, team: Team, position: str) -> Member:
    found = roster_for(league, Roster(team.id, team.name, season))
    roster = own_roster(league, found) if found else league.opened(team.id, team.name, season)
    player_id, name = row.read("id", checked_id), row.name()
    with about(row.place("name")):
        member = roster.members.get(player_id) or _named(name, roster, exactly=bool(player_id))
    if member is None:
        member = Member(player_id or league.new_id(name, season), name, (position,) if position else ())
        with about(row.place("id")):
            check_ids([member], league.rosters(season))
        league.sign(roster, member)
    return member


def _named(name: str, roster: Roster, *, exactly: bool) -> Member | None:
    """Finds the player of this name. With `exactly`, his id must have been made from the name too."""
    same = [member for member in roster.members.values() if name_words(member.name) == name_words(name)]
    if exactly:
        return next((member for member in same if member.id == slug(member.name)), None)
    return same[0] if len(same) == 1 else find_player(name, roster.members.values())


def _position(row: Row) -> str:
    codes = row.read("positions", read_positions)
    if len(codes) != 1 or POSITIONS.get(codes[0], DH) >= DH:
        raise row.refusal("positions", "A line of fielding needs one position, such as SS or LF.")
    return codes[0]


def _figures(row: Row, columns: Sequence[str]) -> dict[str, int]:
    figures = {column: row.count(column) for column in columns if row.text(column)}
    if row.text("IP") and "outs" in columns:
        figures["outs"] = row.read("IP", outs_in)
    for more, parts in _AT_LEAST.items():
        if more in figures and figures[more] < sum(figures.get(part, 0) for part in parts):
            raise row.refusal(more, f"{figures[more]} is fewer than his {listed(parts)}.")
    if "PA" in columns:
        figures.setdefault("PA", sum(figures.get(column, 0) for column in _PLATE_APPEARANCES))
    if "T" in columns:
        figures.setdefault("G", sum(figures.get(column, 0) for column in "WLT"))
    return figures
