"""Keeping a team's roster. No game that has been started is touched by these."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.actions.rules import Rules, rated_system
from scorebook.baseball.team import checked_name
from scorebook.files.file import File, encoding_notices
from scorebook.files.roster_file import RosterFile, held_ratings, read_roster, read_rosters, typed_member
from scorebook.files.use_columns import without_use
from scorebook.league.events import (
    Member,
    PlayerRated,
    PlayerReleased,
    PlayerRenamed,
    PlayerTraded,
    RotationSet,
    UseSet,
)
from scorebook.league.league import League
from scorebook.league.roster import updated
from scorebook.league.team_names import goes_by
from scorebook.league.teams import TypoWatch, find_roster, roster_called, team_in_the_book
from scorebook.league.transactions import (
    Signings,
    known_roster,
    member_named,
    own_roster,
    roster_in_play,
    roster_with,
    sign_all,
)
from scorebook.refusals import Notice, Refusal, Remedy, about
from scorebook.support.words import counted, listed

OneOrMore = Annotated[Sequence[str], Field(min_length=1)]


@league_action
def import_roster(
    league: League,
    file: File,
    team: str,
    *,
    name: str | None = None,
    season: str | None = None,
    rules: Rules | None = None,
    sheet: str | None = None,
    replace: bool = False,
) -> Receipt:
    """Adds a file's players to a roster and updates those on it. `replace` releases any whom it lacks."""
    team, season = checked_name(team), season and checked_name(season)
    slips, known = TypoWatch(league, season), roster_called(league, team, season)
    names = [team, name or team, known.team, known.name]
    system = rated_system(league, rules, known.season)
    found = read_roster(file, names, system, sheet, is_named=rules is not None)
    notices = found.notices + _check_team_column(league, file, found, names, name or known.name)
    done = sign_all(league, team, season, found.players, name=name, replacing=replace)
    summary = _signed(done) + _rated_for(found.players)
    return Receipt(
        summary, encoding_notices(file) + slips.notices() + notices + done.notices, done.roster.team
    )


@league_action
def import_rosters(
    league: League,
    file: File,
    *,
    season: str | None = None,
    rules: Rules | None = None,
    sheet: str | None = None,
    replace: bool = False,
) -> Receipt:
    """Does what `import_roster` does for every team in a file's team column, and sets any divisions in it."""
    slips = TypoWatch(league, season := season and checked_name(season))
    found = read_rosters(file, rated_system(league, rules, season), sheet, is_named=rules is not None)
    notices, lines, divisions = [notice for own in found for notice in own.notices], [], dict[str, str]()
    # Short names go first, so that `Sox` is not taken for a nickname of the `Red Sox` of the same file.
    for own in sorted(found, key=lambda own: len(own.team.split())):
        with about(own.team):
            done = sign_all(league, own.team, season, own.players, name=own.name or None, replacing=replace)
        notices += done.notices
        lines.append(_signed(done))
        divisions |= {done.roster.team: own.division} if own.division else {}
    if season:
        league.change_settings(season, divisions={**league.settings(season).divisions, **divisions})
    elif divisions:
        notices.append(
            Notice("The divisions were left out, since they belong to a season.", Remedy.NAME_SEASON)
        )
    players = [player for own in found for player in own.players]
    summary = f"Imported {counted(len(players), 'player')} for {counted(len(found), 'team')}"
    summary += f", in {counted(len(set(divisions.values())), 'division')}." if season and divisions else "."
    notices = [
        *encoding_notices(file),
        *slips.notices(),
        *dict.fromkeys(notices),
        *_on_two_teams(league, season),
        *lines,
    ]
    return Receipt(summary + _rated_for(players), notices, season or "")


def _on_two_teams(league: League, season: str | None) -> list[str]:
    """Warns of a name that two rosters have, as when a file has a man with his new team."""
    teams = defaultdict(list)
    for roster in league.rosters(season) if season else ():
        for name in {member.name for member in roster.members.values()}:
            teams[name].append(roster.name)
    return [f"{listed(own)} each have a {name}." for name, own in sorted(teams.items()) if own[1:]]


def _signed(done: Signings) -> str:
    return (
        f"{done.roster.title}: {counted(len(done.roster.members), 'player')}, with {done.new} new, "
        f"{done.changed} changed and {done.released} released."
    )


def _rated_for(players: list[Member]) -> str:
    games = sorted({game for player in players for game in player.ratings})
    return f" The ratings are for {listed(games)}." if games else ""


def _check_team_column(
    league: League, file: File, found: RosterFile, names: list[str], title: str
) -> list[str]:
    """Warns when the file's team column names another team, or refuses it if it is a Retrosheet roster."""
    other = found.team and (team_in_the_book(league, found.team) or found.listed_beside)
    if not found.team or (other and any(goes_by(name, other) for name in names)):
        return []
    if other and found.is_retrosheet:
        why = f"{file} is the roster of {other.name}, and not of {title}."
        raise Refusal(f"{why} Import it for the team {other.team}.", remedy=Remedy.NAME_TEAM)
    return [f"{file} gives its team as {found.team}, and was read for {title}."]


