"""Splits an event file into games and fields, and reads the team lists and rosters that go with it."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from scorebook.files.file import File
from scorebook.notation.tokens import MAX_LINE
from scorebook.refusals import Unreadable

MAX_RECORDS = 10_000  # the longest real game has under 500
MAX_TEAM_LIST = 1_000_000  # bytes


def _record(*fields: str) -> re.Pattern[str]:
    """Finds a record by its first fields, however they are quoted, spaced or capitalised."""
    return re.compile('^[ \t\ufeff"]*' + '"?[ \t]*,[ \t"]*'.join(fields), re.IGNORECASE | re.MULTILINE)


_GAME = _record("id", "")
_COMMENT = _record("com", "")
_DATA = _record("data", "")
_WINNER = _record("info", "wp", r"\w")
_RUN_MARK = re.compile(r"\((?:T?UR|NR|(?:NO)?RBI)\)", re.IGNORECASE)


class GameText(NamedTuple):
    file: str
    line: int  # where it starts
    text: str
    cut_short: bool = False  # it is last, and lacks the closing records that there is reason to expect

    @property
    def judges_runs(self) -> bool:
        return bool(_RUN_MARK.search(self.text) or _DATA.search(self.text))


def split_games(file: str, text: str) -> Iterator[GameText]:
    """Yields each game's text. Stray text before the first id is yielded too, so that it is reported."""
    starts = [match.start() for match in _GAME.finditer(text)]
    line = 1
    for start, end in zip([0, *starts], [*starts, len(text)], strict=True):
        game = text[start:end]
        if any(row.strip(" \t\ufeff,") and not _COMMENT.match(row) for row in game.split("\n")):
            unclosed = end == len(text) and not _DATA.search(game)
            cut_short = unclosed and bool(_WINNER.search(game) or _DATA.search(text, 0, start))
            yield GameText(file, line, game, cut_short)
        line += game.count("\n")


def fields_of(line: str, longest: int = MAX_LINE) -> list[str]:
    if len(line) > longest:
        raise Unreadable(f"The line has {len(line):,} characters, and the limit is {longest:,}.")
    if line.isascii() and " " not in line and '"' not in line and "\t" not in line:
        return line.split(",")
    line = line.strip(" \t\ufeff")
    fields = next(csv.reader([line], skipinitialspace=True)) if '"' in line else line.split(",")
    return [field.strip() for field in fields]


def _rows(file: File) -> Iterator[list[str]]:
    return (fields_of(line[:MAX_LINE]) for line in file.text(MAX_TEAM_LIST).splitlines())


def team_names(file: File) -> dict[str, str]:
    """Returns the teams' names by code, from a TEAM file's rows of code, league, place and nickname."""
    return {row[0]: " ".join(row[2:4]).strip() for row in _rows(file) if len(row) >= 3}


def team_leagues(file: File) -> dict[str, str]:
    return {row[0]: row[1] for row in _rows(file) if len(row) >= 3}


def team_names_beside(file: File, year: str) -> dict[str, str]:
    """Returns the names in that year's TEAM file, if there is one in this file's folder."""
    path = file.data.with_name(f"TEAM{year}") if isinstance(file.data, Path) and year.isdigit() else None
    return team_names(file.related(path)) if path and path.is_file() else {}


def player_hands(file: File) -> dict[str, str]:
    """Returns each player's two hands, from a roster's rows of id, surname, first name, bats and throws."""
    return {
        row[0]: row[3].replace("B", "S") + row[4]
        for row in _rows(file)
        if len(row) >= 5 and row[3] in ("L", "R", "B") and row[4] in ("L", "R")
    }
