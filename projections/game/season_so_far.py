"""How the players and teams of one game stood in their season, before it."""

from collections.abc import Mapping
from typing import NamedTuple

BATTED = ("AB", "H", "2B", "3B", "HR", "RBI", "SB", "CS")
PITCHED = ("outs", "ER", "W", "L", "SV", "HLD", "BS")
RESULTS = ("W", "L", "T")
COUNTED = {"batting": BATTED, "pitching": PITCHED, "teams": RESULTS}


class SoFar(NamedTuple):
    """`counts` are by table and then by id, in the order of `COUNTED`.

    A game that does not count has none.
    """

    counts: Mapping[str, Mapping[str, tuple[int, ...]]] = {}
    aside: str = ""  # why it does not count, if it is held or void

    def through(self, table: str, id: str, today: Mapping[str, int]) -> dict[str, int]:
        """Return the season's figures with this game's added. Empty if they are not known."""
        if (before := self.counts.get(table, {}).get(id)) is None:
            return {}
        return {
            column: count + today.get(column, 0) for column, count in zip(COUNTED[table], before, strict=True)
        }


NO_SEASON = SoFar()
