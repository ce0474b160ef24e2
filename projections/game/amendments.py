"""The amendments that a game has had, in words."""

from collections import defaultdict
from itertools import takewhile
from string import ascii_lowercase
from typing import NamedTuple

from projections.game.names import Names
from projections.game.narration import narrate
from scorebook.game.disputes import disputes
from scorebook.game.effective import lines
from scorebook.game.events import (
    Corrected,
    Correction,
    DecisionRuled,
    LogEntry,
    RatingGiven,
    Renamed,
    RunRuled,
    Stamp,
    Substituted,
)
from scorebook.game.history import History
from scorebook.support.words import capitalized, sentence

_ADDRESSED = {"s": "change", "n": "note"}
_RECORDS = {RunRuled: "a run ruled on", DecisionRuled: "a decision ruled on"}


class Amended(NamedTuple):
    """One typed line that amended the game. `version` is the game's version before it."""

    stamp: Stamp
    version: int
    corrections: list[Corrected]
    what: str
    stands: bool  # it has not been undone
    last_version: int = 0  # the version of the line's last event

    @property
    def plays(self) -> list[str]:
        return list(dict.fromkeys(c.address for c in self.corrections if c.address[:1].isdigit()))

    def __str__(self) -> str:
        return f"{self.what}: {sentence(self.corrections[0].reason)}"


def amendments(history: History) -> list[Amended]:
    if not any(isinstance(entry.event, Corrected) for entry in history.raw):
        return []
    found, gone = [], history.struck
    for line in lines(history.raw):
        marks = [(e, e.event) for e in line if isinstance(e.event, Corrected) and e.event.is_amendment]
        if marks:
            what = "; ".join(
                dict.fromkeys(filter(None, (_describe_correction(history, *mark) for mark in marks)))
            )
            corrections = [correction for _, correction in marks]
            stands = marks[0][0].version not in gone
            stamp, before, last = line[0].stamp, line[0].version - 1, line[-1].version
            found.append(Amended(stamp, before, corrections, capitalized(what), stands, last))
    return found


def _describe_correction(history: History, entry: LogEntry, correction: Corrected) -> str:
    address = correction.address
    subject = f"{_ADDRESSED.get(address[:1], 'play')} {address}"
    match correction.how:
        case Correction.INSERT if not address:
            play = history.as_entered[entry.version - 2].after.number
            return f"change {history.addresses.get(entry.version + 1)} inserted before play {play}"
        case Correction.INSERT:
            return f"{subject} inserted"
        case Correction.CHANGE:
            return f"{subject} {'changed' if address[:1].isdigit() else 'replaced'}"
        case Correction.STRIKE:
            return f"{subject} struck"
        case Correction.RESUME:
            return f"resumed from {subject}"
    later = history.raw[entry.version :]
    own = takewhile(lambda e: e.stamp.part and not isinstance(e.event, Corrected), later)
    return "; ".join(dict.fromkeys(filter(None, (_describe_record(history, record) for record in own))))


def _describe_record(history: History, entry: LogEntry) -> str:
    event = entry.event
    if not isinstance(event, Renamed | RatingGiven):
        return _RECORDS.get(type(event), "")
    game = history.as_entered[entry.version - 2].before
    whose = game.players.of(event.side).get(event.player) if event.player else game.team(event.side)
    name = whose.name if whose else event.player
    if isinstance(event, Renamed):
        return f"the name {name} corrected to {event.name}"
    return f"the {event.name} of {name} corrected to {event.value}"


def footnotes(history: History) -> dict[str, list[str]]:
    """Return the notes on amendments and disputes by play number, without disputes on struck plays."""
    notes: dict[str, list[str]] = defaultdict(list)
    for amended in (amended for amended in amendments(history) if amended.stands):
        for resumed in (c.address for c in amended.corrections if c.how is Correction.RESUME):
            for play in [play for play in notes if _play_order(play) >= _play_order(resumed)]:
                del notes[play]  # a new play takes over its number
        for play in amended.plays:
            notes[play].append(f"Amended. {amended}")
    for dispute in (dispute for dispute in disputes(history) if not dispute.struck):
        notes[dispute.raised.play].append(str(dispute))
    return notes


def _play_order(number: str) -> tuple[int, str]:
    return int(number.rstrip(ascii_lowercase)), number


def correction_told(correction: Corrected, history: History) -> str:
    """Describe a correction that has just been made."""
    if correction.is_amendment:
        return f"Amended. {amendments(history)[-1]}"
    line = history.raw[correction.strikes[0] - 1].stamp.line
    if line.lower().startswith("sub "):  # a page writes that line, so whoever tapped it has never seen it
        struck = (history.as_entered[version - 2] for version in correction.strikes)
        told = (narrate(own, Names(own.after)) for own in struck if isinstance(own.event, Substituted))
        line = " ".join(told) or line
    return f"Undone: {line}" if correction.how is Correction.UNDO else f"In place of: {line}"
