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


def next_availability(
    league: League, roster: Roster, date: datetime.date | None, today: datetime.date
) -> Availability:
    """With no date, it is for the team's next scheduled game, or else for today."""
    settings, fixture = league.settings(roster.season), None
    if roster.season and date is None:
        with suppress(Refusal):  # it has no schedule, or has played it all
            fixture = next_unplayed(league, roster.season, roster.team).fixture
    day = GameDay(date or today, roster.season, settings.options, settings.replay_of)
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
    real = unsigned_real_players(roster, league.real_record(settings.replay_of))
    return Availability(
        Squad(league, roster, {**roster.members, **real, **traded_on_a_date(league, roster)}, day)
    )
