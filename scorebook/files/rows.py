"""Reads the rows under a table's headings, and their cells as names and numbers."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import TypeVar

from scorebook.baseball.team import MAX_NAME, Rating, checked_name
from scorebook.files.cells import Grid, NoValue
from scorebook.files.file import File
from scorebook.files.grid import IsHeading
from scorebook.refusals import Refusal, Remedy, about
from scorebook.support.words import folded, listed, plain_dashes

T = TypeVar("T")
Key = Callable[[str], str | None]  # a heading's key, or None if it is unknown, or "" to skip it quietly

_PLAYERS = ("PLAYER", "BATTER", "HITTER", "PITCHER", "FIELDER")
NAME_HEADINGS = {
    **dict.fromkeys(("NAME", "PLAYER", "FULLNAME", "BATTER", "PITCHER"), "name"),
    **{f"{who}{end}": "name" for who in _PLAYERS for end in ("NAME", "SNAME", "FULLNAME")},
    **{f"{who}FIRSTNAME": "first" for who in _PLAYERS},
    **{f"{who}LASTNAME": "last" for who in _PLAYERS},
    **dict.fromkeys(("FIRST", "FIRSTNAME", "NAMEFIRST"), "first"),
    **dict.fromkeys(("LAST", "LASTNAME", "NAMELAST", "SURNAME"), "last"),
    **dict.fromkeys(("ID", "PLAYERID", "RETROID"), "id"),
    **dict.fromkeys(("TEAM", "TM", "CLUB"), "team"),
    **dict.fromkeys(("POS", "POSITION", "POSITIONS"), "positions"),
}
_BLANKS = ("", "-", "--", "N/A", "NA", "NULL", "NAN")
_SUMMARY = re.compile(
    r"(team |league |grand |sub)?(totals?\b.*|(averages?|sum)\b[^a-z]*)|# .*|```.*"
    r"|(last )?(updated|revised|as of)\b.*|(non-)?pitcher totals|rank in \d+ .*",
    re.IGNORECASE,
)
_GROUP = re.compile(
    r"((starting|relief|other|reserve|team) )?(pitchers|batters|hitters|catchers|(in|out)?fielders|starters"
    r"|relievers|reserves|subs|substitutes|regulars|(position )?players|others|opp(onents?)?|opposition"
    r"|pitching( staff)?|batting( order)?|hitting|fielding|bullpen|rotation|line ?up|(in|out)field)"
)
# Baseball-Reference marks a hand (* # ?), the Hall of Fame (+ or HOF) and roster status after a name.
_MARKED_NAME = re.compile(r"(.*?[\w.)]) ?([*#?+]*)(?: HOF)?(?: \((?:40-man|\d+-day [ID]L)\))?")
# Outs by the thousandths of an inning. Scorers write .1 and .2, and spreadsheets round the thirds.
_OUTS = {0: 0, 100: 1, 300: 1, 330: 1, 333: 1, 200: 2, 700: 2, 660: 2, 670: 2, 666: 2, 667: 2}
_ALSO_A_NAME = ("bench", "the bench")  # Johnny Bench has a position or figures


def squeezed(heading: str) -> str:
    """Returns a heading in capitals, with no spaces or punctuation and no remark in brackets."""
    return re.sub(r"[^\w?%/+]|_", "", re.sub(r"(?<=\w)\s*\((?!vs).*\)$", "", folded(heading))).upper()


def names_players(row: list[str]) -> bool:
    """Tells whether this is the heading row of a table of players."""
    keys = {NAME_HEADINGS.get(squeezed(cell)) for cell in row}
    return "name" in keys or {"first", "last"} <= keys


@dataclass(frozen=True)
class Row:
    """A row's cells by key. `section` counts the heading rows above it. A typed row has no `file`."""

    file: File | str | None
    number: int
    section: int
    cells: dict[str, str]
    headings: dict[str, str]  # as they were written
    alone: str = ""  # its only cell, if it has no other
    heading_row: Sequence[str] = ()  # with the columns that are not read

    def place(self, key: str) -> str:
        column = self.headings.get(key, key)
        return f"{self.file}, row {self.number}, column {column}" if self.file else column

    def refusal(self, key: str, why: str, remedy: Remedy | None = None) -> Refusal:
        return Refusal(f"{self.place(key)}: {why}", remedy=remedy)

    def read(self, key: str, reader: Callable[[str], T]) -> T:
        """Returns what `reader` makes of a cell, and gives any refusal the cell's place."""
        with about(self.place(key)):
            return reader(self.text(key))

    def text(self, key: str) -> str:
        text = self.cells.get(key, "")
        return "" if plain_dashes(text).upper() in _BLANKS else text

    def name(self, key: str = "name") -> str:
        """Returns a cell as a name. A player's is without its marks."""
        for part in (key, "first", "last") if key == "name" else (key,):
            if isinstance(text := self.cells.get(part), NoValue):
                why = "Type the name, or open the file in a spreadsheet and save it with the value."
                raise self.refusal(part, f"{text} is a formula with no value. {why}")
        with about(self.place(key)):
            return checked_name(self.name_and_marks()[0] if key == "name" else self.cells.get(key, ""))

    def name_and_marks(self) -> tuple[str, str]:
        """Returns the player's name, and any marks such as `*` that follow it in a file."""
        text = self.cells.get("name") or f"{self.text('first')} {self.text('last')}".strip()
        marked = _MARKED_NAME.fullmatch(text) if self.file and len(text) < 2 * MAX_NAME else None
        return (marked[1], marked[2]) if marked else (text, "")

    def count(self, key: str) -> int:
        """Returns a cell as a count. 1,000 is a thousand, and 1.000 is refused since it could be one."""
        text = self.text(key)
        value = whole(re.sub(r"^(\d\d?)[,' ](\d{3})$", r"\1\2", text) or "0")
        if value is None or value < 0 or re.fullmatch(r"[1-9]\d?\.000", text):
            raise self.refusal(key, f"{text} is not a count, such as 12.")
        return value


