"""Puts the series in rounds, in which no team plays twice."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from scorebook.scheduling.meetings import pair
from scorebook.scheduling.visits import Visit


def in_rounds(visits: list[Visit]) -> Iterator[list[Visit]]:
    """Teams with the most left to play go first, against those whom they have the most still to play."""
    left: dict[tuple[int, int], list[Visit]] = defaultdict(list)
    for visit in visits:
        left[pair(visit.away, visit.home)].append(visit)
    last_met: dict[tuple[int, int], int] = {}
    at_home: Counter[int] = Counter()  # series at home so far, less those away
    number = 0
    while left:
        number += 1
        busy = Counter(team for teams, own in left.items() for team in teams for _ in own)
        opponents = {
            team: sorted(
                (other for other in busy if pair(team, other) in left),
                key=lambda other: _urgency(left, last_met, number, pair(team, other)),
            )
            for team, _ in busy.most_common()
        }
        round = []
        for teams in _matched(opponents):
            visit = min(left[teams], key=lambda own: (at_home[own.home] - at_home[own.away], -own.games))
            left[teams].remove(visit)
            at_home.update({visit.home: 1, visit.away: -1})
            last_met[teams] = number
            round.append(visit)
        left = {teams: own for teams, own in left.items() if own}
        yield round


def _urgency(
    left: dict[tuple[int, int], list[Visit]],
    last_met: dict[tuple[int, int], int],
    number: int,
    teams: tuple[int, int],
) -> tuple[bool, int, int]:
    last = last_met.get(teams, -1)
    return last == number - 1, -len(left[teams]), last


def _matched(opponents: dict[int, list[int]]) -> list[tuple[int, int]]:
    """Pair off as many teams as can be found.

    One who is left over takes a team whose opponent can move on.
    """
    partner: dict[int, int] = {}

    def place(team: int, tried: set[int]) -> bool:
        able = [other for other in opponents[team] if other not in tried]
        for other in sorted(able, key=lambda other: other in partner):
            if other not in tried:
                displaced = partner.get(other)
                tried.update([other] if displaced is None else [other, displaced])
                if displaced is None or place(displaced, tried):
                    partner[team], partner[other] = other, team
                    return True
        return False

    for team in opponents:
        if team not in partner:
            place(team, {team})
    return sorted({pair(*teams) for teams in partner.items()})
