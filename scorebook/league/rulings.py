"""Which games the league has held or made void, as its rulings leave them."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from scorebook.game.events import Event
from scorebook.league.events import GameAccepted, GameChecked, GameVoided, LeagueCopyTaken


class Status(StrEnum):
    HELD = "held"
    VOID = "void"


class SetAside(NamedTuple):
    """Why a game does not count."""

    status: Status
    reason: str

    def __str__(self) -> str:
        return f"{self.status.capitalize()}: {self.reason}"


def games_set_aside(events: Iterable[Event]) -> dict[str, SetAside]:
    """Return the games that do not count, by their keys."""
    aside: dict[str, SetAside] = {}
    for event in events:
        match event:
            case LeagueCopyTaken():
                aside.clear()
            case GameChecked(held=True) if event.key not in aside:
                why = "its date has another game" if event.second else "it differs from the season"
                aside[event.key] = SetAside(Status.HELD, why)
            case GameVoided():
                aside[event.key] = SetAside(Status.VOID, event.reason)
            case GameAccepted():
                aside.pop(event.key, None)
    return aside
