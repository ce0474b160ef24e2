"""Reads a roster: a table with a `name` column, or a Retrosheet roster file."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from scorebook.baseball.field import PITCHER, POSITIONS
from scorebook.files.cells import Grid, Merged
from scorebook.files.file import File
from scorebook.files.grid import read_grid
from scorebook.files.lineup import MAX_PLAYERS
from scorebook.files.positions import read_positions
from scorebook.files.retrosheet.records import team_names_beside
from scorebook.files.rows import NAME_HEADINGS, Row, drop_labels, names_players, rating_in, rows_of, squeezed
from scorebook.files.use_columns import STEALS, is_use_key, use_key, with_use
from scorebook.league.events import Member
from scorebook.league.roster import PLACES, RETROSHEET_ID, Roster, rated, updated
from scorebook.league.team_names import goes_by
from scorebook.notation.commands import rating_name
from scorebook.refusals import Notice, Refusal, Remedy, about
from scorebook.support.words import folded, listed, slug
from scorebook.systems import chart_systems
from scorebook.systems.ratings import FaceSpan, Scale
from scorebook.systems.system import System

PLAYER_HEADINGS = NAME_HEADINGS | {"BATS": "bats", "THROWS": "throws", "T": "throws", "B/T": "hands"}
MAX_TEAMS = 200
_OF_A_TEAM = {"DIVISION": "division", "DIV": "division", "TEAMNAME": "team name"}
_RETROSHEET = ["id", "last", "first", "bats", "throws", "team", "positions"]
_STATISTICS = re.compile(
    r"G[PS]?|PA|AB|R|H|[23]B|HR|RBI|BB|SO|K|SB|CS|GI?DP|S[FH]|AVG|BA|OBP|SLG|OPS|IP|ERA?|SV|WHIP|WP|PB|PO|E"
)
SAYS_RATING = re.compile(r"(?i)[ _]rating$")
_HANDS = {"L": "L", "LEFT": "L", "R": "R", "RIGHT": "R", "?": "", "": ""}
_HANDS |= dict.fromkeys(("S", "B", "SWITCH", "BOTH"), "S")


@dataclass
class RosterFile:
    players: list[Member] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    team: str = ""  # the file's one team, where that is not the one asked for
    name: str = ""  # these two are read only where a file has a whole league
    division: str = ""
    is_retrosheet: bool = False
    listed_beside: Roster | None = None  # that team, if a TEAM file has both it and the one asked for


def read_roster(
    file: File, team: Sequence[str], system: System | None, sheet: str | None = None, *, is_named: bool = True
) -> RosterFile:
    """Reads the players of the team with these names. With no `system`, a rating goes to the one it fits.

    Unless the system `is_named` for this file, a table with hits and runs is taken for statistics.
    """
    table = _table(file, system, read_grid(file, names_players, sheet, named=team[0]), is_named)
    found = _players(table, of_the_team(table.rows, team, file), str(file))
    own = next(filter(None, (row.text("team") for row in of_the_team(table.rows, team, file))), "")
    if own and not is_called(own, team):
        found.team = own
        found.listed_beside = _listed_beside(file, own, team) if found.is_retrosheet else None
    return found


def read_rosters(file: File, system: System | None, sheet: str | None, *, is_named: bool) -> list[RosterFile]:
    """Reads every team in a file that has a team column, with any division that it gives."""
    table = _table(file, system, read_grid(file, names_players, sheet), is_named, _OF_A_TEAM)
    if not any(row.text("team") for row in table.rows):
        raise Refusal(f"{file} has no `team` column. Add one, or name its one team.", remedy=Remedy.NAME_TEAM)
    teams: dict[str, list[Row]] = {}
    for row in table.rows:
        if not row.text("team"):
            raise row.refusal("team", f"{row.name()} has no team.")
        # A stray full stop must not make a second team. `_the_same_in` refuses the other spelling.
        teams.setdefault(slug(row.name("team")) or row.name("team"), []).append(row)
    if len(teams) > MAX_TEAMS:
        raise Refusal(f"{file} lists {len(teams)} teams, and the limit is {MAX_TEAMS}.")
    rosters = []
    for rows in teams.values():
        rosters.append(found := _players(table, rows, f"For {rows[0].name('team')}, {file}"))
        found.team, found.name, found.division = (
            _the_same_in(rows, key) for key in ("team", "team name", "division")
        )
    return rosters


def _the_same_in(rows: list[Row], key: str) -> str:
    """Returns what a team's rows say of it. Some may leave that out."""
    saying = [row for row in rows if row.text(key)]
    for row in saying[1:]:
        if folded(row.name(key)) != folded(saying[0].name(key)):
            raise row.refusal(key, f"Row {saying[0].number} has {saying[0].name(key)} for the same team.")
    return saying[0].name(key) if saying else ""