def decimal_in(text: str) -> Decimal | None:
    """Returns a number below a million, such as `+5`, `5,5` or `1.0E+01`. The ambiguous 1,000 is None."""
    text = plain_dashes(unicodedata.normalize("NFKC", text))
    with suppress(InvalidOperation):
        number = Decimal(text.replace(",", "."))
        if -1_000_000 < number < 1_000_000 and not text.endswith(",000") and "_" not in text:
            return number
    return None


def whole(text: str) -> int | None:
    """Returns the whole number that the text is, or None."""
    number = decimal_in(text.replace(" ", ""))
    return int(number) if number is not None and number == int(number) else None


def outs_in(text: str) -> int:
    """Returns innings as outs: 6.1, 6 1/3 and 6.33 are all nineteen."""
    tenths = re.sub("(1[/⁄]3|⅓)$", ".1", re.sub("(2[/⁄]3|⅔)$", ".2", text))
    innings = decimal_in(re.sub(" (?=[.,])", "", tenths))
    if innings is None or innings < 0 or (thousandths := round(innings % 1 * 1000)) not in _OUTS:
        raise Refusal(f"{text} is not a number of innings, such as 6.1 for six and a third.")
    return 3 * int(innings) + _OUTS[thousandths]


def rating_in(text: str) -> Rating:
    number = whole(text)
    return plain_dashes(text).upper() if number is None else number


def rows_of(
    grid: Grid, file: File | str, key_of: Key, is_heading: IsHeading, notices: list[str], *, first: int = 1
) -> list[Row]:
    """Returns the rows under headings, without titles and totals. A notice names the columns not read."""
    filled = [(number, row) for number, row in enumerate(grid, first) if row]
    keys: list[str | None] = []
    headings: dict[str, str] = {}
    heading_row: list[str] = []
    section, heading_number, rows, unread = 0, 0, [], []
    for (number, row), (_, following) in zip(filled, [*filled[1:], (0, [])], strict=False):
        cells = [cell for cell in row if cell]
        is_title = len(cells) == 1 and is_heading(_without_pitcher(following, keys))
        if is_heading(_without_pitcher(row, keys)) and not is_title:
            section, keys = section + 1, [key_of(heading) if heading else None for heading in row]
            heading_row, heading_number, headings = row, number, {}
            for heading, key in zip(row, keys, strict=True):
                if key:
                    headings.setdefault(key, heading)
            unread += [heading for heading, key in zip(row, keys, strict=True) if heading and key is None]
        elif not section or _SUMMARY.fullmatch(cells[0]) or is_title:
            continue
        elif len(row) > len(keys):
            raise Refusal(
                f"{file}, row {number}, column {len(row)}: {row[-1]} has no heading above it. "
                "If a name has a comma in it, put the name in quotes."
            )
        else:
            by_key: dict[str, str] = {}
            for column, (key, cell) in enumerate(zip(keys, row, strict=False)):
                if key and by_key.setdefault(key, cell) != cell:
                    raise Refusal(
                        f"{file}, row {heading_number}, column {column + 1}: {heading_row[column]} means the "
                        f"same as {headings[key]}, and they differ in row {number}. Keep one."
                    )
            rows.append(
                Row(file, number, section, by_key, headings, "" if cells[1:] else cells[0], heading_row)
            )
    if unread:
        notices.append(f"These columns were left out: {listed(dict.fromkeys(unread))}.")
    return rows


def drop_labels(rows: Iterable[Row], notices: list[str]) -> list[Row]:
    """Returns the rows that are not labels such as `Pitchers`, and names the labels in a notice."""
    kept, labels = [], []
    for row in rows:
        text = row.alone or row.text("name") or next(filter(None, row.cells.values()), "")
        words = " ".join(re.findall(r"[^\W\d_]+", folded(text)))
        if _GROUP.fullmatch(words) or (row.alone and words in _ALSO_A_NAME):
            labels.append(f"{text} (row {row.number})")
        elif not _SUMMARY.fullmatch(text):
            kept.append(row)
    if labels:
        notices.append(f"These labels were passed over: {listed(labels)}.")
    return kept


def _without_pitcher(row: list[str], keys: list[str | None]) -> list[str]:
    """Returns the row without a `Pitcher` in the positions column, which would pass for a heading."""
    at = keys.index("positions") if "positions" in keys else None
    return [cell for column, cell in enumerate(row) if column != at or squeezed(cell) != "PITCHER"]
