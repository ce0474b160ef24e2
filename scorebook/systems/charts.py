"""A system's charts: a TOML file of tables, whose cells are named by dotted paths.

A table with a `die` is a range table: its other cells are spans that cover that die exactly once.
A table's `allowed` is a pattern for every cell under it, or the word `span`.
Its `within` is a die or a span that holds every cell under it, or a table of those for single cells.
A table with `bands_from` has spans of a rating, which run on from that number with no gap or overlap.
"""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from copy import copy
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from scorebook.refusals import Refusal, Remedy, did_you_mean
from scorebook.support.words import plain_dashes
from scorebook.systems.dice import Die, read_span, write_span

Cell = int | str

MAX_NUMBER = 1000
_NOT_CELLS = ("die", "allowed", "within", "bands_from", "revision")
_STRAIGHT_QUOTES = str.maketrans("\u201c\u201d\u201e\u2018\u2019", '"""\'\'')


class Charts:
    """A system's chart cells by dotted path. `replaced` names those that a house has changed."""

    def __init__(self, cells: Mapping[str, Cell], replaced: frozenset[str] = frozenset()) -> None:
        self.cells, self.replaced = cells, replaced
        self.house_cells_read: list[str] = []
        tables = (path.removesuffix(".die") for path in cells if path.endswith(".die"))
        self._dice = {table: Die.parse(str(cells[f"{table}.die"])) for table in tables}
        self._rows = {table: self._covered(table) for table in self._dice}

    @property
    def revision(self) -> int:
        return int(self.cells.get("revision", 0))

    def watched(self) -> "Charts":
        """Return a copy that starts its own list of the house's cells that have been read."""
        charts = copy(self)
        charts.house_cells_read = []
        return charts

    def text(self, path: str) -> str:
        if path in self.replaced:
            self.house_cells_read.append(path)
        return str(self.cells[path])

    def number(self, path: str) -> int:
        return int(self.text(path))

    def die(self, table: str) -> Die:
        return self._dice[table]

    def row(self, table: str, face: int) -> str:
        """Return the row of a range table that a face falls in."""
        row = self._rows[table][face]
        self.text(f"{table}.{row}")  # notes the cell as read, if it is the house's
        return row

    def _covered(self, table: str) -> dict[int, str]:
        die = self.die(table)
        rows = _rows_of(table, self.cells)
        _check_faces(f"Chart {table}", die, [face for face, _ in rows])
        _check_once_each(table, rows, die.faces)
        return dict(rows)


def chart_cells(charts: Charts) -> dict[str, Cell]:
    """Return what the charts say, without the keys that only say what a cell may hold."""
    return {path: says for path, says in charts.cells.items() if _is_cell(path)}


def _is_cell(path: str) -> bool:
    return not any(part in _NOT_CELLS for part in path.split("."))


def _rows_of(table: str, cells: Mapping[str, Cell]) -> list[tuple[int, str]]:
    """Return each number in a table's spans, with the name of its row."""
    paths = (path for path in cells if path.rpartition(".")[0] == table and _is_cell(path))
    return [(face, path.rpartition(".")[2]) for path in paths for face in _span(path, cells[path])]


def _check_faces(subject: str, die: Die, faces: list[int]) -> None:
    if strays := [face for face in dict.fromkeys(faces) if face not in die.faces]:
        raise Refusal(f"{subject}: a {die} has no face {write_span(strays)}.")


def _check_once_each(table: str, rows: list[tuple[int, str]], wanted: range) -> None:
    counts = Counter(face for face, _ in rows)
    if twice := [face for face, count in counts.items() if count > 1]:
        sharing = " and ".join(dict.fromkeys(row for face, row in rows if face in twice))
        raise Refusal(f"Chart {table} has an overlap: {write_span(twice)} is in {sharing}.")
    if missing := [face for face in wanted if face not in counts]:
        raise Refusal(f"Chart {table} has a gap: no row has {write_span(missing)}.")


def _span(path: str, cell: Cell) -> list[int]:
    faces = read_span(str(cell))
    if faces is None:
        raise Refusal(f"Chart cell {path}: {cell} is not a span of faces such as 1-4.")
    return faces


