"""A season's scores, opening totals and schedule, as their events leave them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date

from scorebook.game.events import Event, GameStarted
from scorebook.league.events import (
    Fixture,
    GameScheduled,
    LeagueCopyTaken,
    OpeningLine,
    PlayoffsSet,
    ScoreEntered,
    ScoreStruck,
    SeasonSet,
    TotalsOpened,
)
from scorebook.league.game_index import IndexedGame
from scorebook.support.words import folded
from scorebook.systems import stored_system
from scorebook.systems.options import Setting
from scorebook.systems.system import System


@dataclass
class Season:
    settings: SeasonSet = field(default_factory=SeasonSet)
    scores: dict[int, ScoreEntered] = field(default_factory=dict)  # by number
    entered: int = 0
    playoffs: PlayoffsSet | None = None
    opening: dict[tuple[str, str], list[OpeningLine]] = field(default_factory=dict)  # by table and team
    through: date | None = None  # the last day that the opening totals count
    own_through: dict[tuple[str, str], date | None] = field(default_factory=dict)  # by table and team

    def counted_through(self, game: GameStarted | IndexedGame | ScoreEntered) -> date | None:
        """Return the last day of any opening totals that already count this game, or None."""
        # A bare score has no player figures, so only the teams' totals can have counted it.
        teams = folded(game.away.id), folded(game.home.id)
        days = (
            day or self.through
            for (table, team), day in self.own_through.items()
            if folded(team) in teams and (table == "teams" or not isinstance(game, ScoreEntered))
        )
        last = max(filter(None, days), default=None)
        return last if last and game.date <= last and not game.postseason else None


def season_of(events: Iterable[Event]) -> Season:
    season = Season()
    for event in events:
        match event:
            case LeagueCopyTaken():
                season = Season()
            case PlayoffsSet():
                season.playoffs = event
            case SeasonSet():
                season.settings = event
            case ScoreEntered():
                season.entered += 1
                season.scores[season.entered] = event
            case ScoreStruck():
                season.scores.pop(event.number, None)
            case TotalsOpened():
                season.through = event.through or season.through
                for team in dict.fromkeys(line.team for line in event.lines):
                    season.opening[event.table, team] = [line for line in event.lines if line.team == team]
                    season.own_through[event.table, team] = event.through
    return season


def schedule_of(events: Iterable[Event]) -> list[Fixture]:
    fixtures: dict[str, Fixture] = {}
    for event in events:
        if isinstance(event, GameScheduled):
            fixtures[event.fixture.id] = event.fixture
        else:
            fixtures.clear()
    return list(fixtures.values())


def system_of_season(settings: SeasonSet) -> System:
    return stored_system(settings.rules or "plain", settings.definition)


def usual_options(settings: SeasonSet, system: System) -> dict[str, Setting]:
    """Return the season's options that suit these rules. Another game's may share a name, but no meaning."""
    theirs = {option.name: option for option in system_of_season(settings).options}
    unlike = {option.name for option in system.options if theirs.get(option.name, option) != option}
    return {name: value for name, value in settings.options.items() if name not in unlike}


def house_options(settings: SeasonSet) -> dict[str, Setting]:
    """The season's options that are not at their defaults."""
    usual = {option.name: option.default for option in system_of_season(settings).options}
    return {name: value for name, value in settings.options.items() if value != usual.get(name)}


def described(settings: SeasonSet) -> str:
    """The settings in a few words: `rules brar; innings=7; divisions 2`."""
    options, cells = (
        " ".join(f"{name}={str(value).lower()}" for name, value in own.items())
        for own in (house_options(settings), settings.house_cells)
    )
    facts = {
        "manages": settings.manages,
        "follows": settings.follows,
        "replay of": settings.replay_of,
        "usage limit": (settings.replay_of or settings.usage_limit != SeasonSet().usage_limit)
        and settings.usage_limit,
        "expectancy of": settings.expectancy_of,
        "divisions": len(set(settings.divisions.values())),
    }
    rules = settings.rules and f"rules {settings.rules}"
    others = (f"{what} {fact}" for what, fact in facts.items() if fact)
    holds = "holds games that differ" if settings.holds else ""
    return "; ".join(filter(None, (rules, options, cells, *others, holds)))
