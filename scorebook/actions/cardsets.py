"""Bringing in a team's cards, or a game's shared charts, from a spreadsheet."""

from collections import Counter
from collections.abc import Mapping
from itertools import product

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.actions.rules import Rules, chosen_rules
from scorebook.baseball.team import checked_name
from scorebook.files.card_file import CardFile, Whose, read_cards
from scorebook.files.card_file_cells import CardLayout, EmptyCells
from scorebook.files.file import File, encoding_notices
from scorebook.league.cards import rules_with_cards
from scorebook.league.events import CellsWritten
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.streams import chart_stream, roster_stream
from scorebook.league.teams import TypoWatch, roster_called
from scorebook.league.transactions import known_roster, member_named, own_roster, sign_all
from scorebook.refusals import Refusal, one_of
from scorebook.support.words import counted, listed
from scorebook.systems.cards.addresses import HANDS, Cells, cell_at, first_cell
from scorebook.systems.cards.at_bat import GAME, PARK, Table
from scorebook.systems.cards.coverage import headings


@league_action
def import_cards(
    league: League,
    file: File,
    team: str | None = None,
    *,
    season: str | None = None,
    rules: Rules | None = None,
    table: str | None = None,
    layout: CardLayout | None = None,
    empty: EmptyCells | None = None,
    sheet: str | None = None,
    replace: bool = False,
) -> Receipt:
    """Keeps a file's cards. A cell that the file does not know stays as it was, unless `replace` is set."""
    season = season and checked_name(season)
    slips = TypoWatch(league, season)
    roster = None if team is None else roster_called(league, checked_name(team), season)
    own_season = roster.season if roster else season
    system = rules_with_cards(
        league, chosen_rules(league, rules, own_season) if rules else None, roster, own_season
    )
    assert system.at_bat is not None
    found = read_cards(file, system, roster, table=table, layout=layout, empty=empty, sheet=sheet)
    places: dict[Whose, tuple[str, str]] = {GAME: (chart_stream(system.dice_game), "")}
    if team and roster and any(whose != GAME for whose, _ in found.cards):
        places |= _signed(league, team, season, roster, found)
    else:
        roster = None
    had = {whose: league.cards_in(*place) or {} for whose, place in places.items()}
    changed = 0
    for (whose, name), given in found.cards.items():
        old = had[whose].get(system.dice_game, {}).get(name, {})
        cells = _merged(system.at_bat.tables[name], given, {} if replace else old)
        if cells != old:
            stream, player = places[whose]
            written = CellsWritten(
                player=player, dice_game=system.dice_game, table=name, cells=cells, whole=True
            )
            league.add(stream, written)
            changed += 1
    tables = system.at_bat.tables.values()
    counts = Counter(own.title for own in tables for _, name in found.cards if name == own.name)
    summary = f"{roster.title}, in {system.title}" if roster else system.title
    summary += (
        f": {listed(counted(count, title) for title, count in counts.items())}, with {changed} changed."
    )
    notices = encoding_notices(file) + slips.notices() + found.notices
    return Receipt(summary, notices, roster.team if roster else "")


@league_action
def set_cell(
    league: League,
    team: str,
    player: str,
    table: str,
    cell: str,
    says: str,
    *,
    season: str | None = None,
    rules: Rules | None = None,
) -> Receipt:
    """Changes one cell for the games to come. A ballpark's or a shared chart's has no `player`."""
    roster = known_roster(league, team, season)
    named = chosen_rules(league, rules, roster.season) if rules else None
    system = rules_with_cards(league, named, roster, roster.season)
    assert system.at_bat is not None
    found = system.at_bat.tables[one_of(system.at_bat.tables, table)]
    if found.owner == GAME:
        stream, key, whose = chart_stream(system.dice_game), "", system.title
    else:
        roster = own_roster(league, roster)
        member = None if found.owner == PARK else member_named(roster, player)
        stream = roster_stream(roster.team, roster.season)
        key, whose = (member.id, member.name) if member else ("", roster.title)
    old = (league.cards_in(stream, key) or {}).get(system.dice_game, {}).get(table, {})
    parts = product(HANDS if found.by_hand else ("",), *headings(found, [*old, *found.cells]))
    if cell not in (" ".join(filter(None, own)) for own in parts):
        raise Refusal(f"The {found.title} has no cell {cell}.")
    text = found.read_cell(says).text
    cells = _merged(found, {cell: text}, old)
    league.add(
        stream, CellsWritten(player=key, dice_game=system.dice_game, table=table, cells=cells, whole=True)
    )
    return Receipt(f"{whose}: the {found.title} has {text} at {found.place(cell) or 'its one cell'}.", id=key)


def _signed(
    league: League, team: str, season: str | None, roster: Roster, found: CardFile
) -> dict[Whose, tuple[str, str]]:
    """Puts the file's players on the roster, and returns each owner's stream and id."""
    done = sign_all(league, team, season, found.players, keeping=True)
    if new := [member.name for member in done.signed if member.id not in roster.members]:
        found.notices.append(f"Added to the roster of {roster.title}: {listed(new)}.")
    found.notices += done.notices
    stream = roster_stream(done.roster.team, done.roster.season)
    rosters = {key: own for own in (*league.rosters(done.roster.season), done.roster) for key in own.members}
    streams = [
        roster_stream(rosters[own.id].team, done.roster.season) for own in done.signed
    ]  # he may be traded
    return {PARK: (stream, ""), **{at: (streams[at], member.id) for at, member in enumerate(done.signed)}}


def _merged(table: Table, given: Mapping[str, str | None], old: Cells) -> dict[str, str]:
    """Returns the file's cells, with the old ones wherever it knows none."""
    new = {address: says for address, says in given.items() if says is not None}
    kept, merged = False, {}
    for parts in product(HANDS if table.by_hand else ("",), *headings(table, [*new, *old])) if old else ():
        address = " ".join(filter(None, parts))
        says, was = cell_at(new, first_cell(address)), cell_at(old, first_cell(address))
        if now := says or was:
            merged[address] = now
        kept = kept or bool(was and not says)
    if old and all(cell_at(old, first_cell(address)) == says for address, says in merged.items()):
        return dict(old)
    return merged if kept else new
