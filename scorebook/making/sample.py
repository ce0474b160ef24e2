"""What a real season tells of each man, in the one form that cards are made from."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field

from scorebook.league.events import Member

BATTING, PITCHING = "batting", "pitching"
RESULTS = ("K", "BB", "HBP", "HR", "3B", "2B", "1B", "out")  # a batter who reaches on an error made an out
SIDES = ("L", "R")
EITHER = "?"  # the other man's hand, in totals

Counts = Counter[Hashable]


@dataclass
class Man:
    """`counts` has each result by role and the other man's side, as `(BATTING, "L", "HR")`.

    Sacrifice bunts are not among those, since a manager calls them. Its other keys are for ratings.
    """

    member: Member
    team: str
    counts: Counts = field(default_factory=Counter)
    starts: list[int] = field(default_factory=list)  # the batters that he faced in each
    reliefs: list[int] = field(default_factory=list)

    def total(self, role: str, *results: str) -> int:
        return sum(self.counts[role, side, own] for side in (*SIDES, EITHER) for own in results or RESULTS)


@dataclass
class Sample:
    """`matchups` counts plate appearances by batter and pitcher. It is empty if only totals are known."""

    men: dict[str, Man]
    teams: dict[str, str]  # each one's name
    matchups: Counter[tuple[str, str]] = field(default_factory=Counter)
    notices: list[str] = field(default_factory=list)
