"""Dice, and spans of their faces."""

import re
from dataclasses import dataclass
from functools import cached_property

from scorebook.refusals import Unreadable
from scorebook.support.words import plain_dashes

Faces = tuple[int, ...]


@dataclass(frozen=True)
class Die:
    sides: int
    color: str = ""

    @classmethod
    def parse(cls, label: str) -> "Die":
        color, _, sides = label.rpartition("d")
        if not re.fullmatch("[1-9][0-9]{0,2}", sides):
            raise Unreadable(f"{label[:40]} is not a die.")
        return cls(int(sides), color.strip())

    def __str__(self) -> str:
        return f"{self.color} d{self.sides}".strip()

    @cached_property
    def faces(self) -> range:
        """Ten-sided and percentile dice are read from zero."""
        return range(self.sides) if self.sides in (10, 100) else range(1, self.sides + 1)


D6 = Die(6)
D20 = Die(20)


def read_span(text: str) -> list[int] | None:
    """Return the faces in a span such as `1-4, 6`, or None if it is not one. A dash or `none` is empty."""
    text = plain_dashes(text).replace(" ", "").lower()
    if text in ("", "-", "none"):
        return []
    faces: list[int] = []
    for part in text.split(","):
        match = re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", part)
        if match is None or int(match[2] or match[1]) < int(match[1]):
            return None
        faces += range(int(match[1]), int(match[2] or match[1]) + 1)
    return faces


def write_span(faces: list[int]) -> str:
    runs: list[list[int]] = []
    for face in sorted(faces):
        if runs and runs[-1][-1] == face - 1:
            runs[-1].append(face)
        else:
            runs.append([face])
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs) or "none"


def rated_die(rating: str) -> tuple[int, Die] | None:
    """Return the sign and the die of a rating such as `D8` or `-D4`, or None if it names no die."""
    match = re.fullmatch(r"([+-]?)1?D([2-9]|[1-9][0-9]|100)", rating)
    return (-1 if match[1] == "-" else 1, Die(int(match[2]))) if match else None
