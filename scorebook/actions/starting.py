"""Starting a game: a new one, a real one as it was played, or the next of a season."""

from bisect import bisect_left
from contextlib import suppress

from scorebook.actions.entering import Proposal
from scorebook.actions.new_game import NewGame, start_of
from scorebook.game.events import LogEntry, check_game_id
from scorebook.game.history import History
from scorebook.game.identity import key_of
from scorebook.league.league import League
from scorebook.league.next_game import Plan, has_games_to_play, next_unplayed, real_game, unfinished_game
from scorebook.league.streams import SCHEDULES, SEASONS, season_in
from scorebook.refusals import Refusal, Stale
from scorebook.store.sealing import GAME_STREAM, NO_HASH, seal
from scorebook.store.stored_book import SCORER, StoredBook


def start_game(book: StoredBook, request: NewGame, *, seat: str = SCORER) -> Proposal:
    """Starts a game, with the season's rules and each team's last lineup and next starter."""
    while True:
        game, stamp, league = request.id or _free_id(book), book.stamp(seat, "new"), League(book)
        if book.has(check_game_id(game)) and request.id:
            raise Refusal(f"This book already has a game {game}. Choose another id.")
        start, notices = start_of(request, game, stamp.at.astimezone().date(), league)
        entries = [LogEntry(1, start, stamp)]
        sealed = seal(GAME_STREAM + game, entries, NO_HASH)
        with suppress(Stale):  # another writer took the id or changed a roster, so begin again
            book.store.append([*league.sealed(stamp), *sealed])
            return Proposal(History.of(entries, sealed[-1].hash), entries, notices=notices)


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


def game_to_offer(book: StoredBook) -> NewGame | None:
    """Returns the next game of a season that has been set up, if there is one."""
    with suppress(Refusal):
        league, streams = League(book), (*book.store.streams(SEASONS), *book.store.streams(SCHEDULES))
        if any(has_games_to_play(league, season) for season in filter(None, map(season_in, streams))):
            return next_game(book)
    return None


def game_to_resume(book: StoredBook, season: str | None, team: str | None) -> str | None:
    """Returns the unfinished game that was last written to, in the season that `next_game` would take."""
    return unfinished_game(League(book), season, team)


def latest_unfinished(book: StoredBook) -> str | None:
    """Returns the game that was last written to, unless it is over or void."""
    if (latest := book.latest()) is None or (history := book.history(latest)).game.state.final:
        return None
    return None if key_of(history) in League(book).set_aside(history.game.start.season) else latest
