"""Feeds a procedure the answers so far, and gets back its next question or its outcome."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import product
from typing import NamedTuple, Self

from scorebook.baseball.play import Play, finished
from scorebook.refusals import Refusal
from scorebook.systems.dice import Die, Faces
from scorebook.systems.procedure import (
    Answer,
    Basis,
    Choose,
    Look,
    Outcome,
    Procedure,
    Question,
    Rate,
    Roll,
    Says,
    Step,
)
from scorebook.systems.ratings import Need
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

WAIVED: Faces = ()  # the answer to a roll that cannot change the result


class Progress(NamedTuple):
    """How far a procedure got: its working so far, and then its open question or its outcome."""

    steps: tuple[Step, ...]
    asked: tuple[Question, ...]  # the questions already answered
    question: Question | None = None
    outcome: Outcome | None = None


# A procedure that has paused, with its table, its working, the questions answered and the one that is open.
_Run = tuple[Procedure[Outcome], Tabletop, list[Step], list[Question], Step | Question | None]


@dataclass(frozen=True)
class Turn:
    """One use of the charts: a card's result, and the dice and decisions given for it so far."""

    system: System
    table: Tabletop
    card: str
    answers: tuple[Answer, ...] = ()
    _paused: list[_Run] = field(default_factory=list, init=False, repr=False, compare=False)

    def answered(self, answer: Answer) -> Self:
        """A procedure cannot be copied, so only the first answer to a turn goes on from where that paused."""
        later = type(self)(self.system, self.table, self.card, (*self.answers, answer))
        with suppress(IndexError):
            later._paused.append(self._paused.pop())
        return later

    @cached_property
    def progress(self) -> Progress:
        """Run the procedure on the answers so far."""
        try:
            procedure, table, steps, asked, yielded = self._paused.pop()
        except IndexError:
            table = self.table
            if table.charts.replaced:
                table = replace(table, charts=table.charts.watched())
            procedure, steps, asked, yielded = self.system.resolve(self.card, table), [], [], None
        while True:
            answer: Answer | None = None
            if isinstance(yielded, Step):
                steps += [*_house_cells(table, steps), yielded]
            elif yielded is not None:
                if len(asked) == len(self.answers) or not fits(answer := self.answers[len(asked)], yielded):
                    progress = Progress(tuple(steps), tuple(asked), question=yielded)
                    self._paused.append((procedure, table, steps, asked, yielded))
                    return progress
                asked.append(yielded)
            try:
                yielded = procedure.send(answer)
            except StopIteration as stop:
                outcome = finished(stop.value, table.occupied) if isinstance(stop.value, Play) else stop.value
                return Progress((*steps, *_house_cells(table, steps)), tuple(asked), outcome=outcome)

    @cached_property
    def question(self) -> Question | None:
        """The question to ask. One for a rating asks for the man's whole card, or all that the play needs."""
        question = self.progress.question
        if not isinstance(question, Rate):
            return question
        if self.table.options.get("ask") == "card":
            return Rate(self._card_of(question.needs))
        ahead = (need for guess in range(3) for need in _needs_ahead(self, guess))
        needs = list(dict.fromkeys((*question.needs, *ahead)))
        holders = [need.holder for need in needs]
        return Rate(tuple(sorted(needs, key=lambda need: holders.index(need.holder))))  # grouped by player

    def _card_of(self, needs: tuple[Need, ...]) -> tuple[Need, ...]:
        """Return what the first man's card has that is not known, beginning with what is needed now."""
        holder, table = needs[0].holder, self.table
        scales = (own for own in self.system.scales if table.reads_cards or not own.for_cards)
        rest = (Need(holder, scale) for scale in scales if scale.is_asked_of(holder))
        needed = [need for need in needs if need.holder == holder]
        others = (need for need in rest if all(need.scale != own.scale for own in needed))
        return (*needed, *(need for need in others if table.known(need) is None))

    def guessing(self, needs: tuple[Need, ...], guess: int) -> "Turn":
        """Return the turn with made-up values for these ratings: low, middling or high for 0, 1 or 2."""
        ratings = {holder: dict(own) for holder, own in self.table.ratings.items()}
        for need in needs:
            ratings.setdefault(need.holder, {})[need.key] = need.scale.guesses[guess]
        return replace(self, table=replace(self.table, ratings=ratings))

    @property
    def question_after_ratings(self) -> Question | None:
        """The question that would come next, were the ratings known. None if there is none to be seen."""
        turn = self
        with suppress(Refusal):
            while isinstance(question := turn.progress.question, Rate):
                turn = turn.guessing(question.needs, 1)
            return question
        return None

    @property
    def takes_dice_next(self) -> bool:
        """Whether dice could be typed next, were the ratings known."""
        question = self.question_after_ratings
        return not isinstance(question, Choose) or question.implied is not None


