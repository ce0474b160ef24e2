"""How a game that was scored elsewhere differs from its season here."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from scorebook.baseball.field import DH, PITCHER, Side
from scorebook.baseball.team import Player, Rating
from scorebook.game.calendar import number_of_the_day
from scorebook.game.cells import tables_of
from scorebook.game.events import CellRead, GameStarted
from scorebook.game.history import History
from scorebook.league.availability import Availability
from scorebook.league.bundled import with_sample_ratings
from scorebook.league.cards import card_sources, first_known
from scorebook.league.events import Member, SeasonSet
from scorebook.league.league import League
from scorebook.league.next_day import availability_on
from scorebook.league.roster import Roster, as_player, name_words
from scorebook.league.season import system_of_season, usual_options
from scorebook.league.squad import GameDay
from scorebook.league.streams import chart_stream, roster_stream
from scorebook.league.teams import roster_for, season_teams
from scorebook.support.words import folded
from scorebook.systems.options import ASK, CARDS, MANAGER, ROSTER_SIZE, Setting, options_of_the_year

_A_PLAYERS_OWN = (ASK.name, MANAGER.name)  # they change how he is asked, and not how the game is played


def differences_from(league: League, history: History) -> list[str]:
    """Compare all but the schedule. What the league has not said, such as a rating, cannot differ."""
    start = history.opening.start
    settings = league.settings(start.season)
    found = list(_in_the_rules(start, settings)) if settings.rules else []
    for side in Side:
        found += _in_a_team(league, history, side)
    return list(dict.fromkeys([*found, *_in_the_cards(league, history)]))


def _in_the_rules(start: GameStarted, settings: SeasonSet) -> Iterator[str]:
    system = system_of_season(settings)
    if start.rules != settings.rules:
        yield f"It is played by {start.rules} rules, and the season by {settings.rules}."
    elif start.definition and start.definition != system.own_definition:
        yield f"Its definition of {start.rules} is not the season's."
    own = usual_options(settings, system)
    is_real = bool(settings.replay_of and start.stands_for and not start.postseason)
    usual = (options_of_the_year(start.date.year) if settings.replay_of and start.stands_for else {}) | own
    for option in (option for option in system.options if option in start.system.options):
        is_free = option.name in _A_PLAYERS_OWN or (option.name == CARDS.name and option.name not in own)
        as_it_was = is_real and (option.name == "dh" or (option.name == "innings" and start.simulated))
        if not (is_free or as_it_was) and (has := option.set_in(start.options)) != option.set_in(usual):
            yield (
                f"It has {_said(option.name, has)}, and the season has "
                f"{_said(option.name, option.set_in(usual))}."
            )
    if start.system.package == system.package:
        ours, theirs = (
            system.charts_with(cells).cells for cells in (settings.house_cells, start.house_cells)
        )
        for cell in (cell for cell in ours if theirs.get(cell) != ours[cell]):
            yield f"Its chart cell {cell} is {theirs.get(cell)}, and the season's is {ours[cell]}."


def _said(option: str, value: Setting) -> str:
    return f"{option}={str(value).lower()}"


def _roster_of(league: League, start: GameStarted, side: Side) -> Roster:
    team = start.away if side is Side.AWAY else start.home
    bare = Roster(team.id, team.name, start.season)
    return with_sample_ratings(roster_for(league, bare) or bare, start.system)


def _in_a_team(league: League, history: History, side: Side) -> Iterator[str]:
    start, team = history.opening.start, history.game.team(side)
    settings, roster = league.settings(start.season), _roster_of(league, start, side)
    if not league.roster_by_id(team.id, start.season):
        teams = {folded(own.team) for own in season_teams(league, start.season)}
        if teams and folded(team.id) not in teams:
            yield f"{team.name} is not one of the season's teams."
    day = GameDay(start.date, start.season, settings.options, settings.replay_of, start.stands_for)
    day = replace(day, number=number_of_the_day(start), postseason=start.postseason)
    today = availability_on(league, roster, day)
    if all(member.placeholder for member in today.squad.members.values()):
        return
    for key, (pitched, ratings) in _who_played(history, side).items():
        player = history.game.player(side, key)
        if (member := today.squad.members.get(key)) is None:
            yield f"{player.name} played for {team.name}, and {_where_he_is(league, player, start.season)}."
            continue
        if why := today.profiles[key].out_at(PITCHER if pitched else DH):
            yield f"{player.name} played for {team.name}, though he {why}."
        yield from _in_his_ratings(league.signed(start.season).get(key, member), member, ratings, start)
    yield from _in_its_size(today, settings, team.name)


def _in_its_size(today: Availability, settings: SeasonSet, team: str) -> Iterator[str]:
    active = sum(not profile.absent for profile in today.profiles.values())
    if 0 < (most := int(ROSTER_SIZE.set_in(settings.options))) < active:
        yield f"{team} have {active} players active, and the limit is {most}."


def _who_played(history: History, side: Side) -> dict[str, tuple[bool, list[tuple[str, Rating]]]]:
    """Return whether each man pitched, and every rating that he had while he was in the game."""
    pitchers, ratings, last = set(), dict[str, dict[tuple[str, Rating], None]](), None
    # Before the first play, the lineup may still have been in the writing.
    for game in [own.before for own in history.moments if own.before.plays or own.play] or [history.game]:
        lineup, players = game.state.lineups.of(side), game.players.of(side)
        if last is None or last[0] is not lineup or last[1] is not players:
            pitchers.add(lineup.pitcher)
            for key in filter(None, (*lineup.order, lineup.pitcher)):
                ratings.setdefault(key, {}).update(dict.fromkeys(players[key].ratings.items()))
        last = lineup, players
    return {key: (key in pitchers, list(own)) for key, own in ratings.items()}


def _where_he_is(league: League, player: Player, season: str | None) -> str:
    for roster in league.rosters(season):
        names = (name_words(member.name) for member in roster.members.values())
        if player.id in roster.members or name_words(player.name) in names:
            return f"the league has him with {roster.name}"
    return "is not on its roster"


def _in_his_ratings(
    signed: Member, member: Member, ratings: list[tuple[str, Rating]], start: GameStarted
) -> Iterator[str]:
    """In a replay, `signed` may be on another team's roster until he first plays for this one."""
    ours = {**as_player(signed, start.system).ratings, **as_player(member, start.system).ratings}
    for name, value in ratings:
        if (has := _rating_for(ours, name)) not in (None, value):
            yield f"{member.name} has {name}={value}, and the league has {has}."


