"""Setting a season's playoffs: who is in them, and how long each series is."""

import datetime
import re
from collections.abc import Sequence

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.league.bracket import check_playoffs, rounds_for
from scorebook.league.events import PlayoffsSet, Seed
from scorebook.league.league import League
from scorebook.league.places import schedule_for, unplayed
from scorebook.league.results import results_in
from scorebook.league.rulings import Status
from scorebook.league.seeding import seeds_in
from scorebook.league.streams import season_stream
from scorebook.league.team_names import named_team, season_called
from scorebook.league.teams import season_teams
from scorebook.refusals import Refusal, WrongCall, did_you_mean
from scorebook.support.words import counted, listed, plain_dashes

_USUAL_PATTERNS = {1: (1,), 3: (1, 1, 1), 5: (2, 2, 1), 7: (2, 3, 2)}


@league_action
def set_playoffs(
    league: League,
    season: str,
    *,
    teams: int | None = None,
    series: Sequence[str | int] = (),
    seeds: Sequence[str] = (),
    start: datetime.date | None = None,
) -> Receipt:
    """Seeds so many `teams` from the standings, or takes the `seeds` that are named, the best first.

    `series` has one for all the rounds or one for each, as its length or as a home pattern such as `2-3-2`.
    """
    if seeds and teams not in (None, len(seeds)):
        raise WrongCall(f"{counted(len(seeds), 'seed')} cannot be {teams} teams.")
    season = season_called(season, league.seasons())
    played = results_in(league, season)
    chosen = _named(league, season, seeds) if seeds else seeds_in(league, season, teams)
    patterns = [_pattern(str(text)) for text in series or ["7"]]
    rounds = rounds_for(len(chosen), len({seed.league for seed in chosen}))
    schedule = [game for game in schedule_for(league, season) if not game.postseason]
    last = max((game.date for game in played if not game.postseason), default=datetime.date.today())
    start = start or min(last, datetime.date(9998, 1, 1)) + datetime.timedelta(2)
    if len(patterns) not in (1, rounds):
        raise Refusal(
            f"{len(chosen)} teams play {counted(rounds, 'round')}. Give one series for all, or one for each."
        )
    playoffs = PlayoffsSet(seeds=chosen, rounds=tuple(patterns * (rounds // len(patterns))), start=start)
    check_playoffs(playoffs)
    was = league.season(season).playoffs
    begun = [game.id for game in played if game.postseason]
    if (
        was
        and begun
        and was.seeds != chosen
        and [own.team for own in was.seeds] != [own.team for own in chosen]
    ):
        raise Refusal(
            f"The playoffs have begun, with {listed(begun[:5])}. To seed them again, make those games void."
        )
    if was != playoffs:
        league.add(season_stream(season), playoffs)
    unsettled = {
        "unplayed": sum(1 for _ in unplayed(league, season, schedule)),
        "unfinished": sum(not game.final and not game.postseason for game in played),
        "held": sum(own.status is Status.HELD for own in league.set_aside(season).values()),
    }
    notices = [
        f"The seeds take no account of {counted(count, f'{what} game')}."
        for what, count in unsettled.items()
        if count and not seeds
    ]
    by_number = sorted(chosen, key=lambda seed: (seed.league, seed.number))
    notices += [
        f"{f'{seed.league} {seed.number}'.strip()}. {seed.name}{seed.why and f' ({seed.why})'}"
        for seed in by_number
    ]
    lengths = listed(f"{sum(own)} ({'-'.join(map(str, own))})" for own in playoffs.rounds)
    return Receipt(
        f"Season {season} has playoffs for {len(chosen)} teams from {start}: the best of {lengths}.",
        notices,
        season,
    )


def _named(league: League, season: str, names: Sequence[str]) -> tuple[Seed, ...]:
    known, seeds = season_teams(league, season), []
    if not 2 <= len(names) <= 64:
        raise Refusal(f"The playoffs have 2 to 64 teams, and not {len(names)}.")
    for number, name in enumerate(names, 1):
        if (team := named_team(name, known)) is None:
            raise Refusal(
                f"Season {season} has no team {name}.{did_you_mean(name, (own.name for own in known))}"
            )
        seeds.append(Seed(team.team, team.name, number))
    return tuple(seeds)


def _pattern(text: str) -> tuple[int, ...]:
    """Read `2-3-2`, or `7`. A series longer than that begins 2-2, and then moves after every game."""
    if not re.fullmatch(r"[1-9][0-9]?(-[1-9][0-9]?){0,98}", plain := plain_dashes(text).replace(" ", "")):
        raise Refusal(f"A series is a length such as 7, or a home pattern such as 2-3-2, and not {text}.")
    first, *rest = map(int, plain.split("-"))
    if rest:
        return first, *rest
    return _USUAL_PATTERNS.get(first) or ((2, 2, *[1] * (first - 4)) if first > 4 else (first,))
