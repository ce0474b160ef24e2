"""Joins a game to its dice system: the table that procedures see, and the turn that is open."""

from collections.abc import Sequence
from itertools import groupby

from scorebook.baseball.field import BATTER, FIELDERS, PITCHER, POSITION_CODES, POSITIONS, Side
from scorebook.baseball.team import Player
from scorebook.game.events import (
    CARD_DICE,
    CallMade,
    CardsBegun,
    CardsGave,
    CellRead,
    DecisionMade,
    DiceRolled,
    LogEntry,
    NothingHappened,
    ResultRead,
    RollWaived,
    is_card_dice,
)
from scorebook.game.fold import Game, work_of
from scorebook.support.words import capitalized, listed
from scorebook.systems import with_cards
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.driver import WAIVED, Turn
from scorebook.systems.procedure import CARD_RULE, Answer, Choose, Look, Question, Role, Roll, Says
from scorebook.systems.ratings import RUNNERS, Need
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

_ROWS_WITH_RANGES = 20  # a table as long as this is usually printed in ranges


def system_of(game: Game) -> System:
    return game.start.system


def side_of(game: Game, role: Role) -> Side:
    return game.state.batting if role is Role.OFFENSE else game.state.fielding


def holder(game: Game, name: str) -> tuple[Side, Player] | None:
    """Return the side and the player that a rating's holder, such as `B`, `R2` or `CF`, means now."""
    state = game.state
    if name in RUNNERS:
        start = RUNNERS.index(name)
        return (state.batting, game.runner(start)) if start == BATTER or start in state.occupied else None
    fielder = game.fielder(POSITIONS[name])
    return (state.fielding, fielder) if fielder else None


def table_of(game: Game) -> Tabletop:
    """Gather all that a dice procedure may know about the game as it stands."""
    state, system = game.state, system_of(game)
    batting, fielding = game.players.of(state.batting), game.players.of(state.fielding)
    order, field = state.offense.order, state.defense.field
    players = {
        name: batting[order[slot]]
        for name, slot in zip(RUNNERS, (state.slot(BATTER), *state.bases), strict=True)
        if slot
    }
    players |= {POSITION_CODES[at]: fielding[key] for at in FIELDERS if (key := field[at]) is not None}
    return Tabletop(
        state.outs,
        state.occupied,
        system.charts_with(game.start.house_cells),
        game.start.all_options,
        {name: player.ratings for name, player in players.items()},
        tuple(call.call for call in game.calls),
        state.runs_to_win,
        state.inning,
        state.format.innings,
        state.lead,
        state.runner(BATTER) == state.offense.pitcher,
        tuple(entry.event.faces for entry in game.pending if is_card_dice(entry.event)),
        revision=game.start.chart_revision,
        names={name: player.name for name, player in players.items()} | {"park": game.start.home.name},
        work=work_of(game, state.fielding),
    )


def tiring_point_of(game: Game) -> int | None:
    """Return how many batters the man on the mound can face, if the rules say.

    Where the players read the cards, the definition is loaded only for a pitcher who is rated for it.
    """
    system, pitcher = system_of(game), game.fielder(PITCHER)
    if (
        pitcher
        and not system.at_bat
        and any(scale.for_cards and scale.name in pitcher.ratings for scale in system.scales)
    ):
        system = with_cards(system) or system
    return system.tiring_point(table_of(game)) if pitcher and system.at_bat else None


def opens_turn(entry: LogEntry) -> bool:
    """Whether an event starts a turn: a reading of the cards, their result, or a call such as `steal`."""
    event = entry.event
    return isinstance(event, ResultRead | CardsBegun) or (isinstance(event, CallMade) and event.starts)


def turn_entries(pending: Sequence[LogEntry]) -> list[LogEntry]:
    """Return the event that opened the unfinished turn, and its dice and decisions. Empty if none is open."""
    entries: list[LogEntry] = []
    for entry in pending:
        if opens_turn(entry):
            entries = [entry]
        elif isinstance(entry.event, NothingHappened | CardsGave):
            entries = []
        elif entries and answer_in(entry) is not None:
            entries.append(entry)
    return entries