def _flattened(tables: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in tables.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def chart_text(package: str) -> str:
    file = files(package) / "charts.toml"
    return file.read_text("utf-8") if file.is_file() else ""


@cache
def printed_charts(package: str) -> Charts:
    return Charts(dict(_flattened(tomllib.loads(chart_text(package)))))


@lru_cache(maxsize=32)
def house_charts(package: str, cells: tuple[tuple[str, Cell], ...]) -> Charts:
    printed = printed_charts(package)
    return Charts({**printed.cells, **dict(cells)}, frozenset(dict(cells))) if cells else printed


def read_house_cells(package: str, text: str | None) -> dict[str, Cell]:
    """Return the cells that a house's TOML file changes. Refuse any that would leave a chart broken."""
    if text is None:
        return {}
    printed = printed_charts(package).cells
    given = _read_toml(without_paste_marks(text))
    if not given:
        raise Refusal("It has no chart cells.", remedy=Remedy.SHOW_CHARTS)
    by_folded = {path.lower(): path for path in printed}
    cells: dict[str, Cell] = {}
    for name, value in given:
        path = by_folded.get(name.lower())
        if path is None:
            hint = did_you_mean(name[:80], (path for path in printed if _is_cell(path)))
            raise Refusal(f"These rules have no chart cell {name[:80]}.{hint}", remedy=Remedy.SHOW_CHARTS)
        as_printed = type(value) is type(printed[path]) and value == printed[path]
        if not as_printed and (cell := _checked(path, value, printed)) != printed[path]:
            cells[path] = cell
    _check_limits(house_charts(package, tuple(cells.items())).cells)
    return cells


def without_paste_marks(text: str) -> str:
    """Clean pasted text of odd spaces, dashes, quotes and Markdown fences, keeping its line numbers."""
    text = plain_dashes(text.replace("\r\n", "\n").replace("\r", "\n")).translate(_STRAIGHT_QUOTES)
    text = "".join({"Zs": " ", "Cf": ""}.get(unicodedata.category(char), char) for char in text)
    return re.sub(r"(?m)^[ \t]*(```|~~~).*", "", text)


def _read_toml(text: str) -> list[tuple[str, Any]]:
    try:
        return list(_flattened(tomllib.loads(text)))
    except tomllib.TOMLDecodeError as error:
        bare_span = re.search(r"(?m)^[^#\n]*= *[0-9]+ *[-,] *[0-9]+\b(?! *=)", text)
        hint = ' A span goes in quotes, as in "1-4".' if bare_span else ""
        raise Refusal(f"It is not TOML: {error}.{hint}") from None
    except (RecursionError, ValueError):
        raise Refusal("It is nested too deeply, or has too long a number, to be a chart.") from None


def _check_limits(cells: Mapping[str, Cell]) -> None:
    """Check `within` and `bands_from`. Only a new file is checked, so that stored games always load."""
    for path, cell in cells.items():
        table, _, name = path.rpartition(".")
        if name == "bands_from":
            rows = _rows_of(table, cells)
            _check_once_each(table, rows, range(int(cell), max((value for value, _ in rows), default=0)))
        elif _is_cell(path) and (within := _table_setting(path, "within", cells)):
            values = [cell] if isinstance(cell, int) else _span(path, cell)
            if (span := read_span(str(within))) is None:
                _check_faces(f"Chart cell {path}", Die.parse(str(within)), values)
            elif not set(values) <= set(span):
                raise Refusal(f"Chart cell {path} cannot be {cell}. It must be within {within}.")


def _table_setting(path: str, key: str, cells: Mapping[str, Cell]) -> Cell | None:
    """Return the `key` setting that governs a cell: one given for it by name, or its nearest table's."""
    table, _, name = path.rpartition(".")
    tables = (".".join(path.split(".")[:depth]) for depth in range(path.count("."), 0, -1))
    places = (f"{table}.{key}.{name}", *(f"{above}.{key}" for above in tables))
    return next((cells[place] for place in places if place in cells), None)


def _checked(path: str, value: object, printed: Mapping[str, Cell]) -> Cell:
    if not _is_cell(path):
        raise Refusal(f"{path} describes its chart, and cannot be changed.")
    if isinstance(printed[path], int):
        if type(value) is not int or abs(value) > MAX_NUMBER:
            raise Refusal(f"Chart cell {path} is a whole number up to {MAX_NUMBER}, and not {value!r}.")
        cell: Cell = value
    elif isinstance(value, str) or type(value) is int:
        cell = str(value).strip()
    else:
        raise Refusal(f'Chart cell {path} is text, such as "{printed[path]}".')
    allowed = _table_setting(path, "allowed", printed)
    if allowed == "span":
        _span(path, cell)
    elif allowed and not re.fullmatch(str(allowed), str(cell)):
        raise Refusal(f"Chart cell {path} cannot be {cell}. It must match {allowed}.")
    return cell