class _Table(NamedTuple):
    """A file's rows of players. `unsure` are the headings that could be of ratings on the cards."""

    rows: list[Row]
    system: System | None
    unsure: list[str]
    found: RosterFile


def _table(
    file: File, system: System | None, grid: Grid, is_named: bool, more: Mapping[str, str] = {}
) -> _Table:
    systems, found = _systems(system), RosterFile(is_retrosheet=not any(map(names_players, grid)))
    if found.is_retrosheet:
        grid = _with_retrosheet_heading(grid, file)
    headings = list(dict.fromkeys(cell for row in grid if names_players(row) for cell in row))
    unsure = _perhaps_for_cards(headings, systems)
    words = set(map(squeezed, headings))
    has_ratings = system is not None and (is_named or not {"H", "R"} <= words)
    either = [] if has_ratings else statistics_or_ratings(headings, systems, unsure)
    has_steals = {"SB", "CS"} <= words and ("SB" in map(squeezed, either) or not rating_key("SB", systems))
    has_retrosheet_ids = any("RETROID" in map(squeezed, row) for row in grid if names_players(row))

    # Of two columns headed G, as for batting and for fielding, there is no telling which is meant.
    keys = ([*map(use_key, row)] for row in grid if names_players(row))
    repeated = {key for row in keys for key in row if row.count(key) > 1}

    def key_of(heading: str) -> str | None:
        if has_retrosheet_ids and squeezed(heading) == "PLAYERID":  # Lahman has both, and replays use one
            return None
        if heading in unsure:
            return None
        if has_steals and squeezed(heading) in STEALS:
            return STEALS[squeezed(heading)]
        if heading in either:
            return ""
        key = {**PLAYER_HEADINGS, **more}.get(squeezed(heading)) or rating_key(heading, systems)
        return key or (use_key(heading) if use_key(heading) not in repeated else None)

    rows = rows_of(grid, file, key_of, names_players, found.notices, first=0 if found.is_retrosheet else 1)
    rows = [row for row in rows if any(row.cells.values())]
    if either:
        text = f"These could be statistics or ratings, and were left out: {listed(either)}."
        found.notices.append(Notice(f"{text} To read them as ratings, name the rules.", Remedy.NAME_RULES))
    return _Table(drop_labels(rows, found.notices), system, unsure, found)


def _players(table: _Table, rows: list[Row], file: str) -> RosterFile:
    system, systems, unsure = table.system, _systems(table.system), table.unsure
    found = replace(table.found, notices=[*table.found.notices])
    rows = _with_marked_hands([_with_hands(row) for row in rows], found.notices)
    if not 0 < len(rows) <= MAX_PLAYERS:
        raise Refusal(f"{file} lists {len(rows)} players, and a roster has 1 to {MAX_PLAYERS}.")
    bare = [row for row in rows if row.alone]
    if len(bare) * 2 <= len(rows):
        for row in bare:
            found.notices.append(f"Row {row.number} has only a name, {row.alone}, and was read as a player.")
    scales = _scales(rows, systems, found.notices)
    games = {system.dice_game} if system else {game for _, game, _ in scales}
    found.players = _merged([(row, _member(row, scales, found.notices)) for row in rows])
    if unsure and any(
        own.rating(rating_key(unsure[0], systems) or "") and own.dice_game in games for own in systems
    ):
        found.notices.append(
            f"If {unsure[0]} is a rating on the cards, head its column `{unsure[0]} rating`."
        )
    return found


