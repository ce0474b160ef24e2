"""Whether the stored events of a roster, a season, a schedule or a chart are ones that can be read."""

from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from scorebook.baseball.team import MAX_NAME, Rating, Team, check_starters, checked_name
from scorebook.game.events import Event
from scorebook.league.bracket import check_playoffs
from scorebook.league.events import (
    LEAGUE_EVENTS,
    ChartEvent,
    GameDefined,
    GameScheduled,
    LeagueCopyTaken,
    PlayerOut,
    PlayerRated,
    PlayerRenamed,
    PlayerSigned,
    PlayoffsSet,
    RosterEvent,
    Ruling,
    RulingEvent,
    ScheduleEvent,
    ScoreEntered,
    SeasonEvent,
    SeasonSet,
    TeamNamed,
    TotalsOpened,
)
from scorebook.league.streams import (
    CHARTS,
    ROSTERS,
    RULINGS,
    SCHEDULES,
    SEASONS,
    roster_stream,
    rulings_stream,
    schedule_stream,
    season_in,
    season_stream,
)
from scorebook.refusals import BadBook, Impossible, Refusal
from scorebook.store.sealing import Sealed, check_chain
from scorebook.store.soundness import check_settings, check_text, checked_rules
from scorebook.systems import chart_systems

_FAMILIES = {
    ROSTERS: RosterEvent,
    SEASONS: SeasonEvent,
    SCHEDULES: ScheduleEvent,
    CHARTS: ChartEvent,
    RULINGS: RulingEvent,
}


def sound_events(sealed: Sequence[Sealed]) -> list[Event]:
    """Check and return a league stream's events. Raise `BadBook` naming the first that is wrong."""
    check_chain(sealed)
    events, stream = [LEAGUE_EVENTS.unseal(event).event for event in sealed], sealed[0].stream
    begins = True
    for stored, event in zip(sealed, events, strict=True):
        try:
            check_text(stored.body)
            family = _FAMILIES[stream[: stream.index("/") + 1]] | LeagueCopyTaken
            if not isinstance(event, family) or (begins and not _may_begin(stream, event)):
                raise Impossible("It does not belong there.")
            begins = isinstance(event, LeagueCopyTaken)
            if isinstance(event, PlayoffsSet):
                check_playoffs(event)
            if isinstance(event, SeasonSet) and event.rules:
                check_settings(checked_rules(event.rules, event.definition), event.options, event.house_cells)
            if isinstance(event, GameDefined):
                checked_rules(unquote(stream.rpartition("/")[2]), event.definition)
            _check_ratings(event)
            for name in _names(event):
                checked_name(name)
        except Refusal as refusal:
            raise BadBook(f"Event {stored.version} of {stream} is not sound. {refusal.message}") from None
    return events


def _check_ratings(event: Event) -> None:
    """Refuse bad ratings and hands, since games copy them in and the charts do not check them."""
    given: Mapping[str, Mapping[str, Rating]] = {}
    if isinstance(event, PlayerSigned):
        given = event.player.ratings
        if event.player.bats not in ("", "L", "R", "S") or event.player.throws not in ("", "L", "R"):
            raise Impossible(f"The hands of {event.player.name} are not L, R or S.")
    elif isinstance(event, PlayerRated) and event.value is not None:
        given = {event.dice_game: {event.name: event.value}}
    for system in chart_systems():
        for key, value in given.get(system.dice_game, {}).items():
            found = system.rating(key)
            if found is None or found[1].checked(value) != value:
                raise Impossible(f"{key}={value} is not a rating in {system.dice_game}.")


def _may_begin(stream: str, event: Event) -> bool:
    if isinstance(event, LeagueCopyTaken):  # the league's copy of the rulings may be empty
        return stream.startswith(RULINGS)
    if stream.startswith(CHARTS):
        return season_in(stream) is None
    return stream == _stream_begun_by(event, season_in(stream))


def _stream_begun_by(event: Event, season: str | None) -> str | None:
    if isinstance(event, TeamNamed):
        return roster_stream(event.team, season and checked_name(season))
    if isinstance(event, Ruling):
        return rulings_stream(season and checked_name(season))
    if isinstance(event, RosterEvent):
        return None
    return (season_stream if isinstance(event, SeasonEvent) else schedule_stream)(checked_name(season or ""))


def _names(event: Event) -> Iterator[str]:
    match event:
        case TeamNamed():
            yield from (event.team, event.name)
        case PlayerSigned():
            yield event.player.id[:1]
            yield event.player.name[:MAX_NAME] if event.player.placeholder else event.player.name
        case PlayerRenamed():
            yield event.name
        case PlayerOut():
            yield event.reason
        case TotalsOpened():
            yield from (name for line in event.lines for name in (line.team, line.team_name))
        case PlayoffsSet():
            yield from (name for seed in event.seeds for name in (seed.team, seed.name))
        case ScoreEntered():
            yield from _team_names(event.away, event.home)
        case GameScheduled():
            yield from _team_names(event.fixture.away, event.fixture.home)


def _team_names(away: Team, home: Team) -> Iterator[str]:
    if away.id == home.id:
        raise Impossible("A team cannot play itself.")
    for team in (away, home):
        if team.starters:
            check_starters(team)
        if not {spot.player for spot in team.starters} <= {player.id for player in team.players}:
            raise Impossible(f"A starter of {team.name} is not one of its players.")
        yield from (team.id, team.name, *(player.name for player in team.players))
