"""Finds rolls that were undone, and then rolled differently or never rolled again."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from scorebook.baseball.field import BATTER, Side
from scorebook.game.cells import card_stage
from scorebook.game.charts_in_play import open_turn, turn_entries
from scorebook.game.events import Corrected, Correction, DiceRolled, is_card_dice
from scorebook.game.history import History, Moment
from scorebook.systems.dice import Faces
from scorebook.systems.procedure import Roll

_GIVEN_UP = (Correction.STRIKE, Correction.RESUME)
_HOW = {Correction.UNDO: "undone", Correction.FIX: "fixed"}


class Throw(NamedTuple):
    """Dice that were thrown together, though a chart may read them one at a time or not at all."""

    first: DiceRolled
    faces: Faces
    version: int  # of its last roll
    play: str
    nth: int  # among the rolls for its rule on its play
    opens: bool  # it is the play's first throw on the cards, whether the book read it or only noted it
    half: tuple[int, Side]
    batter: int

    def is_like(self, other: "Throw") -> bool:
        return (self.opens and other.opens) or (self.first.rule, self.nth) == (other.first.rule, other.nth)

    def differs_from(self, other: "Throw") -> bool:
        return any(own != theirs for own, theirs in zip(self.faces, other.faces, strict=False))

    def __str__(self) -> str:
        drawn = "drawn by the program, " if self.first.drawn else ""
        return f"{' '.join(map(str, self.faces))} ({drawn}event {self.version})"


class Reroll(NamedTuple):
    throw: Throw
    how: Correction
    again: Throw | None

    def __str__(self) -> str:
        then = f"came back {self.again}" if self.again else "has not been rolled again"
        how = _HOW.get(self.how, "amended")
        return f"The roll for {self.throw.first.purpose} was {self.throw}. It was {how}, and {then}."


def rerolls(history: History) -> list[Reroll]:
    gone = history.struck
    struck_by = {
        target: (version, event.how)
        for version, event, _ in reversed(history.raw)
        if isinstance(event, Corrected) and (version not in gone or event.how is Correction.UNDO)
        for target in event.strikes
    }
    throws = _throws(history) if gone else []
    later, standing = _Later(throws), _Later([throw for throw in throws if throw.version not in gone])
    found: dict[object, Reroll] = {}  # dice that a `fix` kept are on record twice, and are listed once
    for throw in (throw for throw in throws if throw.version in gone):
        version, how = struck_by[throw.version]
        replacements = _replacements(throw, version, later, standing)
        first = next(replacements, None)
        if first and (again := _first_different(throw, chain([first], replacements))):
            found.setdefault((throw.faces, again.version), Reroll(throw, how, again))
        elif not (first or how in _GIVEN_UP or _was_retyped(throw, version, later)):
            found.setdefault((throw.faces, throw.play, throw.first.rule), Reroll(throw, how, None))
    return list(found.values())


class _Later:
    """Finds the throws after a version without a walk through those before it."""

    def __init__(self, throws: list[Throw]) -> None:
        self._among: dict[object, list[Throw]] = defaultdict(list)
        for own in throws:
            for key in (None, own.play, (own.half, own.batter), (own.play, own.faces)):
                self._among[key].append(own)

    def after(self, version: int, among: object = None) -> Iterator[Throw]:
        """`among` is a play, a half-inning with a batter, or a play with the faces thrown."""
        throws = self._among[among]
        first = bisect_right(throws, version, key=lambda throw: throw.version)
        return (throws[at] for at in range(first, len(throws)))


def _throws(history: History) -> list[Throw]:
    throws: dict[int, Throw] = {}
    continued = set()
    for moment in history.as_entered:
        version, roll, _ = moment.entry
        if not isinstance(roll, DiceRolled):
            continue
        faces, game = (*roll.faces, *roll.unread), moment.before
        if begun := throws.get(_continues(moment, roll)):
            continued.add(begun.version)
            throws[version] = begun._replace(faces=(*begun.faces, *faces), version=version)
        else:
            nth = sum(isinstance(e.event, DiceRolled) and e.event.rule == roll.rule for e in game.pending)
            opens = is_card_dice(roll) and not any(is_card_dice(entry.event) for entry in game.pending)
            half, batter = (game.state.inning, game.state.batting), game.state.slot(BATTER)
            throws[version] = Throw(roll, faces, version, moment.number, nth, opens, half, batter)
    return [throw for version, throw in throws.items() if version not in continued]


def _continues(moment: Moment, roll: DiceRolled) -> int:
    """Return the version of the earlier roll that was part of the same throw, or 0."""
    if is_card_dice(roll):  # a die that is thrown `if needed` has its throw's rule, a dot and its own name
        stage, rule = card_stage(moment.before.pending), roll.rule.rpartition(".")[0]
        return next((e.version for e in stage if is_card_dice(e.event) and e.event.rule == rule), 0)
    turn = open_turn(moment.before)
    question = turn.progress.question if turn else None
    together = isinstance(question, Roll) and question.continues
    return turn_entries(moment.before.pending)[-1].version if together else 0


def _replacements(throw: Throw, version: int, later: _Later, standing: _Later) -> Iterator[Throw]:
    """Find the throws that replaced one: on the same play, or else later for the same batter."""
    same_play = filter(throw.is_like, chain(later.after(version, throw.play), standing.after(0, throw.play)))
    if first := next(same_play, None):
        return chain([first], same_play)
    return islice(filter(throw.is_like, later.after(version, (throw.half, throw.batter))), 1)


def _first_different(throw: Throw, replacements: Iterator[Throw]) -> Throw | None:
    for other in replacements:
        if other.differs_from(throw):
            return other
        if len(other.faces) >= len(throw.faces):
            break  # the same dice were entered again, so any later change is reported for that entry
    return None


def _was_retyped(throw: Throw, version: int, later: _Later) -> bool:
    """Tell whether the same dice were entered again, for a corrected result or after missed plays."""
    following = next(later.after(version), None)
    if following and (following.half, following.faces) == (throw.half, throw.faces):
        return True
    return any(later.after(version, (throw.play, throw.faces)))
