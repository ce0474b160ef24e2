"""Who can play for a team in its next game, before that game is started."""

import datetime
from contextlib import suppress

from scorebook.league.availability import Availability
from scorebook.league.league import League
from scorebook.league.next_game import next_unplayed
from scorebook.league.real_ids import unsigned_real_players
from scorebook.league.roster import Roster
from scorebook.league.squad import GameDay, Squad
from scorebook.league.transactions import traded_on_a_date
from scorebook.refusals import Refusal

_LONG_AGO = datetime.timedelta(days=60)


def _next_day(league: League, roster: Roster, today: datetime.date) -> datetime.date:
    """Return today; or in a season with a calendar of its own, the day after the team's last game."""
    games = league.record(roster.season).games[roster.team] if roster.season else []
    first_move = min((move.since for move in roster.moves if move.since), default=today)
    day = games[-1].date + datetime.timedelta(days=1) if games else first_move
    return day if abs(day - today) > _LONG_AGO else today


def next_availability(
    league: League, roster: Roster, date: datetime.date | None, today: datetime.date
) -> Availability:
    """With no date, it is for the team's next scheduled game, or else for its likely next day."""
    settings, fixture = league.settings(roster.season), None
    if roster.season and date is None:
        with suppress(Refusal):  # it has no schedule, or has played it all
            fixture = next_unplayed(league, roster.season, roster.team).fixture
    day = GameDay(
        date or _next_day(league, roster, today), roster.season, settings.options, settings.replay_of
    )
    if fixture:
        day = GameDay(
            fixture.date,
            day.season,
            day.options,
            day.real_season,
            fixture.id,
            fixture.number,
            fixture.postseason,
        )
    return availability_on(league, roster, day)


def availability_on(league: League, roster: Roster, day: GameDay) -> Availability:
    real = unsigned_real_players(roster, league.real_record(day.real_season))
    return Availability(
        Squad(league, roster, {**roster.members, **real, **traded_on_a_date(league, roster)}, day)
    )
