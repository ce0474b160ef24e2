"""Which team a name means. A season's own teams, and its real season's, come before any other."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache

from scorebook.baseball.team import Team, checked_name
from scorebook.league.bundled import BUNDLED, bundled_roster
from scorebook.league.events import Fixture, ScoreEntered
from scorebook.league.game_index import IndexedGame
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.team_names import goes_by, named_team
from scorebook.refusals import did_you_mean
from scorebook.support.words import folded, listed, slug


def season_teams(league: League, name: str | None) -> list[Roster]:
    """Every team that a season or its real season mentions, each as a roster with no players."""
    teams = [(roster.team, roster.name) for roster in league.rosters(name)]
    for own in filter(None, (league.settings(name).replay_of, name)):
        season = league.season(own)
        games: list[Fixture | ScoreEntered | IndexedGame]
        games = [*league.schedule(own), *season.scores.values(), *league.games(own)]
        teams += [(team.id, team.name) for game in games for team in (game.away, game.home)]
        teams += [(line.team, line.team_name) for lines in season.opening.values() for line in lines]
        teams += [(team, team) for team in season.settings.divisions]
    found: dict[str, Roster] = {}
    for team, title in teams:
        first = found.setdefault(folded(team), Roster(team, title, name))
        if first.name == first.team and title != team:  # it had only its code
            found[folded(team)] = replace(first, name=title)
    return list(found.values())


def roster_for(league: League, team: Roster) -> Roster | None:
    """Return the roster for one of a season's teams. An inherited roster takes the season's team id."""
    if own := league.roster_by_id(team.team, team.season):
        return own
    nicknamed = (roster for roster in league.rosters(None) if goes_by(roster.name, team))
    found = league.inherited(team.team, team.season) or next(nicknamed, None)
    found = found or (bundled_roster(team.team, team.season) if team.team in BUNDLED else None)
    name = found.name if found and team.name == team.team else team.name
    return found and replace(found, team=team.team, name=name, season=team.season)


def season_team(league: League, text: str, season: str | None) -> Roster | None:
    """The season's team of this name. A roster's id is tried first, since a schedule is slow to read."""
    own = league.roster_by_id(text, season)
    if own and own.team == text:
        return own
    return named_team(text, season_teams(league, season)) if season else None


def find_roster(league: League, team: str, season: str | None) -> Roster | None:
    """The team's roster for a season; or with no season, the one that was last written to."""
    if season and (known := season_team(league, team, season)):
        return roster_for(league, known)
    return _from_elsewhere(league, team, season)


def _from_elsewhere(league: League, team: str, season: str | None) -> Roster | None:
    found = league.inherited(team, season) if season else league.latest_roster(team)
    return found or bundled_roster(team, season)


def roster_called(league: League, team: str, season: str | None) -> Roster:
    """Return what `find_roster` does, or an empty roster for a team that has none."""
    if season and (known := season_team(league, team, season)):
        return roster_for(league, known) or known
    return _from_elsewhere(league, team, season) or Roster(team, team, season)


def teams_called(league: League, season: str | None) -> Callable[[str], Team]:
    """A function from a name to its team. A new team keeps the spelling that it was first given."""
    known, new = cache(lambda: season_teams(league, season)), dict[str, Roster]()

    @cache
    def called(text: str) -> Team:
        name = checked_name(text)
        found = named_team(name, known()) or _from_elsewhere(league, name, season)
        found = found or new.setdefault(slug(name) or name, Roster(name, name))
        return Team(found.team, found.name, (), ())

    return called


def team_called(league: League, text: str, season: str | None) -> Team:
    return teams_called(league, season)(text)


def new_teams(before: list[Roster], after: Iterable[Roster]) -> list[str]:
    """Warns of teams that are new to a season that had some, since a misspelled name makes a team too."""
    had, notices, others = {folded(team.team) for team in before}, [], []
    names = [name for team in before for name in (team.team, team.name.split()[-1], team.name)]
    for team in after if before else ():
        if folded(team.team) not in had:
            if hint := did_you_mean(team.team, names, cutoff=0.65):
                notices.append(f"{team.name} is a new team in season {before[0].season}.{hint}")
            else:
                others.append(team.name)
    if others:
        are = "are new teams" if others[1:] else "is a new team"
        notices.append(f"{listed(others)} {are} in season {before[0].season}.")
    return notices


def new_season(season: str, others: list[str]) -> str:
    return f"This makes a new season, {season}.{did_you_mean(season, others, cutoff=0.7)}"


class TypoWatch:
    """Made before a change, it warns afterwards of a season or team that a typing slip may have created."""

    def __init__(self, league: League, season: str | None) -> None:
        self._league, self._season = league, season
        self._seasons = league.seasons() if season else []
        self.accept_teams()

    def accept_teams(self) -> None:
        """Take the season's present teams as known, so that none of them is warned about."""
        self._teams = season_teams(self._league, self._season) if self._season else []

    def notices(self, *named: Roster) -> list[str]:
        """Return the warnings. `named` are teams that the change mentions without adding to the season."""
        if not self._season:
            return []
        teams = {own.team: own for own in (*named, *season_teams(self._league, self._season))}
        notices = new_teams(self._teams, teams.values())
        if self._season not in self._seasons and self._season in self._league.seasons():
            notices.insert(0, new_season(self._season, self._seasons))
        return notices


def unreal_teams(league: League, season: str) -> list[str]:
    """Warns of rosters that were imported under a nickname, before the real season was known."""
    real = league.settings(season).replay_of
    teams = season_teams(league, real) if real else []
    return [
        f"The roster {roster.team} is not that of {team.name} in {real}. "
        f"Import it again for the team {team.team}."
        for roster in league.rosters(season)
        for team in teams
        if folded(roster.team) != folded(team.team) and goes_by(roster.team, team)
    ]


def team_in_the_book(league: League, key: str) -> Roster | None:
    """The team with this id, in any season. One whose name is known comes first."""
    teams = [Roster(team.id, team.name) for game in league.games(None) for team in (game.away, game.home)]
    teams += [team for season in (None, *league.seasons()) for team in season_teams(league, season)]
    same = (team for team in teams if folded(team.team) == folded(key))
    return max(same, key=lambda team: team.name != team.team, default=None)
