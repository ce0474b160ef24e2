"""Settles which copy of a roster, a season or a schedule stands: the book's, or a file's."""

from collections.abc import Sequence
from enum import Enum, auto

from scorebook.actions.tray import Tray
from scorebook.files.game_file import Envelope
from scorebook.game.events import Event, LogEntry
from scorebook.league.events import LEAGUE_EVENTS, LeagueCopyTaken, standing
from scorebook.league.league import League
from scorebook.league.league_copy import changes_in, kept_beside, state_of
from scorebook.league.roster import roster_of
from scorebook.league.streams import CHARTS, ROSTERS, RULINGS, SCHEDULES, season_in
from scorebook.refusals import Stale
from scorebook.store.roles import BookRole, roles_in, set_role
from scorebook.store.sealing import NO_HASH, Sealed, link
from scorebook.store.stored_book import SCORER

_MOST_TOLD = 30  # changes to one stream


class Winner(Enum):
    FIRST = auto()  # the book does not have the season yet
    FILE = auto()
    BOOK = auto()
    LONGER = (
        auto()
    )  # one person's two books: a copy may extend the other, and one that has diverged is refused


def whose_copy_wins(tray: Tray, envelope: Envelope) -> dict[str | None, Winner]:
    """Decide for each season in a file. A season that is new to the book gives it its role."""
    league, roles, winners = League(tray.book), roles_in(tray.book.store), dict[str | None, Winner]()
    for season in sorted(filter(None, {*map(season_in, envelope.streams)})):
        is_sent, is_a_managers = envelope.season == season, season in envelope.managing
        if not league.streams_of(season):
            winners[season] = Winner.FIRST
            if not tray.imported.dry_run:
                set_role(
                    tray.book.store, season, BookRole.MANAGER if is_sent or is_a_managers else BookRole.COPY
                )
        elif is_a_managers:
            winners[season] = Winner.BOOK
        elif roles.get(season, BookRole.COMMISSIONER) is not BookRole.COMMISSIONER:
            winners[season] = Winner.FILE
        else:
            winners[season] = Winner.BOOK if is_sent or league.settings(season).holds else Winner.LONGER
    return winners


def take_league_stream(
    tray: Tray, envelope: Envelope, stream: str, sent: list[Sealed], winner: Winner
) -> None:
    """Store what the file adds to a stream. Where its copy wins, the book's own history is kept before it."""
    if (stored := tray.own_copy(stream)) is None:
        return
    if not stored and winner is not Winner.BOOK:
        new, changes = sent, list[str]()
    else:
        new, changes = _what_to_add(tray, envelope, stream, stored, standing(sent), winner)
    try:
        if new:
            tray.store(new)
    except Stale:  # someone else wrote to it first
        take_league_stream(tray, envelope, stream, sent, winner)
        return
    more = [f"That has {len(changes) - _MOST_TOLD} more changes."] if changes[_MOST_TOLD:] else []
    tray.imported.notices += changes[:_MOST_TOLD] + more
    if new and winner is Winner.FILE and envelope.season and not tray.imported.dry_run:
        set_role(tray.book.store, envelope.season, BookRole.MANAGER)


def _what_to_add(
    tray: Tray,
    envelope: Envelope,
    stream: str,
    stored: list[Sealed],
    theirs: Sequence[Sealed],
    winner: Winner,
) -> tuple[list[Sealed], list[str]]:
    """Return the events to store, and what they change. Copies are compared apart from their stamps."""
    ours = standing(stored)
    mine, leagues = _events(ours), _events(theirs)
    same = next((at for at, pair in enumerate(zip(mine, leagues, strict=False)) if pair[0] != pair[1]), None)
    is_behind = same is None and len(leagues) <= len(mine)
    if winner is Winner.BOOK:
        if not is_behind and not stream.startswith(RULINGS):
            tray.not_taken.append(_title(stream, leagues))
        return [], []
    if same is None and not is_behind:
        return _after(stored, theirs[len(ours) :]), changes_in(stream, mine, leagues)
    if winner is Winner.LONGER:
        if same is not None:
            tray.refuse_parted(ours[same], theirs[same])
        return [], []
    if is_behind and not _is_outdated(envelope, ours[len(theirs) :]):
        return [], []
    kept = kept_beside(stream, mine, leagues, envelope.games)
    if state_of(stream, mine) == state_of(stream, [*leagues, *kept]):
        return [], []
    stamp = tray.book.stamp(SCORER, "import")
    mark, *own = LEAGUE_EVENTS.seal(
        stream, (LogEntry(0, own, stamp) for own in (LeagueCopyTaken(), *kept)), NO_HASH
    )
    gave_way = (
        []
        if stream.startswith(RULINGS)
        else [
            f"The league's copy of {_title(stream, leagues)} takes the place "
            "of this book's, which stays in the log."
        ]
    )
    return _after(stored, [mark, *theirs, *own]), gave_way + changes_in(stream, mine, [*leagues, *kept])


def _is_outdated(envelope: Envelope, own: Sequence[Sealed]) -> bool:
    """Whether the season was sent after the book's own changes, and so is not merely an old file."""
    times = [LEAGUE_EVENTS.unseal(event).stamp.at.astimezone() for event in own]
    return bool(times and envelope.season and envelope.newest and max(times) < envelope.newest)


def _events(sealed: Sequence[Sealed]) -> list[Event]:
    return [LEAGUE_EVENTS.unseal(event).event for event in sealed]


def _after(stored: list[Sealed], events: Sequence[Sealed]) -> list[Sealed]:
    """Chain events to the end of a stream. Their bodies, and so their stamps, stay as they are."""
    last, chained = stored[-1], []
    for _, _, kind, body, _ in events:
        version = last.version + 1
        chained.append(
            last := Sealed(
                last.stream, version, kind, body, link(last.hash, last.stream, version, kind, body)
            )
        )
    return chained


def _title(stream: str, events: list[Event]) -> str:
    if stream.startswith(ROSTERS):
        return f"the roster of {roster_of(None, events).name}"
    if stream.startswith(CHARTS):
        return "the charts"
    return f"the {'schedule' if stream.startswith(SCHEDULES) else 'settings'} of {season_in(stream)}"
