"""Changes to a roster. No game that has been started is touched by them."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product

from scorebook.baseball.team import checked_name, find_player, new_player_id
from scorebook.league.events import Member, PlayerReleased, PlayerTraded, RotationSet, TeamNamed
from scorebook.league.league import League
from scorebook.league.real_ids import unsigned_real_players
from scorebook.league.roster import Roster, initial_and_surname, name_words, updated
from scorebook.league.teams import find_roster, new_season, roster_called, roster_for, season_team
from scorebook.refusals import Ambiguous, Refusal, Remedy, did_you_mean
from scorebook.support.words import listed, slug


def known_roster(league: League, team: str, season: str | None) -> Roster:
    roster = find_roster(league, team, season and checked_name(season))
    if roster is None:
        raise Refusal(f"{team} has no roster.", remedy=Remedy.IMPORT_ROSTER)
    return roster


def roster_in_play(league: League, team: str, season: str | None) -> Roster:
    """Return what `known_roster` does, or an empty roster for a replay's team that has yet to play."""
    if league.settings(season).replay_of and (known := season_team(league, team, season)):
        return roster_for(league, known) or known
    return known_roster(league, team, season)


def own_roster(league: League, roster: Roster) -> Roster:
    """Copy an inherited roster into the season, so that it can be changed there."""
    own = league.opened(roster.team, roster.name, roster.season)
    if not own.members:
        for member in roster.members.values():
            league.sign(own, member)
        if roster.rotation:
            league.change(own, RotationSet(pitchers=roster.rotation))
    return league.opened(roster.team, roster.name, roster.season)


def sign_from_any_team(league: League, roster: Roster, member: Member) -> None:
    """Put a man on a roster. In a replay he leaves any other, since a real trade moves him between them."""
    others = league.rosters(roster.season) if league.settings(roster.season).replay_of else []
    for other in (own for own in others if own.team != roster.team and member.id in own.members):
        there = other.members[member.id]
        member = replace(updated(there, member), cards={**there.cards, **member.cards})
        league.change(other, PlayerReleased(player=member.id, to=roster.team))
    league.sign(roster, member)


def traded_on_a_date(league: League, roster: Roster) -> dict[str, Member]:
    """Return the men whom a team has traded with a date, since its games before that day still have them."""
    trades = (move for move in roster.moves if isinstance(move, PlayerTraded) and move.since)
    gone = [trade.player for trade in trades if trade.player not in roster.members]
    signed = league.signed(roster.season) if gone else {}
    return {key: signed[key] for key in gone if key in signed}


def member_named(roster: Roster, text: str) -> Member:
    member = find_player(text, roster.members.values())
    if member is None:
        trades = (move for move in roster.moves if isinstance(move, PlayerTraded))
        if gone := [own for own in trades if roster.has_traded(own.player) and slug(text) in own.player]:
            raise Refusal(f"{text} has been traded, and is kept on the roster of {gone[-1].joins}.")
        hint = did_you_mean(text, (member.name for member in roster.members.values()))
        raise Refusal(f"{text} is not on the roster of {roster.name}.{hint}")
    return member


def roster_with(
    league: League, team: str, players: Sequence[str], season: str | None
) -> tuple[Roster, list[Member]]:
    """Return a team's own roster and some of its players, who may be ones that it trades on some date.

    In a replay, a real one whom it lacks is signed.
    """
    if season and season not in (seasons := league.seasons()):
        league.notices.append(new_season(season, seasons))
    roster = own_roster(league, roster_in_play(league, team, season))
    unsigned = unsigned_real_players(roster, league.real_record(league.settings(roster.season).replay_of))
    everyone = replace(roster, members={**roster.members, **unsigned, **traded_on_a_date(league, roster)})
    members = [member_named(everyone, player) for player in players]
    for member in {member.id: member for member in members if member.id in unsigned}.values():
        sign_from_any_team(league, roster, member)
    roster = league.opened(roster.team, roster.name, roster.season)
    return roster, [roster.members.get(member.id, member) for member in members]


@dataclass
class Signings:
    roster: Roster
    new: int = 0
    changed: int = 0
    released: int = 0
    notices: list[str] = field(default_factory=list)
    signed: list[Member] = field(default_factory=list)  # in the order given


