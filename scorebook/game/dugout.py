"""What a game is told of a team's players as it starts: who can play, and how the manager sees each man."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from hashlib import sha256
from typing import Annotated

from pydantic import Field

from scorebook.baseball.field import PITCHER
from scorebook.baseball.team import Player, Position

Figure = Annotated[int, Field(ge=0, le=999_999)]


class Job(StrEnum):
    """A pitcher's part on his staff."""

    STARTER = "starter"
    RELIEVER = "reliever"
    CLOSER = "closer"


@dataclass(frozen=True)
class Use:
    """How much a player has been used this season, against his limit. Innings are counted as `outs`."""

    figure: str
    used: Figure
    limit: Figure


@dataclass(frozen=True)
class Scouting:
    """What the program's manager goes by. None is a figure that is not known."""

    positions: tuple[Position, ...] = ()
    hitting: Figure | None = None  # his OPS, in thousandths
    pitching: Figure | None = None  # the runs that he allows in nine innings, in hundredths
    steals: Figure | None = None  # his tries in 1,000 chances
    bunts: Figure | None = None  # the same
    leash: Figure | None = None  # the `strain` at which he comes out today, if he starts
    relief_leash: Figure | None = None
    relief_outs: Figure | None = None  # in relief, he starts no inning after so many outs
    may_finish: bool = True  # if he starts, he may be sent out for the last inning
    behind: int | None = None  # how far he trails his real use, in plate appearances or batters faced


@dataclass(frozen=True)
class Profile:
    out: str = ""  # why he is not available, in words that follow his name
    absent: bool = False  # he is injured or away, and not merely tired or at his limit
    job: Job | None = None
    rest: Figure | None = None  # full days since he last pitched
    use: Use | None = None
    may_bat: bool = False  # it is only from the mound that he is kept
    fills_in_for: str = ""  # the regular who is out, and gets his place back afterwards
    scouting: Scouting = Scouting()

    def out_at(self, position: int) -> str:
        """Say why he is not available at a position. Empty if he is."""
        return "" if self.may_bat and position != PITCHER else self.out


NO_PROFILE = Profile()


@dataclass(frozen=True)
class Dugout:
    """`elsewhere` are the men who are not with the team today, and so are not among its players."""

    profiles: Mapping[str, Profile] = field(default_factory=dict)
    elsewhere: tuple[Player, ...] = ()


NO_DUGOUT = Dugout()


def strain(faced: int, runs: int) -> int:
    """Measure how near a pitcher is to the end of his day: each batter counts one, and each run two more."""
    return faced + 2 * runs


def hunch(seed: str) -> float:
    """Return a number from 0 up to 1 that a player cannot foresee, and that is always the same for a seed."""
    return int.from_bytes(sha256(seed.encode()).digest()[:4]) / 2**32
