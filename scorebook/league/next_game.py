"""Which game comes next in a schedule or a replay, and the teams that a real game had."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from scorebook.baseball.field import Side
from scorebook.baseball.team import Team
from scorebook.game.calendar import number_of_the_day
from scorebook.game.events import Corrected
from scorebook.game.history import History
from scorebook.league.bracket import why_no_game
from scorebook.league.events import Fixture
from scorebook.league.game_index import IndexedGame
from scorebook.league.league import League
from scorebook.league.places import schedule_from, unplayed
from scorebook.league.playoffs import bracket_in, games_due
from scorebook.league.real_bench import real_players
from scorebook.league.record import Record
from scorebook.league.team_names import TeamName, named_team, season_called
from scorebook.league.teams import team_called
from scorebook.refusals import Refusal, Remedy
from scorebook.store.sealing import check_chain, unseal
from scorebook.support.words import folded, listed

G = TypeVar("G", bound=Fixture | IndexedGame)


class Plan(NamedTuple):
    """A game to play, the season to play it in, and the real season that it comes from, if any."""

    fixture: Fixture
    season: str
    replay_of: str | None


def real_game(league: League, game: str, season: str | None) -> Plan:
    """Plan an imported or scheduled game by its id. With no season, a real game goes in its replay."""
    ids = game, game.upper()
    imported = league.games_where("imported AND game IN (?, ?)", *ids)
    found: list[tuple[str, Fixture | IndexedGame]] = [(own.season or "", own) for own in imported]
    found = found or [
        (name, own) for name in league.seasons() for own in league.schedule(name) if own.id in ids
    ]
    if not found:
        raise Refusal(
            f"There is no real game {game} in this book. Import its event files or its game log first. "
            "An id is the home team, the date and a digit, as in MIL198204160."
        )
    source, chosen = min(found, key=lambda pair: (not is_real_season(league, pair[0]), pair[0] != season))
    return plan_of(league, chosen, season or played_in(league, source), source)


def next_unplayed(league: League, season: str | None, team: str | None) -> Plan:
    """The next game of the season's playoffs; or else the first of its schedule that it does not have yet."""
    season, source = season_and_source(league, season)
    if bracket := bracket_in(league, season):
        followed = team or league.settings(season).follows
        own = followed and team_called(league, followed, season).id
        for game in games_due(bracket):
            if not own or folded(own) in (folded(game.away.id), folded(game.home.id)):
                return Plan(game, season, None)
        raise Refusal(why_no_game(bracket, season, own))
    games = scheduled_games(league, season, source)
    if team := team or league.settings(season).follows:
        teams = sorted({own.id for game in games for own in (game.away, game.home)})
        if not (games := _games_of(league, team, (season, source), games)):
            raise Refusal(f"{team} has no game on the schedule of {season}, which has {listed(teams[:40])}.")
    if upcoming := next(unplayed(league, season, games), None):
        return plan_of(league, upcoming, season, source)
    raise Refusal(f"Every game {f'of {team} ' if team else ''}on the schedule of {season} has been played.")


def scheduled_games(league: League, season: str, source: str) -> Sequence[Fixture | IndexedGame]:
    if not (games := schedule_from(league, source)):
        raise Refusal(f"Season {season} has no schedule.", remedy=Remedy.SET_SCHEDULE)
    return games


def unfinished_game(league: League, season: str | None, team: str | None) -> str | None:
    """The unfinished game that was last written to, in the season that `next_unplayed` would take."""
    seasons = season_and_source(league, season)
    games = [game for game in reversed(league.games(seasons[0])) if not (game.imported or game.final)]
    games = _games_of(league, team, seasons, games) if team else games
    return max(games, key=lambda game: game.written).id if games else None


def _games_of(league: League, team: str, seasons: tuple[str, str], games: Sequence[G]) -> list[G]:
    """A team's games, by its id or by the name that a roster, a schedule or a real game gives it."""

    def of(key: str) -> list[G]:
        return [game for game in games if folded(key) in (folded(game.away.id), folded(game.home.id))]

    called = (of(team_called(league, team, season).id) for season in seasons)
    if found := of(team) or next(filter(None, called), []):
        return found
    names = {TeamName(own.id, own.name) for game in league.games_where("1") for own in (game.away, game.home)}
    real = named_team(team, (own for own in sorted(names) if of(own.team)))
    return of(real.team) if real else []


def season_and_source(league: League, asked: str | None) -> tuple[str, str]:
    """Return the season to play in, and the season whose games it follows."""
    season = season_called(asked, league.seasons()) if asked else _season_in_play(league)
    if is_real_season(league, season):
        return played_in(league, season), season
    return season, season if league.first_fixture(season) else league.settings(season).replay_of or season


def _season_in_play(league: League) -> str:
    """Return the last-played season that has a schedule or is a replay; or failing that, a real one."""
    seasons = sorted(league.seasons(), reverse=True)
    own = [name for name in seasons if has_games_to_play(league, name)]
    own.sort(key=lambda name: _last_played(league, name), reverse=True)
    for is_real, names in ((False, own), (True, seasons)):
        for name in names:
            if is_real_season(league, name) == is_real:
                return name
    raise Refusal("No season has a schedule or is a replay.", remedy=Remedy.SET_SEASON)


def has_games_to_play(league: League, season: str) -> bool:
    """Whether a season has been given a schedule, a real season to replay, or playoffs."""
    return bool(
        league.settings(season).replay_of or league.first_fixture(season) or league.season(season).playoffs
    )


def _last_played(league: League, season: str) -> str:
    return max((game.written for game in league.games(season) if not game.imported), default="")


def is_real_season(league: League, season: str) -> bool:
    """Tell whether a season is real: it has imported games, or is a year's game log with no rules set."""
    if any(game.imported for game in league.games(season)):
        return True
    settings, first = league.settings(season), league.first_fixture(season)
    is_its_year = bool(first and first.home.starters and str(first.date.year) == season)
    return is_its_year and not (settings.rules or settings.replay_of)


def played_in(league: League, source: str) -> str:
    """The season that a source's games are played in: itself, or the latest replay of a real one."""
    if not is_real_season(league, source):
        return source
    replays = [name for name in league.seasons() if league.settings(name).replay_of == source]
    return max(replays, key=lambda name: _last_played(league, name), default=f"{source}-replay")


def plan_of(league: League, game: Fixture | IndexedGame, season: str, source: str) -> Plan:
    if isinstance(game, IndexedGame):
        if source == season:
            raise Refusal(f"Season {source} holds the real games. Give the replay a season of its own.")
        game = _real_fixture(league, game)
    away, home = (_with_everyone(team, game, league.real_record(source)) for team in (game.away, game.home))
    return Plan(replace(game, away=away, home=home), season, source if source != season else None)


def _real_fixture(league: League, game: IndexedGame) -> Fixture:
    assert league.book is not None
    events = league.book.sealed(game.id)
    is_amended = any(event.kind == Corrected.stored_kind() for event in events)
    check_chain(events[:1])
    real = (league.book.history(game.id) if is_amended else History.of([unseal(events[0])])).game
    away, home = (replace(real.team(side), players=tuple(real.players.of(side).values())) for side in Side)
    return Fixture(game.id, game.date, away, home, number_of_the_day(real.start), game.postseason)


def _with_everyone(team: Team, game: Fixture, real: Record) -> Team:
    """Give a real game's team all who played for it that year. Its bench is chosen from them."""
    players = {player.id: player for player in (*team.players, *real_players(real, team.id, game.date))}
    return replace(team, players=tuple(players.values()))
