"""Saying who cannot play: injuries and other absences, and the active roster."""

import datetime
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.baseball.team import checked_name
from scorebook.league.events import ActiveChanged, PlayerBack, PlayerOut
from scorebook.league.league import League
from scorebook.league.roster import Roster
from scorebook.league.transactions import roster_with, traded_on_a_date
from scorebook.refusals import Refusal, about
from scorebook.support.words import counted, listed

Players = Annotated[Sequence[str], Field(min_length=1)]

MOST_GAMES = 999


@league_action
def put_player_out(
    league: League,
    team: str,
    player: str,
    *,
    games: int | None = None,
    through: datetime.date | None = None,
    since: datetime.date | None = None,
    reason: str = "injury",
    season: str | None = None,
) -> Receipt:
    """Puts a player out for so many of his team's `games`, or `through` a day, or else until he is back.

    With no first day in `since`, it begins with the next game that his team starts.
    """
    if games is not None and through:
        raise Refusal("An absence lasts for a number of games or through a day, and not both.")
    if games is not None and not 0 < games <= MOST_GAMES:
        raise Refusal(f"An absence lasts 1 to {MOST_GAMES} games, and not {games}.")
    if since and through and through < since:
        raise Refusal(f"{through} is before {since}, so he would miss nothing.")
    with about("The reason"):
        reason = checked_name(reason)
    roster, (member,) = roster_with(league, team, [player], season)
    played = league.record(roster.season).games[roster.team]
    absence = PlayerOut(player=member.id, reason=reason, since=since, through=through, games=games)
    league.change(roster, absence.changed(after_games=len(played)))
    length = (
        f"for {counted(games, 'game')}" if games else f"through {through}" if through else "until he is back"
    )
    summary = f"{member.name} ({roster.title}) is out ({reason}) {length}, from {since or 'their next game'}."
    notices = _game_under_way(league, roster)
    if through and not since and played and through < played[-1].date:
        notices.append(f"{through} is before their last game, which was on {played[-1].date}.")
    return Receipt(summary, notices, member.id)


@league_action
def bring_player_back(
    league: League, team: str, player: str, *, since: datetime.date | None = None, season: str | None = None
) -> Receipt:
    """Ends a player's absences: from a day on, or else altogether."""
    roster, (member,) = roster_with(league, team, [player], season)
    moves = (move for own in league.rosters(roster.season) for move in own.moves)
    if not any(isinstance(move, PlayerOut) and move.player == member.id for move in moves):
        raise Refusal(f"{member.name} has not been put out.")
    league.change(roster, PlayerBack(player=member.id, since=since))
    return Receipt(
        f"{member.name} ({roster.title}) is back{_from(since)}.", _game_under_way(league, roster), member.id
    )


@league_action
def set_active_roster(
    league: League,
    team: str,
    players: Players,
    *,
    since: datetime.date | None = None,
    season: str | None = None,
) -> Receipt:
    """Names all who are active. The others stay on the roster, but are not with the team for its games."""
    roster, members = roster_with(league, team, players, season)
    active = tuple(dict.fromkeys(member.id for member in members))
    real = league.real_record(league.settings(roster.season).replay_of).players[roster.team]
    others = tuple(
        key for key in {**roster.members, **real, **traded_on_a_date(league, roster)} if key not in active
    )
    league.change(roster, ActiveChanged(players=active, active=True, since=since))
    league.change(roster, ActiveChanged(players=others, active=False, since=since))
    summary = (
        f"{roster.title} has {counted(len(active), 'player')} active{_from(since)}, and {len(others)} not."
    )
    notices = ["A game needs nine batters and a pitcher."] if len(active) < 9 else []
    return Receipt(summary, notices + _game_under_way(league, roster), roster.team)


@league_action
def set_players_active(
    league: League,
    team: str,
    players: Players,
    *,
    active: bool = True,
    since: datetime.date | None = None,
    season: str | None = None,
) -> Receipt:
    """Puts some players on the active roster, or takes them off it. The others stay as they are."""
    roster, members = roster_with(league, team, players, season)
    names = {member.id: member.name for member in members}
    league.change(roster, ActiveChanged(players=tuple(names), active=active, since=since))
    where = (
        f"{'are' if len(names) > 1 else 'is'} {'on' if active else 'off'} the active roster of {roster.title}"
    )
    summary = f"{listed(names.values())} {where}{_from(since)}."
    return Receipt(summary, _game_under_way(league, roster), roster.team)


def _from(since: datetime.date | None) -> str:
    return f" from {since}" if since else ""


def _game_under_way(league: League, roster: Roster) -> list[str]:
    own = [game for game in league.games(roster.season) if roster.team in (game.away.id, game.home.id)]
    return [
        f"Game {game.id} has started, and this does not change it." for game in own[-1:] if not game.final
    ]
