"""Who was with a real team about a day, as far as the days on which each man played can tell."""

import datetime
from bisect import bisect_left

from scorebook.baseball.field import CATCHER, PITCHER
from scorebook.baseball.team import Player
from scorebook.league.record import Record

USUAL_SIZE = 25
_SURELY_THERE = 7  # days between two of his games for the team
_A_TURN_MISSED = 12  # the same for a starting pitcher
_UNLIKELY = 8.0  # games that he would have played in such a gap, at his usual rate
_FEWEST = {CATCHER: 2, PITCHER: 8}
_FEWEST_OTHERS = 10  # who neither pitch nor catch


def real_players(real: Record, team: str, day: datetime.date) -> list[Player]:
    """Return everyone who played for a team that year, those who played nearest the day first."""
    players = []
    for key, part in real.players[team].items():
        distance = _distance(real.days(key)[team], day)
        usual = next(iter(real.positions(key)), 0)
        players.append((distance, Player(key, part.name, position=usual, bats=part.bats, throws=part.throws)))
    return [player for _, player in sorted(players, key=lambda pair: pair[0])]


def team_on(real: Record, player: str, day: datetime.date) -> str:
    """Return the team for which a man played nearest to a day."""
    days = real.days(player)
    return min(days, key=lambda team: _distance(days[team], day)) if len(days) > 1 else next(iter(days))


def _distance(days: list[datetime.date], day: datetime.date) -> datetime.timedelta:
    at = bisect_left(days, day)
    return min(abs(days[max(at - 1, 0)] - day), abs(days[min(at, len(days) - 1)] - day))


def with_the_team(real: Record, team: str, day: datetime.date, game: str | None, size: int) -> set[str]:
    """Return the men who played in that game or just around it, and the likeliest others up to `size`."""
    games = real.games[team]
    there = {part.player for own in games if own.id == game for part in own.parts}
    doubts = {}
    for player in (key for key in real.players[team] if team_on(real, key, day) == team):
        days = real.days(player)[team]
        gap = _gap_around(day, days, games[0].date, games[-1].date)
        rate = len(days) / ((days[-1] - days[0]).days + 10)
        doubts[player] = gap * rate
        counts = real.totals(player)
        longest = _A_TURN_MISSED if 2 * counts.GS > counts.G else _SURELY_THERE
        if gap <= longest and days[0] <= day <= days[-1]:
            there.add(player)
    others = sorted(doubts.keys() - there, key=lambda player: (doubts[player], player))
    kinds = {player: _kind(real, player) for player in (*there, *others)}
    for kind, fewest in (*_FEWEST.items(), (0, _FEWEST_OTHERS)):
        lacking = fewest - sum(kinds[player] == kind for player in there)
        there.update([player for player in others if kinds[player] == kind][: max(lacking, 0)])
    likely = [player for player in others if player not in there and doubts[player] < _UNLIKELY]
    return there.union(likely[: max(size - len(there), 0)])


def _gap_around(
    day: datetime.date, days: list[datetime.date], opening: datetime.date, closing: datetime.date
) -> int:
    """Return how many days a man went without playing, about that day.

    Before his first game he may have come only just in time, and after his last he may have left at once.
    """
    at = bisect_left(days, day)
    if at == len(days):
        return min(abs(closing - days[-1]).days + 1, 4 * (day - days[-1]).days + _SURELY_THERE)
    if days[at] == day:
        return 0
    if at == 0:
        return min(abs(days[0] - opening).days + 1, 4 * (days[0] - day).days + _SURELY_THERE)
    return (days[at] - days[at - 1]).days


def _kind(real: Record, player: str) -> int:
    """Return `PITCHER` or `CATCHER` for one of those, and 0 for anyone else."""
    usual = real.positions(player)[:1]
    return usual[0] if usual and usual[0] in _FEWEST else 0
