"""Reads a Retrosheet game log: a line for each game of a season, with its starting lineups."""

import re
from functools import cache, partial

from scorebook.baseball.field import PITCHER
from scorebook.baseball.team import Player, Spot, Team, check_starters, checked_name
from scorebook.files.file import File
from scorebook.files.retrosheet.heading import number_in
from scorebook.files.retrosheet.records import fields_of, team_names_beside
from scorebook.files.retrosheet.schedules import is_unscored_line
from scorebook.files.retrosheet.sources import MAX_FILE
from scorebook.league.events import Fixture
from scorebook.refusals import Unreadable, about
from scorebook.support.days import read_day

_BEGINNING = re.compile(
    r'^[ \t]*"?[0-9]{8}"? *(?P<separator>[,;\t]) *"?[0-3AB]"? *[,;\t] *"?[A-Z]{3}',
    re.IGNORECASE | re.MULTILINE,
)
_FILLED_LINE = re.compile(".+")
_FIELDS = 159  # up to the last starter
_CODE, _PITCHER, _ORDER = (3, 6), (101, 103), (105, 132)  # the visitors' field, and the home team's
_RUNS, _WINNER, _LOSER, _SAVER = (9, 10), 93, 95, 97
_LONGEST = 5_000
_FEWEST = 5  # a game's first fields alone have this many figures, and as many words


def is_game_log(file: File) -> bool:
    return _BEGINNING.search(file.beginning()) is not None


def is_only_a_schedule(file: File) -> bool:
    """Tells whether a file that begins like a game log has the short lines of a Retrosheet schedule."""
    text = file.beginning()
    first = _BEGINNING.search(text)
    if first is None:
        return False
    return is_unscored_line(text[first.start() :].partition("\n")[0].split(first["separator"]))


def read_game_log(file: File, leagues: dict[tuple[int, str], str] | None = None) -> list[Fixture]:
    """Returns the log's games, and fills in `leagues` by year and team.

    A TEAM file beside it names the teams.
    """
    text = file.text(MAX_FILE)
    first = _BEGINNING.search(text)
    if first is None:
        raise Unreadable(f"{file} is not a Retrosheet game log.")
    fixtures, leagues = [], {} if leagues is None else leagues
    names_in = cache(partial(team_names_beside, file))
    # A spreadsheet may have put headings above the games, and another separator between the fields.
    number, end = 1, 0
    for found in _FILLED_LINE.finditer(text):
        line, number, end = found[0], number + text.count("\n", end, found.start()), found.start()
        if end < first.start() and not _has_figures(line[:_LONGEST].split(first["separator"])):
            continue
        with about(f"{file}, line {number}"):
            if any(fields := fields_of(line.replace(first["separator"], ","), _LONGEST)):
                fixtures.append(game := _fixture(fields, names_in(fields[0][:4])))
                for team, at in zip((game.away, game.home), _CODE, strict=True):
                    leagues[game.date.year, team.id] = fields[at + 1]
    return fixtures


def _has_figures(cells: list[str]) -> bool:
    """Tells a game whose first fields are damaged from a heading, which is all words or all numbers."""
    figures = sum(cell.strip('" ').isdecimal() for cell in cells)
    words = sum(any(map(str.isalpha, cell)) for cell in cells)
    return min(figures, words) >= _FEWEST


def _fixture(fields: list[str], names: dict[str, str]) -> Fixture:
    if len(fields) < _FIELDS:
        raise Unreadable(f"It has {len(fields)} fields, and a game log's line has 161.")
    day = read_day(fields[0])
    number = number_in({"A": "1", "B": "2"}.get(fields[1], fields[1]), "game's number", range(4))
    away, home = (_team(fields, side, names) for side in (0, 1))
    if away.id == home.id:
        raise Unreadable(f"{home.id} is both the visiting team and the home team.")
    return Fixture(f"{home.id}{day:%Y%m%d}{number}", day, away, home, number)


def _team(fields: list[str], side: int, names: dict[str, str]) -> Team:
    """Returns one side's team. It has no players if the log, like the oldest ones, lacks its lineup."""
    code = checked_name(fields[_CODE[side]])
    name, order = checked_name(names.get(code) or code), fields[_ORDER[side] : _ORDER[side] + 27]
    pitcher = fields[_PITCHER[side] : _PITCHER[side] + 2]
    if not all((*order, *pitcher)):
        return Team(code, name, (), ())
    named = dict([*zip(order[::3], order[1::3], strict=True), (pitcher[0], pitcher[1])])
    named = {key: checked_name(own) for key, own in named.items()}
    relievers = [
        Player(*pair, position=PITCHER) for pair in _pitchers_of_record(fields, side) if pair[0] not in named
    ]
    starters = [
        Spot(player, slot, number_in(position, "position", range(1, 11)))
        for slot, (player, position) in enumerate(zip(order[::3], order[2::3], strict=True), 1)
    ]
    if all(spot.position != PITCHER for spot in starters):
        starters.append(Spot(pitcher[0], 0, PITCHER))
    team = Team(code, name, (*(Player(*pair) for pair in named.items()), *relievers), tuple(starters))
    check_starters(team)
    return team


def _pitchers_of_record(fields: list[str], side: int) -> list[tuple[str, str]]:
    """Returns the id and name of each of this side's pitchers who has the win, the loss or the save."""
    own, other = (number_in(fields[_RUNS[at]], "score", range(100)) for at in (side, 1 - side))
    places = (_WINNER, _SAVER) if own > other else (_LOSER,) if own < other else ()
    return [(fields[at], checked_name(fields[at + 1])) for at in places if fields[at] and fields[at + 1]]
