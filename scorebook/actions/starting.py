"""Starting a game: a new one, a real one as it was played, or the next of a season."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace

from scorebook.actions.entering import Proposal
from scorebook.actions.new_game import NewGame, start_of
from scorebook.baseball.field import Side
from scorebook.files.file import File
from scorebook.game.events import LogEntry, check_game_id
from scorebook.game.history import History
from scorebook.game.identity import key_of
from scorebook.league.league import League
from scorebook.league.next_game import Plan, has_games_to_play, next_unplayed, real_game, unfinished_game
from scorebook.league.rules import known_systems
from scorebook.league.streams import SCHEDULES, SEASONS, season_in
from scorebook.refusals import Refusal, Remedy, Stale
from scorebook.store.sealing import GAME_STREAM, NO_HASH, games_among, seal, unseal
from scorebook.store.stored_book import SCORER, StoredBook
from scorebook.systems.options import options_of_the_year

_LATELY = 500  # events


def start_game(
    book: StoredBook, request: NewGame, *, seat: str = SCORER, command: str | None = None
) -> Proposal:
    """Starts a game, with the season's rules and each team's last lineup and next starter."""
    while True:
        game, stamp, league = request.id or _free_id(book), book.stamp(seat, "new", command), League(book)
        if book.has(check_game_id(game)) and request.id:
            raise Refusal(f"This book already has a game {game}. Choose another id.")
        start, notices = start_of(request, game, stamp.at.astimezone().date(), league)
        entries = [LogEntry(1, start, stamp)]
        sealed = seal(GAME_STREAM + game, entries, NO_HASH)
        with suppress(Stale):  # another writer took the id or changed a roster, so begin again
            book.store.append([*league.sealed(stamp), *sealed])
            return Proposal(History.of(entries, sealed[-1].hash), entries, notices=notices)


def started_by(book: StoredBook, command: str) -> History | None:
    """Returns the game that a request with this id has just started, so that its retry starts no other."""
    latest = games_among(book.store.streams_since(max(book.store.last_position() - _LATELY, 0)))
    starts = (book.store.first(GAME_STREAM + game) for game in latest)
    game = next((own.stream for own in starts if own and unseal(own).stamp.command == command), None)
    return book.history(game.removeprefix(GAME_STREAM)) if game else None


def game_after(book: StoredBook, game: str, *, team: str | None = None) -> NewGame:
    """Returns the request for the game that follows one, by the same rules.

    It is the next on the schedule, of a `team` or of the one that was managed; or else a rematch.
    """
    played, league = book.history(game), League(book)
    start, options = played.game.start, dict(played.game.start.options)
    if played.is_imported:
        raise Refusal("That is a real game. To play its season, set up a replay.", remedy=Remedy.SET_SEASON)
    mine = _team_managed_in(played)
    if start.season and has_games_to_play(league, start.season):
        request = next_game(book, season=start.season, team=team or mine)
        for name in ("dh", *options_of_the_year(start.date.year)) if request.replay_of else ():
            options.pop(name, None)  # each real game has its own
    else:
        request = NewGame(start.away.id, start.home.id, season=start.season, postseason=start.postseason)
    solo = next(
        (side for side, own in zip(Side, (request.away, request.home), strict=True) if own == mine), None
    )
    written = [
        f"{name}={str(own).lower() if isinstance(own, bool) else own}" for name, own in options.items()
    ]
    is_known = start.rules in (system.name for system in known_systems(league))
    rules = start.rules if is_known else File(start.rules, "\n".join(start.definition).encode(), "utf_8")
    return replace(request, rules=rules, options=written, solo=solo, like=start)


def left_unfinished(book: StoredBook, game: str, *, team: str | None = None) -> History | None:
    """Returns an unfinished game of the same season that `game_after` would pass over."""
    played = book.history(game)
    season, team = played.game.start.season, team or _team_managed_in(played)
    unfinished = game_to_resume(book, season, team) if season else None
    return book.history(unfinished) if unfinished else None


def _team_managed_in(played: History) -> str | None:
    return played.game.team(side).id if (side := played.game.start.solo) else None


def _free_id(book: StoredBook) -> str:
    """Returns the next of g1, g2 and so on, found by halving so that a large book is asked few times."""
    high = 1
    while book.has(f"g{high}"):
        high *= 2
    return f"g{bisect_left(range(high), True, max(high // 2, 1), key=lambda n: not book.has(f'g{n}'))}"


def next_game(book: StoredBook, *, season: str | None = None, team: str | None = None) -> NewGame:
    """Returns the request for the first unplayed game of a schedule or a replay, of one team or of any."""
    return request_for(next_unplayed(League(book), season, team))


def as_played(book: StoredBook, game: str, *, season: str | None = None) -> NewGame:
    """Returns the request for a game with a real game's date, teams and lineups."""
    return request_for(real_game(League(book), game, season))


def request_for(plan: Plan) -> NewGame:
    fixture, season, replay_of = plan
    return NewGame(fixture.away.id, fixture.home.id, season=season, fixture=fixture, replay_of=replay_of)


def game_to_offer(book: StoredBook, season: str | None = None) -> NewGame | None:
    """Returns the next game of this season or of any, if it has been set up and has one."""
    with suppress(Refusal):
        league, streams = League(book), (*book.store.streams(SEASONS), *book.store.streams(SCHEDULES))
        set_up = (name for name in map(season_in, streams) if name and season in (None, name))
        if any(has_games_to_play(league, name) for name in set_up):
            return next_game(book, season=season)
    return None


def game_to_resume(book: StoredBook, season: str | None, team: str | None) -> str | None:
    """Returns the unfinished game that was last written to, in the season that `next_game` would take."""
    return unfinished_game(League(book), season, team)


def latest_unfinished(book: StoredBook) -> str | None:
    """Returns the game that was last written to, unless it is over or void."""
    if (latest := book.latest()) is None or (history := book.history(latest)).game.state.final:
        return None
    return None if key_of(history) in League(book).set_aside(history.game.start.season) else latest
