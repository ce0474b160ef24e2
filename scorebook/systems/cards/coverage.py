"""Which cells of a table a set of addresses leaves out, or gives twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product

from scorebook.refusals import Unreadable
from scorebook.systems.cards.addresses import HANDS, Range, range_in
from scorebook.systems.cards.at_bat import Keys, Table
from scorebook.systems.cards.expressions import Kind

MAX_COUNTED = 200_000

_Place = tuple[int | str, ...]


def overlaps(table: Table, addresses: Sequence[str]) -> list[str]:
    """Word each run of cells that more than one address covers."""
    counts = Counter(_places(addresses, _extents(table, addresses)))
    return _worded(table, _joined(table, (place for place, count in counts.items() if count > 1)))


def overlapping(table: Table, addresses: Sequence[str]) -> Iterator[tuple[int, int, list[str]]]:
    """Yield each two addresses that share cells, as their places in the list, with those cells in words."""
    extents, first = _extents(table, addresses), dict[_Place, int]()
    for later, address in enumerate(addresses):
        shared = defaultdict(list)
        for place in _places([address], extents):
            if (earlier := first.setdefault(place, later)) != later:
                shared[earlier].append(place)
        yield from ((earlier, later, _worded(table, _joined(table, own))) for earlier, own in shared.items())


def gaps(table: Table, addresses: Sequence[str]) -> list[str]:
    """Word each run of cells that no address covers. An axis with no known end stops where they do."""
    return _worded(table, uncovered(table, addresses))


def uncovered(table: Table, addresses: Sequence[str]) -> list[str]:
    """Return the address of each run of cells that `gaps` words."""
    extents = _extents(table, addresses)
    covered = set(_places(addresses, extents))
    is_by_hand = any(place[0] for place in covered)
    every = product(HANDS if is_by_hand else ("",), *extents)
    return _joined(table, (own for own in every if own not in covered and ("", *own[1:]) not in covered))


def is_whole(table: Table, addresses: Sequence[str]) -> bool:
    return bool(addresses) and not uncovered(table, addresses)


def headings(table: Table, addresses: Iterable[str]) -> list[list[str]]:
    """Return the columns and then the rows, of those that the table has, as parts of an address.

    An axis with no known end is cut wherever one of the addresses begins or ends.
    """
    given = [_parts(address)[1] for address in addresses]
    axes = [(axis, keys) for axis, keys in ((table.column, table.columns), (table.row, table.rows)) if axis]
    found = []
    for at, (axis, keys) in enumerate(axes):
        parts = list(dict.fromkeys(own[at] for own in given if len(own) == len(axes)))
        if keys:
            found.append(list(map(str, keys)))
        else:
            found.append(parts if axis.kind is Kind.WORD else _pieces([*filter(None, map(range_in, parts))]))
    return found


def _pieces(ranges: list[Range]) -> list[str]:
    lows, highs = [low for low, _ in ranges], [high for _, high in ranges]
    cuts = sorted({*(low for low in lows if low is not None), *(end + 1 for end in highs if end is not None)})
    pieces = [Range(low, above - 1) for low, above in pairwise(cuts)]
    if None in lows:
        pieces.insert(0, Range(None, cuts[0] - 1))
    if None in highs:
        pieces.append(Range(cuts[-1], None))
    return [piece.key for piece in pieces]


def _parts(address: str) -> tuple[str, list[str]]:
    parts = address.split()
    return parts.pop(0) if parts and parts[0] in HANDS else "", parts


def _extents(table: Table, addresses: Sequence[str]) -> list[Keys]:
    known = [keys for axis, keys in ((table.column, table.columns), (table.row, table.rows)) if axis]
    extents, size = [], 1
    for at, keys in enumerate(known):
        parts = list(dict.fromkeys(_parts(address)[1][at] for address in addresses))
        ends = [end for part in parts for end in range_in(part) or () if end is not None]
        extents.append(keys or (tuple(range(min(ends), max(ends) + 1)) if ends else tuple(parts)))
        size *= len(extents[-1])
    if size > MAX_COUNTED:
        raise Unreadable(f"Its ranges cover more than {MAX_COUNTED:,} cells.")
    return extents


def _places(addresses: Sequence[str], extents: list[Keys]) -> Iterator[_Place]:
    counted = 0
    for address in addresses:
        hand, parts = _parts(address)
        for place in product(*map(_keys_in, parts, extents)):
            yield (hand, *place)
            counted += 1
        if counted > 3 * MAX_COUNTED:
            return  # by now an overlap is certain


@lru_cache(maxsize=5_000)
def _keys_in(part: str, extent: Keys) -> Sequence[int | str]:
    numbers = range_in(part)
    if numbers is None:
        return [part]
    if numbers.low is not None and numbers.low == numbers.high:
        return [numbers.low]
    return [key for key in extent if isinstance(key, int) and numbers.has(key)]


def _worded(table: Table, addresses: list[str]) -> list[str]:
    return [table.place(address) or "its one cell" for address in addresses]


def _joined(table: Table, places: Iterable[_Place]) -> list[str]:
    rows: dict[_Place, list[int | str]] = defaultdict(list)
    for place in places:
        rows[place[:-1]].append(place[-1])
    extent = table.rows if table.row else table.columns
    return [
        " ".join(filter(None, (*map(str, front), last)))
        for front, own in rows.items()
        for last in _runs(own, extent)
    ]


def _runs(keys: list[int | str], extent: Keys | None) -> Iterator[str]:
    """Join neighbours into ranges. With two d6 as digits, 16 and 21 are neighbours."""
    yield from (key for key in keys if isinstance(key, str))
    order = {key: at for at, key in enumerate(extent or ())}
    runs: list[list[int]] = []
    for key in sorted(key for key in keys if isinstance(key, int)):
        if runs and order.get(key, key) == order.get(runs[-1][-1], runs[-1][-1]) + 1:
            runs[-1].append(key)
        else:
            runs.append([key])
    yield from (str(Range(run[0], run[-1])).replace(" to ", "..") for run in runs)
