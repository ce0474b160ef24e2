"""The latest plays as the scoring page tells them, each with its dice and why they gave that result."""

from dataclasses import dataclass, field
from functools import lru_cache

from projections.game.names import Names
from projections.game.narration import narrate
from scorebook.game.cells import this_pitch
from scorebook.game.events import (
    CallMade,
    CardsBegun,
    CardsGave,
    CellGiven,
    CellRead,
    DecisionMade,
    DiceRolled,
    LineHeld,
    PlayResolved,
    RatingGiven,
)
from scorebook.game.history import History, Moment
from scorebook.game.replay import replay, replay_cards

_RECENT = 16
_WITH_THEIR_PLAY = (CardsBegun, CellRead, CardsGave, LineHeld, DiceRolled, DecisionMade, RatingGiven)
_LEADING_UP = (*_WITH_THEIR_PLAY, CallMade, CellGiven)


@dataclass(frozen=True)
class Told:
    number: str  # the play's number, or "" for any other event
    text: str
    dice: str = ""  # its throws and decisions, in their order
    why: list[str] = field(default_factory=list)  # the working of the cards and charts


@dataclass(frozen=True, eq=False)
class _Play:
    """A play. It is told as before until a correction folds it again, or a name changes or is added."""

    history: History
    moment: Moment
    names: Names

    def __hash__(self) -> int:
        return id(self.moment)

    def __eq__(self, other: object) -> bool:
        if not (isinstance(other, _Play) and other.moment is self.moment):
            return False
        return other.history.game.players is self.history.game.players


def recent(history: History, names: Names) -> list[Told]:
    """Return the last few events that are worth telling, in the order of play."""
    told: list[Told] = []
    for moment in reversed(history.moments):
        if (
            not isinstance(moment.entry.event, _WITH_THEIR_PLAY)
            and (own := _told(history, moment, names)).text
        ):
            told.insert(0, own)
        if len(told) == _RECENT:
            break
    return told


def latest(history: History, names: Names) -> list[Told]:
    """Return the last play, and the last thing that has come of it since."""
    since: list[Told] = []
    for moment in reversed(history.moments):
        if moment.play:
            return [_told(history, moment, names), *since]
        if not (since or isinstance(moment.entry.event, _LEADING_UP)) and (text := narrate(moment, names)):
            since = [Told("", text)]
    return since


def _told(history: History, moment: Moment, names: Names) -> Told:
    if not isinstance(moment.entry.event, PlayResolved):
        return Told("", narrate(moment, names))
    return _play_told(_Play(history, moment, names))


@lru_cache(2000)
def _play_told(play: _Play) -> Told:
    return Told(play.moment.number, narrate(play.moment, play.names), *_working(play.history, play.moment))


def _working(history: History, closing: Moment) -> tuple[str, list[str]]:
    entries = this_pitch(closing.before.pending)
    given = [
        " ".join(map(str, event.faces)) if isinstance(event, DiceRolled) else event.choice
        for _, event, _ in entries
        if isinstance(event, DiceRolled | DecisionMade)
    ]
    if not given:
        return "", []
    gave = {entry.version for entry in entries if isinstance(entry.event, CardsGave)}
    ends = [*(moment for moment in history.asides if moment.entry.version in gave), closing]
    steps: list[str] = []
    for end in ends:
        run = replay if end is closing else replay_cards
        if (again := run(end)) and not again.agrees:  # an amendment has changed the situation since
            again = run(history.first_seen(end))
        steps += (
            [step.text for step in again.turn.progress.steps]
            if again and again.outcome and again.turn
            else []
        )
    return ", ".join(given), steps
