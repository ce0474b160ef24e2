"""Which real player a member of a replay's roster is."""

from collections import defaultdict
from collections.abc import Iterable

from scorebook.baseball.field import POSITION_CODES
from scorebook.league.events import Member
from scorebook.league.record import Record
from scorebook.league.roster import Roster, initial_and_surname, name_words


def real_ids(members: Iterable[Member], real: Record, team: str) -> dict[str, str]:
    """Match members by id, else by name within the team or the league, else by initial and surname."""
    members = [member for member in members if not member.placeholder]
    found = {member.id: member.id for member in members if real.appearances.get(member.id)}
    if len(found) == len(members) or not real.players:
        return found
    named: dict[object, set[str]] = defaultdict(set)
    for own, players in real.players.items():
        for key, part in players.items():
            words = tuple(name_words(part.name))
            for name in (words, (own, words), (own, *initial_and_surname(part.name))):
                named[name].add(key)
    for member in (member for member in members if member.id not in found):
        words = tuple(name_words(member.name))
        for name in ((team, words), words, (team, *initial_and_surname(member.name))):
            if len(same := named[name] - set(found.values())) == 1:
                found[member.id] = same.pop()
                break
    return found


def unsigned_real_players(roster: Roster, real: Record) -> dict[str, Member]:
    """Return the men who really played for a team and are not on its roster, unless it has traded them."""
    signed = set(real_ids(roster.members.values(), real, roster.team).values())
    return {
        key: Member(key, part.name, tuple(POSITION_CODES[at] for at in usual), part.bats, part.throws)
        for key, part in real.players[roster.team].items()
        for usual in [real.positions(key)[:1]]
        if key not in signed and not roster.has_traded(key)
    }
