"""What a dice game tells the scorebook about itself."""

import re
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from scorebook.baseball.field import POSITIONS
from scorebook.baseball.play import Play
from scorebook.refusals import Impossible
from scorebook.systems.charts import Cell, Charts, house_charts, printed_charts
from scorebook.systems.dice import Die
from scorebook.systems.options import ASK, CARDS, GAME_OPTIONS, Option
from scorebook.systems.procedure import NoPlay, Outcome, Procedure, Role
from scorebook.systems.ratings import Scale
from scorebook.systems.tabletop import Tabletop

if TYPE_CHECKING:
    from scorebook.systems.cards.at_bat import AtBat


@dataclass(frozen=True)
class Call:
    """Something declared before the result, such as `hnr`. `check` refuses it where it cannot be made."""

    word: str
    meaning: str
    by: Role = Role.OFFENSE
    check: Callable[[Tabletop], None] = lambda table: None
    starts: bool = False  # it can go to the charts with no card result after it
    alone: bool = False  # it never takes a card result
    for_batter: bool = False  # it lasts until the batter is done, and not for one play only
    checks_a_card: bool = False  # it does nothing before a play that is typed as finished
    on_cards: bool = False  # where the book reads the cards, it begins a reading of its own
    twice: str = ""  # the refusal, if it is made again with no result after it; empty if that is allowed

    def is_open(self, table: Tabletop) -> bool:
        try:
            self.check(table)
        except Impossible:
            return False
        return True


def _check_hit_and_run(table: Tabletop) -> None:
    if not table.occupied:
        raise Impossible("A hit and run needs a runner on base.")
    if table.outs == 2:
        raise Impossible("A hit and run cannot be called with two outs.")


HIT_AND_RUN = Call("hnr", "hit and run", check=_check_hit_and_run)


def _no_charts(card: str, table: Tabletop) -> Procedure[Outcome]:
    yield from ()
    return NoPlay("These rules have no charts.")


@cache
def _packaged_definition(package: str) -> tuple[str, ...]:
    file = files(package) / "at-bat.toml"
    return tuple(file.read_text("utf-8").splitlines()) if file.is_file() else ()


@dataclass(frozen=True)
class System:
    name: str
    title: str
    package: str  # where its charts.toml and sample-ratings.csv are
    cards: str = "(?!)"  # a pattern for the results that go to its charts
    # The card is empty when a call went to the charts alone.
    resolve: Callable[[str, Tabletop], Procedure[Outcome]] = _no_charts
    # The card or call that a finished play stands in for, to tell whether a chart was passed over.
    card_for: Callable[[Play], str | None] = lambda play: None
    calls: tuple[Call, ...] = (HIT_AND_RUN,)
    scales: tuple[Scale, ...] = ()
    house_rules: tuple[Option, ...] = ()
    examples: Mapping[str, str] = field(default_factory=dict)  # its own results, for help and completion
    card_dice: tuple[Die, ...] = ()  # those thrown on the player cards, in order, where that is known
    hints: Callable[[Tabletop], list[str]] = lambda table: []  # for the prompt to show between plays
    check_card: Callable[[str], None] = lambda card: None  # refuses a card that the game does not have
    definition: tuple[str, ...] = ()  # the lines of the file that these rules were read from
    at_bat: "AtBat | None" = None  # how that file reads the cards
    tiring_point: Callable[[Tabletop], int | None] = lambda table: None  # in batters faced, if it is known

    @property
    def dice_game(self) -> str:
        """The name of the game that these rules belong to. All rules of one game share their ratings."""
        return self.name if self.definition else self.package.rpartition(".")[2].replace("_", "-")

    @property
    def own_definition(self) -> tuple[str, ...]:
        """The definition that these rules have, or that comes with their charts. Empty if there is none."""
        return self.definition or _packaged_definition(self.package)

    @property
    def charts(self) -> Charts:
        return printed_charts(self.package)

    @property
    def has_charts(self) -> bool:
        return bool(self.charts.cells)

    @cached_property
    def options(self) -> tuple[Option, ...]:
        options = [*GAME_OPTIONS, *self.house_rules]
        if self.own_definition:
            options.append(replace(CARDS, default="book", implied=False) if self.definition else CARDS)
        return (*options, ASK) if self.scales else tuple(options)

    def is_card(self, code: str) -> bool:
        return re.fullmatch(self.cards, code) is not None

    def call(self, word: str) -> Call | None:
        return next((call for call in self.calls if call.word == word), None)

    def rating(self, key: str) -> tuple[str, Scale] | None:
        """Return the usual spelling and the scale of a rating such as `BR`, `P.GDP` or `K.vsL`, or None."""
        return self._ratings(key)

    @cached_property
    def _ratings(self) -> Callable[[str], tuple[str, Scale] | None]:
        return lru_cache(1000)(self._rating)

    @cached_property
    def remembered(self) -> dict[Hashable, Any]:
        """What every at-bat would work out again: each rating's scale, and each result in each situation."""
        return {}

    def _rating(self, key: str) -> tuple[str, Scale] | None:
        match = re.fullmatch(rf"(?:({'|'.join(POSITIONS)})\.)?([^.]+)(\.vs[LR])?", key)
        if match is None:
            return None
        position, name, hand = match.groups("")
        found = [scale for scale in self.scales if key in scale.aliases] or [
            scale
            for scale in self.scales
            if name in (scale.name, *scale.aliases) and scale.only_at in ("", position)
        ]
        if not found:
            return None
        scale = max(found, key=lambda scale: bool(scale.only_at))
        return f"{position}.{scale.name}{hand}".lstrip("."), scale

    def charts_with(self, house_cells: Mapping[str, Cell]) -> Charts:
        return house_charts(self.package, tuple(house_cells.items()))
