"""Makes a game's first event from what the players ask for, and what the league remembers."""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace

from scorebook.actions.rules import Rules, chosen_rules
from scorebook.baseball.field import DH, POSITION_CODES, Pair, Side
from scorebook.baseball.team import Team, checked_name
from scorebook.files.lineup import read_lineup
from scorebook.game.dugout import NO_DUGOUT, Dugout
from scorebook.game.events import GameStarted, check_game_id
from scorebook.game.unavailable import is_strict, why_not, why_too_many
from scorebook.league.availability import Availability
from scorebook.league.bundled import BUNDLED, bundled_roster, with_sample_ratings
from scorebook.league.club import Club
from scorebook.league.events import Fixture, PlayerReleased, RotationSet, TeamNamed
from scorebook.league.expectancy import expectancy_for_games
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.season import system_of_season, usual_options
from scorebook.league.squad import GameDay, Squad
from scorebook.league.team_names import named_team
from scorebook.league.teams import new_teams, roster_for, season_team, season_teams
from scorebook.league.transactions import sign_from_any_team, traded_on_a_date
from scorebook.refusals import Notice, Refusal, Remedy, about
from scorebook.support.words import folded, listed
from scorebook.systems.charts import read_house_cells
from scorebook.systems.options import ASK, CARDS, MANAGER, Setting, options_of_the_year, read_options
from scorebook.systems.system import System


@dataclass(frozen=True)
class NewGame:
    """`away` and `home` are names. A lineup is text, a player a line; options are `NAME=VALUE`.

    What is not given comes from the season, the rosters and the teams' last games.
    """

    away: str
    home: str
    rules: Rules | None = None
    id: str | None = None
    _: KW_ONLY
    options: Sequence[str] = ()
    solo: Side | None = None
    season: str | None = None
    date: datetime.date | None = None
    away_lineup: str | None = None
    home_lineup: str | None = None
    charts: str | None = None  # TOML that replaces chart cells
    away_starter: str | None = None
    home_starter: str | None = None
    postseason: bool = False
    fixture: Fixture | None = None  # the real or scheduled game that it stands for
    replay_of: str | None = None  # the real season that this is from
    asks_by_card: bool = False  # a person will read the questions, so ratings are asked a card at a time
    like: GameStarted | None = None  # an earlier game, whose house cells this one has too

    def __post_init__(self) -> None:
        """Refuses arguments of the wrong type, which a program with no type checker might pass."""
        if isinstance(self.options, str | Mapping):
            raise Refusal('The options are a list, such as ["innings=7", "dh=false"].')
        if self.solo not in (None, *Side):
            raise Refusal(f"solo is Side.AWAY or Side.HOME, and not {self.solo}.")
        if type(self.date) not in (datetime.date, type(None)):
            raise Refusal(f"The date is a datetime.date, and {self.date} is not.")


def start_of(
    request: NewGame, game_id: str, today: datetime.date, league: League, *, simulated: bool = False
) -> tuple[GameStarted, list[str]]:
    """Returns the first event and notices for the players. Roster and season changes go in `league`."""
    fixture = request.fixture
    season = checked_name(request.season) if request.season else None
    settings = league.settings(season)
    system = chosen_rules(league, request.rules, season)
    seasons_own = usual_options(settings, system)
    options = house_options = read_options(request.options, system.options, seasons_own)
    if fixture and (fixture.home.starters or request.replay_of or settings.replay_of):
        usual = options_of_the_year(fixture.date.year) | seasons_own
        if fixture.home.starters:  # the real game has the DH or not, unless the players say
            usual["dh"] = any(spot.position == DH for spot in fixture.home.starters)
        options = read_options(request.options, system.options, usual)
    same_charts = system_of_season(settings).package == system.package
    house_cells = settings.house_cells if same_charts else {}
    if request.like and request.like.system.package == system.package:
        house_cells = request.like.house_cells
    if request.charts is not None:
        with about("The chart file"):
            house_cells = read_house_cells(system.package, request.charts)
    _check_binding(system, settings.options, options, season)
    real_season = request.replay_of or settings.replay_of
    day = GameDay(
        request.date or (fixture.date if fixture else today),
        season,
        options,
        real_season or (season if fixture and fixture.home.starters else None),
        fixture.id if fixture else None,
        fixture.number if fixture else 0,
        request.postseason or bool(fixture and fixture.postseason),
    )
    rosters = _rosters(request, season, system, league)
    own = settings.manages and named_team(settings.manages, rosters)
    solo = request.solo or next((side for side in Side if own and own.team == rosters.of(side).team), None)
    has_a_manager = MANAGER.set_in(options) != "off"
    unmanaged = [side for side in Side if simulated or (solo is side.other and has_a_manager)]
    teams, dugouts, notices = _teams(request, rosters, system, league, day, unmanaged)
    if fixture:
        number = f", game {fixture.number}" if fixture.number else ""
        matchup = f"{teams.away.name} at {teams.home.name}"
        notices.insert(0, f"{matchup}, {fixture.date}{number}, in season {season}.")
    if system.name == "plain" and not (request.rules or settings.rules):
        notices += _unused_ratings(league, teams, season)
    if season and settings.rules is None:
        rules = {"rules": system.name, "definition": system.definition}
        league.change_settings(season, **rules, options=house_options, house_cells=house_cells)
        chosen = f", with {listed(request.options)}" if request.options else ""
        text = f"Season {season} is played by {system.name} rules{chosen}."
        notices.append(Notice(text, Remedy.SET_SEASON))
    if season and request.replay_of and not settings.replay_of:
        league.change_settings(season, replay_of=request.replay_of)
    reads_cards = options.get(CARDS.name) == "book"
    if reads_cards or request.asks_by_card:
        options = {ASK.name: "card", **options} if system.scales else options
    start = GameStarted(
        game=check_game_id(game_id),
        away=teams.away,
        home=teams.home,
        rules=system.name,
        chart_revision=system.charts.revision,
        options=options,
        date=day.date,
        season=season,
        solo=solo,
        info={"number": str(fixture.number)} if fixture and fixture.number else {},
        house_cells=house_cells,
        postseason=day.postseason,
        stands_for=day.stands_for,
        definition=system.own_definition if reads_cards else system.definition,
        dugouts={side: own for side, own in zip(Side, dugouts, strict=True) if own != NO_DUGOUT},
        expectancy=expectancy_for_games(league, settings.expectancy_of or real_season),
        simulated=simulated,
    )
    notices += _breaches(start)
    return start, notices + league.notices + (_counted_twice(league, season, start) if season else [])


