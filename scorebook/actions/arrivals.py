"""Checks each game that comes in against its season, and holds one that must wait for the commissioner."""

from collections.abc import Set
from typing import NamedTuple, TypeGuard

from scorebook.actions.tray import Tray
from scorebook.baseball.field import Side
from scorebook.game.history import History
from scorebook.game.identity import key_of, own_id
from scorebook.league.differences import differences_from
from scorebook.league.events import GameChecked
from scorebook.league.game_index import GAME_INDEX, IndexedGame
from scorebook.league.league import League
from scorebook.league.record import TeamGame
from scorebook.league.results import NO_GAME, result_of
from scorebook.league.seconds import place_of, played_twice
from scorebook.league.streams import SCHEDULES, rulings_stream, season_in
from scorebook.refusals import Notice, Remedy
from scorebook.store.sealing import GAME_STREAM, Sealed
from scorebook.store.stored_book import SCORER
from scorebook.support.words import listed


class Arrival(NamedTuple):
    """A game that has been checked. `sealed` has any ruling, to be stored with it."""

    game: IndexedGame
    sides: list[TeamGame]
    checked: GameChecked
    sealed: list[Sealed]
    notices: list[str]


class Arrivals:
    """Each game is checked against those that came before it."""

    def __init__(self, tray: Tray) -> None:
        self.tray, self.book = tray, tray.book
        self.seasons_differed_from: set[str | None] = set()
        self.begin_again()

    def begin_again(self) -> None:
        self.league = League(self.book)

    @property
    def set_up(self) -> list[str]:
        """The seasons that have a schedule, so that a game under a mistyped name can be pointed out."""
        return sorted(filter(None, map(season_in, self.book.store.streams(SCHEDULES))))

    def check(self, history: History, known: History | None = None) -> Arrival | None:
        """Return None if the book knows nothing of the game's season, or the game is a real one.

        `known` is the shorter copy that the book has.
        """
        season, key = history.game.start.season, key_of(history)
        if season is None or history.is_imported or not self.league.streams_of(season):
            return None
        self.league.games(season), self.league.record(season)  # read before this game is stored
        game, sides = GAME_INDEX.game_in(GAME_INDEX.rows_of(history))
        is_known = self.tray.first(GAME_STREAM + game.id) is not None
        league = League(self.book, without=[key]) if is_known else self.league
        rivals, fault = place_of(league, season, result_of(game))
        if rivals:  # or its pitchers would seem to have had no rest
            league = League(self.book, without=[key, *(rival.key for rival in rivals)])
        faults = fault, _result_changed(known, history), result_of(game).no_game and NO_GAME
        differences = (*(own for own in faults if own), *differences_from(league, history))
        earlier = [own for own in self.league.events(rulings_stream(season), GameChecked) if _is_of(own, key)]
        new = [text for text in differences if not any(text in own.differences for own in earlier)]
        second = bool(rivals) and not is_known
        held = second or bool(new and self.league.settings(season).holds)
        checked = GameChecked(game=own_id(game.id), key=key, differences=tuple(new), second=second, held=held)
        if new or second:
            self.league.add(rulings_stream(season), checked)
        title = f"{game.id} ({game.away.name} at {game.home.name}, {game.date})"
        notices = [f"{title} differs from season {season}:", *(f"- {text}" for text in new)] if new else []
        if second:
            notices.append(
                f"{title} is a second game for that date: the season has {listed(own.id for own in rivals)}."
            )
        if held:
            notices.append(
                Notice(f"{game.id} is held out of the standings until it is accepted.", Remedy.RULE)
            )
        sealed = self.league.sealed(self.book.stamp(SCORER, "import"))
        return Arrival(game, sides, checked, sealed, notices)

    def admit(self, arrival: Arrival) -> None:
        """Count a game that has been stored."""
        imported, game = self.tray.imported, arrival.game
        imported.notices += arrival.notices
        imported.held += [game.id] if arrival.checked.held else []
        if arrival.checked.differences:
            self.seasons_differed_from.add(game.season)
        self.league.stored_as(arrival.sealed)
        if any(own.key == game.key for own in self.league.games(game.season)):
            self.begin_again()  # it was there already, and has changed
        elif game.key not in self.league.set_aside(game.season):
            self.league.add_game(game, arrival.sides)

    def hold_own_seconds(self, season: str, sent: Set[str]) -> None:
        """Hold each game of this book's whose date has been given to one that the league `sent`."""
        league = League(self.book)
        for games in played_twice(league, season):
            leagues = [game.id for game in games if game.key in sent or game.is_a_score]
            for game in (game for game in games if leagues and game.id not in leagues):
                held = GameChecked(game=own_id(game.id), key=game.key, second=True, held=True)
                league.add(rulings_stream(season), held)
                self.tray.imported.held.append(game.id)
                self.tray.imported.notices.append(
                    f"The league has {listed(leagues)} for {game.away.name} "
                    f"at {game.home.name}, {game.date}, "
                    f"so this book's {game.id} is held out of the standings."
                )
        if sealed := league.sealed(self.book.stamp(SCORER, "import")):
            self.tray.store(sealed)


def _result_changed(known: History | None, history: History) -> str:
    if known is None or not (was := known.game.state).final:
        return ""
    now = history.game.state
    if now.final and now.score == was.score:
        return ""
    scores = [
        ", ".join(f"{history.game.team(side).name} {own.score.of(side)}" for side in Side)
        for own in (was, now)
    ]
    return (
        f"It came in as a final of {scores[0]}, "
        f"and is now {'' if now.final else 'unfinished at '}{scores[1]}."
    )


def _is_of(event: object, key: str) -> TypeGuard[GameChecked]:
    return isinstance(event, GameChecked) and event.key == key
