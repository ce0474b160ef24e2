"""Weighs a turn: the exact odds of each play that it can give, and the chance of winning that follows."""

from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

from scorebook.baseball.play import Play, Result
from scorebook.baseball.win_chance import win_chance
from scorebook.game.charts_in_play import side_of
from scorebook.game.fold import Game
from scorebook.refusals import Refusal
from scorebook.systems.card_turn import CardTurn
from scorebook.systems.cards.results import opening_of
from scorebook.systems.driver import Turn, walk
from scorebook.systems.procedure import (
    CardResult,
    CellReader,
    Choose,
    Look,
    NoPlay,
    Question,
    Rate,
    Role,
    Roll,
    Says,
)
from scorebook.systems.ratings import RUNNERS, Need

_MOST_QUESTIONS = 3_000  # past these, the odds would keep the players waiting
_NO_PLAY = Play(Result.NONE)


class NoOdds(Exception):
    """The odds turn on a cell that is not known, or there are too many ways for the dice to fall."""


class Outlook(NamedTuple):
    win: float  # the batting side's chance
    plays: dict[Play, float]  # each as it counts, with its chance


class Weigher:
    """Weighs the turns of one moment in a game. `assumed` gathers the ratings that it took as middling."""

    def __init__(self, game: Game, cell: CellReader = lambda look: None) -> None:
        self.game, self._cell, self._questions = game, cell, 0
        self.assumed: dict[Need, None] = {}
        self._after: dict[Play, Outlook] = {}  # since many rolls give the same play

    @property
    def assumed_names(self) -> list[str]:
        """Name a fielder's rating with his position, as `P.SB`, since a runner may have one of that name."""
        return [need.scale.name if need.holder in RUNNERS else str(need) for need in self.assumed]

    def after(self, play: Play) -> Outlook:
        if (known := self._after.get(play)) is None:
            state = self.game.state
            counted = state.counted(play)
            win = win_chance(state.after(counted), state.batting, self.game.start.expectancy)
            known = self._after[play] = Outlook(win, {counted: 1.0})
        return known

    def outlook(self, turn: Turn) -> Outlook:
        """Try every roll that is left. A manager makes his best choice; a team with none, its usual one."""
        win, plays = 0.0, defaultdict[Play, float](float)
        for end, outcome, share in self._endings(turn):
            later = self._from_the_end(end, outcome)
            win += share * later.win
            for play, chance in later.plays.items():
                plays[play] += share * chance
        return Outlook(win, plays)

    def _endings(self, turn: Turn) -> list[tuple[Turn, object, float]]:
        """Return where each path stops, with its chance. The cards' own odds are the quicker way."""
        at_bat = turn.system.at_bat if isinstance(turn, CardTurn) and not turn.answers else None
        if at_bat and (chances := at_bat.chances(turn.system, turn.table, self._cell, turn.card)):
            return [(turn, outcome, float(chance)) for outcome, chance in chances.items()]
        return [(end.turn, end.outcome, end.ways / end.out_of) for end in walk(turn, self._go_on)]

    def choices(self, turn: Turn, question: Choose) -> dict[str, Outlook]:
        return {choice: self.outlook(turn.answered(choice)) for choice in question.choices}

    def _go_on(self, turn: Turn, question: Question) -> Roll | list[Turn]:
        self._questions += 1
        if self._questions > _MOST_QUESTIONS:
            raise NoOdds
        if isinstance(question, Rate):
            self.assumed |= dict.fromkeys(question.needs)
            return [turn.guessing(question.needs, 1)]
        if isinstance(question, Look):
            if (text := self._cell(question)) is None:
                raise NoOdds
            return [turn.answered(Says(question.table, question.cell, text))]
        if isinstance(question, Choose):
            is_automatic = self.game.start.is_unmanaged(side_of(self.game, question.by))
            return [turn.answered(question.automatic)] if is_automatic else []
        return question

    def _from_the_end(self, turn: Turn, outcome: object) -> Outlook:
        """Go on from where a path stopped: at a play, at a card's result, or at a manager's decision."""
        if isinstance(outcome, Play | NoPlay):
            return self.after(outcome if isinstance(outcome, Play) else _NO_PLAY)
        if isinstance(outcome, CardResult) and outcome.line:
            opening = opening_of(outcome.line, turn.system, turn.table)
            if opening.built:
                return self.after(opening.built.play)
            return self.outlook(Turn(turn.system, opening.table, opening.card or ""))
        with suppress(Refusal):  # the rules cannot play it with these ratings
            if isinstance(question := turn.progress.question, Choose):
                best = max if question.by is Role.OFFENSE else min
                return best(self.choices(turn, question).values(), key=lambda outlook: outlook.win)
        raise NoOdds