def _check_binding(
    system: System, seasons_own: Mapping[str, Setting], options: Mapping[str, Setting], season: str | None
) -> None:
    for option in (own for own in system.options if own.binding and own.name in seasons_own):
        if option.set_in(options) != (value := seasons_own[option.name]):
            why = f"Season {season} has {option.name}={str(value).lower()}, and that holds for all its games."
            raise Refusal(why, remedy=Remedy.SET_SEASON)


def _breaches(start: GameStarted) -> list[str]:
    """Warns of each starter who is not available, and of too large a roster; or refuses the game for them."""
    breaches: list[str] = []
    for side, team in zip(Side, (start.away, start.home), strict=True):
        players = {player.id: player for player in team.players}
        whys = (why_not(start, side, players[spot.player], spot.position) for spot in team.starters)
        breaches += dict.fromkeys(filter(None, (*whys, why_too_many(start, side))))
    if breaches and is_strict(start.options):
        raise Refusal(" ".join([*breaches, "This league does not allow that."]), remedy=Remedy.SET_SEASON)
    return breaches


def _unused_ratings(league: League, teams: Pair[Team], season: str | None) -> list[str]:
    rosters = filter(None, (league.roster_by_id(team.id, season) for team in teams))
    games = sorted({game for roster in rosters for m in roster.members.values() for game in m.ratings})
    if not games:
        return []
    whose = "season's " if season else ""
    text = f"This game is plain, though the rosters have ratings for {listed(games)}. "
    text += f"To play the next by them, set the {whose}rules."
    return [Notice(text, Remedy.SET_SEASON if season else Remedy.NAME_RULES)]


def _counted_twice(league: League, season: str, start: GameStarted) -> list[str]:
    notices = []
    if through := league.season(season).counted_through(start):
        notices.append(f"The opening totals run through {through}, so this game will be counted twice.")
    played = league.games(season) if start.stands_for else ()
    if same := listed(other.id for other in played if other.stands_for == start.stands_for):
        notices.append(f"Season {season} has {start.stands_for} already, as {same}. This one counts too.")
    return notices


def _real_teams(request: NewGame) -> Pair[Team | None]:
    fixture = request.fixture
    return Pair(fixture.away, fixture.home) if fixture else Pair(None, None)


def _rosters(request: NewGame, season: str | None, system: System, league: League) -> Pair[Roster]:
    real, lineups, rosters = _real_teams(request), Pair(request.away_lineup, request.home_lineup), []
    for side, name in zip(Side, (request.away, request.home), strict=True):
        with about(f"The {side} team"):
            roster = _roster(league, checked_name(name), season, system, real.of(side), lineups.of(side))
        rosters.append(roster)
    if folded(rosters[0].team) == folded(rosters[1].team):
        raise Refusal(f"{rosters[0].name} cannot play themselves. Give the two teams different names.")
    return Pair(*rosters)


