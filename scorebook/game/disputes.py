"""A game's disputes, as its events leave them."""

from dataclasses import dataclass, replace

from scorebook.game.events import Corrected, Correction, DisputeClosed, DisputeRaised, PlayResolved
from scorebook.game.history import History
from scorebook.support.words import sentence


@dataclass(frozen=True)
class Dispute:
    address: str
    version: int
    raised: DisputeRaised
    closed: DisputeClosed | None = None
    struck: bool = False  # its play has been struck, and after a `resume` another may have the number

    @property
    def subject(self) -> str:
        return f"the struck play {self.raised.play}" if self.struck else f"play {self.raised.play}"

    @property
    def status(self) -> str:
        return "open" if self.closed is None else "upheld" if self.closed.upheld else "denied"

    def __str__(self) -> str:
        raised, closed = self.raised, self.closed
        text = f"Dispute {self.address} on {self.subject}, by {raised.by}: {sentence(raised.reason)}"
        return f"{text} {self.status.capitalize()}{f': {sentence(closed.reason)}' if closed else '.'}"


def disputes(history: History) -> list[Dispute]:
    found: dict[int, Dispute] = {}
    for (version, event, _), _, _ in history.asides:
        if type(event) is DisputeRaised:
            is_struck = struck_since(history, event.play, version)
            found[version] = Dispute(history.addresses[version], version, event, struck=is_struck)
        elif type(event) is DisputeClosed and event.dispute in found:
            found[event.dispute] = replace(found[event.dispute], closed=event)
    return list(found.values())


def struck_since(history: History, number: str, version: int) -> bool:
    """Whether the play that had this number at a version has been struck, alone or by a `resume`."""
    gone = history.struck
    for later, mark, _ in history.raw[version:]:
        if not isinstance(mark, Corrected) or later in gone:
            continue
        if (mark.how, mark.address) == (Correction.STRIKE, number):
            return True
        if mark.how is Correction.RESUME:
            lost = (history.as_entered[target - 2] for target in mark.strikes)
            if any(isinstance(m.entry.event, PlayResolved) and m.number == number for m in lost):
                return True
    return False


def lost_its_number(history: History, dispute: Dispute) -> bool:
    """Whether the disputed play was struck, and another play now has its number."""
    return dispute.struck and any(moment.number == dispute.raised.play for moment in history.plays)


def open_disputes(history: History) -> list[Dispute]:
    return [dispute for dispute in disputes(history) if dispute.closed is None]
