"""Giving a season its schedule: from a file, or made for its teams."""

import datetime
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Annotated

from pydantic import Field, NonNegativeInt

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.baseball.team import Team, checked_name
from scorebook.files.file import File, encoding_notices
from scorebook.files.retrosheet.game_logs import is_game_log, is_only_a_schedule, read_game_log
from scorebook.files.schedule_file import read_schedule
from scorebook.league.events import Fixture, GameScheduled, ScheduleBegun
from scorebook.league.league import League
from scorebook.league.places import placed
from scorebook.league.real_divisions import real_division, set_real_divisions
from scorebook.league.results import results_in
from scorebook.league.seeding import divisions_in
from scorebook.league.streams import schedule_stream
from scorebook.league.teams import TypoWatch, season_teams, teams_called
from scorebook.refusals import Refusal, Remedy, did_you_mean
from scorebook.scheduling.balanced import balanced_schedule
from scorebook.support.words import counted, listed


@league_action
def set_schedule(league: League, season: str, file: File, *, sheet: str | None = None) -> Receipt:
    """Replaces a season's schedule with that of a table, or of a Retrosheet schedule or game log."""
    slips, notices = TypoWatch(league, season := checked_name(season)), list[str]()
    leagues: dict[tuple[int, str], str] = {}
    if is_game_log(file) and not is_only_a_schedule(file):
        fixtures = _logged_seasons(file, season, leagues)[season]
    else:
        fixtures = read_schedule(file, teams_called(league, season), sheet, notices, leagues)
    _replace_schedule(league, season, fixtures)
    _set_divisions(league, season, fixtures[0].date.year, leagues)
    teams = {team.id for game in fixtures for team in (game.away, game.home)}
    games = counted(len(fixtures), "game")
    summary = f"Season {season} has {games} on its schedule, among {len(teams)} teams."
    return Receipt(summary, encoding_notices(file) + slips.notices() + notices)


@league_action
def make_schedule(
    league: League,
    season: str,
    games: int,
    *,
    series: Annotated[Sequence[int], Field(min_length=1)] = (3,),
    division_games: NonNegativeInt | None = None,
    teams: Sequence[str] = (),
    start: datetime.date | None = None,
    days_off: Annotated[int, Field(ge=0, le=60)] = 1,
) -> Receipt:
    """Replaces a season's schedule with a balanced one, of so many `games` for each team. It starts today.

    `series` are the lengths that one may have, and `division_games` the games against each team of its
    division.
    """
    slips = TypoWatch(league, season := checked_name(season))
    named = [*map(teams_called(league, season), teams)]
    if known := [
        team.team for team in season_teams(league, season) if league.roster_by_id(team.team, season)
    ]:
        for team in (team for team in named if team.id not in known):
            if hint := did_you_mean(team.id, known, cutoff=0.75):
                raise Refusal(
                    f"Season {season} has no team {team.id}.{hint} For a new team, give it a roster first."
                )
    named = named or [Team(team.team, team.name, (), ()) for team in season_teams(league, season)]
    chosen, divisions = sorted(set(named), key=lambda team: team.id), divisions_in(league, season)
    calendar = start or datetime.date.today()
    fixtures = balanced_schedule(
        chosen,
        divisions,
        games,
        series=series,
        division_games=division_games,
        start=calendar,
        days_off=days_off,
    )
    _replace_schedule(league, season, fixtures)
    met = Counter(frozenset((game.away.id, game.home.id)) for game in fixtures)
    meetings = (met[frozenset((one.id, other.id))] for one, other in combinations(chosen, 2))
    hosted = Counter(game.home.id for game in fixtures)
    summary = (
        f"Season {season} has {counted(len(fixtures), 'game')} among {len(chosen)} teams, "
        f"from {fixtures[0].date} to "
        f"{fixtures[-1].date}. Each team plays {games}: "
        f"{_span(hosted[team.id] for team in chosen)} at home, and "
        f"{_span(meetings)} against each other team."
    )
    return Receipt(summary, slips.notices())


def _span(counts: Iterable[int]) -> str:
    fewest, *_, most = sorted([*counts] * 2)
    return str(most) if fewest == most else f"{fewest} to {most}"


def take_game_log(league: League, file: File, season: str | None) -> str:
    """Makes a Retrosheet game log the schedule of a season or, by default, of a season for each year."""
    if is_only_a_schedule(file):
        raise Refusal(f"{file} is a schedule for a season, and has no results.", remedy=Remedy.SET_SCHEDULE)
    leagues: dict[tuple[int, str], str] = {}
    seasons = _logged_seasons(file, season, leagues)
    replaced = [name for name, fixtures in seasons.items() if league.schedule(name) not in ([], fixtures)]
    for name, fixtures in seasons.items():
        _replace_schedule(league, name, fixtures)
        _set_divisions(league, name, fixtures[0].date.year, leagues)
    games = counted(sum(map(len, seasons.values())), "game")
    summary = f"The game log is the schedule of {_seasons_in_words([*seasons])}: {games} to replay."
    if replaced:
        summary += f" It replaces the earlier schedule of {_seasons_in_words(replaced)}."
    return summary


def _set_divisions(league: League, season: str, year: int, leagues: dict[tuple[int, str], str]) -> None:
    found = {team: real_division(team, year, own) for (when, team), own in leagues.items() if when == year}
    set_real_divisions(league, season, found)


def _logged_seasons(
    file: File, season: str | None, leagues: dict[tuple[int, str], str]
) -> dict[str, list[Fixture]]:
    """Returns a game log's games by year, or all under `season` if they are of one year."""
    years: dict[str, list[Fixture]] = {}
    for fixture in read_game_log(file, leagues):
        years.setdefault(str(fixture.date.year), []).append(fixture)
    if season and len(years) > 1:
        raise Refusal(
            f"{file} has games of {len(years)} years, from {min(years)} to {max(years)}, which cannot all be "
            f"season {season}. Import it with no season named, and each year becomes one."
        )
    return {season or year: years[year] for year in sorted(years)}


def _seasons_in_words(names: list[str]) -> str:
    if len(names) > 5:
        return f"{len(names)} seasons from {names[0]} to {names[-1]}"
    return f"{'seasons' if names[1:] else 'season'} {listed(names)}"


def _replace_schedule(league: League, season: str, fixtures: list[Fixture]) -> None:
    if league.schedule(season) != fixtures:
        for event in (ScheduleBegun(), *(GameScheduled(fixture=fixture) for fixture in fixtures)):
            league.add(schedule_stream(season), event)
        played = [
            game for game in results_in(league, season) if not game.postseason and game.stands_for != game.id
        ]
        if lost := len(played) - sum(map(len, placed(fixtures, played).values())):
            league.notices.append(
                f"The season has {counted(lost, 'game')} that this schedule lacks, and they still count."
            )