@league_action
def add_player(
    league: League,
    team: str,
    name: str,
    facts: Sequence[str] = (),
    *,
    season: str | None = None,
    rules: Rules | None = None,
) -> Receipt:
    """Adds one player, though another may have his name. Facts are such as `pos=SS/2B` and `BR=5`."""
    season = season and checked_name(season)
    slips, roster = TypoWatch(league, season), find_roster(league, team, season)
    system = rated_system(league, rules, roster.season if roster else season)
    found = typed_member(name, facts, system, roster)
    roster = sign_all(league, team, season, found.players, namesakes=True).roster
    player = roster.members.get(found.players[0].id) or [*roster.members.values()][-1]
    summary = f"{player.name} ({player.id}) is with {roster.title}."
    return Receipt(summary, slips.notices() + found.notices, player.id)


@league_action
def rate_player(
    league: League,
    team: str,
    player: str,
    facts: OneOrMore,
    *,
    season: str | None = None,
    rules: Rules | None = None,
) -> Receipt:
    """Changes a player's ratings, positions, hands or limits. A fact with no value, as `BR=`, is removed."""
    roster = own_roster(league, known_roster(league, team, season))
    member, system = member_named(roster, player), rated_system(league, rules, roster.season)
    given = [fact for fact in facts if not fact.endswith("=")]
    emptied = [fact.removesuffix("=") for fact in facts if fact.endswith("=")]
    dropped = [heading for heading in emptied if without_use(member, heading)]
    for heading in dropped:
        member = without_use(member, heading) or member
        league.change(roster, UseSet(player=member.id, real=member.real, limits=member.limits))
    emptied = [heading for heading in emptied if heading not in dropped]
    removed = [held for heading in emptied for held in held_ratings(member, heading, system)]
    found = typed_member(member.name, given, system, roster)
    if found.players[0].id not in ("", member.id):
        raise Refusal(f"{member.name} keeps the id {member.id}, since his games have it.")
    league.sign(roster, updated(member, replace(found.players[0], name=member.name)))
    for dice_game, key in removed:
        league.change(roster, PlayerRated(player=member.id, dice_game=dice_game, name=key, value=None))
    now = listed(
        [
            *given,
            *(f"no {key} for {dice_game}" for dice_game, key in removed),
            *(f"no {heading}" for heading in dropped),
        ]
    )
    return Receipt(f"{member.name} ({roster.title}) has {now}.", found.notices, member.id)


@league_action
def rename_player(league: League, team: str, player: str, name: str, *, season: str | None = None) -> Receipt:
    """Gives a player another name. He keeps his id and his figures."""
    roster = own_roster(league, known_roster(league, team, season))
    member = member_named(roster, player)
    league.change(roster, PlayerRenamed(player=member.id, name=checked_name(name)))
    return Receipt(f"{member.name} is now {name}.", id=member.id)


@league_action
def trade_player(
    league: League,
    team: str,
    player: str,
    to: str,
    *,
    season: str | None = None,
    since: datetime.date | None = None,
) -> Receipt:
    """Moves a player to another team of the same season, with his id, his ratings and his figures.

    In a game that is dated before `since`, he is still with his old team.
    """
    roster, (member,) = roster_with(league, team, [player], season)
    member = member_named(roster, member.id)  # it may have traded him already, with a date
    other = league.roster(to, roster.season) or roster_in_play(league, to, roster.season)
    if other.season != roster.season:
        why = f"{roster.title} and {other.title} are not of one season. Name the season."
        raise Refusal(why, remedy=Remedy.NAME_SEASON)
    if other.team == roster.team:
        raise Refusal(f"{member.name} is with {other.name} already.")
    came = max((trade.since for trade in roster.trades(member.id) if trade.since), default=None)
    if since and came and since < came:
        raise Refusal(
            f"{member.name} does not join {roster.name} until {came}, so he cannot leave on {since}."
        )
    trade = PlayerTraded(player=member.id, leaves=roster.team, joins=other.team, since=since)
    league.change(roster, trade)
    league.change(roster, PlayerReleased(player=member.id, to=other.team))
    league.change(other := own_roster(league, other), trade)
    league.sign(other, member)
    when = f"is with {other.title} from {since}" if since else f"is now with {other.title}"
    return Receipt(f"{member.name} {when}.", id=member.id)


@league_action
def release_player(league: League, team: str, player: str, *, season: str | None = None) -> Receipt:
    """Takes a player off a roster."""
    roster = own_roster(league, known_roster(league, team, season))
    member = member_named(roster, player)
    league.change(roster, PlayerReleased(player=member.id))
    return Receipt(f"{member.name} has left {roster.title}.", id=member.id)


@league_action
def set_rotation(league: League, team: str, pitchers: OneOrMore, *, season: str | None = None) -> Receipt:
    """Names the starting pitchers, in their order."""
    roster, members = roster_with(league, team, pitchers, season)
    ids = tuple(member.id for member in members)
    if len(set(ids)) < len(ids):
        raise Refusal("A pitcher can have only one turn in the rotation.")
    league.change(roster, RotationSet(pitchers=ids))
    return Receipt(f"The rotation of {roster.title} is {listed(m.name for m in members)}.", id=roster.team)
