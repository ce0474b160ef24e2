"""The keys that a definition's TOML may have, and the line on which each stands."""

import re
import tomllib
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import lru_cache
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    ValidationError,
)

from scorebook.refusals import ManyFaults, did_you_mean
from scorebook.support.words import listed, printable

MAX_SIZE = 100_000  # characters
MAX_LINE = 2_000
MAX_FAULTS = 50  # that are named at once
MAX_NAMES = 100  # in each section
MAX_RULES = 100  # in each list

_DEEPEST = 6  # tables.NAME.cells.HAND.COLUMN.ROW

Path = tuple[str | int, ...]
At = Callable[..., AbstractContextManager[None]]  # keeps a refusal as a fault at that place in the file


def _as_text(value: object) -> object:
    return str(value) if type(value) is int else value


def _on_one_line(text: str) -> str:
    return " ".join(text.split())


def _as_list(value: object) -> object:
    return value if isinstance(value, list) else [value]


Text = Annotated[str, BeforeValidator(_as_text), Field(max_length=1000), AfterValidator(_on_one_line)]
Words = Annotated[list[Text], BeforeValidator(_as_list), Field(max_length=MAX_RULES)]
Side = Literal["offense", "defense"]
Bound = Annotated[StrictInt, Field(ge=-9999, le=9999)]


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class TableKeys(_Section):
    title: Text = ""
    owner: Text = "game"
    roll: Text = ""
    column: Text = ""
    row: Text = ""
    columns: Words = []
    rows: Words = []
    by_hand: StrictBool = False
    holds: Literal["results", "numbers", "words"] = "results"
    words: Words = []
    split: Text = ""
    blank: Words = []
    default: Text | None = None
    codes: dict[str, Words] = {}
    cells: Any = None


class RatingKeys(_Section):
    meaning: Text = ""
    whose: Literal["batter", "pitcher", "fielder", "player"] = "player"
    low: Bound = Field(0, alias="from")
    high: Bound = Field(20, alias="to")
    words: Words = []
    many: StrictBool = False
    die: StrictBool = False
    default: Text | None = None


class OptionKeys(_Section):
    default: StrictBool | Bound | Text
    meaning: Text = ""
    choices: Words = []
    low: Bound = Field(0, alias="from")
    high: Bound = Field(100, alias="to")


class CallKeys(_Section):
    meaning: Text = ""
    by: Side = "offense"
    when: Text = ""
    otherwise: Text = ""
    go: Text = ""
    for_batter: StrictBool = False


class DecisionKeys(_Section):
    question: Text
    choices: Words
    automatic: Text = ""
    by: Side = "offense"


class Passage(_Section):
    """A part of the rules in words, for printing. The first row of its chart has the headings."""

    title: Text = ""
    text: Words = []
    chart: list[Words] = Field([], max_length=MAX_RULES)


class Layout(_Section):
    name: Text
    title: Text = ""
    charts: Text = "plain"
    charts_only: StrictBool = False
    start: Text = ""
    tires_after: Text = ""
    our_readings: Words = []
    quiet: Words = []
    how_to_play: list[Passage] = Field([], max_length=MAX_NAMES)
    ratings: dict[str, RatingKeys] = Field({}, max_length=MAX_NAMES)
    options: dict[str, OptionKeys] = Field({}, max_length=MAX_NAMES)
    rolls: dict[str, Text] = Field({}, max_length=MAX_NAMES)
    tables: dict[str, TableKeys] = Field({}, max_length=MAX_NAMES)
    values: dict[str, Text] = Field({}, max_length=MAX_NAMES)
    steps: dict[str, Words] = Field({}, max_length=MAX_NAMES)
    codes: dict[str, Words] = Field({}, max_length=10 * MAX_NAMES)
    checks: dict[str, Words] = Field({}, max_length=MAX_NAMES)
    calls: dict[str, CallKeys] = Field({}, max_length=MAX_NAMES)
    decisions: dict[str, DecisionKeys] = Field({}, max_length=MAX_NAMES)


_SECTIONS: dict[str | int, type[_Section]] = {
    "tables": TableKeys,
    "ratings": RatingKeys,
    "options": OptionKeys,
    "calls": CallKeys,
    "decisions": DecisionKeys,
    "how_to_play": Passage,
}
_WANTED = {
    "string_type": "text in quotes",
    "int_type": "a whole number",
    "list_type": "a list, or for how_to_play a heading in double brackets",
    "bool_type": "true or false",
    **dict.fromkeys(("dict_type", "model_type"), "a heading with keys under it, or keys in braces"),
}