def sign_all(
    league: League,
    team: str,
    season: str | None,
    players: Sequence[Member],
    *,
    name: str | None = None,
    replacing: bool = False,
    namesakes: bool = False,
    keeping: bool = False,
) -> Signings:
    """Adds or updates players. One with no id is the member of that name, unless `namesakes` is set.

    With `keeping`, the list is not taken for a whole team however long it is, so nobody is released.
    """
    is_whole = len(players) > 8 and not keeping
    team = checked_name(team)
    found = roster_called(league, team, season)
    if not league.roster_by_id(found.team, found.season):  # a whole list replaces an inherited roster
        replacing = replacing or is_whole
    roster = own_roster(league, found)
    if name and checked_name(name) != roster.name:
        league.change(roster, TeamNamed(team=roster.team, name=checked_name(name)))
    signings, taken = Signings(roster), league.taken(roster.season) | {player.id for player in players}
    unmatched = {key: member for key, member in roster.members.items() if key not in {p.id for p in players}}
    check_ids(players, [own for own in league.rosters(roster.season) if namesakes or own.team != roster.team])
    unknown = [player for player in players if player.id not in roster.members]
    added = []
    for player in players:
        known = roster.members.get(player.id)
        if known is None and not namesakes:
            known = _namesake(player, unknown, list(unmatched.values()))
            unknown.remove(player)
        if known is None and not namesakes and (traded := _traded_away(league, roster, player)):
            signings.notices.append(
                f"{player.name} has been traded to {traded[0].name}, and stays there as he is."
            )
            signings.signed.append(traded[1])
            continue
        if known:
            unmatched.pop(known.id, None)
            member = updated(known, player)
            signings.changed += member != known
        else:
            member = replace(player, id=player.id or new_player_id(player.name, taken))
            taken.add(member.id)
            signings.new += 1
            added.append(member.name)
        league.sign(roster, member)
        signings.signed.append(member)
    for member in unmatched.values():
        if replacing or (member.placeholder and is_whole):
            league.change(roster, PlayerReleased(player=member.id))
            signings.released += 1
        elif not namesakes:
            signings.notices += [
                f"{name} is new, and the roster has {member.name} too. If they are one, release the new one "
                f"and import him as {member.name}."
                for name in added
                if initial_and_surname(name) == initial_and_surname(member.name)
            ]
    signings.roster = league.opened(roster.team, roster.name, roster.season)
    return signings


def _traded_away(league: League, roster: Roster, player: Member) -> tuple[Roster, Member] | None:
    """Find a man whom an old list still gives to the team that has traded him."""
    gone = {
        move.player
        for move in roster.moves
        if isinstance(move, PlayerTraded) and roster.has_traded(move.player)
    }
    for other in league.rosters(roster.season) if gone else ():
        for member in (other.members[key] for key in gone & other.members.keys()):
            if member.id == player.id or (
                not player.id and name_words(member.name) == name_words(player.name)
            ):
                return other, member
    return None


def check_ids(players: Sequence[Member], rosters: list[Roster]) -> None:
    """Refuses an id that another man has, such as a shirt number, since figures are summed by id."""
    for player, roster in product(players, rosters):
        other = roster.members.get(player.id)
        if other and name_words(other.name)[-1] not in name_words(player.name):
            raise Refusal(
                f"{player.name} cannot have the id {player.id}: {other.name} of {roster.name} has it. "
                "Give him one that nobody in the league has, or none."
            )


def member_for(player: Member, roster: Roster) -> Member | None:
    """Return the member whom one player of a file is, by his id or else by his name."""
    return roster.members.get(player.id) or _namesake(player, [player], list(roster.members.values()))


def _namesake(player: Member, listed_too: list[Member], members: list[Member]) -> Member | None:
    """Find the member with a player's name. Namesakes are matched in order, if all of them are listed."""
    name = name_words(player.name)
    same = [member for member in members if name_words(member.name) == name]
    if len(same) > sum(name_words(other.name) == name for other in listed_too):
        ids = listed((member.id for member in same), "or")
        raise Ambiguous(f"{player.name} could be {ids}. Say which in an `id` column.")
    return same[0] if same else None
