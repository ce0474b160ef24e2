"""Setting a season up: its rules and its divisions."""

from collections.abc import Sequence

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.actions.rules import Rules, chosen_rules
from scorebook.baseball.team import checked_name
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.season import described, system_of_season, usual_options
from scorebook.league.team_names import season_called
from scorebook.league.teams import TypoWatch, team_called, teams_called, unreal_teams
from scorebook.refusals import Refusal, one_of
from scorebook.store.roles import BookRole, set_role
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
    hold: bool | None = None,
    role: str | None = None,
) -> Receipt:
    """Changes the settings that are given. An empty season or team clears that setting."""
    season = checked_name(season)
    role = role and one_of((BookRole.COMMISSIONER, BookRole.MANAGER), role)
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
    if hold is not None:
        league.change_settings(season, holds=hold)
    notices = slips.notices(*named) + (unreal_teams(league, season) if replay_of else [])
    if role and league.book:
        set_role(league.book.store, season, BookRole(role))
        notices.append(f"In season {season}, this book is {'a' if role == 'manager' else 'the'} {role}'s.")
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
