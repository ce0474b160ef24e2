"""Plays one game out. It makes the events that typing `auto` would, without reading a line for each."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from scorebook.baseball.play import Play
from scorebook.entry.answering import close_turn, decision_made, dice_rolled
from scorebook.entry.plays import make_calls, opening_for_a_call
from scorebook.game.cells import owner_of
from scorebook.game.charts_in_play import holder, side_of, system_of, table_of
from scorebook.game.events import (
    CardsBegun,
    CardsGave,
    CellRead,
    Event,
    GameStarted,
    LogEntry,
    Owner,
    PlayResolved,
    ResultRead,
    RollWaived,
    RunRuled,
    Stamp,
    Substituted,
)
from scorebook.game.fold import begin, evolve
from scorebook.game.history import History, Moment
from scorebook.managing.manager import next_move
from scorebook.managing.moves import Move
from scorebook.refusals import Refusal, Remedy
from scorebook.support.words import capitalized, listed
from scorebook.systems.answers import AUTO
from scorebook.systems.cards.results import opening_of
from scorebook.systems.dice import Die
from scorebook.systems.driver import WAIVED, Turn, is_moot
from scorebook.systems.line_start import Opening
from scorebook.systems.procedure import Answer, CardResult, Choose, Look, NoPlay, Question, Roll, Says
from scorebook.systems.tabletop import Tabletop

MOST_EVENTS = 15_000  # about 200 innings, and within what a book takes for one game

Cards = Callable[[Owner, str, str], str | None]  # what a cell says, by its owner, table and address

# The same few events come again and again, and each is checked and written out only once.
_begun, _gave, _read, _resolved = (
    lru_cache(2000)(kind) for kind in (CardsBegun, CardsGave, ResultRead, PlayResolved)
)


@lru_cache(2000)
def _stamped(stamp: Stamp, line: str, part: int) -> Stamp:
    return stamp.changed(line=line, part=part)


class _Lacking(Exception):
    """Not a refusal, which a reading of the cards would take for its outcome."""


class Autoplay:
    def __init__(self, start: GameStarted, stamp: Stamp, cards: Cards, roller: Callable[[Die], int]) -> None:
        self.game = self._opening = begin(start)
        self._system, self._cards, self._roller, self._stamp = system_of(self.game), cards, roller, stamp
        self._entries, self._moments = [LogEntry(1, start, stamp)], list[Moment]()
        self._line, self._part = "", 0
        self._stamps: dict[tuple[str, int], Stamp] = {}

    def add(self, event: Event) -> int:
        place, before = (self._line, self._part), self.game
        if place not in self._stamps:
            self._stamps[place] = _stamped(self._stamp, *place)
        self._entries.append(entry := LogEntry(len(self._entries) + 1, event, self._stamps[place]))
        self.game, self._part = evolve(before, entry), self._part + 1
        self._moments.append(Moment(entry, before, self.game))
        return entry.version

    def history(self) -> History:
        """Play to the end, and return the game."""
        try:
            while not self.game.state.final:
                if len(self._entries) > MOST_EVENTS:
                    raise Refusal("It would never end with these cards.")
                if not ((move := next_move(self.game, self._cell)) and self._make(move)):
                    self._line, self._part = AUTO, 0
                    self._read_the_cards("", table_of(self.game))
        except _Lacking as lacking:
            raise Refusal(str(lacking), remedy=Remedy.MAKE_CARDS) from None
        return History(tuple(self._entries), self._opening, tuple(self._moments))

    def _cell(self, look: Look) -> str | None:
        return self._cards(owner_of(self.game, look.holder), look.table, look.cell)

    def _make(self, move: Move) -> bool:
        """Make a move, unless it is a call that these rules have no way to play."""
        self._line, self._part = move.what, 0
        for spot in move.spots:
            self.add(Substituted(side=move.side, spot=spot, automatic=True, reason=move.reason))
        if not move.call:
            return True
        if (opening := opening_for_a_call(move.call, self._system, table_of(self.game))) is None:
            return False
        make_calls(self, opening, automatic=True, reason=move.reason)
        if opening.reading is None:
            self._play(opening)
        else:
            self._read_the_cards(opening.reading, table_of(self.game))
        return True

    def _read_the_cards(self, call: str, table: Tabletop) -> None:
        assert self._system.at_bat is not None
        if self.game.state.defense.vacancies:
            raise Refusal(f"{self.game.team(self.game.state.fielding).name} have run out of players.")
        self.add(_begun(call=call))
        outcome = self._system.at_bat.read(self._system, call, table, self._answer)
        if isinstance(outcome, CardResult):
            if not outcome.line:
                raise Refusal(outcome.fault)
            self.add(_gave(result=outcome.line))
            make_calls(self, opening := opening_of(outcome.line, self._system, table), automatic=True)
            self._play(opening)
        else:
            close_turn(self, outcome)

    def _play(self, opening: Opening) -> None:
        if opening.text:
            self.add(_read(result=opening.text, charted=opening.built is None))
        if opening.built:
            version = self.add(_resolved(play=opening.built.play))
            for runner, rbi, earned in opening.built.judgements:
                self.add(RunRuled(play=version, runner=runner, rbi=rbi, earned=earned))
            return
        turn = Turn(self._system, table_of(self.game), opening.card or "")
        while question := turn.progress.question:
            if isinstance(question, Roll) and is_moot(turn, question):
                self.add(RollWaived(rule=question.rule))
                turn = turn.answered(WAIVED)
            else:
                turn = turn.answered(self._answer(question))
        assert isinstance(turn.progress.outcome, Play | NoPlay)
        close_turn(self, turn.progress.outcome)

    def _answer(self, question: Question) -> Any:
        """Record and return the answer: a roll, what a cell says, or the choice of a team with no manager."""
        answer: Answer
        if isinstance(question, Look):
            owner = owner_of(self.game, question.holder)
            if (says := self._cards(owner, question.table, question.cell)) is None:
                raise _Lacking(f"{capitalized(question.about)} is not known.")
            self.add(CellRead(owner=owner, table=question.table, cell=question.cell, says=says))
            return Says(question.table, question.cell, says)
        if isinstance(question, Roll):
            answer = tuple(map(self._roller, question.dice))
            self.add(dice_rolled(side_of(self.game, question.by), question, answer, drawn=True))
        elif isinstance(question, Choose):
            answer = question.automatic
            self.add(decision_made(side_of(self.game, question.by), question, answer, automatic=True))
        else:
            men = ((holder(self.game, need.holder), need.scale.name) for need in question.needs)
            raise _Lacking(f"{listed(f'{man[1].name} has no {name}' for man, name in men if man)}.")
        return answer
