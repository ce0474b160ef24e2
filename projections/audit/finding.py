"""One thing in a game that deserves a look, and the kinds that there are."""

from dataclasses import dataclass

from scorebook.game.events import Stamp

KINDS = {
    "league": "What the league has found and ruled",
    "reroll": "Rolls that were taken back and came back different",
    "roll-dropped": "Rolls that were taken back and not made again",
    "mismatch": "Plays that the rules do not give",
    "misreading": "Results that the cards do not give",
    "unavailable": "Players who were not available",
    "cell-changed": "Cells that changed",
    "rating-changed": "Ratings that changed",
    "dispute": "Disputes",
    "amendment": "Amendments",
    "consent": "What the managers asked of each other",
    "situation-changed": "Dice read under a situation that has changed",
    "two-readings": "Plays where the rule book can be read two ways",
    "cards-unread": "Results that were not read from the cards",
    "runners-moved": "Plays where a player moved the runners, and not the cards",
    "by-hand": "Plays scored by hand",
    "drawn": "Rolls drawn by the program",
    "automatic": "Moves made by the program's manager",
}


@dataclass(frozen=True)
class Finding:
    kind: str
    play: str
    text: str


def when(stamp: Stamp) -> str:
    return f"{stamp.at:%Y-%m-%d %H:%M:%S} UTC"


def quoted(line: str) -> str:
    """Put a line in curly quotes, which no output format needs to escape."""
    return f"“{line}”"
