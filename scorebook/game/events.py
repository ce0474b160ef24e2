"""The events of a game. They are a file format: a kind, its fields and their defaults never change.

A new shape gets a new kind (`dice-rolled.2`), and the old one is upgraded as it is read.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, datetime
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, Self, TypeGuard

from pydantic import BaseModel, ConfigDict, Field, model_validator

from scorebook.baseball.expectancy import LEAST, MOST
from scorebook.baseball.field import Side
from scorebook.baseball.play import Earned, Mark, Play, Start
from scorebook.baseball.team import Player, Rating, Slot, Spot, Team
from scorebook.game.dugout import NO_DUGOUT, NO_PROFILE, Dugout, Profile
from scorebook.refusals import Refusal
from scorebook.systems import stored_system
from scorebook.systems.options import Setting
from scorebook.systems.procedure import CARD_RULE
from scorebook.systems.system import System

CARD_DICE = "card"  # in place of a rule id, for dice thrown on the player cards
IMPORTER = "import"  # the seat of a game that was read from an event file
AUTOMATIC = "automatic"  # the seat of the program's manager, when he acts unasked
CANCEL = "cancel"  # the call that takes back the calls in force

ExpectedRuns = Annotated[float, Field(ge=LEAST, le=MOST)]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def changed(self, **changes: object) -> Self:
        """Return a copy with other values. Unlike pydantic's `model_copy`, it validates them."""
        return self.model_validate({name: getattr(self, name) for name in type(self).model_fields} | changes)

    @cached_property
    def stored_json(self) -> bytes:
        """The JSON that is stored. It omits defaults, and so an event's kind, which is stored beside it."""
        return self.__pydantic_serializer__.to_json(self, exclude_defaults=True)


class Stamp(Frozen):
    """When an event was entered, by whom and on which line. `part` counts that line's events from 0."""

    at: datetime
    seat: str
    line: str
    command: str
    part: int = 0


class Event(Frozen):
    kind: str

    @classmethod
    def stored_kind(cls) -> str:
        return str(cls.model_fields["kind"].default)


class NumberedEvent(Event):
    """An event whose number follows from what it holds, so that an older release reads all that it can."""

    def _be_of_kind(self, kind: str) -> Self:
        if self.kind != kind:
            if "kind" in self.model_fields_set:
                raise ValueError(f"such an event is of the kind {kind}")
            object.__setattr__(self, "kind", kind)
        return self

    def changed(self, **changes: object) -> Self:
        fields = {name: getattr(self, name) for name in type(self).model_fields if name != "kind"}
        return self.model_validate(fields | changes)

    @cached_property
    def stored_json(self) -> bytes:
        return self.__pydantic_serializer__.to_json(self, exclude_defaults=True, exclude={"kind"})


class GameStarted(NumberedEvent):
    """A game begins. Everything that it depends on is copied in here.

    With a definition it is a `.2`, and with dugouts or run expectancies, or if simulated, a `.3`.
    """

    kind: Literal["game-started.1", "game-started.2", "game-started.3"] = "game-started.1"
    game: str
    away: Team
    home: Team
    rules: str
    chart_revision: int
    options: Mapping[str, Setting]
    date: date
    season: str | None = None
    solo: Side | None = None  # the team that the one player manages
    bats_first: Side = Side.AWAY
    info: Mapping[str, str] = {}  # what an imported file says about the game: its park, its number that day
    house_cells: Mapping[str, int | str] = {}  # the chart cells that the house has replaced
    postseason: bool = False
    stands_for: str | None = None  # the real or scheduled game
    definition: tuple[str, ...] = ()  # the lines of the file by which the book reads the cards
    dugouts: Mapping[Side, Dugout] = {}
    # A season's own 24 run expectancies, in place of the usual ones.
    expectancy: tuple[()] | Annotated[tuple[ExpectedRuns, ...], Field(min_length=24, max_length=24)] = ()
    simulated: bool = False  # the program manages both teams

    @model_validator(mode="after")
    def _choose_kind(self) -> Self:
        if self.dugouts or self.expectancy or self.simulated:
            return self._be_of_kind("game-started.3")
        return self._be_of_kind("game-started.2" if self.definition else "game-started.1")

    @cached_property
    def system(self) -> System:
        return stored_system(self.rules, self.definition)

    @cached_property
    def all_options(self) -> Mapping[str, Setting]:
        return {option.name: option.default for option in self.system.options} | dict(self.options)

    def dugout(self, side: Side) -> Dugout:
        return self.dugouts.get(side, NO_DUGOUT)

    def profile(self, side: Side, player: str) -> Profile:
        return self.dugout(side).profiles.get(player, NO_PROFILE)

    def is_unmanaged(self, side: Side) -> bool:
        return self.simulated or self.solo is side.other

    @property
    def has_an_unmanaged_side(self) -> bool:
        return self.simulated or self.solo is not None


class RatingGiven(Event):
    kind: Literal["rating-given.1"] = "rating-given.1"
    side: Side
    player: str
    name: str
    value: Rating


