"""The cards that play would use for a team, and what each man's should produce against chosen opponents."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import groupby, product

from scorebook.baseball.field import PITCHER, POSITION_CODES
from scorebook.baseball.play import Result
from scorebook.baseball.team import Rating
from scorebook.league.cards import card_sources, first_known
from scorebook.league.events import Cards, Member
from scorebook.league.parts import Counts
from scorebook.league.record import Record
from scorebook.league.roster import Roster, as_player, places
from scorebook.systems.cards.addresses import HANDS, Cells, first_cell
from scorebook.systems.cards.at_bat import GAME, PARK, Table
from scorebook.systems.cards.chances import Ending, card_chances
from scorebook.systems.cards.coverage import headings
from scorebook.systems.cards.results import play_of
from scorebook.systems.options import Setting
from scorebook.systems.procedure import CardResult, Look, NoPlay, Rate
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

BATTING, PITCHING = "batter", "pitcher"
UNKNOWN = "unknown"
COUNTS = ("K", "BB", "HBP", "1B", "2B", "3B", "HR", "outs", "other", UNKNOWN)

_COUNTED_AS = {
    Result.STRIKEOUT: "K",
    Result.WALK: "BB",
    Result.INTENTIONAL_WALK: "BB",
    Result.HIT_BY_PITCH: "HBP",
    Result.SINGLE: "1B",
    Result.DOUBLE: "2B",
    Result.TRIPLE: "3B",
    Result.HOME_RUN: "HR",
    Result.OUT: "outs",
    Result.FIELDERS_CHOICE: "outs",
    Result.ERROR: "other",
    Result.INTERFERENCE: "other",
}


@dataclass(frozen=True)
class Card:
    """One owner's table. Its `sources` are in the order that play tries them."""

    table: Table
    sources: Sequence[Cells]
    _said: dict[str, str | None] = field(default_factory=dict)

    def given(self, address: str) -> str | None:
        """Return what a cell says, apart from the table's default."""
        if address not in self._said:
            self._said[address] = first_known(self.table, self.sources, first_cell(address))
        return self._said[address]

    def says(self, address: str) -> str | None:
        return self.given(address) or self.table.default

    @property
    def addresses(self) -> list[str]:
        return [address for cells in self.sources for address in cells]

    @cached_property
    def cells(self) -> dict[str, str | None]:
        """Every cell. Where rows have no known end, each stretch of them between known cells is one."""
        parts = product(HANDS if self.table.by_hand else ("",), *headings(self.table, self.addresses))
        return {address: self.says(address) for address in (" ".join(filter(None, own)) for own in parts)}

    @property
    def known(self) -> int:
        """How many cells are known; or where rows have no known end, how many ranges."""
        if self.size is not None:
            return sum(says is not None for says in self.cells.values())
        runs = groupby((address.rpartition(" ")[0], says) for address, says in self.cells.items())
        return sum(says is not None for (_, says), _ in runs)

    @property
    def size(self) -> int | None:
        return None if self.table.addresses() is None else len(self.cells)


@dataclass(frozen=True)
class Man:
    member: Member
    team: Roster
    ratings: dict[str, Rating]
    cards: dict[str, Card]  # every table that a player can have

    @property
    def roles(self) -> list[str]:
        """His part by his position, and the other too if he has a card for it."""
        usual = places(self.member)
        held = {card.table.owner for card in self.cards.values() if card.sources[0]}
        roles = [PITCHING if place == PITCHER else BATTING for place in usual[:1]]
        return list(dict.fromkeys(roles + [role for role in (BATTING, PITCHING) if role in held])) or [
            BATTING
        ]

    def cards_as(self, role: str) -> list[Card]:
        return [card for card in self.cards.values() if card.table.owner == role]


