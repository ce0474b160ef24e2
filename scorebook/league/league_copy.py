"""What a manager keeps when the league's copy of a stream takes the place of his, and what it changes."""

from collections.abc import Container, Iterator, Sequence

from scorebook.game.events import Event
from scorebook.game.identity import namesake_id
from scorebook.league.events import (
    ActiveChanged,
    Cards,
    CellsWritten,
    Member,
    PlayerBack,
    PlayerOut,
    PlayerRated,
    PlayerTraded,
    Ruling,
)
from scorebook.league.roster import Roster, roster_of
from scorebook.league.rulings import games_set_aside
from scorebook.league.season import described, schedule_of, season_of
from scorebook.league.streams import CHARTS, ROSTERS, RULINGS, SCHEDULES, season_in
from scorebook.support.words import counted, some_of
from scorebook.systems.cards.addresses import cell_at


def kept_beside(
    stream: str, mine: Sequence[Event], leagues: Sequence[Event], sent: Container[str]
) -> list[Event]:
    """Return what he knows and the league does not: ratings, cells, and rulings on games that were not
    `sent`.
    """
    if stream.startswith(RULINGS):
        own = (event for event in mine if isinstance(event, Ruling) and event not in leagues)
        return [event for event in own if event.key not in sent and "/" not in event.key]
    if not stream.startswith((ROSTERS, CHARTS)):
        return []
    was, now = (roster_of(None, events) for events in (mine, leagues))
    kept: list[Event] = [*_unknown_cells("", was.cards, now.cards)]
    for key in (key for key in now.members if key in was.members):
        kept += _unknown_cells(key, was.members[key].cards, now.members[key].cards)
        for dice_game, ratings in was.members[key].ratings.items():
            known = {_plain(name) for name in now.members[key].ratings.get(dice_game, {})}
            kept += (
                PlayerRated(player=key, dice_game=dice_game, name=name, value=value)
                for name, value in ratings.items()
                if _plain(name) not in known
            )
    return kept


def _plain(rating: str) -> str:
    """One for a hand or a position, such as `SS.RANGE`, would outrank the league's plain one."""
    return rating.partition(".vs")[0].rpartition(".")[2]


def _unknown_cells(player: str, mine: Cards, leagues: Cards) -> Iterator[CellsWritten]:
    for dice_game, tables in mine.items():
        for table, cells in tables.items():
            known = leagues.get(dice_game, {}).get(table, {})
            unknown = {
                cell: says
                for cell, says in cells.items()
                if not known or (".." not in cell and cell_at(known, cell) is None)
            }
            if unknown:
                yield CellsWritten(player=player, dice_game=dice_game, table=table, cells=unknown)


def state_of(stream: str, events: Sequence[Event]) -> object:
    """Return what a stream's events come to, for comparing two copies."""
    if stream.startswith(ROSTERS):
        return roster_of(None, events)
    if stream.startswith(CHARTS):
        return roster_of(None, events), [own for own in events if not isinstance(own, CellsWritten)][-1:]
    return schedule_of(events) if stream.startswith(SCHEDULES) else list(events)


def changes_in(stream: str, before: Sequence[Event], after: Sequence[Event]) -> list[str]:
    """Say what is different once a stream has these events in place of those."""
    season = season_in(stream)
    if state_of(stream, before) == state_of(stream, after):
        return []
    if stream.startswith(ROSTERS):
        was, now = (roster_of(season, events) for events in (before, after))
        return [f"{now.title}: {change}." for change in _roster_changes(was, now)]
    if stream.startswith(CHARTS):
        return [f"The definition or the charts of {stream.rpartition('/')[2]} have changed."]
    if stream.startswith(SCHEDULES):
        return [f"Season {season} has a new schedule, of {counted(len(schedule_of(after)), 'game')}."]
    if stream.startswith(RULINGS):
        return list(_ruling_changes(before, after))
    old, new = season_of(before), season_of(after)
    changes = {
        f"is now set to: {described(new.settings) or 'nothing'}": old.settings != new.settings,
        f"has {counted(len(new.scores), 'game')} of which only the score is known": old.scores != new.scores,
        "has other opening totals": old.opening != new.opening,
        "has its playoffs set" if new.playoffs else "has no playoffs": old.playoffs != new.playoffs,
    }
    return [f"Season {season} {change}." for change, is_so in changes.items() if is_so]