class CallMade(NumberedEvent):
    """A call. One by the program's manager is automatic, has his reason, and is a `.2`."""

    kind: Literal["call-made.1", "call-made.2"] = "call-made.1"
    side: Side
    call: str
    starts: bool = False  # the call itself went to the charts, as `steal` does, with no card result
    for_batter: bool = False  # it lasts until the batter is done, and not for one play only
    automatic: bool = False
    reason: str = ""

    @model_validator(mode="after")
    def _choose_kind(self) -> Self:
        return self._be_of_kind("call-made.2" if self.reason else "call-made.1")


class ResultRead(Event):
    """The card's result. It goes to the charts if `charted`, and is otherwise a finished play."""

    kind: Literal["result-read.1"] = "result-read.1"
    result: str
    charted: bool = False


class DiceRolled(Event):
    kind: Literal["dice-rolled.1"] = "dice-rolled.1"
    side: Side
    rule: str
    purpose: str
    dice: tuple[str, ...]
    faces: tuple[int, ...]
    unread: tuple[int, ...] = ()  # the other dice of the same throw
    drawn: bool = False  # by the program, and not thrown at the table
    kept_from: int | None = None  # the struck event that first recorded it


@dataclass(frozen=True)
class Owner:
    """Whose table a cell is in: a player's, the home team's ballpark's, or the game's own."""

    kind: Literal["player", "park", "game"]
    side: Side | None = None
    player: str = ""


class CardsBegun(Event):
    """The book begins to read the cards: for an ordinary at-bat, or for a call that they answer."""

    kind: Literal["cards-begun.1"] = "cards-begun.1"
    call: str = ""


class CellRead(Event):
    """The dice landed on a cell, and this is what it said. No later change to the card alters it."""

    kind: Literal["cell-read.1"] = "cell-read.1"
    owner: Owner
    table: str
    cell: str
    says: str


class CellGiven(Event):
    """Someone typed what a cell says. `was` is what it was known to say until then."""

    kind: Literal["cell-given.1"] = "cell-given.1"
    owner: Owner
    table: str
    cell: str
    says: str
    was: str | None = None


class CardsGave(Event):
    """The reading is over, and gave this line. With none, it was left for a player to type the result."""

    kind: Literal["cards-gave.1"] = "cards-gave.1"
    result: str = ""


class LineHeld(Event):
    """The rest of a line was typed ahead of a cell or a rating that was not known, and waits for it."""

    kind: Literal["line-held.1"] = "line-held.1"
    text: str
    side: Side | None = None  # the manager who typed it


class RollWaived(Event):
    """The chart calls for a die here, but no face of it could change the result."""

    kind: Literal["roll-waived.1"] = "roll-waived.1"
    rule: str


class DecisionMade(Event):
    kind: Literal["decision-made.1"] = "decision-made.1"
    side: Side
    rule: str
    question: str
    choices: tuple[str, ...]
    choice: str
    automatic: bool = False
    kept_from: int | None = None


class PlayResolved(NumberedEvent):
    """A play. Its kind is `.2` if a release that knows only `.1` would refuse or misread it."""

    kind: Literal["play-resolved.1", "play-resolved.2"] = "play-resolved.1"
    play: Play
    by_hand: bool = False  # a chart would have applied, and was passed over

    @model_validator(mode="after")
    def _choose_kind(self) -> Self:
        marks = self.play.marks
        is_recorded = Mark.AS_RECORDED in marks
        is_new = is_recorded or (Mark.SACRIFICE_FLY in marks and not self.play.runs)
        if not is_recorded and (Mark.FOURTH_OUT in marks or Mark.HALF_GOES_ON in marks):
            raise ValueError("only a play that is kept as recorded can go past the third out")
        return self._be_of_kind("play-resolved.2" if is_new else "play-resolved.1")


class NothingHappened(Event):
    """The charts were consulted and gave no play: nobody moved, and the batter is still up."""

    kind: Literal["nothing-happened.1"] = "nothing-happened.1"
    says: str


class Substituted(NumberedEvent):
    """A change. One by the program's manager is automatic, has his reason, and is a `.2`."""

    kind: Literal["substituted.1", "substituted.2"] = "substituted.1"
    side: Side
    spot: Spot
    newcomer: Player | None = None  # when the team did not have him yet
    count: tuple[int, int] | None = None  # balls and strikes
    automatic: bool = False
    reason: str = ""

    @model_validator(mode="after")
    def _choose_kind(self) -> Self:
        return self._be_of_kind("substituted.2" if self.automatic or self.reason else "substituted.1")


class RunRuled(Event):
    """The scorer's judgement of one run, in place of the one that the rules give."""

    kind: Literal["run-ruled.1"] = "run-ruled.1"
    play: int  # the version of its PlayResolved
    runner: Start
    rbi: bool | None = None
    earned: Earned | None = None


