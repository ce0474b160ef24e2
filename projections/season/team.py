"""A team's season: its record, its players' figures, who can play, and its transactions."""

import datetime
from dataclasses import dataclass, replace

from projections.season.schedule import Date, Schedule
from projections.season.scope import Line, Scope
from projections.season.standings import standings
from projections.season.totals import totals
from scorebook.league.availability import Availability
from scorebook.league.events import PlayerReleased, PlayerSigned, RosterMove
from scorebook.league.league import League
from scorebook.league.league_copy import move_text
from scorebook.league.next_day import availability_on, next_availability
from scorebook.league.next_game import is_real_season
from scorebook.league.roster import Roster
from scorebook.league.streams import roster_stream
from scorebook.league.teams import roster_for
from scorebook.store.derived import Database

_BY_THE_PROGRAM = ("new", "simulate", "trade player", "make cards")  # such signings are no news


@dataclass(frozen=True)
class Transaction:
    date: datetime.date  # when it was entered
    text: str


@dataclass(frozen=True)
class TeamPage:
    team: str
    name: str
    season: str
    standing: Line | None  # its line in the standings, with its `place`
    batting: list[Line]
    pitching: list[Line]
    today: Availability | None  # a real season has none
    transactions: list[Transaction]
    games: list[Date]


def team_page(db: Database, league: League, schedule: Schedule, team: str, today: datetime.date) -> TeamPage:
    season = schedule.season
    scope, name = Scope(season, team=team), league.team_name(team, season)
    places = (line | {"place": place} for place, line in enumerate(standings(db, scope), 1))
    standing = next((line for line in places if line["team"] == team), None)
    games = [game for game in schedule.games if team in (game.away_team, game.home_team)]
    name = str(standing["name"]) if standing and name == team else name
    return TeamPage(
        *(team, name, season, standing),
        sorted(
            (line for line in totals(db, "batting", scope) if line["PA"] or line["R"]),
            key=lambda line: -line["PA"],
        ),
        sorted(totals(db, "pitching", scope), key=lambda line: -line["outs"]),
        None if is_real_season(league, season) else _availability(league, Roster(team, name, season), today),
        _transactions(league, team, season),
        games,
    )


def _availability(league: League, bare: Roster, today: datetime.date) -> Availability:
    """Limits on use do not hold in the playoffs, but the page goes on showing them."""
    found = next_availability(league, roster := roster_for(league, bare) or bare, None, today)
    day = found.squad.day
    return availability_on(league, roster, replace(day, postseason=False)) if day.postseason else found


def _transactions(league: League, team: str, season: str) -> list[Transaction]:
    """The players with whom the roster began are left out."""
    entries = league.entries(roster_stream(team, season))
    names = {roster.team: roster.name for roster in league.rosters(season)}
    names |= {
        event.player.id: event.player.name for _, event, _ in entries if isinstance(event, PlayerSigned)
    }
    found, members = [], set[str]()
    for _, event, stamp in entries:
        text = move_text(event, names) if isinstance(event, RosterMove) else ""
        if isinstance(event, PlayerSigned):
            is_news = stamp.command != entries[0].stamp.command and stamp.line not in _BY_THE_PROGRAM
            text = f"{event.player.name} joins the team" if is_news and event.player.id not in members else ""
            members.add(event.player.id)
        elif isinstance(event, PlayerReleased):
            text = "" if event.to else f"{names.get(event.player, event.player)} is released"
            members.discard(event.player)
        if text:
            found.append(Transaction(stamp.at.date(), f"{text}."))
    return found
