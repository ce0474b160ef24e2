"""A season's schedule with its results, and which games are owed."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scorebook.league.league import League
from scorebook.league.places import Scheduled, placed, schedule_for
from scorebook.league.playoffs import bracket_in, games_due
from scorebook.league.results import GameResult, result_of, results_in
from scorebook.league.rulings import Status

_STILL_CURRENT = datetime.timedelta(days=60)


@dataclass(frozen=True)
class Date:
    """A place on the schedule. Its `status` is final, no game, under way, owed, to play, or on paper."""

    date: datetime.date
    away_team: str
    home_team: str
    away: str
    home: str
    status: str
    postseason: bool
    scheduled: bool = True
    game: str | None = None
    away_runs: int | None = None
    home_runs: int | None = None
    held: list[str] = field(default_factory=list)  # the games that wait for the commissioner


@dataclass(frozen=True)
class Schedule:
    season: str
    due: datetime.date | None  # games through this day should have been played
    games: list[Date]


def schedule_of(league: League, season: str, due: datetime.date | None, today: datetime.date) -> Schedule:
    schedule, played = schedule_for(league, season), results_in(league, season)
    bracket, through = bracket_in(league, season), league.season(season).through
    if league.settings(season).replay_of:  # a real postseason is not the one that a replay will have earned
        schedule = [game for game in schedule if not game.postseason]
    fixtures = [*schedule, *games_due(bracket)]
    places = placed(fixtures, played)
    aside = {key for key, own in league.set_aside(season).items() if own.status is Status.HELD}
    waiting = (
        [result_of(game) for game in league.games_where("season IS ?", season) if game.key in aside]
        if aside
        else []
    )
    held, due = placed(fixtures, waiting), due or _usually_due(schedule, played, today)

    def line(game: Scheduled | GameResult, result: GameResult | None, scheduled: bool = True) -> Date:
        if result:
            status = "no game" if result.no_game else "final" if result.final else "under way"
        elif through and game.date <= through:
            status = "on paper"
        else:
            status = "owed" if due and game.date <= due else "to play"
        away, home = (
            league.team_name(own.id, season) if own.name == own.id else own.name
            for own in (game.away, game.home)
        )
        teams = game.away.id, game.home.id, away, home
        others = [own.id for own in held.get(game.id, ())] if not isinstance(game, GameResult) else []
        date = Date(game.date, *teams, status, game.postseason, scheduled, held=others)
        if result is None:
            return date
        return replace(date, game=result.id, away_runs=result.runs.away, home_runs=result.runs.home)

    dates = []
    for game in fixtures:
        dates += [line(game, result) for result in places[game.id]] or [line(game, None)]
    on_it = {result.id for results in places.values() for result in results}
    dates += [line(game, game, not schedule or game.postseason) for game in played if game.id not in on_it]
    return Schedule(season, due, sorted(dates, key=lambda own: own.date))


def _usually_due(
    schedule: Sequence[Scheduled], played: list[GameResult], today: datetime.date
) -> datetime.date | None:
    """Return the day of the latest game; or yesterday, if that is later and the schedule keeps to the
    calendar.
    """
    days = [game.date for game in played]
    if schedule and schedule[0].date < today and today - schedule[-1].date <= _STILL_CURRENT:
        days.append(today - datetime.timedelta(1))
    return max(days, default=None)


def games_by_team(games: list[Date]) -> list[dict[str, object]]:
    """Count each team's games: played, left to play, and of those, owed at home and away."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    names = {}
    for game in games:
        for where, team, name in (("home", game.home_team, game.home), ("away", game.away_team, game.away)):
            own, names[team] = counts[team], name
            own["played" if game.status in ("final", "on paper") else "left"] += 1
            own[f"owes_{where}"] += game.status == "owed"
    order = sorted(
        counts, key=lambda team: (-counts[team]["owes_home"] - counts[team]["owes_away"], names[team])
    )
    columns = ("played", "left", "owes_home", "owes_away")
    return [
        {"team": team, "name": names[team], **{key: counts[team][key] for key in columns}} for team in order
    ]