def typed_member(name: str, facts: Sequence[str], system: System | None, roster: Roster | None) -> RosterFile:
    """Reads one player from words such as `pos=SS` and `BR=5`, preferring the dice games his team uses."""
    in_use = {game for member in (roster.members.values() if roster else ()) for game in member.ratings}
    systems, cells, headings = _systems(system), {"name": name}, {}
    for fact in facts:
        heading, equals, value = fact.partition("=")
        key = PLAYER_HEADINGS.get(squeezed(heading)) or rating_key(heading, systems) or use_key(heading)
        if not (key and equals and value) or key in ("name", "first", "last", "team"):
            known = listed(dict.fromkeys(scale.name for system in systems for scale in system.scales), "or")
            why = f"{fact} is not FACT=VALUE, where a fact is id, pos, bats, throws, PA, IP, maxPA, {known}."
            if system is None and not key and value:
                raise Refusal(
                    f"{why} For a rating of another game, name the rules.", remedy=Remedy.NAME_RULES
                )
            raise Refusal(why)
        cells[key], headings[key] = value, heading
    rating_keys = list(filter(_is_a_rating, cells))
    usual = [own for own in systems if own.dice_game in in_use and all(map(own.rating, rating_keys))]
    row, found = _with_hands(Row(None, 0, 0, cells, headings)), RosterFile()
    found.players = [_member(row, _scales([row], usual or systems, found.notices), found.notices)]
    return found


def held_ratings(member: Member, heading: str, system: System | None) -> list[tuple[str, str]]:
    """Returns each dice game in which he has the rating of this heading, with its key there."""
    keys = ((own.dice_game, rating_key(heading, [own])) for own in _systems(system))
    if held := [(game, key) for game, key in keys if key and key in member.ratings.get(game, {})]:
        return held
    raise Refusal(f"{member.name} has no rating {heading} of his own to remove.")


def members_in(rows: list[Row], system: System, notices: list[str]) -> list[Member]:
    """Reads a player from each row, with his hands and his ratings for these rules."""
    rows = _with_marked_hands([_with_hands(row) for row in rows], notices)
    scales = _scales(rows, [system], notices)
    return [_member(row, scales, notices) for row in rows]


def _perhaps_for_cards(headings: list[str], systems: list[System]) -> list[str]:
    """Returns the headings, such as `HR`, that are taken for a card's ratings only if they say `rating`.

    Rules that can be played with no cards have no need of those, and many a roster has them as statistics.
    """
    if all(system.definition for system in systems):
        return []
    needed = [replace(own, scales=tuple(s for s in own.scales if not s.for_cards)) for own in systems]
    plain = (heading for heading in headings if not SAYS_RATING.search(heading))
    return [heading for heading in plain if rating_key(heading, systems) and not rating_key(heading, needed)]


def statistics_or_ratings(
    headings: list[str], systems: list[System], unread: Sequence[str] = ()
) -> list[str]:
    """Returns the headings, such as `K`, that could be ratings but stand among statistics such as `AB`."""
    plain = (heading for heading in headings if not SAYS_RATING.search(heading))
    statistics = [heading for heading in plain if _STATISTICS.fullmatch(squeezed(heading))]
    either = [heading for heading in statistics if heading not in unread and rating_key(heading, systems)]
    return either if len(either) < len(statistics) else []


def is_called(text: str, names: Sequence[str]) -> bool:
    return any(goes_by(text, Roster(name, name)) or goes_by(name, Roster(text, text)) for name in names)


