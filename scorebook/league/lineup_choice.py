"""The lineup that the program's manager picks, when he has figures to go by and no real lineup to follow."""

from collections.abc import Mapping, Sequence

from scorebook.baseball.team import Spot
from scorebook.game.dugout import Job, Profile, Scouting
from scorebook.league.events import Member
from scorebook.league.habits import assign_positions

_SLOTS_FROM_BEST = (3, 4, 2, 1, 5, 6, 7, 8, 9)


def chosen_order(
    batters: Sequence[Member], positions: Sequence[int], scouted: Mapping[str, Scouting]
) -> list[Spot]:
    """Field the men who are furthest behind their real use, and bat the best of them third and fourth."""

    def worth(member: Member) -> tuple[int, int]:
        return scouted[member.id].hitting or 0, scouted[member.id].behind or 0

    most_due = sorted(batters, key=lambda member: (-(scouted[member.id].behind or 0), -worth(member)[0]))
    fielders = assign_positions(most_due, positions)
    best_first = sorted(fielders, key=lambda at: worth(fielders[at]), reverse=True)
    slots = dict(zip(best_first, _SLOTS_FROM_BEST, strict=False))
    runner = max(best_first[2:], key=lambda at: scouted[fielders[at].id].steals or 0, default=None)
    if runner and len(slots) > 3 and scouted[fielders[runner].id].steals:  # the fastest of the rest leads off
        slots[best_first[3]], slots[runner] = slots[runner], 1
    spots = [Spot(fielders[at].id, 0, at) for at in sorted(slots, key=slots.__getitem__)]
    return spots + [Spot("", 0, at) for at in positions if at not in fielders]


def freshest_pitcher(pitchers: Sequence[Member], profiles: Mapping[str, Profile]) -> Member | None:
    """Choose a starter from outside the rotation: one who starts at times, and else the best rested."""

    def fitness(member: Member) -> tuple[bool, bool, int]:
        own = profiles[member.id]
        return own.job is Job.STARTER, own.job is not Job.CLOSER, 99 if own.rest is None else own.rest

    return max(pitchers, key=fitness, default=None)
