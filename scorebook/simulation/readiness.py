"""Who lacks a card that a simulated game could call for."""

from collections.abc import Iterator, Sequence

from scorebook.baseball.field import PITCHER
from scorebook.league.bundled import with_sample_ratings
from scorebook.league.cards import card_sources
from scorebook.league.events import Cards, Member
from scorebook.league.league import League
from scorebook.league.real_ids import unsigned_real_players
from scorebook.league.roster import Roster, places
from scorebook.league.teams import roster_for
from scorebook.refusals import Refusal, Remedy
from scorebook.support.words import counted, some_of
from scorebook.systems.cards.at_bat import Table
from scorebook.systems.cards.coverage import is_whole
from scorebook.systems.system import System

_TEAMS_NAMED = 8


def check_cards(
    league: League, system: System, teams: Sequence[Roster], real: str | None, *, dh: bool
) -> None:
    """Refuse unless every man has whole cards. With the DH throughout, a pitcher needs none for batting."""
    faults, total = [], 0
    for team in teams:
        roster = with_sample_ratings(roster_for(league, team) or team, system)
        signed = league.signed(team.season)
        others = unsigned_real_players(roster, league.real_record(real))
        men = [*roster.members.values(), *(signed.get(key, own) for key, own in others.items())]
        if lacking := [man.name for man in men if any(_lacking(system, roster, man, dh))]:
            faults.append(f"{roster.name}: {some_of(lacking, 30 if len(teams) < 5 else 12)}.")
        elif not 0 < (pitchers := sum(places(man)[:1] == [PITCHER] for man in men)) <= len(men) - 8 - dh:
            has = f"{counted(len(men) - pitchers, 'batter')} and {counted(pitchers, 'pitcher')}"
            faults.append(f"{roster.name} have {has}, which is too few for a game.")
        total += len(lacking)
    if faults:
        more = (
            [f"So have {counted(len(faults) - _TEAMS_NAMED, 'more team')}."] if faults[_TEAMS_NAMED:] else []
        )
        who = f", and {counted(total, 'man').replace('mans', 'men')} {'lack' if total > 1 else 'lacks'} one"
        head = f"Simulating needs whole {system.name} cards for everyone{who if total else ''}."
        raise Refusal(" ".join([head, *faults[:_TEAMS_NAMED], *more]), remedy=Remedy.MAKE_CARDS)


def _lacking(system: System, roster: Roster, man: Member, dh: bool) -> Iterator[Table]:
    assert system.at_bat is not None
    pitches = places(man)[:1] == [PITCHER]
    owners = {"pitcher"} if pitches and dh else {"pitcher", "batter"} if pitches else {"batter"}
    for table in (own for own in system.at_bat.tables.values() if own.owner in owners):
        if not _has(system, table, [man.cards], roster.team, man.id):
            yield table


def _has(system: System, table: Table, kept: list[Cards], team: str, player: str) -> bool:
    addresses = [address for cells in card_sources(kept, system, table, team, player) for address in cells]
    return table.default is not None or is_whole(table, addresses)