def _listed_beside(file: File, code: str, asked: Sequence[str]) -> Roster | None:
    """Returns the team of this code, if the TEAM file beside the roster has both it and the one asked for."""
    names = team_names_beside(file, PurePath(file.name).stem[-4:])
    known = any(goes_by(name, Roster(*team)) for name in asked for team in names.items())
    return Roster(code, names[code]) if known and code in names else None


def _systems(named: System | None) -> list[System]:
    """Returns the system that was named, or else one for each dice game."""
    return [named] if named else list({system.dice_game: system for system in chart_systems()}.values())


def _with_retrosheet_heading(grid: Grid, file: File) -> Grid:
    filled = [row for row in grid if row]
    if not filled or not all(len(row) >= 5 and re.fullmatch(RETROSHEET_ID, row[0]) for row in filled):
        raise Refusal(f"{file} has no heading row with a `name` column, and is not a Retrosheet roster.")
    return [_RETROSHEET, *(row[: len(_RETROSHEET)] for row in grid)]


def rating_key(heading: str, systems: list[System]) -> str | None:
    """Returns the key of the rating that a heading such as `SS.RANGE`, `ss range` or `K (vsL)` names."""
    heading = SAYS_RATING.sub("", heading)
    match = re.fullmatch(r"(.*?)(?:VS([LR])(?:HP?)?)?", squeezed(heading))
    assert match is not None
    hand = f".vs{match[2]}" if match[2] else ""
    placed = [f"{code}.{match[1].removeprefix(code)}" for code in POSITIONS if match[1].startswith(code)]
    dotted = rating_name(re.sub(r"[\s_]*\.[\s_]*", ".", heading))
    names = (scale.name for system in systems for scale in system.scales if "_" in scale.name)
    spaced = [name for name in names if squeezed(name) == match[1]]  # `On Base` is ON_BASE
    keys = (dotted, *(name + hand for name in (match[1], *placed, *spaced)))
    return next((found[0] for key in keys for system in systems if (found := system.rating(key))), None)


def of_the_team(rows: list[Row], team: Sequence[str], file: File) -> list[Row]:
    """Returns only this team's rows, if the file lists several teams."""
    teams = list(dict.fromkeys(filter(None, (row.text("team") for row in rows))))
    if len(set(map(folded, teams))) < 2:
        return rows
    own = [row for row in rows if folded(row.name("team")) in map(folded, team)]
    if not own and len(nicknamed := [name for name in teams if is_called(name, team)]) == 1:
        own = [row for row in rows if row.text("team") == nicknamed[0]]
    if not own:
        raise Refusal(f"{file} lists the teams {listed(teams[:40])}, and not {team[0]}.")
    return own


def _with_hands(row: Row) -> Row:
    """Fills `bats` and `throws` from `B/T`, or from a `B` that holds a hand and not a balk rating."""
    cells = dict(row.cells)
    if "hands" in cells:
        cells["bats"], _, cells["throws"] = cells.pop("hands").partition("/")
    if cells.get("B") and cells["B"].upper() in _HANDS and "bats" not in cells:
        cells["bats"] = cells.pop("B")
    return replace(row, cells=cells)


def _with_marked_hands(rows: list[Row], notices: list[str]) -> list[Row]:
    """Fills in the hands that Baseball-Reference marks after names, where no column gives them."""
    if any({"*", "#"} & set(row.name_and_marks()[1]) for row in rows):
        notices.append("After a name, * was read as left-handed and # as a switch hitter.")
    return [_with_marked_hand(row) for row in rows]


def _with_marked_hand(row: Row) -> Row:
    marks = row.name_and_marks()[1]
    if "#" in marks:
        key, hand = "bats", "S"
    elif "*" in marks:
        key, hand = "throws" if _is_about_throwing(row) else "bats", "L"
    else:
        return row
    return row if row.text(key) else replace(row, cells=row.cells | {key: hand})