def answer_in(entry: LogEntry) -> Answer | None:
    """Return the answer that an event gave to a chart's question, or None if it is not one."""
    event = entry.event
    if isinstance(event, DiceRolled) and event.rule != CARD_DICE:
        return event.faces
    if isinstance(event, RollWaived):
        return WAIVED
    if isinstance(event, CellRead):
        return Says(event.table, event.cell, event.says)
    return event.choice if isinstance(event, DecisionMade) else None


def open_turn(game: Game) -> Turn | None:
    """Rebuild the turn that is under way at the charts, if any. Only its events are stored."""
    entries = turn_entries(game.pending)
    if not entries:
        return None
    first = entries[0].event
    if isinstance(first, ResultRead) and not first.charted:
        return None
    answers = tuple(answer for entry in entries if (answer := answer_in(entry)) is not None)
    if isinstance(first, CardsBegun):
        return CardTurn(system_of(game), table_of(game), first.call, answers)
    card = first.result if isinstance(first, ResultRead) else ""
    return Turn(system_of(game), table_of(game), card, answers)


def card_dice_text(question: Roll) -> str:
    """Word a throw on the cards: `red d6 and white d6 (and a d20, if you like)`, or `2d6`."""
    runs = ((die, len(list(same))) for die, same in groupby(question.dice))
    dice = listed(
        f"{count}{die}" if count > 1 else str(die) if die.color else f"a {die}" for die, count in runs
    )
    return f"{dice} (and a {question.if_needed}, if you like)" if question.if_needed else dice


def question_text(game: Game, question: Question) -> str:
    """Word the open question for a player, with what he may type."""
    if isinstance(question, Choose):
        team = game.team(side_of(game, question.by)).name
        shortcut = f" The dice alone mean {question.implied}." if question.implied else ""
        return f"{team}: {question.question} Type {listed(question.choices, 'or')}.{shortcut}"
    if isinstance(question, Roll):
        team = game.team(side_of(game, question.by)).name
        dice = listed(die.color or f"a {die}" for die in question.dice)
        if question.rule.startswith(CARD_RULE):
            dice = card_dice_text(question)
        if question.spare and not question.continues:
            dice = f"{len(question.dice) + question.spare}{question.dice[0]} (in order, or one at a time)"
        return f"{team}: roll {dice} for {question.purpose}, or type auto."
    if isinstance(question, Look):
        return f"{capitalized(question.about)}: what does it say? {_how_to_type(game, question)}"
    if game.start.options.get("ask") == "card":
        first, *others = map(_rating_text, question.needs)
        more = f" You may go on, in order: {', '.join(others)}." if others else ""
        return f"{_who(game, question.needs[0].holder)}: type his {first}.{more}"
    needs = "; ".join(
        f"{_who(game, name)}'s {', '.join(map(_rating_text, own))}"
        for name, own in groupby(question.needs, key=lambda need: need.holder)
    )
    return f"Type {needs}." if len(question.needs) == 1 else f"Type, in order: {needs}."


def _how_to_type(game: Game, question: Look) -> str:
    at_bat = system_of(game).at_bat
    assert at_bat is not None
    table = at_bat.tables[question.table]
    if table.words:
        return f"Type {listed(table.words, 'or')}."
    blank = ", or - for a blank" if table.blank else ""
    is_long = not table.holds and len(table.rows or ()) >= _ROWS_WITH_RANGES
    return f"Type it as printed{blank}." + (" Its range may come first, as in 1-15 K." if is_long else "")


def _rating_text(need: Need) -> str:
    return f"{need.scale.name} ({need.scale.meaning})"


def _who(game: Game, name: str) -> str:
    """Name a man as his card is found: `Mesa Foxes CF Lalo Ibarra`."""
    found = holder(game, name)
    if found is None:
        return name
    side, player = found
    position = game.state.lineups.of(side).position_of(player.id) or player.position
    return f"{game.team(side).name} {POSITION_CODES[position]} {player.name}"
