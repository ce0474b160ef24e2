"""Where a game stands now, and the question that is open."""

from typing import Any, NamedTuple

from projections.game.names import Names
from scorebook.baseball.field import BATTER, Side
from scorebook.baseball.state import State
from scorebook.game.cells import first_roll, owner_of
from scorebook.game.charts_in_play import (
    card_dice_text,
    holder,
    question_text,
    side_of,
    system_of,
    table_of,
    turn_entries,
)
from scorebook.game.disputes import open_disputes
from scorebook.game.events import CallMade
from scorebook.game.fold import Game
from scorebook.game.history import History
from scorebook.support.words import ordinal
from scorebook.systems.procedure import Choose, Look, Question, Roll, Step


class Situation(NamedTuple):
    """A game between plays. `bases`, `batter` and `pitcher` are names; `question` is a sentence."""

    game: Game
    version: int
    play: int
    bases: list[str | None]
    batter: str
    pitcher: str | None
    batters_faced: int
    calls: list[str]
    hints: list[str]
    disputes: list[str]  # those that are open
    steps: tuple[Step, ...] = ()
    asks: Question | None = None
    question: str = ""


def half_inning(state: State) -> str:
    return f"{state.half.capitalize()} {ordinal(state.inning)}"


def score_line(game: Game) -> str:
    return ", ".join(f"{game.team(side).name} {game.state.score.of(side)}" for side in Side)


def status(game: Game) -> str:
    state = game.state
    if game.called:
        return f"Called, {half_inning(state).lower()}"
    if state.final:
        return "Final" if state.inning == 9 else f"Final/{state.inning}"
    return f"{half_inning(state)}, {state.outs} out"


def score_and_status(game: Game) -> str:
    return f"{score_line(game)} ({status(game)})"


def situation(history: History) -> Situation:
    game = history.game
    state, names, pitcher = game.state, Names(game), game.fielder(1)
    turn = history.open_turn
    asks = turn.question if turn else None
    runners = _runners(state).values()
    return Situation(
        game,
        history.version,
        game.next_number,
        [names(state.batting, runner) if runner else None for runner in runners],
        game.runner(BATTER).name,
        pitcher.name if pitcher else None,
        _batters_faced(history, pitcher.id) if pitcher else 0,
        [meaning for call in game.calls if (meaning := _meaning(game, call))],
        [] if turn or state.final else _hints(game),
        list(map(str, open_disputes(history))),
        turn.progress.steps if turn else (),
        asks,
        question_text(game, asks) if asks else "",
    )


def _meaning(game: Game, made: CallMade) -> str:
    """Word a call in force. For one by the program's manager, say what the player does next."""
    call = system_of(game).call(made.call)
    if call is None:
        return f"{made.call}: play it by your own game's rules, and type the result" if made.reason else ""
    if made.reason and call.starts and not turn_entries(game.pending):
        return f"{call.meaning}: type the card's result, or {call.word} for its chart"
    return call.meaning


def _hints(game: Game) -> list[str]:
    hints = system_of(game).hints(table_of(game))
    if not game.plays and (roll := first_roll(game)):  # once is enough
        return [*hints, f"To begin an at-bat, roll {card_dice_text(roll)}."]
    return hints


def _runners(state: State) -> dict[str, str | None]:
    return {str(base): state.runner(base) if base in state.occupied else None for base in (1, 2, 3)}


def _batters_faced(history: History, pitcher: str) -> int:
    return sum(
        moment.before.state.defense.pitcher == pitcher
        and moment.after.state.due_up != moment.before.state.due_up
        for moment in history.plays
    )


def situation_json(now: Situation) -> dict[str, Any]:
    game, state = now.game, now.game.state
    return {
        "game": game.start.game,
        "rules": game.start.rules,
        "version": now.version,
        "play": now.play,
        "inning": state.inning,
        "half": state.half,
        "outs": state.outs,
        "bases": _runners(state),
        "score": state.score._asdict(),
        "teams": {side.value: game.team(side).name for side in Side},
        "batter": None if state.final else state.runner(BATTER),
        "pitcher": None if state.final else state.defense.pitcher,
        "calls": [call.call for call in game.calls],
        "batters_faced": now.batters_faced,
        "hints": now.hints,
        "disputes": now.disputes,
        "final": state.final,
        "win": round(game.win_chance(Side.HOME), 4),
        "asks": _asks_json(now, now.asks) if now.asks else None,
    }


def _asks_json(now: Situation, asks: Question) -> dict[str, Any]:
    game = now.game
    common = {"choices": [], "dice": [], "text": now.question, "working": [step.text for step in now.steps]}
    if isinstance(asks, Choose):
        side = side_of(game, asks.by).value
        return {"kind": "decision", "side": side, **common, "choices": list(asks.choices)}
    if isinstance(asks, Roll):
        side = side_of(game, asks.by).value
        return {"kind": "roll", "side": side, **common, "dice": list(map(str, asks.dice))}
    if isinstance(asks, Look):
        keeper = game.side_with(owner := owner_of(game, asks.holder))
        cell = {"owner": owner.player or owner.kind, "table": asks.table, "cell": asks.cell}
        return {"kind": "cell", "side": keeper and keeper.value, **common, **cell}
    found, ratings = holder(game, asks.needs[0].holder), list(map(str, asks.needs))
    return {"kind": "rating", "side": found and found[0].value, **common, "ratings": ratings}