class CardSet:
    """A dice game's cards, as one team plays with them in its own ballpark."""

    def __init__(
        self,
        system: System,
        team: Roster,
        parks: Sequence[Cards],
        charts: Cards,
        options: Mapping[str, Setting],
    ) -> None:
        assert system.at_bat is not None
        self.system, self.tables = system, system.at_bat.tables
        self.options = {option.name: option.default for option in system.options} | dict(options)
        self.shared = {
            name: Card(
                table, [*card_sources(parks if table.owner == PARK else [charts], system, table, team.team)]
            )
            for name, table in self.tables.items()
            if table.owner in (PARK, GAME)
        }
        self._men: dict[str, list[Man]] = {}
        self._counted: dict[str, str | None] = {}
        self.lacking: dict[str, None] = {}  # the ratings at which readings have stopped
        self.faults: dict[str, None] = {}

    def men(self, team: Roster) -> list[Man]:
        if team.team not in self._men:
            self._men[team.team] = [self._man(member, team) for member in team.members.values()]
        return self._men[team.team]

    def _man(self, member: Member, team: Roster) -> Man:
        cards = {
            name: Card(table, [*card_sources([member.cards], self.system, table, team.team, member.id)])
            for name, table in self.tables.items()
            if name not in self.shared
        }
        return Man(member, team, dict(as_player(member, self.system).ratings), cards)

    def opponents(self, role: str, choices: Iterable[Sequence[Roster]], most: int, real: Record) -> list[Man]:
        """Return the men with this part whose cards are best known, from the first teams that have any.

        Of equals, those come first whose own part it is, and who were most like the `real` league.
        """
        usual = _success(Counts(*map(sum, zip(*map(real.totals, list(real.appearances)), strict=True))), role)

        def merit(man: Man) -> tuple[int, bool, float, int]:
            (cells, ratings), counts = known(man), real.totals(man.member.id)
            sample = counts.PA if role == BATTING else counts.BF
            oddness = abs(_success(counts, role) / usual - 1) + 20 / sample if sample and usual else math.inf
            return cells, man.roles[0] == role, -oddness, ratings

        def known(man: Man) -> tuple[int, int]:
            cards = man.cards_as(role)
            cells = sum(sum(map(bool, map(card.given, card.cells))) for card in cards)
            return cells, len(man.ratings.keys() - {"BATS", "THROWS"}) if cells or not cards else 0

        found: list[Man] = []
        for teams in choices:
            men = [man for team in teams for man in self.men(team) if role in man.roles]
            best = sorted(men, key=merit, reverse=True)[:most]
            if some := [man for man in best if any(known(man))]:
                return some
            found = found or best[:1]
        return found

    def expected(self, man: Man, role: str, opponents: Sequence[Man]) -> dict[str, Fraction]:
        """Return each result's share of his plate appearances, which are spread evenly over the opponents."""
        nobody = self._man(Member("", ""), Roster("", ""))
        pairs = [(man, other) if role == BATTING else (other, man) for other in opponents or [nobody]]
        lines = [self._line(*pair) for pair in pairs]
        return {name: sum((line[name] for line in lines), Fraction()) / len(lines) for name in COUNTS}

    def _line(self, batter: Man, pitcher: Man) -> dict[str, Fraction]:
        fielders = ((place, man) for man in self.men(pitcher.team)[::-1] for place in places(man.member)[:1])
        holders = {POSITION_CODES[place]: man for place, man in fielders} | {"B": batter, "P": pitcher}
        ratings = {holder: man.ratings for holder, man in holders.items()}
        table = Tabletop(0, frozenset(), self.system.charts, self.options, ratings)

        def cell(look: Look) -> str | None:
            card = (holders[look.holder].cards if look.holder in holders else self.shared).get(look.table)
            return card.says(look.cell) if card else self.tables[look.table].default

        line: dict[str, Fraction] = defaultdict(Fraction)
        for ending, chance in card_chances(self.system, table, cell).items():
            if name := self._count_of(ending, table):
                line[name] += chance
        total = sum(line.values())
        return {name: line[name] / total if total else Fraction(name == UNKNOWN) for name in COUNTS}

    def _count_of(self, ending: Ending, table: Tabletop) -> str | None:
        """Return what an ending counts as, or None if the batter is still up after it."""
        if isinstance(ending, NoPlay):
            return None
        if isinstance(ending, Rate):
            self.lacking |= dict.fromkeys(need.scale.name for need in ending.needs)
        if not isinstance(ending, CardResult):
            return UNKNOWN
        if ending.fault:
            self.faults[ending.fault] = None
            return UNKNOWN
        if ending.line not in self._counted:
            words = [word for word in ending.line.split() if not self.system.call(word.lower())]
            play = play_of(" ".join(words), table) if words else None
            self._counted[ending.line] = _COUNTED_AS.get(play.result) if play else None
        return self._counted[ending.line]


def _success(counts: Counts, role: str) -> float:
    """Return the bases that a batter gained for each time up, or the runs off a pitcher for each batter."""
    if role == BATTING:
        return (counts.reached + counts.bases) / max(counts.PA, 1)
    return counts.runs / max(counts.BF, 1)


def averages(line: dict[str, Fraction]) -> dict[str, float | None]:
    """Return AVG, OBP and SLG over the part of a line that is known."""
    hits = [line[name] for name in ("1B", "2B", "3B", "HR")]
    awards, known = line["BB"] + line["HBP"], 1 - line[UNKNOWN]
    at_bats, bases = known - awards, sum(count * own for count, own in enumerate(hits, 1))
    parts = {"AVG": (sum(hits), at_bats), "OBP": (sum(hits) + awards, known), "SLG": (bases, at_bats)}
    return {name: float(part / whole) if whole else None for name, (part, whole) in parts.items()}
