"""What a steal or a bunt is worth now: by the rules' own odds, or else by each way that it can end."""

from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from scorebook.baseball.field import BATTER, FIRST, FIRST_BASEMAN, PITCHER
from scorebook.baseball.play import Cause, Play, Result, put_out, safe
from scorebook.game.charts_in_play import system_of, table_of
from scorebook.game.fold import Game
from scorebook.managing.outlook import NoOdds, Outlook, Weigher
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.driver import Turn
from scorebook.systems.procedure import CellReader

# A dice game that has a call of one of these names is asked for its odds.
STEAL, BUNT, SQUEEZE = "steal", "bunt", "squeeze"


class Weighed(NamedTuple):
    outlook: Outlook
    assumed: list[str]  # the names of the ratings that were taken as middling


def is_a_tactic(call: str) -> bool:
    """Whether a call is a steal or a bunt of some kind, such as `steal third`."""
    return call.partition(" ")[0] in (STEAL, BUNT, SQUEEZE)


def weigh_call(game: Game, word: str, cell: CellReader) -> Weighed | None:
    """Return the odds of a call, or None if these rules do not have it or cannot give them."""
    system = system_of(game)
    if (call := system.call(word)) is None or not call.is_open(table := table_of(game)):
        return None
    table, weigher = replace(table, calls=(*table.calls, word)), Weigher(game, cell)
    with suppress(NoOdds):
        if call.starts or (call.on_cards and table.reads_cards):
            turn = Turn(system, table, "") if call.starts else CardTurn(system, table, word)
            return Weighed(weigher.outlook(turn), weigher.assumed_names)
    return None


def steal_stakes(game: Game, base: int) -> tuple[float, float]:
    """Return the batting side's chance of winning if the runner on a base steals, and if he is caught."""
    moves = safe(base, base + 1, Cause.STEAL), put_out(base, base + 1, (), Cause.STEAL)
    stolen, caught = (Weigher(game).after(Play(Result.NONE, (move,))).win for move in moves)
    return stolen, caught


def after_a_sacrifice(game: Game) -> float:
    """Return the batting side's chance of winning if the batter is out and each runner takes a base."""
    runners = (safe(base, base + 1) for base in sorted(game.state.occupied, reverse=True))
    return (
        Weigher(game)
        .after(Play(Result.OUT, (put_out(BATTER, FIRST, (PITCHER, FIRST_BASEMAN)), *runners)))
        .win
    )
