"""Splits each pair's games into series, so that every team is at home about as often as away."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from scorebook.scheduling.meetings import Meetings


class Visit(NamedTuple):
    """One series."""

    away: int
    home: int
    games: int


def visits_for(meetings: Meetings, lengths: Sequence[int]) -> list[Visit]:
    lengths = tuple(sorted(set(lengths)))
    shares = {teams: _shares(games, lengths) for teams, games in sorted(meetings.items())}
    by_surplus = defaultdict(list)
    for teams, (more, fewer) in shares.items():
        by_surplus[more - fewer].append(teams)
    visits, surplus = [], defaultdict[int, int](int)
    for extra, pairs in sorted(by_surplus.items(), reverse=True):
        for trail in _trails(pairs):
            if surplus[trail[0][0]] > surplus[trail[-1][1]]:
                trail = [(guest, host) for host, guest in reversed(trail)]
            for host, guest in trail:
                surplus[host] += extra
                surplus[guest] -= extra
                more, fewer = shares[min(host, guest), max(host, guest)]
                visits += [Visit(guest, host, games) for games in _series(more, lengths)]
                visits += [Visit(host, guest, games) for games in _series(fewer, lengths)]
    return visits


def _shares(games: int, lengths: tuple[int, ...]) -> tuple[int, int]:
    """Share a pair's games between their parks: in whole series if that can be done, and else by halves."""
    splits = [(games - fewer, fewer) for fewer in range(games // 2, -1, -1)]
    whole = (split for split in splits if all(own in lengths for n in split for own in _series(n, lengths)))
    return next(whole, splits[0])


@cache
def _series(games: int, lengths: tuple[int, ...]) -> tuple[int, ...]:
    """Split games into series of these lengths, with as few shorter ones as can be."""
    best: list[tuple[int, ...]] = [()]
    for total in range(1, games + 1):
        ways = ((*best[total - last], last) for last in range(1, min(total, lengths[-1]) + 1))
        best.append(min(ways, key=lambda way: (sum(own not in lengths for own in way), len(way), max(way))))
    return best[games]


def _trails(pairs: list[tuple[int, int]]) -> list[list[tuple[int, int]]]:
    """Chain the pairs, so that a team is a host each time that it has been a guest, but at a chain's ends."""
    left, trails = defaultdict[int, list[int]](list), []
    for one, other in pairs:
        left[one].append(other)
        left[other].append(one)
    while able := [team for team in left if left[team]]:
        host, trail = max(able, key=lambda team: len(left[team]) % 2), []
        while left[host]:
            left[guest := left[host].pop()].remove(host)
            trail.append((host, guest))
            host = guest
        trails.append(trail)
    return trails
