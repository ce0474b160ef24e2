"""A team's cards as they are printed: one for each man, with every table of his on it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product

from projections.live.cardset import PITCHING, Card, Man
from scorebook.baseball.field import POSITION_CODES, POSITIONS
from scorebook.league.roster import places
from scorebook.support.words import capitalized
from scorebook.systems.cards.addresses import HANDS, Range, range_in, runs_of
from scorebook.systems.cards.at_bat import Table
from scorebook.systems.cards.coverage import headings
from scorebook.systems.system import System

_LONGEST_GRID = 12  # rows; a longer table is printed as ranges
_SIDES = {"vsL": "vs L", "vsR": "vs R", "": ""}
_HANDS = {"L": "left", "R": "right", "S": "both"}


@dataclass
class Block:
    """One table. As `ranges`, a row has a column's name, a result and its rolls on each side."""

    title: str
    dice: list[str]  # the colors of those that read it
    ranges: bool
    headings: list[str]
    rows: list[list[str]]


@dataclass
class PrintedCard:
    name: str
    about: str = ""
    pitches: bool = False
    season: list[tuple[str, str]] = field(default_factory=list)  # his real figures
    blocks: list[Block] = field(default_factory=list)
    ratings: list[tuple[str, str]] = field(default_factory=list)


def printed_card(man: Man, system: System, real: Sequence[tuple[str, str]]) -> PrintedCard:
    member, pitches = man.member, man.roles[0] == PITCHING
    bats, throws = (
        str(man.ratings.get(key, own)) for key, own in (("BATS", member.bats), ("THROWS", member.throws))
    )
    hands = [
        f"{verb} {_HANDS[hand]}" for verb, hand in (("bats", bats), ("throws", throws)) if hand in _HANDS
    ]
    card = PrintedCard(
        member.name, " · ".join(filter(None, ["/".join(member.positions[:4]), *hands])), pitches
    )
    held = [own for own in man.cards.values() if any(own.sources) or own.table.owner == man.roles[0]]
    for own in sorted(held, key=lambda own: own.table.owner != man.roles[0]):
        if own.table.row or own.table.column or own.table.by_hand:
            card.blocks += blocks_of(own, system)
        elif says := own.says(""):
            card.ratings.append((capitalized(own.table.title), says))
    card.season, card.ratings = list(real), [*_ratings(man, system), *card.ratings]
    return card


def _ratings(man: Man, system: System) -> list[tuple[str, str]]:
    """Leave out the hands, and a rating for positions that he does not play. Join those of one name."""
    codes = {POSITION_CODES[at] for at in places(man.member)} | {key.partition(".")[0] for key in man.ratings}
    general, placed = dict[str, str](), defaultdict[str, list[str]](list)
    for key, value in man.ratings.items():
        scale = (system.rating(key) or (key, None))[1]
        if key in ("BATS", "THROWS") or (scale and scale.at and not value and codes.isdisjoint(scale.at)):
            continue
        position, _, name = key.partition(".")
        if position in POSITIONS and scale and scale.by_position:
            placed[name].append(f"{position}\N{NO-BREAK SPACE}{value}")
        else:
            general[key] = str(value)
    for name, own in placed.items():
        own += [f"else\N{NO-BREAK SPACE}{general.pop(name)}"] if name in general else []
    return [*general.items(), *((name, ", ".join(own)) for name, own in placed.items())]


def blocks_of(card: Card, system: System) -> list[Block]:
    table, axes = card.table, headings(card.table, card.addresses)
    columns, rows = axes[0] if axes[1:] else [""], axes[-1] if axes else [""]
    hands: Sequence[str] = HANDS if table.by_hand else ("",)

    def says(*parts: str) -> str:
        return card.says(" ".join(filter(None, parts))) or "?"

    sides = {hand: {place: says(hand, *place) for place in product(columns, rows)} for hand in hands}
    if table.by_hand and sides["vsL"] == sides["vsR"]:
        sides = {"": sides["vsL"]}
    title, dice = capitalized(table.title.removesuffix(" card")), _colors(table, system)
    if len(rows) > _LONGEST_GRID and all(map(range_in, rows)):
        lines = [line for column in columns for line in _as_ranges(column, rows, sides, table)]
        return [Block(title, dice, True, [_SIDES[hand] for hand in sides], lines)]
    return [
        Block(
            f"{title} {_SIDES[hand]}".strip(),
            dice,
            False,
            ["", *map(_label, columns)] if columns != [""] else [],
            [[_label(row), *(cells[column, row].removeprefix("-") for column in columns)] for row in rows],
        )
        for hand, cells in sides.items()
    ]


def _as_ranges(
    column: str, rows: list[str], sides: Mapping[str, Mapping[tuple[str, str], str]], table: Table
) -> list[list[str]]:
    """Return a line for each thing that a column says, in the order of the dice. Blanks are left out."""
    rolls: dict[str, dict[str, list[str]]] = defaultdict(lambda: {hand: [] for hand in sides})
    for row, (hand, cells) in product(rows, sides.items()):
        if cells[column, row] != "-":
            rolls[cells[column, row]][hand].append(row)
    lines = [[says, *(_spans(own, table) for own in by_hand.values())] for says, by_hand in rolls.items()]
    lines = _in_order(lines, [[cells[column, row] for row in rows] for cells in sides.values()])
    lines = lines or ([["", *[""] * len(sides)]] if column else [])
    return [[_label(column) if at == 0 else "", *line] for at, line in enumerate(lines)]


def _in_order(lines: list[list[str]], sides: list[list[str]]) -> list[list[str]]:
    """Put a result that only one side has just after the one that it follows there."""
    order: list[str] = []
    for side in sorted(sides, key=lambda own: -len(set(own))):
        at = 0
        for says in dict.fromkeys(side):
            if says not in order:
                order.insert(at, says)
            at = order.index(says) + 1
    return sorted(lines, key=lambda line: order.index(line[0]))


def _spans(rows: Iterable[str], table: Table) -> str:
    """Write rows as `00–23, 40`. With dice read as digits, 16 and 21 are neighbours."""
    if not table.rows:
        return ", ".join(map(_label, rows))
    keys = [str(key).zfill(2 if table.rows == tuple(range(100)) else 0) for key in table.rows]
    place = {str(key): at for at, key in enumerate(table.rows)}
    runs = runs_of(place[row] for row in rows)
    return ", ".join("–".join(dict.fromkeys(keys[end or 0] for end in run)) for run in runs)


def _label(part: str) -> str:
    numbers: Range | None = range_in(part) if ".." in part else None
    return str(numbers).replace("-", "–") if numbers and (numbers.low or 0) >= 0 else str(numbers or part)


def _colors(table: Table, system: System) -> list[str]:
    assert system.at_bat is not None
    names = (name for axis in (table.column, table.row) if axis for name in axis.names)
    groups = (system.at_bat.dice[name][1] for name in names if name in system.at_bat.dice)
    read = list(groups)
    return [group.name for group in read if group] if all(own and len(own.dice) == 1 for own in read) else []
