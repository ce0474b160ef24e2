"""Where a game stands in its season: its stage, its number that day, and its place in the order of play."""

from scorebook.baseball.regulation import has_gone_far_enough
from scorebook.game.events import GameStarted
from scorebook.game.history import History

_STAGES = {"regular": "regular", "playoff": "regular", "allstar": "exhibition", "exhibition": "exhibition"}
_ALL_STARS = ({"ALS", "NLS"}, {"ASE", "ASW"})  # Retrosheet's codes for the leagues' teams, and East and West


def stage(start: GameStarted) -> str:
    """A game that breaks a tie for first, which Retrosheet calls a playoff, is of the regular season."""
    if start.postseason:
        return "postseason"
    usual = "allstar" if {start.away.id, start.home.id} in _ALL_STARS else "regular"
    return _STAGES.get(start.info.get("gametype", usual), "postseason")


def number_of_the_day(start: GameStarted) -> int:
    """Which game of a doubleheader it is, or 0. Any past the ninth count as 9, and go by their ids."""
    number = start.info.get("number", "0")
    return min(int(number[:9]), 9) if number.isdecimal() else 0


def sequence(date: str, number: int, started: str, game: str) -> str:
    """Text that sorts games in the order of play, with g9 before g10."""
    return f"{date} {number} {started} {len(game):02} {game}"


def sequence_of(history: History) -> str:
    start = history.game.start
    started = "" if history.is_imported else f"{history.raw[0].stamp.at.isoformat()[:19]}Z"
    return sequence(start.date.isoformat(), number_of_the_day(start), started, start.game)


def last_written(history: History) -> str:
    return f"{history.raw[-1].stamp.at.isoformat()[:19]}Z"


def is_regulation(history: History) -> bool:
    """Whether a game was not called, or had gone far enough to count by then (OBR 7.01(c))."""
    game = history.game
    if not game.called:
        return True
    half = game.state.inning, game.state.batting
    plays = (own for own in history.plays if (own.before.state.inning, own.before.state.batting) == half)
    has_scored = any(own.before.state.score != own.after.state.score for own in plays)
    return has_gone_far_enough(game.state, has_scored=has_scored)
