"""The playoffs as they stand: who meets whom, how each series is going, and its next game."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

from scorebook.baseball.team import Team
from scorebook.league.events import Fixture, PlayoffsSet, Seed
from scorebook.league.results import GameResult
from scorebook.refusals import Impossible
from scorebook.support.words import folded, listed

_LAST_START = datetime.date(9990, 1, 1)  # so that the last round has days to be played on


@dataclass
class Series:
    """`teams` has the better seed first, and lacks any that is still to come from an earlier round."""

    round: int
    number: int  # within its round
    title: str
    pattern: tuple[int, ...]
    start: datetime.date
    teams: list[Seed]
    games: dict[int, list[GameResult]] = field(default_factory=dict)  # by their numbers in the series

    @property
    def length(self) -> int:
        return sum(self.pattern)

    def wins(self, seed: Seed) -> int:
        """Count no game after the one that decided it, and only the first of any that was played twice."""
        winners = [folded(self.games[number][0].winner or "") for number in sorted(self.games)]
        for played in range(len(winners)):
            if any(2 * winners[:played].count(folded(own.team)) > self.length for own in self.teams):
                return winners[:played].count(folded(seed.team))
        return winners.count(folded(seed.team))

    @property
    def winner(self) -> Seed | None:
        return next((seed for seed in self.teams if 2 * self.wins(seed) > self.length), None)

    @property
    def next_game(self) -> Fixture | None:
        """The first that has not been started, unless one is under way or the series is decided."""
        if len(self.teams) < 2 or self.winner or any(not own[0].final for own in self.games.values()):
            return None
        return next((self.fixture(n) for n in range(1, self.length + 1) if n not in self.games), None)

    def fixture(self, number: int) -> Fixture:
        """There is a day off whenever the series moves."""
        moves = [stand for stand, games in enumerate(self.pattern) for _ in range(games)][number - 1]
        home, away = (Team(seed.team, seed.name, (), ()) for seed in self.teams[:: -1 if moves % 2 else 1])
        day = self.start + datetime.timedelta(number - 1 + moves)
        return Fixture(self.place(number), day, away, home, postseason=True)

    def place(self, number: int) -> str:
        return f"round{self.round}-series{self.number}-game{number}"

    def has(self, game: GameResult) -> bool:
        teams = {folded(seed.team) for seed in self.teams}
        return game.postseason and teams == {folded(game.away.id), folded(game.home.id)}

    def take(self, played: Sequence[GameResult]) -> None:
        """Number its games. One that ended with no winner is played again, and takes no place."""
        own = [game for game in played if self.has(game) and (game.winner or not game.final)]
        numbers: dict[str | None, int] = {self.place(n): n for n in range(1, self.length + 1)}
        for game in sorted(own, key=lambda game: game.stands_for not in numbers):
            free = (number for number in numbers.values() if number not in self.games)
            if number := numbers.get(game.stands_for) or next(free, None):
                self.games.setdefault(number, []).append(game)


def rounds_for(teams: int, leagues: int = 1) -> int:
    """Count the rounds that it takes to leave one team. Where the number is uneven, top seeds have byes."""
    return (-(-teams // leagues) - 1).bit_length() + leagues - 1


def check_playoffs(playoffs: PlayoffsSet) -> None:
    leagues = _leagues(playoffs)
    if len({folded(seed.team) for seed in playoffs.seeds}) < len(playoffs.seeds):
        raise Impossible("A team can have only one seed.")
    numbered = [[seed.number for seed in own] for own in leagues]
    if len(leagues) > 2 or any(own != list(range(1, len(leagues[0]) + 1)) for own in numbered):
        raise Impossible("The seeds are numbered from 1, in one league or in two of the same size.")
    if len(playoffs.rounds) != rounds_for(len(playoffs.seeds), len(leagues)):
        raise Impossible("Its rounds would not leave one team.")
    for length in (sum(pattern) for pattern in playoffs.rounds):
        if length % 2 == 0 or length > 99:
            raise Impossible(f"A series is the best of an odd number of games up to 99, and not of {length}.")
    if playoffs.start > _LAST_START:
        raise Impossible(f"The playoffs cannot start as late as {playoffs.start}.")


def _leagues(playoffs: PlayoffsSet) -> list[list[Seed]]:
    by_number = sorted(playoffs.seeds, key=lambda seed: seed.number)
    names = sorted({seed.league for seed in by_number})
    return [[seed for seed in by_number if seed.league == name] for name in names]


def bracket_of(playoffs: PlayoffsSet, played: Sequence[GameResult]) -> list[Series]:
    """Return every series, round by round. The draw is fixed, so that the top two seeds meet last."""
    leagues = _leagues(playoffs)
    draw = [1]
    while len(draw) < len(leagues[0]):
        draw = [number for own in draw for number in (own, 2 * len(draw) + 1 - own)]
    # Each line has its league, and its team once that is known. A bye has no line.
    lines: list[tuple[str, Seed | None] | None] = [
        (own[0].league, own[number - 1]) if number <= len(own) else None for own in leagues for number in draw
    ]
    bracket, start = list[Series](), playoffs.start
    for round, pattern in enumerate(playoffs.rounds, 1):
        pairs, lines, number = list(zip(lines[::2], lines[1::2], strict=True)), [], 0
        for first, second in pairs:
            if first is None or second is None:
                lines.append(first or second)
                continue
            league, number = first[0] if first[0] == second[0] else "", number + 1
            teams = [seed for seed in playoffs.seeds if seed in (first[1], second[1])]
            if league:
                teams.sort(key=lambda seed: seed.number)
            title = _title(round, len(playoffs.rounds) - round - bool(league), league)
            bracket.append(series := Series(round, number, title, pattern, start, teams))
            series.take(played)
            lines.append((league, series.winner))
        start += datetime.timedelta(sum(pattern) + len(pattern))
    return bracket


def _title(round: int, rounds_left: int, league: str) -> str:
    name = {0: "final", 1: "semifinal", 2: "quarterfinal"}.get(rounds_left, f"round {round}")
    return f"{league} {name}" if league else name.capitalize()


def why_no_game(bracket: Sequence[Series], season: str, team: str | None) -> str:
    """Say why the playoffs have no game to start, for one team or for any."""
    if champion := bracket[-1].winner:
        return f"Season {season} is over, and {champion.name} are the champions."
    own = [one for one in bracket if not team or folded(team) in (folded(seed.team) for seed in one.teams)]
    if unfinished := [games[0].id for one in own for games in one.games.values() if not games[0].final]:
        return f"The playoffs wait for {listed(unfinished)} to be finished."
    if not own:
        return f"{team} did not reach the playoffs of {season}."
    if (winner := own[-1].winner) and folded(winner.team) != folded(team or ""):
        return f"{team} lost to {winner.name}, and has no more games in {season}."
    return f"The next opponent of {team} is not yet known."