def _rating_for(ratings: Mapping[str, Rating], name: str) -> Rating | None:
    """One for a hand or a position, such as `K.vsL` or `SS.RANGE`, stands in for the plain one."""
    for_any_hand = name.partition(".vs")[0]
    keys = (name, for_any_hand, *([] if name.startswith("P.") else [for_any_hand.rpartition(".")[2]]))
    return next((ratings[key] for key in keys if key in ratings), None)


def _in_the_cards(league: League, history: History) -> Iterator[str]:
    game, start = history.game, history.opening.start
    for read in dict.fromkeys(own.event for own in history.asides if isinstance(own.event, CellRead)):
        owner, table = read.owner, tables_of(game)[read.table]
        team = game.team(owner.side or Side.HOME)
        if owner.side:
            roster = league.roster_by_id(team.id, start.season) or _roster_of(league, start, owner.side)
            member = roster.members.get(owner.player) or league.signed(start.season).get(owner.player)
            whose, kept = f"{game.player(owner.side, owner.player).name}'s", [member.cards] if member else []
        elif owner.kind == "park":
            streams = (roster_stream(team.id, season) for season in (start.season, None))
            whose, kept = f"The {team.name}", [league.cards_in(stream) or {} for stream in streams]
        else:
            whose, kept = "The", [league.cards_in(chart_stream(start.system.dice_game)) or {}]
        says = first_known(table, card_sources(kept, start.system, table, team.id, owner.player), read.cell)
        if says not in (None, table.read_cell(read.says).text):
            place = ", ".join(filter(None, (f"{whose} {table.title}", table.place(read.cell))))
            yield f"{place} was read as {read.says}, and the league has {says}."
