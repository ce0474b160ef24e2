"""Setting a season up: its rules, its divisions and its schedule."""

from collections.abc import Sequence

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.actions.rules import Rules, chosen_rules
from scorebook.baseball.team import checked_name
from scorebook.files.file import File, encoding_notices
from scorebook.files.retrosheet.game_logs import is_game_log, is_only_a_schedule, read_game_log
from scorebook.files.schedule_file import read_schedule
from scorebook.league.events import Fixture, GameScheduled, ScheduleBegun
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.season import described, system_of_season, usual_options
from scorebook.league.streams import schedule_stream
from scorebook.league.team_names import season_called
from scorebook.league.teams import TypoWatch, team_called, teams_called, unreal_teams
from scorebook.refusals import Refusal, Remedy
from scorebook.support.words import counted, listed
from scorebook.systems.charts import read_house_cells
from scorebook.systems.options import read_options


@league_action
def set_season(
    league: League,
    season: str,
    *,
    rules: Rules | None = None,
    options: Sequence[str] = (),
    charts: str | None = None,
    replay_of: str | None = None,
    team: str | None = None,
    manage: str | None = None,
    limit: int | None = None,
    divisions: Sequence[str] = (),
    expectancy_of: str | None = None,
) -> Receipt:
    """Changes the settings that are given. An empty season or team clears that setting."""
    season = checked_name(season)
    if replay_of == season:
        raise Refusal("A replay needs a name of its own, such as 1982-replay.")
    if limit is not None and not 0 < limit < 10_000:
        raise Refusal(f"The limit on use is 1 to 9999 percent, and not {limit}.")
    slips, named = TypoWatch(league, season), []
    if replay_of is not None:  # first, so that the real season's teams can be named
        league.change_settings(season, replay_of=checked_name(replay_of) if replay_of else None)
        slips.accept_teams()
    if rules or options or charts is not None:
        _set_rules(league, season, rules, options, charts)
    for setting, name in (("follows", team), ("manages", manage)):
        if name:
            own = team_called(league, name, season)
            league.change_settings(season, **{setting: own.id})
            named.append(Roster(own.id, own.name))
        elif name is not None:
            league.change_settings(season, **{setting: None})
    if limit:
        league.change_settings(season, usage_limit=limit)
    if expectancy_of is not None:
        source = season_called(expectancy_of, league.seasons()) if expectancy_of else None
        league.change_settings(season, expectancy_of=source)
    for division in divisions:
        _set_division(league, season, division)
    notices = slips.notices(*named) + (unreal_teams(league, season) if replay_of else [])
    return Receipt(f"Season {season}: {described(league.settings(season)) or 'nothing is set'}.", notices)


def _set_rules(
    league: League, season: str, rules: Rules | None, options: Sequence[str], charts: str | None
) -> None:
    """Sets the rules and adds the options. The season's chart cells are dropped if the dice game changes."""
    settings = league.settings(season)
    system = chosen_rules(league, rules, season)
    same = settings.rules is not None and system_of_season(settings).package == system.package
    chosen = read_options(options, system.options, usual_options(settings, system))
    cells = settings.house_cells if same and charts is None else read_house_cells(system.package, charts)
    league.change_settings(
        season, rules=system.name, options=chosen, house_cells=cells, definition=system.definition
    )


def _set_division(league: League, season: str, text: str) -> None:
    """Sets a division from text such as `AL East=MIL,BAL`. With no teams, the division is removed."""
    name, equals, teams = text.partition("=")
    if not equals:
        raise Refusal(f"Write a division as NAME=TEAM,TEAM, and not {text}.")
    name = checked_name(name)
    others = {team: own for team, own in league.settings(season).divisions.items() if own != name}
    members = (team.id for team in map(teams_called(league, season), filter(str.strip, teams.split(","))))
    league.change_settings(season, divisions=others | dict.fromkeys(members, name))


@league_action
def set_schedule(league: League, season: str, file: File, *, sheet: str | None = None) -> Receipt:
    """Replaces a season's schedule with that of a table, or of a Retrosheet schedule or game log."""
    slips, notices = TypoWatch(league, season := checked_name(season)), list[str]()
    if is_game_log(file) and not is_only_a_schedule(file):
        fixtures = _logged_seasons(file, season)[season]
    else:
        fixtures = read_schedule(file, teams_called(league, season), sheet, notices)
    _replace_schedule(league, season, fixtures)
    teams = {team.id for game in fixtures for team in (game.away, game.home)}
    games = counted(len(fixtures), "game")
    summary = f"Season {season} has {games} on its schedule, among {len(teams)} teams."
    return Receipt(summary, encoding_notices(file) + slips.notices() + notices)


@league_action
def import_game_log(league: League, file: File, season: str | None) -> Receipt:
    """Makes a Retrosheet game log the schedule of a season or, by default, of a season for each year."""
    if is_only_a_schedule(file):
        raise Refusal(f"{file} is a schedule for a season, and has no results.", remedy=Remedy.SET_SCHEDULE)
    seasons = _logged_seasons(file, season)
    replaced = [name for name, fixtures in seasons.items() if league.schedule(name) not in ([], fixtures)]
    for name, fixtures in seasons.items():
        _replace_schedule(league, name, fixtures)
    games = counted(sum(map(len, seasons.values())), "game")
    summary = f"The game log is the schedule of {_seasons_in_words([*seasons])}: {games} to replay."
    if replaced:
        summary += f" It replaces the earlier schedule of {_seasons_in_words(replaced)}."
    return Receipt(summary)


def _logged_seasons(file: File, season: str | None) -> dict[str, list[Fixture]]:
    """Returns a game log's games by year, or all under `season` if they are of one year."""
    years: dict[str, list[Fixture]] = {}
    for fixture in read_game_log(file):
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
