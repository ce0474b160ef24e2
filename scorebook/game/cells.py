"""The cells that a game has read: whose they are, and whether a typed result is what they gave."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import TYPE_CHECKING

from scorebook.baseball.field import Side
from scorebook.game.charts_in_play import holder, system_of, table_of
from scorebook.game.events import (
    CARD_DICE,
    CallMade,
    CardsBegun,
    CardsGave,
    CellRead,
    Corrected,
    DiceRolled,
    LineHeld,
    LogEntry,
    NothingHappened,
    Owner,
    ResultRead,
    is_card_dice,
)
from scorebook.game.fold import Game
from scorebook.systems import with_cards
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.cards.results import are_alike
from scorebook.systems.dice import Faces
from scorebook.systems.procedure import Roll

if TYPE_CHECKING:
    from scorebook.systems.cards.at_bat import Table


def owner_of(game: Game, name: str) -> Owner:
    """Return whose card a holder such as `B`, `SS`, `park` or `game` means now."""
    if name == "park":
        return Owner("park")
    if name == "game":
        return Owner("game")
    found = holder(game, name)
    assert found is not None
    return _player(found[0], found[1].id)


@lru_cache(200)
def _player(side: Side, player: str) -> Owner:
    return Owner("player", side, player)


def tables_of(game: Game) -> Mapping[str, "Table"]:
    """Return the cards and charts that the book can read in this game, by name."""
    system = with_cards(system_of(game))
    return system.at_bat.tables if system and system.at_bat else {}


def table_named(game: Game, name: str) -> "Table":
    return tables_of(game)[name]


def first_roll(game: Game) -> Roll | None:
    """Return the roll that begins an at-bat, if the book reads the cards and nothing must be asked first."""
    table = table_of(game)
    question = CardTurn(system_of(game), table, "").progress.question if table.reads_cards else None
    return question if isinstance(question, Roll) else None


def held_line(pending: Sequence[LogEntry]) -> LineHeld | None:
    """Return the rest of a line that is still waiting: since it was typed, only cells have been read."""
    for _, event, _ in reversed(pending):
        if not isinstance(event, CellRead | Corrected):
            return event if isinstance(event, LineHeld) else None
    return None


def this_pitch(pending: Sequence[LogEntry]) -> list[LogEntry]:
    """Return the pending events since the cards or the charts last gave no play."""
    return list(takewhile(lambda e: not isinstance(e.event, NothingHappened), reversed(pending)))[::-1]


def card_stage(pending: Sequence[LogEntry]) -> list[LogEntry]:
    """Return the pending events from the start of the latest reading of the cards. Empty if there is none."""
    entries = this_pitch(pending)
    starts = [at for at, entry in enumerate(entries) if isinstance(entry.event, CardsBegun)]
    return entries[starts[-1] :] if starts else []


def noted_dice(game: Game) -> tuple[CardTurn, Faces] | None:
    """Return a turn at the cards, and the dice that a `dice` line noted for it, if the rules have cards."""
    rolls = [e.event for e in this_pitch(game.pending) if isinstance(e.event, DiceRolled)]
    faces = tuple(face for roll in rolls if roll.rule == CARD_DICE for face in roll.faces)
    system = with_cards(system_of(game)) if faces else None
    return (CardTurn(system, table_of(game), ""), faces) if system else None


def misreading(game: Game) -> str:
    """Return what the cards gave, such as `F8` or `no K`, if the result just entered is another. Else ""."""
    events = [entry.event for entry in this_pitch(game.pending)]
    given = next((event.result for event in reversed(events) if isinstance(event, CardsGave)), None)
    last = events[-1] if events else None
    if given is None or not (isinstance(last, ResultRead) or (isinstance(last, CallMade) and last.starts)):
        return ""
    if not given:
        return f"no {last.result}" if isinstance(last, ResultRead) and _was_missed(game, last.result) else ""
    system, table = system_of(game), table_of(game)
    checks = {call.word for call in system.calls if call.checks_a_card}
    wanted = set(takewhile(checks.__contains__, given.lower().split()))
    result = " ".join(given.split()[len(wanted) :])
    if system.call(result.lower()):
        return "" if result.lower() in table.calls and wanted == checks.intersection(table.calls) else given
    if not isinstance(last, ResultRead) or not are_alike(result, last.result, system, table):
        return given
    # A check changes nothing on a play that is typed as finished, or on one with no batted ball.
    is_checked = last.charted and result[-1:].isdigit()
    return given if is_checked and wanted != checks.intersection(table.calls) else ""


def _was_missed(game: Game, typed: str) -> bool:
    """Whether the dice stop short of a result, having failed the check that would have given this one."""
    system, table = with_cards(system_of(game)), table_of(game)
    events = [entry.event for entry in card_stage(game.pending) or this_pitch(game.pending)]
    says = {(read.table, read.cell): read.says for read in events if isinstance(read, CellRead)}
    if system is None or not says:
        return False
    faces = tuple(face for roll in events if is_card_dice(roll) for face in roll.faces)
    call = events[0].call if isinstance(events[0], CardsBegun) else ""
    turn = CardTurn(system, table, call).given(faces, lambda look: says.get((look.table, look.cell)))
    if not isinstance(turn.progress.question, Roll):
        return False
    return any(are_alike(missed, typed, system, table) for missed in turn.results_missed())