class BadDefinition(ManyFaults):
    """A definition with faults, each of which begins with its place in the file."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__(
            faults[0] if len(faults) == 1 else "\n".join([f"It has {len(faults)} faults.", *faults])
        )
        self.faults = faults


def read_layout(lines: tuple[str, ...]) -> Layout:
    text = "\n".join(lines)
    if len(text) > MAX_SIZE:
        raise BadDefinition([f"It has {len(text):,} characters, and the limit is {MAX_SIZE:,}."])
    if long := next((number for number, line in enumerate(lines, 1) if len(line) > MAX_LINE), 0):
        raise BadDefinition([f"Line {long}: It is longer than the limit of {MAX_LINE:,} characters."])
    try:
        data = tomllib.loads(text)
        if not _is_printable(data):
            raise BadDefinition(["It has an escaped control character, which could steer a terminal."])
        return Layout.model_validate(data)
    except tomllib.TOMLDecodeError as error:
        raise BadDefinition([f"It is not TOML: {error}.{_toml_hint(str(error))}"]) from None
    except ValidationError as error:
        faults = (_fault(own, lines) for own in error.errors()[:MAX_FAULTS])
        raise BadDefinition(list(dict.fromkeys(faults))) from None
    except (RecursionError, ValueError):
        raise BadDefinition(["It is nested too deeply, or has too long a number."]) from None


def _is_printable(data: object) -> bool:
    if isinstance(data, dict):
        return _is_printable(list(data)) and _is_printable(list(data.values()))
    if isinstance(data, list):
        return all(map(_is_printable, data))
    return not isinstance(data, str) or printable(data) == data.replace("\n", " ")


def _toml_hint(error: str) -> str:
    if "overwrite" in error or "twice" in error:
        return " A key or a heading can be given only once."
    return ' Text goes in quotes, as in 7 = "S8", and so does a key with a sign in it, as in "K+" or "18+".'


def _fault(error: Any, lines: tuple[str, ...]) -> str:
    path: Path = error["loc"]
    if error["type"] == "extra_forbidden":
        section = _SECTIONS.get(path[0], Layout) if len(path) > 1 else Layout
        keys = [field.alias or name for name, field in section.model_fields.items()]
        hint = did_you_mean(str(path[-1]), keys, 0.6) or f" The keys here are {listed(keys)}."
        if len(path) > 1 and path[-1] in Layout.model_fields:
            hint = " It belongs at the top of the file, before the first heading."
        return f"{place_of(path, lines)}: There is no such key here.{hint}"
    if error["type"] == "missing":
        return f"{place_of(path[:-1], lines) if path[1:] else 'The top of the file'}: It needs `{path[-1]}`."
    if path[0] == "options" and path[2:3] == ("default",):
        return f"{place_of(path[:3], lines)}: It should be true, false, a whole number or a word in quotes."
    if error["type"] in ("too_long", "string_too_long"):
        what = "characters" if error["type"] == "string_too_long" else "entries"
        return (
            f"{place_of(path, lines)}: It has more than the limit of {error['ctx']['max_length']:,} {what}."
        )
    wanted = _WANTED.get(error["type"]) or error["msg"].removeprefix("Input should be ")
    return f"{place_of(path, lines)}: It should be {wanted}."


def place_of(path: Path, lines: tuple[str, ...]) -> str:
    """Name a place in the file, as in `Line 12, tables.result.cells.7`."""
    keys = [key for key in path if isinstance(key, str)]
    dotted = ".".join(keys)[:80] + "".join(f", item {key + 1}" for key in path if isinstance(key, int))
    line = _line_of(keys, lines)
    return f"Line {line}, {dotted}" if line else dotted


def _line_of(keys: list[str], lines: tuple[str, ...]) -> int:
    """Find the line whose heading and key have most of the path. TOML's parser keeps no places."""
    paths = _first_lines(lines)
    for length in range(len(keys), 0, -1):
        path = tuple(keys[:length])
        if line := paths.get(path) or paths.get((*path[:-1], path[-1].lower())):  # a code is kept in capitals
            return line
    return 0


@lru_cache(maxsize=1)
def _first_lines(lines: tuple[str, ...]) -> dict[tuple[str, ...], int]:
    """Return the first line of each heading and key, and of each path that they begin with."""
    found, heading = dict[tuple[str, ...], int](), list[str]()
    for number, line in enumerate(lines, 1):
        if match := re.match(r"\s*\[([^\[\],=]+)\]\s*(#|$)", line):
            here = heading = _dotted(match[1])
        elif match := re.match(r"""\s*+((?:"[^"]*"|'[^']*'|[\w. -])++)=""", line):
            here = heading + _dotted(match[1])
        else:
            continue
        for length in range(1, _DEEPEST + 1):
            found.setdefault(tuple(here[:length]), number)
    return found


def _dotted(text: str) -> list[str]:
    return ["".join(parts) for parts in re.findall(r""""([^"]*)"|'([^']*)'|([\w-]+)""", text)]