def _teams(
    request: NewGame,
    rosters: Pair[Roster],
    system: System,
    league: League,
    day: GameDay,
    unmanaged: list[Side],
) -> tuple[Pair[Team], Pair[Dugout], list[str]]:
    season, real, dh = day.season, _real_teams(request), bool(day.options["dh"])
    lineups = Pair(request.away_lineup, request.home_lineup)
    starters = Pair(request.away_starter, request.home_starter)
    taken = league.taken(season) | {key for roster in rosters for key in roster.members}
    clubs, hands, availabilities = [], [], []
    for side, roster in zip(Side, rosters, strict=True):
        uses_past = roster.members and (season or roster.team not in BUNDLED)
        club = Club(roster, system, league.past_starts(roster.team, season) if uses_past else (), taken)
        club.members |= traded_on_a_date(league, roster)
        with about(f"The {side} team"):
            if (team := real.of(side)) and team.players:
                club.take_real(team, league.signed(season))
            if (text := lineups.of(side)) is not None:
                club.take_lineup(read_lineup(text))
            today = Availability(Squad(league, roster, club.members, day))
            club.take_availability(today, unmanaged=side in unmanaged, strict=is_strict(day.options))
            hands.append(club.choose_pitcher(starters.of(side)))
        clubs.append(club)
        availabilities.append(today)
    teams, notices = [], []
    if season and not request.fixture and not all(league.roster_by_id(r.team, season) for r in rosters):
        notices += new_teams(season_teams(league, season), rosters)
    for side, club, faces, today in zip(Side, clubs, reversed(hands), availabilities, strict=True):
        with about(f"The {side} team"):
            teams.append(team := club.team(side, faces, dh=dh))
        notices += club.notices
        if club.offered and (season or team.id not in BUNDLED):
            notices.append(f"{team.name}, with {club.offered}: {_lineup_text(team)}")
        if season or lineups.of(side) is not None:
            _keep_roster(league, club, team, season)
            _follow_real_trades(league, league.opened(team.id, team.name, season), today)
    away, home = _each_on_one_side(Pair(*teams))
    dugouts = Pair(clubs[0].dugout(away, home), clubs[1].dugout(home, away))
    return Pair(away, home), dugouts, list(dict.fromkeys(notices))


def _roster(
    league: League, name: str, season: str | None, system: System, real: Team | None, lineup: str | None
) -> Roster:
    if real:
        known = league.roster(name, season) or league.roster(real.name, season)
        known = known or Roster(real.id, real.name, season)
    else:
        known = season_team(league, name, season) if season else league.roster(name, None)
    if known and (lineup is None or league.roster_by_id(known.team, season) or known.team not in BUNDLED):
        found = roster_for(league, known) or known
    else:  # a bundled team that is given a lineup is somebody's own of that name
        bundled = bundled_roster(name, season) if lineup is None else None
        found = league.inherited(name, season) or bundled or Roster(name, name, season)
    members = with_sample_ratings(found, system).members
    if lineup is not None or (real and real.starters):
        members = {key: member for key, member in members.items() if not member.placeholder}
    full_name = real.name if real and found.name == found.team else found.name
    return replace(found, name=full_name, members=members)


def _keep_roster(league: League, club: Club, team: Team, season: str | None) -> None:
    """Puts the starters and the written lineup on the roster. A real game's bench is not kept."""
    roster = league.opened(team.id, team.name, season)
    if roster.name != team.name:  # it had only its code, until a real game named it
        league.change(roster, TeamNamed(team=roster.team, name=team.name))
    starting, here = {spot.player for spot in team.starters}, {player.id for player in team.players}

    def is_with_another(player: str) -> bool:
        return player not in here and player in league.signed(season)

    for key in [*roster.members]:
        if key not in club.members:
            league.change(roster, PlayerReleased(player=key))
    for member in club.members.values():
        if member.id in roster.members:
            league.sign(roster, member)
        elif roster.has_traded(member.id):
            continue
        elif member.id in starting or (member.id in club.own and not is_with_another(member.id)):
            sign_from_any_team(league, roster, member)
    if club.roster.rotation != roster.rotation:
        league.change(roster, RotationSet(pitchers=club.roster.rotation))


def _follow_real_trades(league: League, roster: Roster, today: Availability) -> None:
    """Leaves a man who is on two rosters of a replay with the team that really had him on this day."""
    teams = {key: team for key in roster.members if (team := today.real_team(key))}
    for other in (own for own in league.rosters(roster.season) if own.team != roster.team) if teams else ():
        for key in teams.keys() & other.members.keys():
            if teams[key] == roster.team:
                sign_from_any_team(league, roster, roster.members[key])
            elif teams[key] == other.team:
                sign_from_any_team(league, other, other.members[key])


def _each_on_one_side(teams: Pair[Team]) -> Pair[Team]:
    """Leaves a man who is on both rosters with the team that starts him, or else with the home team."""
    starting = Pair(*({spot.player for spot in team.starters} for team in teams))
    for player in teams.away.players:
        if player.id in starting.away & starting.home:
            raise Refusal(f"{player.name} cannot start for both teams.")
    at_home = {player.id for player in teams.home.players} - starting.away
    return Pair(
        replace(teams.away, players=tuple(p for p in teams.away.players if p.id not in at_home)),
        replace(teams.home, players=tuple(p for p in teams.home.players if p.id in at_home)),
    )


def _lineup_text(team: Team) -> str:
    names = {player.id: player.name for player in team.players}
    spots = sorted(team.starters, key=lambda spot: spot.slot or 10)
    return ", ".join(f"{names[spot.player]} {POSITION_CODES[spot.position]}" for spot in spots) + "."
