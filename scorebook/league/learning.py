"""Carries what a game learns of its players over to their roster, for the next game."""

from dataclasses import replace

from scorebook.baseball.field import PITCHER, Side
from scorebook.baseball.team import Player
from scorebook.game.charts_in_play import system_of
from scorebook.game.events import Stamp
from scorebook.game.fold import Game, TypedCell
from scorebook.game.history import History
from scorebook.league.events import CellsWritten, PlayerRated, PlayerReleased, PlayerRenamed, TeamNamed
from scorebook.league.league import League
from scorebook.league.roster import RELIEVER, Roster, as_member, as_player, updated
from scorebook.league.streams import chart_stream, roster_stream
from scorebook.league.transactions import sign_from_any_team
from scorebook.store.sealing import Sealed
from scorebook.store.stored_book import StoredBook
from scorebook.systems.system import System


def learned_from(
    book: StoredBook, before: Game, history: History, stamp: Stamp, league: League | None
) -> list[Sealed]:
    """Return the roster events for a line's new players, ratings, cells and names, or for an undo of them.

    Later changes that were made to the roster itself are kept. `league` is given if the line has read it.
    """
    league, after = league or League(book), history.game
    cells = [key for key in {**before.cells, **after.cells} if before.cells.get(key) != after.cells.get(key)]
    for side in Side:
        was, now = before.players.of(side), after.players.of(side)
        old, lineup = before.state.lineups.of(side), after.state.lineups.of(side)
        team, season, system = after.team(side), after.start.season, system_of(after)
        old_name = before.team(side).name
        is_same = (was, old_name) == (now, team.name) and all(
            after.side_with(o) is not side for o, *_ in cells
        )
        if is_same and (old == lineup or not league.roster(team.id, season)):
            continue
        roster = league.opened(team.id, team.name, season)
        if not roster.members:
            for player in was.values():
                league.sign(roster, as_member(player, system))
            roster = league.opened(team.id, team.name, season)
        if roster.name == old_name != team.name:
            league.change(roster, TeamNamed(team=roster.team, name=team.name))
        for key in [key for key in was if key not in now and key in roster.members]:
            if league.commands_about(roster, key) <= {entry.stamp.command for entry in history.raw}:
                league.change(roster, PlayerReleased(player=key))
        for key, player in now.items():
            # One who comes off a real game's bench is not on the roster until then.
            if player != was.get(key) or (lineup.has(key) and not old.has(key)):
                _update_member(league, roster, system, was.get(key), player, lineup.position_of(key))
    for cell in cells:
        _learn_cell(league, after, before.cells.get(cell), after.cells.get(cell))
    return league.sealed(stamp)


def _learn_cell(league: League, game: Game, old: TypedCell | None, new: TypedCell | None) -> None:
    """Keep a typed cell with its card. After an undo it says what it said before, or is unknown again."""
    typed = new or old
    assert typed is not None
    given = typed.given
    owner, system, side = given.owner, system_of(game), game.side_with(given.owner)
    stream = roster_stream(game.team(side).id, game.start.season) if side else chart_stream(system.dice_game)
    kept = league.cards_in(stream, owner.player)
    if kept is None and side and new:  # he came off a real game's bench, or has been traded since
        rosters = (roster for roster in league.rosters(game.start.season) if owner.player in roster.members)
        if (roster := next(rosters, None)) is None:
            roster = league.opened(game.team(side).id, game.team(side).name, game.start.season)
            league.sign(roster, as_member(game.player(side, owner.player), system))
        stream = roster_stream(roster.team, roster.season)
    says = (kept or {}).get(system.dice_game, {}).get(given.table, {}).get(given.cell)
    if new or says == given.says:
        cells = {given.cell: given.says if new else given.was}
        league.add(
            stream,
            CellsWritten(player=owner.player, dice_game=system.dice_game, table=given.table, cells=cells),
        )


def _update_member(
    league: League, roster: Roster, system: System, was: Player | None, now: Player, position: int | None
) -> None:
    has_left = roster.has_traded(now.id) or (was and league.commands_about(roster, now.id))
    if now.id not in roster.members and has_left:
        traded_to = next((other for other in league.rosters(roster.season) if now.id in other.members), None)
        if traded_to is None:
            return
        roster = traded_to
    if now.id not in roster.members:
        member = as_member(replace(now, position=now.position or position or 0), system)
        if known := league.signed(roster.season).get(now.id):
            member = updated(known, member)
        member = replace(member, positions=(RELIEVER,)) if position == PITCHER else member
        sign_from_any_team(league, roster, member)
        return
    kept, was = as_player(roster.members[now.id], system), was or replace(now, ratings={})
    if kept.name == was.name != now.name:
        league.change(roster, PlayerRenamed(player=now.id, name=now.name))
    for key in dict.fromkeys([*was.ratings, *now.ratings]):
        if kept.ratings.get(key) == was.ratings.get(key) != (value := now.ratings.get(key)):
            rating = PlayerRated(player=now.id, dice_game=system.dice_game, name=key, value=value)
            league.change(roster, rating)
