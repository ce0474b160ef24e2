"""Seeds the playoffs from the standings: division winners first, and then the best of the rest."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import groupby

from scorebook.baseball.field import Side
from scorebook.league.events import Seed
from scorebook.league.league import League
from scorebook.league.results import results_in
from scorebook.refusals import Refusal
from scorebook.support.words import folded, listed


def divisions_in(league: League, season: str) -> Mapping[str, str]:
    """Return each team's division. A replay has those of its real season, unless it has its own."""
    settings = league.settings(season)
    return settings.divisions or league.settings(settings.replay_of).divisions


def _percentage(won: int, lost: int) -> Fraction:
    return Fraction(won, won + lost) if won + lost else Fraction(1, 2)


class Race:
    """The regular season's records, and the tie-breaks that were needed to put teams in order."""

    def __init__(self, league: League, season: str) -> None:
        self.divisions, self.names = divisions_in(league, season), dict[str, str]()
        self.totals: dict[str, Counter[str]] = defaultdict(Counter)
        self._wins: Counter[tuple[str, str]] = Counter()  # by winner and loser
        self.tie_breaks: dict[str, list[str]] = defaultdict(list)
        for (table, own), lines in league.season(season).opening.items():
            for line in lines if table == "teams" else ():
                self.totals[own].update(line.figures)
                self.names[own] = line.team_name
        for game in results_in(league, season):
            if game.postseason or not game.final or not (game.winner or game.runs.away == game.runs.home):
                continue
            for side, team, other in ((Side.AWAY, game.away, game.home), (Side.HOME, game.home, game.away)):
                won, lost = game.winner == team.id, game.winner == other.id
                self.totals[team.id].update(W=won, L=lost, R=game.runs.of(side), RA=game.runs.of(side.other))
                self._wins[team.id, other.id] += won
                self.names[team.id] = team.name

    def record(self, team: str) -> str:
        return f"{self.totals[team]['W']:d}-{self.totals[team]['L']:d}"

    def ranked(self, teams: list[str]) -> list[str]:
        """Order teams by winning percentage, and break any ties."""

        def percentage(team: str) -> Fraction:
            return _percentage(self.totals[team]["W"], self.totals[team]["L"])

        levels = groupby(sorted(teams, key=percentage, reverse=True), percentage)
        return [team for _, tied in levels for team in self._parted(list(tied))]

    def _parted(self, tied: list[str]) -> list[str]:
        """Apply the first test that parts any of them. Those that it leaves level start again."""
        if len(tied) == 1:
            return tied
        for name, test in self._tests(tied).items():
            levels = [list(own) for _, own in groupby(sorted(tied, key=test, reverse=True), test)]
            if len(levels) > 1:
                for at, level in enumerate(levels[:-1]):
                    behind = listed(self.names[team] for later in levels[at + 1 :] for team in later)
                    for team in level:
                        self.tie_breaks[team].append(f"ahead of {behind} on {name}")
                return [team for level in levels for team in self._parted(level)]
        return tied

    def _tests(self, tied: list[str]) -> dict[str, Callable[[str], Fraction | int]]:
        def against(others: list[str]) -> Callable[[str], Fraction]:
            return lambda team: _percentage(
                sum(self._wins[team, other] for other in others),
                sum(self._wins[other, team] for other in others),
            )

        own = {self.divisions.get(team) for team in tied}
        rivals = [team for team, division in self.divisions.items() if own == {division}]
        alphabetical = sorted(tied, key=lambda team: (folded(self.names[team]), team))
        return {
            "head-to-head record": against(tied),
            "record in the division": against(rivals),
            "run differential": lambda team: self.totals[team]["R"] - self.totals[team]["RA"],
            "runs scored": lambda team: self.totals[team]["R"],
            "alphabetical order": lambda team: -alphabetical.index(team),
        }


def seeds_in(league: League, season: str, teams: int | None) -> tuple[Seed, ...]:
    """Return the seeds, in the order of their right to be at home. By default, division winners qualify."""
    race = Race(league, season)
    if len(race.names) < 2:
        raise Refusal(f"Season {season} has no standings yet to take seeds from.")
    leagues = _leagues(race)
    if teams is None:
        most = max(len({race.divisions.get(team) for team in own}) for own in leagues.values())
        teams = max(most * len(leagues), 2)
    if teams % len(leagues):
        raise Refusal(f"{listed(leagues)} each send half of the teams, so their number must be even.")
    most = min(len(leagues) * min(map(len, leagues.values())), 64)
    if not 2 <= teams <= most:
        raise Refusal(f"The playoffs of {season} can have 2 to {most} teams, and not {teams}.")
    orders = {name: _in_order(race, own)[: teams // len(leagues)] for name, own in leagues.items()}
    if len(leagues) == 1:
        at_home = list(orders[""])
    else:  # the better record is at home in the final, and the better seed until then
        by_record = race.ranked([team for own in orders.values() for team, _ in own])
        at_home = [next(pair for own in orders.values() for pair in own if pair[0] == t) for t in by_record]
    numbers = {pair: (number, name) for name, own in orders.items() for number, pair in enumerate(own, 1)}
    return tuple(
        Seed(team, race.names[team], *numbers[team, how], _why(race, team, how)) for team, how in at_home
    )


def _why(race: Race, team: str, how: str) -> str:
    return "; ".join(filter(None, (race.record(team), how, *dict.fromkeys(race.tie_breaks[team]))))


def _leagues(race: Race) -> dict[str, list[str]]:
    """There are two leagues if the divisions are such as `AL East`, `AL West`, `NL East` and `NL West`."""
    leagues, divisions = defaultdict(list), defaultdict(set)
    for team in race.names:
        division = race.divisions.get(team, "")
        leagues[name := division.partition(" ")[0]].append(team)
        divisions[name].add(division)
    are_two = len(leagues) == 2 and all(len(own) > 1 for own in divisions.values())
    return dict(sorted(leagues.items())) if are_two else {"": list(race.names)}


def _in_order(race: Race, teams: list[str]) -> list[tuple[str, str]]:
    """Return each team of a league with how it would qualify."""
    names = sorted({race.divisions[team] for team in teams if team in race.divisions})
    if len(names) < 2:
        return [(team, "") for team in race.ranked(teams)]
    winners = [race.ranked([t for t in teams if race.divisions.get(t) == name])[0] for name in names]
    first = [(team, f"first in {race.divisions[team]}") for team in race.ranked(winners)]
    return first + [(team, "wild card") for team in race.ranked([t for t in teams if t not in winners])]
