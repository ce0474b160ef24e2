"""The league's rules on rest for pitchers."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from scorebook.league.record import Appearance, TeamGame
from scorebook.support.words import counted
from scorebook.systems.options import RELIEF_DAYS, RELIEF_OUTS, STARTER_REST, Setting

_OPENER = 9  # a starter who is relieved within so many batters rests as a reliever does
_DAYS_THAT_MATTER = 30


class Outing(NamedTuple):
    days_ago: int
    appearance: Appearance


def days_ago(games: Sequence[TeamGame], day: datetime.date, number: int) -> dict[str, int]:
    """Count the days from each of a team's recent games to one that follows them, by the game's id.

    Games of one date are a day apart unless they are a doubleheader, since many people give no dates.
    """
    found, days = {}, 0
    for game in reversed([game for game in games if game.date <= day][-_DAYS_THAT_MATTER:]):
        days += (day - game.date).days or int(not number > game.number > 0)
        found[game.id], day, number = days, game.date, game.number
    return found


def outings_of(pitched: Sequence[Appearance], ago: Mapping[str, int], day: datetime.date) -> list[Outing]:
    """Return a man's last outings on the mound, the latest first."""
    last = islice((own for own in reversed(pitched) if own.game.date <= day), 10)
    return [Outing(ago.get(own.game.id, (day - own.game.date).days), own) for own in last]


def days_of_rest(outings: Sequence[Outing]) -> int | None:
    return max(outings[0].days_ago - 1, 0) if outings else None


def why_unrested(outings: Sequence[Outing], options: Mapping[str, Setting]) -> str:
    """Say which rule keeps a man from pitching today. Empty if none does."""
    after_a_start, easy_outs = int(STARTER_REST.set_in(options)), int(RELIEF_OUTS.set_in(options))
    for days, (_, part) in outings:
        counts = part.counts
        if counts.GS and (counts.BF > _OPENER or counts.finished):
            needed, what = after_a_start, "a start"
        else:
            needed = min((counts.outs - 1) // easy_outs, after_a_start or 99) if easy_outs else 0
            what = f"getting {counts.outs} outs"
        if needed > 0 and days <= needed:
            return f"has had {_days(max(days - 1, 0))} of rest after {what}, and needs {needed}"
    most = int(RELIEF_DAYS.set_in(options))
    if most and {outing.days_ago for outing in outings} >= set(range(1, most + 1)):
        return "pitched yesterday" if most == 1 else f"has pitched {most} days running"
    return ""


def why_needed_soon(pitched: Sequence[Appearance], day: datetime.date, options: Mapping[str, Setting]) -> str:
    """Say which later game, already played, a start today would leave a man unrested for. Empty if none."""
    later = [own.game.date for own in pitched if own.game.date > day]
    needed = int(STARTER_REST.set_in(options))
    if later and (later[0] - day).days <= needed:
        return f"pitches on {later[0]}, and needs {_days(needed)} of rest after a start"
    return ""


def _days(count: int) -> str:
    return counted(count, "day") if count else "no day"