def _is_about_throwing(row: Row) -> bool:
    """Tells whether a row is in a table of pitching or fielding or, failing any figures, is a pitcher's."""
    headings = set(map(squeezed, row.heading_row))
    if headings & {"IP", "ERA", "INN"}:
        return True
    usual = row.read("positions", read_positions)[:1]
    return not headings & {"PA", "AB"} and any(PLACES[code] == (PITCHER,) for code in usual)


def _is_a_rating(key: str) -> bool:
    return key not in (*PLAYER_HEADINGS.values(), *_OF_A_TEAM.values()) and not is_use_key(key)


def _scales(rows: list[Row], systems: list[System], notices: list[str]) -> list[tuple[str, str, Scale]]:
    """Returns each rating column's key, with the dice game that it fits best and its scale there."""
    keys = dict.fromkeys(key for row in rows for key in row.cells if _is_a_rating(key) and row.text(key))
    chosen = []
    for key in keys:
        values, fits = [rating_in(row.text(key)) for row in rows], []
        for system in systems:
            if found := system.rating(key):
                columns = sum(system.rating(other) is not None for other in keys)
                usual = sum(isinstance(value, int) and value in found[1].usual for value in values)
                fits.append(((columns, usual), system.dice_game, found[1]))
        best = {game: scale for fit, game, scale in fits if fit == max(fit for fit, _, _ in fits)}
        chosen += [(key, game, scale) for game, scale in best.items()]
        if len(best) > 1:
            text = f"{key} fits both {listed(best)}, and is kept for both."
            notices.append(Notice(f"{text} To keep it for one, name the rules.", Remedy.NAME_RULES))
    return chosen


def _member(row: Row, scales: list[tuple[str, str, Scale]], notices: list[str]) -> Member:
    player_id, positions = row.read("id", checked_id), row.read("positions", read_positions)
    bats, throws = row.read("bats", hand_in), row.read("throws", hand_in)
    member = Member(player_id, row.name(), positions, bats, throws.replace("S", ""))
    for key, dice_game, scale in scales:
        if text := row.cells.get(key, "") if isinstance(scale, FaceSpan) else row.text(key):
            with about(row.place(key)):
                value = scale.checked(rating_in(text))
            if warning := scale.warning(value):
                notices.append(f"{member.name}: {warning}")
            member = rated(member, dice_game, {key: value})
    return with_use(member, row, notices)


def _merged(read: list[tuple[Row, Member]]) -> list[Member]:
    """Makes one player of a man who is in two sections. Two of a name in one section are namesakes."""
    seen: list[tuple[Row, Member]] = []
    for row, member in read:
        if isinstance(row.cells.get("name"), Merged):
            raise row.refusal("name", f"{member.name} is merged over several rows. Give each player one row.")
        same = [(at, earlier) for at, (earlier, other) in enumerate(seen) if _is_same(member, other)]
        for _, earlier in same:
            if earlier.section == row.section and (member.id or earlier.cells == row.cells):
                why = f"{member.id or member.name} is in row {earlier.number} too."
                why += " Take one out or, for two players, give each an id of his own."
                raise row.refusal("id" if member.id else "name", why)
        if same and all(earlier.section != row.section for _, earlier in same):
            seen[same[0][0]] = row, updated(seen[same[0][0]][1], member)
        else:
            seen.append((row, member))
    return [member for _, member in seen]


def _is_same(one: Member, other: Member) -> bool:
    return one.id == other.id if one.id and other.id else folded(one.name) == folded(other.name)


def checked_id(text: str) -> str:
    if not re.fullmatch(r"[\w.'-]{0,40}", text):
        raise Refusal(f"{text} is not an id: one is up to 40 letters, digits, dots and dashes.")
    return re.sub(r"^([0-9]+)\.0+$", r"\1", text)


def hand_in(text: str) -> str:
    if text.strip().upper() not in _HANDS:
        raise Refusal(f"{text} is not L, R or S.")
    return _HANDS[text.strip().upper()]
