"""A definition once it has been read: its rolls, tables and rules, ready to read an at-bat by."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import product

from scorebook.systems.cards.actions import Cell, Rule
from scorebook.systems.cards.addresses import HANDS, Cells
from scorebook.systems.cards.expressions import Expression, Kind
from scorebook.systems.cards.throws import Group, Throw
from scorebook.systems.procedure import Choose, Outcome

GAME, PARK = "game", "park"  # the owners that are not players
BY_HAND = "hand"

Rules = tuple[Rule, ...]
Keys = tuple[int | str, ...]


@dataclass(frozen=True)
class Table:
    """A card or a chart. `owner` is batter, pitcher, fielder, runner, park or game."""

    name: str
    title: str
    owner: str
    holder: Expression | None  # whose card it is, if a player's
    column: Expression | None
    row: Expression | None
    columns: Keys | None  # every one that it has, if that is known
    rows: Keys | None
    by_hand: bool  # it has one side for each opposing hand
    holds: Kind | None  # None if its cells are results
    words: tuple[str, ...]  # all that its cells may say, if it holds words and those are known
    split: str  # BY_HAND, or the roll that settles a split cell
    blank: Rules
    default: str | None  # for a cell that is not known, which is then never asked for
    codes: Mapping[str, Rules]
    cells: Cells  # those that the definition gives
    read_cell: Callable[[str], Cell] = field(compare=False)  # refuses text that this table cannot hold

    def addresses(self) -> Iterator[str] | None:
        """Yield the address of every cell, or return None if the rows or the columns have no known end."""
        axes = [keys for axis, keys in ((self.column, self.columns), (self.row, self.rows)) if axis]
        if None in axes:
            return None
        known = [keys for keys in ((HANDS if self.by_hand else None), *axes) if keys]
        return (" ".join(map(str, parts)) for parts in product(*known))

    def place(self, address: str) -> str:
        """Word an address: `column 3, row 5, against left-handers`."""
        return _place(address, bool(self.column), bool(self.row))


@lru_cache(5000)
def _place(address: str, has_columns: bool, has_rows: bool) -> str:
    parts = address.split()
    hand = parts.pop(0) if parts and parts[0] in HANDS else ""
    axes = ["column"] * has_columns + ["row"] * has_rows
    words = [f"{axis} {part}" for axis, part in zip(axes, parts, strict=False)]
    if hand:
        words.append(f"against {'left' if hand == 'vsL' else 'right'}-handers")
    return ", ".join(words)


@dataclass(frozen=True)
class AtBat:
    starts: Mapping[str, str]  # where reading begins, by the call that begins it; "" is an ordinary at-bat
    dice: Mapping[str, tuple[Throw, Group | None]]  # by each name that a roll or one of its dice goes by
    tables: Mapping[str, Table]
    steps: Mapping[str, Rules]
    codes: Mapping[str, Rules]
    checks: Mapping[str, Rules]
    values: Mapping[str, Expression]
    decisions: Mapping[str, Choose]
    tires_after: Expression | None
    our_readings: frozenset[str]  # the names and codes whose rules are not confirmed
    quiet: frozenset[str]  # those that the working passes over, except where a rule reads dice or a card
    read: Callable[..., Outcome]  # `reading.read_at_bat`, so that a game with no cards need not load it
    chances: Callable[..., Mapping[Outcome, Fraction] | None]  # `chances_by_dice_alone`, for the same reason
