"""The exact chance of each result that the cards can give in one matchup.

Many rolls lead to the same table, as when a d20 misses its check. The odds from there on are worked out
once, and serve every reading that agrees in all that the rest of it looked at.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from itertools import product
from typing import Any, NamedTuple

from scorebook.refusals import Refusal
from scorebook.systems.cards.actions import Cell, Template
from scorebook.systems.cards.at_bat import Table
from scorebook.systems.cards.expressions import Ordering, Scope, Value
from scorebook.systems.cards.reading import ROLL_AGAIN, Reading
from scorebook.systems.cards.throws import Group, Throw
from scorebook.systems.dice import Die, Faces
from scorebook.systems.procedure import (
    Answer,
    CardResult,
    Choose,
    Look,
    NoPlay,
    Outcome,
    Question,
    Rate,
    Roll,
    Says,
)
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

MAX_READINGS = 300_000

Ending = Outcome | Look | Rate  # a question stands for the rolls that land on something unknown


class _Stopped(Exception):
    def __init__(self, question: Look | Rate) -> None:
        self.question = question


class _Unthrown(Exception):
    """The reading needs a group of dice. `shown` gives the number that they make."""

    def __init__(self, place: Hashable, dice: tuple[Die, ...], shown: Callable[[Faces], int]) -> None:
        self.place, self.dice, self.shown = place, dice, shown


class _Bound(NamedTuple):
    """A group of dice was only compared with a number, so every roll on the same side of it reads alike."""

    place: Hashable
    orders: Ordering
    number: int


class _Reached(Exception):
    """The reading has come to a table, or to one of its cells. `go_on` takes it further."""

    def __init__(self, place: Hashable, go_on: "_Rest") -> None:
        self.place, self.go_on = place, go_on


class _Odds(NamedTuple):
    chances: dict[Ending, Fraction]
    looked_at: frozenset[Hashable]  # the values, dice and visits that they depend on


class _Walk(Reading):
    """A reading that stops at each table and cell, and at each die that it has not been given."""

    def __init__(
        self, system: System, table: Tabletop, cell: Callable[[Look], str | None], given: tuple[Answer, ...]
    ) -> None:
        super().__init__(system, table, self._answer)
        self.cell, self.decisions = cache(cell), list[Choose]()  # that any copy has come to
        self.throws = [answer for answer in given if isinstance(answer, tuple)]  # whole, as they were typed
        self.choices = [answer for answer in given if isinstance(answer, str)]
        self.faces: list[Faces] = []  # for the next dice that are read
        self.fixed: dict[Hashable, Any] = {}  # the ratings, cells and lines that any copy has read
        self.looked_at: set[Hashable] = set()  # since it last stopped

    def given(self, faces: tuple[Faces, ...]) -> "_Walk":
        """Return a copy that goes on with these dice."""
        walk = object.__new__(_Walk)
        vars(walk).update(vars(self))
        walk.known, walk.thrown, walk.visited = dict(self.known), dict(self.thrown), set(self.visited)
        walk.pending, walk.throws, walk.choices = self.pending[:], self.throws[:], self.choices[:]
        walk.ask, walk.faces, walk.looked_at = walk._answer, list(faces), set()
        return walk

    def _answer(self, question: Question) -> Any:
        if isinstance(question, Choose):
            self.decisions.append(question)
            return self.choices.pop(0) if self.choices else question.automatic
        if isinstance(question, Look) and (text := self.cell(question)) is not None:
            return Says(question.table, question.cell, text)
        if isinstance(question, Roll):  # it is asked only while a typed throw is left
            return self.throws.pop(0)
        raise _Stopped(question)

    def _go(self, name: str) -> str | NoPlay:
        if name in self.rules.tables and not self.result:  # a check's table comes back to the checks
            raise _Reached(name, lambda walk: walk.checked(Reading._go(walk, name)))
        return super()._go(name)

    def _obey(self, table: Table, cell: Cell) -> str | NoPlay:
        if not self.result:
            raise _Reached(
                (table.name, cell.text), lambda walk: walk.checked(Reading._obey(walk, table, cell))
            )
        return super()._obey(table, cell)

    def _visit(self, place: str) -> None:
        self.looked_at.add(_Visit(place))
        super()._visit(place)

    def value(self, name: str) -> Value:
        self.looked_at.add(name)
        return super().value(name)

    def compares(self, name: str, orders: Ordering, bound: Callable[[Scope], int]) -> bool:
        throw, group = self.rules.dice.get(name, (None, None))
        if throw is None or (group is None and len(throw.required) > 1):
            return super().compares(name, orders, bound)
        group = group or throw.required[0]
        place = throw.name, throw.places[id(group)]
        was_read, shown = place in self.looked_at, self._rolled(throw, group)
        if not was_read:
            self.looked_at.remove(place)
        self.looked_at.add(test := _Bound(place, orders, bound(self)))
        return orders(shown, test.number)

    def _rolled(self, throw: Throw, group: Group) -> int:
        place = throw.name, throw.places[id(group)]
        self.looked_at.add(place)
        if (throw.name, 0) not in self.thrown and self.throws:
            self._throw(throw)
        if place not in self.thrown and self.throws:
            return super()._rolled(throw, group)
        if place not in self.thrown:  # the other dice of its throw need not be tried until they are read
            sign, dice = self._dice_of(group)
            if not self.faces:
                raise _Unthrown(place, dice, lambda faces: sign * group.shown(faces, dice))
            self.thrown[place] = sign * group.shown(self.faces.pop(0), dice)
        return self.thrown[place]

    def rating(self, holder: str, name: str) -> Value:
        if (holder, name) not in self.fixed:
            self.fixed[holder, name] = super().rating(holder, name)
        value: Value = self.fixed[holder, name]
        return value

    def _cell(self, table: Table) -> Cell:
        place = table.name, tuple(own.value(self) for own in (table.holder, table.column, table.row) if own)
        if place not in self.fixed:
            self.fixed[place] = super()._cell(table)
        cell: Cell = self.fixed[place]
        return cell

    def _first_playable(self, results: tuple[Template, ...]) -> str:
        """Parse each result once. One with an expression in it is worked out first."""
        if len(results) > 1 and any(template[1:] for template in results):
            return super()._first_playable(results)
        plain = tuple(tuple(p if isinstance(p, str) else str(p.value(self)) for p in own) for own in results)
        if plain not in self.fixed:
            self.fixed[plain] = super()._first_playable(plain)
        return str(self.fixed[plain])

    def state(self, keys: tuple[Hashable, ...]) -> tuple[object, ...]:
        """Return what it knows of some values, dice and visits."""
        known: dict[Any, Any] = {**self.known, **self.thrown}

        def one(key: Hashable) -> object:
            if type(key) is _Bound:
                return key.orders(known[key.place], key.number) if key.place in known else None
            return key.place in self.visited if type(key) is _Visit else known.get(key)

        return tuple(map(one, keys))


class _Visit(NamedTuple):
    place: str


_Rest = Callable[[_Walk], Outcome]


class _Matchup:
    def __init__(self) -> None:
        self.readings = 0
        self.certain: dict[
            Ending, dict[Ending, Fraction]
        ] = {}  # one for each ending, so that equals are summed once
        # By the place and the pending checks, then by what was looked at, and then by what that was.
        self.known: dict[Hashable, dict[tuple[Hashable, ...], dict[Hashable, _Odds]]] = defaultdict(dict)

    def odds(self, stopped: _Walk, go_on: _Rest, faces: tuple[Faces, ...] = ()) -> _Odds:
        self.readings += 1
        if self.readings > MAX_READINGS:
            raise Refusal(
                f"That matchup can go more than {MAX_READINGS:,} ways, which is too many for exact odds."
            )
        walk = stopped.given(faces)
        ending: Ending | _Reached | _Unthrown
        try:
            ending = go_on(walk)
        except Refusal as refusal:
            ending = CardResult("", refusal.message)
        except _Stopped as stop:
            ending = stop.question
        except (_Reached, _Unthrown) as stop:
            ending = stop.with_traceback(None)
        if isinstance(ending, _Reached):
            later = self._from(ending, walk)
            return _Odds(later.chances, later.looked_at | walk.looked_at)
        if isinstance(ending, _Unthrown):
            return self._over_every_roll(ending, lambda own: self.odds(stopped, go_on, (*faces, own)))
        if ending not in self.certain:
            self.certain[ending] = {ending: Fraction(1)}
        return _Odds(self.certain[ending], frozenset(walk.looked_at))

    def _over_every_roll(self, group: _Unthrown, odds_of: Callable[[Faces], _Odds]) -> _Odds:
        each: list[_Odds] = []
        tests: list[tuple[_Bound, bool]] | None = None  # all that the last roll was put to, and how each went
        for faces in product(*(die.faces for die in group.dice)):
            shown = group.shown(faces)
            if tests is not None and all(test.orders(shown, test.number) == held for test, held in tests):
                each.append(each[-1])
                continue
            each.append(odds := odds_of(faces))
            bounds = (key for key in odds.looked_at if type(key) is _Bound and key.place == group.place)
            was_read = group.place in odds.looked_at
            tests = None if was_read else [(test, test.orders(shown, test.number)) for test in bounds]
        return _mixed(each, len(each))

    def _from(self, reached: _Reached, walk: _Walk) -> _Odds:
        known = self.known[reached.place, tuple(walk.pending), len(walk.choices)]
        for keys, by_values in known.items():
            if odds := by_values.get(walk.state(keys)):
                return odds
        odds = self.odds(walk, reached.go_on)
        keys = tuple(sorted(odds.looked_at, key=repr))
        known.setdefault(keys, {})[walk.state(keys)] = odds
        return odds


def card_chances(
    system: System,
    table: Tabletop,
    cell: Callable[[Look], str | None],
    call: str = "",
    *,
    given: tuple[Answer, ...] = (),
) -> dict[Ending, Fraction]:
    """Try every roll after the answers `given`. A decision is made as with no manager.

    `again` gives its chance to the others, as they are with no dice given.
    """
    try:
        chances = _Matchup().odds(_Walk(system, table, cell, given), lambda walk: walk.outcome(call)).chances
    except RecursionError:
        raise Refusal("That matchup goes through too many tables for exact odds.") from None
    kept = {
        end: own for end, own in chances.items() if not (isinstance(end, NoPlay) and end.says == ROLL_AGAIN)
    }
    total = sum(kept.values())
    if given and total < 1:
        for ending, chance in card_chances(system, table, cell, call).items():
            kept[ending] = kept.get(ending, 0) + (1 - total) * chance
        return kept
    if not kept:
        raise Refusal("Every roll of that matchup is rolled again, so it would never end.")
    return {ending: chance / total for ending, chance in kept.items()}


def chances_by_dice_alone(
    system: System, table: Tabletop, cell: Callable[[Look], str | None], call: str
) -> dict[Outcome, Fraction] | None:
    """Return each outcome of a call, or None if one turns on a decision or on something not known."""
    walk = _Walk(system, table, cell, ())
    chances = _Matchup().odds(walk, lambda own: own.outcome(call)).chances
    outcomes = {end: chance for end, chance in chances.items() if not isinstance(end, Look | Rate)}
    return outcomes if len(outcomes) == len(chances) and not walk.decisions else None


def _mixed(each: list[_Odds], out_of: int) -> _Odds:
    counts = Counter(id(odds.chances) for odds in each)
    looked_at = frozenset().union(*{odds.looked_at for odds in each})
    if len(counts) == 1:
        return _Odds(each[0].chances, looked_at)
    chances: dict[Ending, Fraction] = defaultdict(Fraction)
    for key, own in {id(odds.chances): odds.chances for odds in each}.items():
        share = Fraction(counts[key], out_of)
        for ending, chance in own.items():
            chances[ending] += share * chance
    return _Odds(chances, looked_at)