def _ruling_changes(before: Sequence[Event], after: Sequence[Event]) -> Iterator[str]:
    was, now = games_set_aside(before), games_set_aside(after)
    games = {event.key: event.game for event in (*before, *after) if isinstance(event, Ruling)}
    for key, game in games.items():
        if was.get(key) != (aside := now.get(key)):
            which = f"A game that was sent in as {game} (here it may be {namesake_id(game, key)})"
            which = f"The score {game}" if "/" in key else which
            yield f"{which} is {aside.status}: {aside.reason}." if aside else f"{which} counts again."


def _roster_changes(was: Roster, now: Roster) -> Iterator[str]:
    names = {key: member.name for key, member in {**was.members, **now.members}.items()}
    trades = {
        move.player: move for move in now.moves if isinstance(move, PlayerTraded) and move not in was.moves
    }
    if was.name != now.name:
        yield f"it is no longer called {was.name}"
    for key, name in names.items():
        trade = trades.get(key)
        since = f", from {trade.since}" if trade and trade.since else ""
        if key not in now.members:
            yield f"{name} is traded to {trade.joins}{since}" if trade else f"{name} is not on the roster"
        elif key not in was.members:
            yield f"{name} comes from {trade.leaves}{since}" if trade else f"{name} is on the roster"
        else:
            yield from _member_changes(was.members[key], now.members[key])
    for move in (move for move in now.moves if move not in was.moves and not isinstance(move, PlayerTraded)):
        yield move_text(move, names)
    for move in (move for move in was.moves if move not in now.moves and not isinstance(move, PlayerTraded)):
        yield f"the league does not have it that {move_text(move, names)}"
    if was.rotation != now.rotation:
        yield f"the rotation is {some_of(names.get(key, key) for key in now.rotation) or 'not set'}"
    if was.cards != now.cards:
        yield "its ballpark's card has changed"


def move_text(move: PlayerOut | PlayerBack | ActiveChanged | PlayerTraded, names: dict[str, str]) -> str:
    """Word an absence, a return, a change to the active roster or a trade. `names` has players and teams."""
    since = f", from {move.since}" if move.since else ""
    if isinstance(move, ActiveChanged):
        players = some_of(names.get(key, key) for key in move.players) or "nobody"
        return (
            f"{players} {'go' if move.players[1:] else 'goes'} "
            f"{'on' if move.active else 'off'} the active roster{since}"
        )
    name = names.get(move.player, move.player)
    if isinstance(move, PlayerTraded):
        return (
            f"{name} is traded by {names.get(move.leaves, move.leaves)} to "
            f"{names.get(move.joins, move.joins)}{since}"
        )
    if isinstance(move, PlayerBack):
        return f"{name} is back{since}"
    length = (
        f" for {counted(move.games, 'game')}"
        if move.games
        else f" through {move.through}"
        if move.through
        else ""
    )
    return f"{name} is out ({move.reason}){length}{since}"


def _member_changes(was: Member, now: Member) -> Iterator[str]:
    if was.name != now.name:
        yield f"{was.name} is called {now.name}"
    for dice_game in {**was.ratings, **now.ratings}:
        old, new = was.ratings.get(dice_game, {}), now.ratings.get(dice_game, {})
        for name in (name for name in {**old, **new} if old.get(name) != new.get(name)):
            has = f"{name}={new[name]}" if name in new else f"no {name}"
            yield f"{now.name} has {has}" + (f", and not {old[name]}" if name in old else "")
    if was.cards != now.cards:
        yield f"{now.name}'s cards have changed"
    if (was.positions, was.bats, was.throws) != (now.positions, now.bats, now.throws):
        yield f"{now.name}'s positions or hands have changed"
    if (was.real, was.limits) != (now.real, now.limits):
        yield f"{now.name}'s limits or real figures have changed"
