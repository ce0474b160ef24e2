"""How many times each pair of teams meets. Teams are numbered from 0."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from scorebook.refusals import Impossible

Meetings = Counter[tuple[int, int]]  # by pair, the lower number first


def pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


def meetings_for(divisions: Sequence[str], each: int, with_rivals: int | None) -> Meetings:
    """Give every team so many meetings, spread as evenly as can be, and any odd ones within its division.

    `with_rivals` fixes the number against each team of its own division.
    """
    teams = range(len(divisions))
    rivals = {(a, b) for a, b in combinations(teams, 2) if divisions[a] and divisions[a] == divisions[b]}
    meetings = Meetings(dict.fromkeys(rivals, with_rivals or 0))
    free = set(combinations(teams, 2)) - (set() if with_rivals is None else rivals)
    lacking = [each - sum(meetings[pair(team, other)] for other in teams if other != team) for team in teams]
    if min(lacking) < 0:
        raise Impossible("The games within a division would be more than a team has in all.")
    _fill(meetings, lacking, free, rivals)
    while _even_out(meetings, teams, free, rivals):
        pass
    return +meetings


def _fill(
    meetings: Meetings, lacking: list[int], free: set[tuple[int, int]], rivals: set[tuple[int, int]]
) -> None:
    teams = range(len(lacking))
    while any(lacking):
        team = max(teams, key=lacking.__getitem__)
        others = [other for other in teams if lacking[other] > (other == team)]
        if able := [other for other in others if pair(team, other) in free]:
            other = min(
                able, key=lambda o: (meetings[pair(team, o)], pair(team, o) not in rivals, -lacking[o])
            )
            meetings[pair(team, other)] += 1
        else:  # two others give up a meeting, and play these instead
            ways = (
                (other, a, b)
                for other in others
                for own in sorted(free)
                if meetings[own]
                for a, b in (own, own[::-1])
                if {pair(team, a), pair(other, b)} <= free
            )
            if (way := next(ways, None)) is None:
                raise Impossible(
                    "With these divisions, the games outside them cannot come out the same for every team."
                )
            other, a, b = way
            meetings.update({pair(a, b): -1})
            meetings.update([pair(team, a), pair(other, b)])
        lacking[team] -= 1
        lacking[other] -= 1


def _even_out(
    meetings: Meetings, teams: range, free: set[tuple[int, int]], rivals: set[tuple[int, int]]
) -> bool:
    """Swap the opponents of two meetings wherever that is fairer. Return whether any was."""

    def cost(own: tuple[int, int], nth: int) -> int:
        return 10 * nth + (own not in rivals)

    swapped = False
    for own in sorted(free):
        for a, b in (own, own[::-1]):
            for c in (c for c in teams if pair(a, c) in free and c != b):
                gain = cost(own, meetings[own]) - cost(pair(a, c), meetings[pair(a, c)] + 1)
                for d in teams if gain > 0 and meetings[own] else ():
                    old, new = pair(c, d), pair(b, d)
                    is_possible = d != a and {old, new} <= free and meetings[old]
                    if is_possible and gain + cost(old, meetings[old]) > cost(new, meetings[new] + 1):
                        meetings.subtract([own, old])
                        meetings.update([pair(a, c), new])
                        swapped = True
                        break
    return swapped
