"""The commissioner's word on a game: that it is void, or that it counts."""

from scorebook.actions.league_action import league_action
from scorebook.actions.receipts import Receipt
from scorebook.game.identity import own_id
from scorebook.league.events import GameAccepted, GameVoided
from scorebook.league.game_index import GAME_INDEX
from scorebook.league.league import League
from scorebook.league.results import GameResult, result_of, result_of_a_score
from scorebook.league.rulings import Status
from scorebook.league.seconds import place_of
from scorebook.league.streams import rulings_stream
from scorebook.notation.tokens import MAX_LINE
from scorebook.refusals import Notice, Refusal, Remedy
from scorebook.support.words import tidy


@league_action
def void_game(league: League, game: str, reason: str) -> Receipt:
    """Takes a game out of every count, and opens its date again.

    It stays in the book, and can be accepted.
    """
    season, result = _game(league, game)
    if not (reason := _checked(reason)):
        raise Refusal("Give the reason why it is void.")
    if (aside := league.set_aside(season).get(result.key)) and aside.status is Status.VOID:
        raise Refusal(f"{result.id} is void already: {aside.reason}.", remedy=Remedy.RULE)
    held = {key for key, own in league.set_aside(season).items() if own.status is Status.HELD} - {result.key}
    notices: list[str] = [
        Notice(f"{other.id} has that date too, and is still held.", Remedy.RULE)
        for other in (league.games_where("season IS ?", season) if held else ())
        if other.key in held and result in place_of(league, season, result_of(other)).rivals
    ]
    league.add(rulings_stream(season), GameVoided(game=_sent_as(result), key=result.key, reason=reason))
    return Receipt(f"{_title(result)} is void, and counts for nothing.", notices, result.id)


@league_action
def accept_game(league: League, game: str, reason: str = "") -> Receipt:
    """Counts a game that is held or void. Any other game that has its date is made void."""
    season, result = _game(league, game)
    if result.key not in league.set_aside(season):
        raise Refusal(f"{result.id} is neither held nor void.")
    notices = []
    for rival in place_of(league, season, result).rivals:
        why = f"its date was given to another game{f': {tidy(reason)}' if reason else ''}"
        league.add(rulings_stream(season), GameVoided(game=_sent_as(rival), key=rival.key, reason=why))
        notices.append(f"{rival.id} had its date, and is now void.")
    league.add(
        rulings_stream(season), GameAccepted(game=_sent_as(result), key=result.key, reason=_checked(reason))
    )
    return Receipt(f"{_title(result)} counts.", notices, result.id)


def _game(league: League, game: str) -> tuple[str | None, GameResult]:
    """Return a game's season and its result. A bare score goes by an id such as `mine/1`."""
    assert league.book is not None
    season, _, number = game.rpartition("/")
    for own, score in league.season(tidy(season)).scores.items() if season else ():
        if str(own) == number:
            return season, result_of_a_score(game, score)
    indexed, _ = GAME_INDEX.game_in(GAME_INDEX.rows_of(league.book.history(game)))
    return indexed.season, result_of(indexed)


def _sent_as(game: GameResult) -> str:
    return game.id if game.is_a_score else own_id(game.id)


def _checked(reason: str) -> str:
    if len(reason) > MAX_LINE:
        raise Refusal(f"The reason has {len(reason):,} characters, and the limit is {MAX_LINE:,}.")
    return tidy(reason)


def _title(game: GameResult) -> str:
    return f"{game.id} ({game.away.name} {game.runs.away}, {game.home.name} {game.runs.home}, {game.date})"
