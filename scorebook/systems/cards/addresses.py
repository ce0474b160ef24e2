"""Where a cell is in its table, and the ranges of rolls that people write.

An address is the opposing hand (`vsL`), the column and the row, each only if the table has them, with
spaces between. A column or row that covers several numbers is kept as `4..9`, `18..` or `..3`.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from scorebook.support.words import plain_dashes

HANDS = ("vsL", "vsR")

Cells = Mapping[str, str]  # what a table says, by address

_NUMBER = r"([+-]?[0-9]{1,4})"


class Range(NamedTuple):
    """The numbers from `low` to `high`. An end that is None is open."""

    low: int | None
    high: int | None

    def has(self, number: int) -> bool:
        return (self.low is None or self.low <= number) and (self.high is None or number <= self.high)

    @property
    def key(self) -> str:
        """How an address keeps it."""
        if self.low == self.high:
            return str(self.low)
        return "..".join("" if end is None else str(end) for end in self)

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        if self.low is None:
            return f"{self.high} or less"
        if self.low == self.high:
            return str(self.low)
        return f"{self.low} to {self.high}" if self.low < 0 else f"{self.low}-{self.high}"


def read_ranges(text: str) -> list[Range] | None:
    """Read ranges such as `4-9, 12`, `00-03`, `18+` or `3 or less`. A dash is none; None is unreadable."""
    text = plain_dashes(text).lower().strip()
    if text in ("", "-", "--", "none"):
        return []
    text = re.sub(r"(?<![-\d])(\d+ *)--", r"\1-", text)  # a typewriter's dash, unlike that of -5--3
    ranges = [_range(part.strip()) for part in re.split("[,;]", text)]
    return None if None in ranges else [own for own in ranges if own]


def _range(text: str) -> Range | None:
    if re.fullmatch(_NUMBER, text):
        return Range(int(text), int(text))
    if match := re.fullmatch(rf"{_NUMBER} *(?:-|to|\.\.) *{_NUMBER}", text):
        low, high = int(match[1]), int(match[2])
        if low > 0 and not match[2].strip("0") and len(match[2]) > 1:  # 96-00 runs to the top of a d100
            high = 10 ** len(match[2])
        return Range(low, high) if low <= high else None
    if match := re.fullmatch(rf"{_NUMBER} *(?:\+|-|\.\.|or more|and up)|(?:>=|≥) *{_NUMBER}", text):
        return Range(int(match[1] or match[2]), None)
    if match := re.fullmatch(rf"{_NUMBER} *(?:or less|and under)|(?:<=|≤|\.\.|up to) *{_NUMBER}", text):
        return Range(None, int(match[1] or match[2]))
    if match := re.fullmatch(rf"([<>]) *{_NUMBER}", text):
        return Range(int(match[2]) + 1, None) if match[1] == ">" else Range(None, int(match[2]) - 1)
    return None


def runs_of(numbers: Iterable[int]) -> list[Range]:
    runs: list[Range] = []
    for number in sorted(set(numbers)):
        if runs and runs[-1].high == number - 1:
            runs[-1] = Range(runs[-1].low, number)
        else:
            runs.append(Range(number, number))
    return runs


@lru_cache(maxsize=10_000)
def range_in(part: str) -> Range | None:
    """Return the numbers in one part of an address, or None if it is a word."""
    return _range(part)


def covers(key: str, address: str) -> bool:
    """Whether a stored address, which may have ranges, includes the address of one cell."""
    keys, parts = _parts(key), _parts(address)
    if len(keys) != len(parts):
        return False
    for (text, numbers), (part, number) in zip(keys, parts, strict=True):
        if text != part and not (
            ".." in text and numbers and number and number.low is not None and numbers.has(number.low)
        ):
            return False
    return True


@lru_cache(maxsize=20_000)
def _parts(address: str) -> tuple[tuple[str, Range | None], ...]:
    return tuple((part, range_in(part)) for part in address.split())


def first_cell(address: str) -> str:
    """Return the address of one of the cells in an address that may have ranges."""
    return " ".join(next(filter(None, part.split(".."))) for part in address.split())


@lru_cache(maxsize=10_000)
def _leading_words(address: str) -> str:
    """Return the start of an address that no range can stand for, such as `vsL HIT`."""
    return " ".join(takewhile(lambda part: range_in(part) is None, address.split()))


def cell_at(cells: Cells, address: str) -> str | None:
    """Return what a table says at an address. One cell outranks a range, and one hand outranks both."""
    hand, _, for_both = address.partition(" ")
    for own in (address, for_both) if hand in HANDS else (address,):
        if own in cells:
            return cells[own]
        words = _leading_words(own)
        for key, says in cells.items():
            if key.startswith(words) and ".." in key and covers(key, own):
                return says
    return None