def _house_cells(table: Tabletop, shown: list[Step]) -> list[Step]:
    """Return a step for each house's cell that has been read, and that the working does not yet show."""
    charts = table.charts
    if not charts.house_cells_read:
        return []
    steps = (
        Step(path, f"House chart: {path} is {charts.cells[path]}.", Basis.HOUSE)
        for path in charts.house_cells_read
    )
    return [step for step in dict.fromkeys(steps) if step not in shown]


class Ending(NamedTuple):
    """Where one path of a walk stopped. The dice take that path in `ways` rolls out of `out_of`."""

    turn: Turn
    outcome: Outcome | None  # None if the path stopped at a question, or the rules refused it
    ways: int
    out_of: int

    @property
    def chance(self) -> Fraction:
        return Fraction(self.ways, self.out_of)


def walk(
    turn: Turn, go_on: Callable[[Turn, Question], Roll | list[Turn]], ways: int = 1, out_of: int = 1
) -> Iterator[Ending]:
    """Follow a turn down every path that it can take, and yield the end of each.

    At each question `go_on` returns the roll, to try every face of it, or the turns to follow (none to stop).
    """
    try:
        question, outcome = turn.progress.question, turn.progress.outcome
    except Refusal:
        question = outcome = None
    following = go_on(turn, question) if question else []
    if isinstance(following, Roll):
        groups = roll_groups(following)
        rolls = sum(map(len, groups))
        for group in groups:
            yield from walk(turn.answered(group[0]), go_on, ways * len(group), out_of * rolls)
    elif following:
        for later in following:
            yield from walk(later, go_on, ways, out_of)
    else:
        yield Ending(turn, outcome, ways, out_of)


def _needs_ahead(start: Turn, guess: int) -> list[Need]:
    """Find the ratings that any dice or decisions could call for, guessing at each to see what follows."""
    needs: list[Need] = []

    def go_on(turn: Turn, question: Question) -> Roll | list[Turn]:
        if isinstance(question, Rate):
            needs.extend(question.needs)
            return [turn.guessing(question.needs, guess)]
        if isinstance(question, Choose):
            return [] if question.starts_play else [turn.answered(choice) for choice in question.choices]
        return question if isinstance(question, Roll) and question.reads and not question.always else []

    list(walk(start, go_on))  # only the questions on the way matter, and not the endings
    return needs


def fits(answer: Answer, question: Question) -> bool:
    """Whether a stored answer is a possible answer to this question."""
    if isinstance(question, Roll):
        if answer == WAIVED:
            return question.reads is not None and not question.always
        dice = (*question.dice, question.if_needed) if question.if_needed else question.dice
        return (
            isinstance(answer, tuple)
            and len(answer) in (len(question.dice), len(dice))
            and all(face in die.faces for face, die in zip(answer, dice, strict=False))
        )
    if isinstance(question, Look):
        return isinstance(answer, Says) and (answer.table, answer.cell) == (question.table, question.cell)
    return isinstance(question, Choose) and answer in question.choices


def roll_groups(question: Roll) -> list[list[Faces]]:
    """Group every possible roll by what it means, so that only one of each group need be tried."""
    return (_grouped if len(question.dice) == 1 else _grouped_once)(question.dice, question.reads)


def _grouped(dice: tuple[Die, ...], reads: Callable[[Faces], Hashable] | None) -> list[list[Faces]]:
    alike: dict[object, list[Faces]] = {}
    for faces in product(*(die.faces for die in dice)):
        alike.setdefault(reads(faces) if reads else faces, []).append(faces)
    return list(alike.values())


_grouped_once = lru_cache(500)(_grouped)  # for a procedure that gives the same `reads` for the same odds


def is_moot(turn: Turn, question: Roll) -> bool:
    """Whether every face of the open roll reads the same, or ends the play the same way."""
    if question.reads is None or question.always:
        return False
    first, *others = (turn.answered(group[0]) for group in roll_groups(question))
    return all(first.progress.outcome and one.progress.outcome == first.progress.outcome for one in others)


def leaves_unread(turn: Turn, faces: Faces) -> bool:
    """Whether the rest of the throw goes unread once the open roll shows these faces."""
    following = turn.answered(faces).progress.question
    return not (isinstance(following, Rate) or (isinstance(following, Roll) and following.continues))