class DecisionRuled(Event):
    """The scorer names the pitcher for the win, the loss or the save. With no pitcher, there is no save."""

    kind: Literal["decision-ruled.1"] = "decision-ruled.1"
    decision: str  # W, L or SV
    side: Side
    pitcher: str | None = None


class RunnerCharged(Event):
    """The scorer says which pitcher answers for the runner now on a base."""

    kind: Literal["runner-charged.1"] = "runner-charged.1"
    base: Start
    pitcher: str


class RunnerPlaced(Event):
    """A half-inning starts with runners other than those that the game's options would place."""

    kind: Literal["runner-placed.1"] = "runner-placed.1"
    bases: tuple[Slot, Slot, Slot]  # the batting slot on each base, or 0


class HalfInningBegun(Event):
    """An event file begins the next half-inning before the third out, or after the game should have ended."""

    kind: Literal["half-inning-begun.1"] = "half-inning-begun.1"
    inning: int
    batting: Side


class PlayWentOn(Event):
    """An event file goes on with a half-inning after the winning run."""

    kind: Literal["play-went-on.1"] = "play-went-on.1"


class PlayStopped(Event):
    """An event file that went on past the winning run or the last out stops, and the game is complete."""

    kind: Literal["play-stopped.1"] = "play-stopped.1"


class RunnerReturned(Event):
    """An event file moves a runner whose base it had given to another, so he has the base again."""

    kind: Literal["runner-returned.1"] = "runner-returned.1"
    base: Start
    slot: Slot


class BatterCameUp(Event):
    """A player bats out of turn, and the order goes on from him."""

    kind: Literal["batter-came-up.1"] = "batter-came-up.1"
    slot: Slot


class Noted(Event):
    kind: Literal["noted.1"] = "noted.1"
    text: str


class GameCalled(Event):
    kind: Literal["game-called.1"] = "game-called.1"
    reason: str = ""


class Renamed(Event):
    """A player's name is corrected for the whole game. With no player, the team's name is."""

    kind: Literal["renamed.1"] = "renamed.1"
    side: Side
    player: str | None = None
    name: str


class DisputeRaised(Event):
    kind: Literal["dispute-raised.1"] = "dispute-raised.1"
    play: str
    by: str
    reason: str


class DisputeClosed(Event):
    kind: Literal["dispute-closed.1"] = "dispute-closed.1"
    dispute: int  # the version that raised it
    upheld: bool
    reason: str


class ConsentAsked(Event):
    """A manager typed a line that the other must allow. The request lapses when anything else is entered."""

    kind: Literal["consent-asked.1"] = "consent-asked.1"
    side: Side
    line: str


class ConsentAnswered(Event):
    kind: Literal["consent-answered.1"] = "consent-answered.1"
    side: Side
    given: bool


BETWEEN_MANAGERS = (ConsentAsked, ConsentAnswered)  # on the record, but no part of the game


class Correction(StrEnum):
    """The kinds of correction. `UNDO` and `FIX` need no reason; the rest are amendments, which do."""

    UNDO = "undo"
    FIX = "fix"
    CHANGE = "change"
    INSERT = "insert"
    STRIKE = "strike"
    RESUME = "resume"
    RECORD = "record"  # a name, a rating or a ruling


class Corrected(Event):
    """Earlier events are struck. The rest of this line is placed after version `after`, or else last."""

    kind: Literal["corrected.1"] = "corrected.1"
    how: Correction
    strikes: tuple[int, ...]
    after: int | None = None
    address: str = ""  # what is amended, or the number that an inserted play takes
    reason: str = ""

    @property
    def is_amendment(self) -> bool:
        return self.how not in (Correction.UNDO, Correction.FIX)


GameEvent = Annotated[
    GameStarted | RatingGiven | CallMade | ResultRead | DiceRolled | RollWaived
    | DecisionMade | PlayResolved | NothingHappened | Substituted | RunRuled | DecisionRuled
    | RunnerCharged | RunnerPlaced | RunnerReturned | HalfInningBegun | PlayWentOn | PlayStopped
    | BatterCameUp | Noted | GameCalled | Renamed
    | CardsBegun | CellRead | CellGiven | CardsGave | LineHeld
    | DisputeRaised | DisputeClosed | ConsentAsked | ConsentAnswered | Corrected,
    Field(discriminator="kind"),
]  # fmt: skip


class LogEntry(NamedTuple):
    """An event at its place in a stream. Versions count from 1."""

    version: int
    event: Event
    stamp: Stamp


def is_card_dice(event: Event) -> TypeGuard[DiceRolled]:
    """Whether an event records dice thrown on the player cards, and not for a chart."""
    return isinstance(event, DiceRolled) and (event.rule == CARD_DICE or event.rule.startswith(CARD_RULE))


def check_game_id(game_id: str) -> str:
    if not re.fullmatch(r"[^\W_][\w.-]{0,63}", game_id):
        raise Refusal("A game's id is up to 64 letters, digits, dots, dashes or underscores, such as g12.")
    return game_id
