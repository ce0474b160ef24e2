"""Who is away from a team on a day, by its roster's events: traded, off the active roster, or out."""

import datetime
from collections.abc import Callable, Sequence

from scorebook.league.events import ActiveChanged, PlayerBack, PlayerOut, PlayerTraded
from scorebook.league.record import TeamGame
from scorebook.league.roster import Roster
from scorebook.support.words import counted


def _has_come(since: datetime.date | None, day: datetime.date) -> bool:
    return since is None or since <= day


def why_traded(roster: Roster, player: str, day: datetime.date, name_of: Callable[[str], str]) -> str:
    """Say how a trade keeps a man from this team on a day. Empty if none does."""
    trades = roster.trades(player)
    made = [trade for trade in trades if _has_come(trade.since, day)]
    if made and made[-1].leaves == roster.team:
        return f"was traded to {name_of(made[-1].joins)}{f' on {made[-1].since}' if made[-1].since else ''}"
    if trades and not made and trades[0].joins == roster.team:
        return f"does not join the team until {trades[0].since}"
    return ""


def is_active(roster: Roster, player: str, day: datetime.date) -> bool | None:
    """Whether the last word on a man, up to that day, made him active. None if there has been none."""
    words = [
        (move.since or datetime.date.min, place, move)
        for place, move in enumerate(roster.moves)
        if isinstance(move, ActiveChanged | PlayerTraded) and _has_come(move.since, day)
        if player in (move.players if isinstance(move, ActiveChanged) else [move.player])
    ]
    undated = [place for _, place, move in words if move.since is None]
    words = [word for word in words if word[1] >= max(undated, default=0)]  # one with no date starts afresh
    if not words:
        return None
    last = max(words, key=lambda word: word[:2])[2]
    return last.active if isinstance(last, ActiveChanged) else True


def why_out(moves: Sequence[object], games: Sequence[TeamGame], player: str, day: datetime.date) -> str:
    """Say which absence keeps a man out of the game that follows these games. Empty if none does."""
    absences: list[PlayerOut] = []
    for move in moves:
        if isinstance(move, PlayerOut) and move.player == player:
            absences.append(move)
        elif isinstance(move, PlayerBack) and move.player == player and _has_come(move.since, day):
            absences = [own for own in absences if move.since and own.since and own.since > move.since]
    for absence in (own for own in reversed(absences) if _has_come(own.since, day)):
        why = f"is out ({absence.reason})"
        if absence.games is None:
            if absence.through is None or day <= absence.through:
                return f"{why} through {absence.through}" if absence.through else why
        elif (left := absence.games - _games_missed(absence, games, day)) > 0:
            return f"{why} for {counted(left, 'game' if left == absence.games else 'more game')}"
    return ""


def _games_missed(absence: PlayerOut, games: Sequence[TeamGame], day: datetime.date) -> int:
    if absence.since:
        return sum(absence.since <= game.date <= day for game in games)
    return max(len(games) - absence.after_games, 0)
