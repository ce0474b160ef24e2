"""A season's games team by team, with who played in each."""

import datetime
from bisect import insort
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from operator import add
from typing import NamedTuple

from scorebook.baseball.field import DH, PITCHER
from scorebook.baseball.team import Team
from scorebook.league.events import Fixture
from scorebook.league.parts import Counts, Part


class TeamGame(NamedTuple):
    """One team's side of a game. A game of which only the score is known has no parts."""

    id: str
    team: str
    date: datetime.date
    number: int = 0  # which game of a doubleheader
    postseason: bool = False
    stands_for: str | None = None
    parts: Sequence[Part] = ()


class Appearance(NamedTuple):
    game: TeamGame
    part: Part


class Record:
    """Each team's games and each man's appearances, in the order of play."""

    def __init__(self, games: Iterable[TeamGame] = ()) -> None:
        self.games: dict[str, list[TeamGame]] = defaultdict(list)
        self.appearances: dict[str, list[Appearance]] = defaultdict(list)
        self.players: dict[str, dict[str, Part]] = defaultdict(dict)  # each team's, with a part of each
        self.replayed: set[str | None] = set()  # the real games that these stand for
        self._totals: dict[str, Counts] = {}
        self._positions: dict[str, list[int]] = {}
        self._outings: dict[str, list[Appearance]] = {}
        self._days: dict[str, dict[str, list[datetime.date]]] = {}
        self._by_game: dict[str, dict[str, dict[str, int]]] = {}
        for game in games:
            self.add(game)

    def add(self, game: TeamGame) -> None:
        insort(self.games[game.team], game, key=lambda own: own.date)
        self.replayed.add(game.stands_for)
        for part in game.parts:
            insort(self.appearances[part.player], Appearance(game, part), key=lambda own: own.game.date)
            self.players[game.team][part.player] = part
            if part.player in self._totals and not game.postseason:
                self._totals[part.player] = Counts(*map(add, self._totals[part.player], part.counts))
            for known in (self._positions, self._outings, self._days, self._by_game):
                known.pop(part.player, None)

    def outings(self, player: str) -> list[Appearance]:
        """Return the games in which a man pitched."""
        if player not in self._outings:
            self._outings[player] = [own for own in self.appearances[player] if own.part.counts.pitched]
        return self._outings[player]

    def by_game(self, player: str, figure: str) -> dict[str, int]:
        """Return one of a man's counts in each of his games."""
        known = self._by_game.setdefault(player, {})
        if figure not in known:
            known[figure] = {game.id: getattr(part.counts, figure) for game, part in self.appearances[player]}
        return known[figure]

    def days(self, player: str) -> dict[str, list[datetime.date]]:
        """Return the days on which a man played, by team."""
        if player not in self._days:
            days = self._days[player] = {}
            for game, _ in self.appearances[player]:
                days.setdefault(game.team, []).append(game.date)
        return self._days[player]

    def totals(self, player: str) -> Counts:
        """Sum a man's regular season, for all his teams."""
        if player not in self._totals:
            counts = (part.counts for game, part in self.appearances[player] if not game.postseason)
            self._totals[player] = Counts(*map(sum, zip(*counts, strict=True)))
        return self._totals[player]

    def positions(self, player: str) -> list[int]:
        """Return where a man played, the commonest first, and DH only if that was all."""
        if player not in self._positions:
            played = Counter(at for _, part in self.appearances[player] for at in part.positions if at)
            usual = [at for at, games in played.most_common() if 50 * games > played.total()]
            self._positions[player] = [at for at in usual if at != DH] or usual
        return self._positions[player]


def record_of_a_log(fixtures: Iterable[Fixture]) -> Record:
    """Make a record from a game log, which has only the starters and the pitchers of record."""
    return Record(
        TeamGame(game.id, team.id, game.date, game.number, game.postseason, None, _logged_parts(team))
        for game in sorted(fixtures, key=lambda game: (game.date, game.number))
        for team in (game.away, game.home)
        if team.starters
    )


def _logged_parts(team: Team) -> list[Part]:
    parts = []
    for man in team.players:
        started = [spot.position for spot in team.starters if spot.player == man.id]
        positions = started or [man.position]
        counts = Counts(G=1, pitched=int(PITCHER in positions), GS=int(PITCHER in started))
        parts.append(Part(man.id, man.name, man.bats, man.throws, positions, counts))
    return parts
