"""The chance of winning through a game: how far each play moved it, and the turning points."""

from dataclasses import dataclass

from projections.game.names import Names
from projections.game.narration import narrate
from projections.game.situation import half_inning, score_and_status
from scorebook.baseball.field import Side
from scorebook.game.history import History, Moment

_TURNING_POINTS = 5
_SMALLEST_TURN = 0.05


@dataclass(frozen=True)
class Swing:
    """A play, with the home team's chance of winning before and after it."""

    play: str
    inning: int
    half: str
    text: str
    before: float
    after: float

    @property
    def size(self) -> float:
        return abs(self.after - self.before)


@dataclass(frozen=True)
class Chances:
    game: str
    title: str
    away: str
    home: str
    plays: list[Swing]
    turning_points: list[str]  # the numbers of the plays that moved the game most, in the order of play


def percent(chance: float, places: int = 0) -> str:
    """Write a chance, and never as 0% or 100% unless it is so."""
    if 0 < round(min(chance, 1 - chance), 9) < 0.01:
        return "under 0.1%" if chance < 0.0005 else "over 99.9%" if chance >= 0.9995 else f"{chance:.1%}"
    return f"{chance:.{places}%}"


def points(change: float) -> str:
    return f"{100 * change:.1f}"


def chances(history: History) -> Chances:
    game, names = history.game, Names(history.game)
    plays = [
        Swing(
            moment.number,
            moment.before.state.inning,
            half_inning(moment.before.state),
            narrate(moment, names),
            *(round(own.win_chance(Side.HOME), 4) for own in (moment.before, moment.after)),
        )
        for moment in history.plays
    ]
    largest = sorted(plays, key=lambda swing: -swing.size)[:_TURNING_POINTS]
    turning = [swing.play for swing in plays if swing in largest and swing.size >= _SMALLEST_TURN]
    return Chances(
        history.id, score_and_status(game), game.start.away.name, game.start.home.name, plays, turning
    )


def moved(play: Moment) -> str:
    """Say what a play did to the batting side's chance: `from 50% to 54% (+4.1)`."""
    side = play.before.state.batting
    before, after = (round(game.win_chance(side), 4) for game in (play.before, play.after))
    return f"from {percent(before)} to {percent(after)} ({100 * (after - before):+.1f})"


def how_it_moved(history: History, number: str) -> str:
    """Say in a sentence how much a play moved the game. Empty if no play has that number."""
    play = next((moment for moment in history.plays if moment.number == number), None)
    if play is None:
        return ""
    team = history.game.team(play.before.state.batting).name
    return f"Play {number} moved the chance of winning for {team} {moved(play)}."


def how_it_was_moved(history: History, version: int, last_version: int, number: str) -> str:
    """Say how much a play moved the game after an amendment, and how much before it."""
    was, now = History.of(history.raw[:version]), History.of(history.raw[:last_version])
    earlier = next((moment for moment in was.plays if moment.number == number), None)
    if not (sentence := how_it_moved(now, number)):
        return how_it_moved(was, number).replace(" moved ", " had moved ", 1)
    if earlier is None or sentence == how_it_moved(was, number):
        return sentence
    return f"{sentence} Before, it moved it {moved(earlier)}."
