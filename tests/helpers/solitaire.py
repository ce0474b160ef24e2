"""Plays games against the program's manager, with results drawn at about the major leagues' rates."""

from projections.game.situation import situation
from scorebook.baseball.field import POSITION_CODES
from scorebook.baseball.tactics import free_to_steal
from scorebook.systems.procedure import Choose, Roll

RESULTS = {"K": 17, "BB": 8, "S8": 8, "S7": 7, "D9": 4.5, "T9": 0.5, "HR": 2.7, "G6": 22, "F8": 20, "P4": 9}
SCORELESS = {"K": 5, "P4": 5, "BB": 1}


def next_line(rng, history, *, scoreless=False):
    """What the one player types next. In a `scoreless` stretch, nobody gets past second."""
    game, question = history.game, situation(history).asks
    state, calls = game.state, [call.call for call in game.calls]
    if isinstance(question, Choose):
        return question.automatic
    if isinstance(question, Roll):
        return "auto"
    if question:
        return f"{question.needs[0]}={question.needs[0].scale.guesses[1]}"
    if state.defense.vacancies:
        assert not game.start.is_unmanaged(state.fielding), "The manager has left a position empty."
        return f"sub {POSITION_CODES[state.defense.vacancies[0]]} Reserve{game.plays}"
    if "steal" in calls:
        return f"{rng.choice(('SB', 'SB', 'CS'))}{free_to_steal(state) + 1}"
    if "bunt" in calls and not scoreless:
        return "bunt" if game.start.rules == "inside-pitch" else "SH1-3"
    results = {"K": 1} if scoreless and state.occupied else SCORELESS if scoreless else RESULTS
    return rng.choices(list(results), list(results.values()))[0]


def play_out(book, game, rng, *, scoreless=range(0)):
    """Play a game to its end, with no runs in the `scoreless` innings. Returns its history."""
    history = book.history(game)
    while not history.game.state.final:
        line = next_line(rng, history, scoreless=history.game.state.inning in scoreless)
        history = book.enter(game, line).history
    return history
