"""The pitcher and the batters as a manager weighs them: hands, the pitcher's day so far, and who is next."""

from dataclasses import dataclass

from projections.scoring import score
from projections.scoring.figures import Figures, count_figures
from projections.scoring.printed import printed
from scorebook.baseball.field import BATTER, PITCHER, Pair
from scorebook.baseball.team import Player
from scorebook.game.charts_in_play import tiring_point_of
from scorebook.game.history import History

_COUNTS = {"H": "H", "R": "R", "ER": "ER", "BB": "BB", "K": "SO"}


@dataclass(frozen=True)
class Matchup:
    """A hand is L, R or S, or empty if it is not known. With nobody on the mound, so is `pitching_line`."""

    bats: str
    on_deck: str
    on_deck_bats: str
    throws: str = ""
    pitching_line: str = ""
    tiring_point: int | None = None  # in batters faced


def bats(player: Player) -> str:
    """Return the side that he bats from. A rating outranks the roster, since the charts read the rating."""
    return str(player.ratings.get("BATS", player.bats))


def throws(player: Player) -> str:
    return str(player.ratings.get("THROWS", player.throws))


def matchup(history: History, figures: Pair[Figures] | None = None) -> Matchup:
    """Pass the game's `figures` if they have been counted already."""
    game, state = history.game, history.game.state
    on_deck = game.player(state.batting, state.offense.order[state.slot(BATTER) % 9 + 1])
    batters = bats(game.runner(BATTER)), on_deck.name, bats(on_deck)
    if (pitcher := game.fielder(PITCHER)) is None:
        return Matchup(*batters)
    line = (figures or count_figures(score(history))).of(state.fielding).pitching[pitcher.id]
    counts = (f"{line[column]} {label}" for label, column in _COUNTS.items())
    return Matchup(
        *batters,
        throws(pitcher),
        ", ".join([f"{printed('IP', line['outs'] / 3)} IP", *counts]),
        tiring_point_of(game),
    )
