"""What each of two managers has asked the other to allow, and what came of it."""

from collections.abc import Sequence
from enum import Enum, auto
from itertools import zip_longest
from typing import NamedTuple

from projections.game.names import Names
from scorebook.baseball.field import Side
from scorebook.game.events import ConsentAnswered, ConsentAsked, LogEntry

A_PLAY = "to enter a play"
_ASKED = {
    "undo": "to take back the last entry",
    "fix": "to change the last play",
    "cancel": "to take the call off",
    "end": "to call the game",
    "uphold": "to uphold a dispute",
    "deny": "to deny a dispute",
    "rule": "for a scorer's ruling",
    "up": "for a batter out of turn",
    "cell": "to change what a card says",
    "sub": "to enter a change late",
}
_AMENDING = {
    "strike": "to strike {}",
    "resume": "to play on from {}",
    "before": "to add to the game before {}",
}
_AMENDING["after"] = "to add to the game after {}"


class Fate(Enum):
    OPEN = auto()
    ALLOWED = auto()
    REFUSED = auto()
    WITHDRAWN = auto()
    LAPSED = auto()


class PastRequest(NamedTuple):
    entry: LogEntry
    side: Side
    line: str
    fate: Fate
    answer: LogEntry | None

    def outcome(self, names: Names) -> str:
        asker, other, what = names.team(self.side), names.team(self.side.other), what_is_asked(self.line)
        return {
            Fate.OPEN: f"{asker} ask {what}, and {other} have not answered.",
            Fate.ALLOWED: f"{asker} asked {what}, and {other} allowed it.",
            Fate.REFUSED: f"{asker} asked {what}. {other} said no, so the game stands.",
            Fate.WITHDRAWN: f"{asker} have withdrawn their request {what}.",
            Fate.LAPSED: f"The request of {asker} {what} has lapsed, since the game went on.",
        }[self.fate]


def what_is_asked(line: str) -> str:
    first, *rest = line.lower().split() or [""]
    if first == "amend" and rest[1:]:
        subject = f"play {rest[0]}" if rest[0][0].isdigit() and rest[0] != "0" else "the record"
        return _AMENDING.get(rest[1], "to change {}").format(subject)
    return _ASKED.get(first, A_PLAY)


def requests_in(entries: Sequence[LogEntry]) -> list[PastRequest]:
    return [
        PastRequest(entry, asked.side, asked.line, _fate(asked, following), following)
        for entry, following in zip_longest(entries, entries[1:])
        if isinstance(asked := entry.event, ConsentAsked)
    ]


def _fate(asked: ConsentAsked, following: LogEntry | None) -> Fate:
    if following is None:
        return Fate.OPEN
    if not isinstance(answer := following.event, ConsentAnswered):
        return Fate.LAPSED
    return Fate.ALLOWED if answer.given else Fate.WITHDRAWN if answer.side is asked.side else Fate.REFUSED


def seat_in_words(seat: str, names: Names) -> str:
    """Say who sits in a seat. Any other is a name already, such as `scorer`."""
    return f"the manager of {names.team(Side(seat))}" if seat in tuple(Side) else seat
