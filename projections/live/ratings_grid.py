"""The ratings of both lineups as grids, with a blank wherever one is not yet known."""

from dataclasses import dataclass

from projections.game.names import Names
from scorebook.baseball.field import PITCHER, POSITION_CODES, Side
from scorebook.entry.rating_rows import key_of, position_for_ratings, rating_shown, row_of, scales_in_use
from scorebook.game.charts_in_play import system_of
from scorebook.game.fold import Game
from scorebook.systems.ratings import Scale


@dataclass(frozen=True)
class RatedMan:
    """`ratings` has those of his position, in the order in which a row is typed. An unknown one is empty."""

    player: str
    name: str
    position: str
    ratings: dict[str, str]


@dataclass(frozen=True)
class RatingsGrid:
    """A team's batters, or its pitcher if he has ratings of his own. `columns` says what each one means."""

    side: Side
    team: str
    columns: dict[str, str]
    men: list[RatedMan]
    keyboards: dict[str, str]


def ratings_grids(game: Game) -> list[RatingsGrid]:
    """Return the grids, of which there are none if the rules use no ratings."""
    system, scales, names = system_of(game), scales_in_use(game), Names(game)
    pitchers_apart = any(scale.whose == "pitcher" for scale in scales)
    groups: dict[tuple[Side, bool], list[RatedMan]] = {}
    for side in Side:
        lineup = game.state.lineups.of(side)
        for key in dict.fromkeys(filter(None, [*lineup.order, lineup.pitcher])):
            player = game.player(side, key)
            position, row = position_for_ratings(game, side, player), row_of(game, side, player, scales)
            if ratings := {name: rating_shown(player, position, name, system) for name in row}:
                man = RatedMan(key, names(side, key), POSITION_CODES[position], ratings)
                groups.setdefault((side, pitchers_apart and position == PITCHER), []).append(man)
    keyboards = {key_of(scale): scale.keyboard for scale in scales}
    return [
        RatingsGrid(side, names.team(side), _columns(men, scales), men, keyboards)
        for (side, _), men in groups.items()
    ]


def _columns(men: list[RatedMan], scales: list[Scale]) -> dict[str, str]:
    return {key_of(own): own.meaning for own in scales if any(key_of(own) in man.ratings for man in men)}


def unknown_ratings(grids: list[RatingsGrid]) -> int:
    return sum(not value for grid in grids for man in grid.men for value in man.ratings.values())
