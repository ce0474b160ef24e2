"""Reads one at-bat by a definition. Each roll is thrown once and each place is visited once, so it ends."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from scorebook.baseball.field import POSITIONS
from scorebook.refusals import Impossible, Refusal
from scorebook.support.words import capitalized
from scorebook.systems.cards.actions import Action, Cell, Template, Verb
from scorebook.systems.cards.at_bat import BY_HAND, GAME, PARK, AtBat, Keys, Rules, Table
from scorebook.systems.cards.expressions import Expression, Kind, Ordering, Scope, Value
from scorebook.systems.cards.results import line_for
from scorebook.systems.cards.situation import FACTS
from scorebook.systems.cards.throws import Group, Throw
from scorebook.systems.dice import Die, rated_die
from scorebook.systems.procedure import (
    CARD_RULE,
    Basis,
    CardResult,
    Look,
    NoPlay,
    Outcome,
    Question,
    Rate,
    Role,
    Roll,
    Step,
)
from scorebook.systems.ratings import Need
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

Ask = Callable[[Question], Any]  # returns the answer, or raises to leave the question open
Note = Callable[[Step], None]

ROLL_AGAIN = "Roll again."
MAX_PLACES = 50  # the tables, steps and codes that one reading goes through
MAX_ROW = 9_999  # the most that a cell's address can hold

_OF_THE_RESULT = frozenset(("result", "ball", "hit_to"))  # these change as the checks are made
_WHO = {"B": "batter", "P": "pitcher"}


def read_at_bat(system: System, call: str, table: Tabletop, ask: Ask, note: Note | None = None) -> Outcome:
    """Return what the cards give. A fault of the definition or of a card is an outcome too, not a refusal."""
    try:
        return Reading(system, table, ask, note).outcome(call)
    except Refusal as refusal:
        return CardResult("", refusal.message)


class Reading:
    def __init__(self, system: System, table: Tabletop, ask: Ask, note: Note | None = None) -> None:
        assert system.at_bat is not None
        self.rules: AtBat = system.at_bat
        self.system, self.table, self.ask, self.note = system, table, ask, note
        self.by = Role.OFFENSE
        self.known: dict[str, Value] = {}
        self.thrown: dict[tuple[str, int], int] = {}  # by throw, and by a group's place in it
        self.visited: set[str] = set()
        self.pending: list[str] = []
        self.last_table: Table | None = None
        self.result = ""
        self.used: dict[str, Value] = {}  # what the expression at hand has read, for the working

    def outcome(self, word: str) -> Outcome:
        if call := self.system.call(word):
            self.by = call.by
        return self.checked(self._go(self.rules.starts[word]))

    def checked(self, end: str | NoPlay) -> Outcome:
        """Make the checks that are pending on a result."""
        for check in self.pending:  # a check may leave another pending, which this loop then reaches
            if isinstance(end, str) and check in self.rules.checks:
                self.result = end
                # A value may be worked out from the result, which each check can change.
                self.known = {name: own for name, own in self.known.items() if name not in self.rules.values}
                end = self._follow(check, self.rules.checks[check], or_else=end)
        if isinstance(end, NoPlay):
            return end
        for_the_charts = (check.upper() for check in self.pending if check not in self.rules.checks)
        return CardResult(" ".join([*for_the_charts, end]))

    def _go(self, name: str) -> str | NoPlay:
        self._visit(name)
        if name in self.rules.steps:
            return self._follow(name, self.rules.steps[name])
        table = self.rules.tables[name]
        return self._obey(table, self._cell(table))

    def _obey(self, table: Table, cell: Cell) -> str | NoPlay:
        action = self._chosen(table, cell)
        self.last_table = table
        return self._do(action)

    def _visit(self, place: str) -> None:
        if place in self.visited:
            raise Impossible(f"The reading comes back to {place} with no fresh roll.")
        if len(self.visited) >= MAX_PLACES:
            raise Impossible(f"The reading goes through more than {MAX_PLACES} tables, steps and codes.")
        self.visited.add(place)

    def _follow(self, name: str, rules: Rules, or_else: str = "") -> str | NoPlay:
        """Do what the first rule that holds says."""
        is_told = self.note is not None and name.lower() not in self.rules.quiet
        for condition, action in rules:
            holds, working = self._worked(condition) if condition else (True, "")
            if holds:
                if condition and self.note and (is_told or self._has_read_the_table()):
                    self._show(name, f"{working}, so {self._filled_in(action)}.")
                elif not condition and len(rules) == 1 and name.lower() in self.rules.our_readings:
                    self._show(name, f"{_said(action)}.")
                return self._do(action)
            if is_told and self._has_read_the_table():
                self._show(name, working, " is not so.")
        if or_else:
            return or_else
        raise Impossible(f"None of the rules of {name} holds here.")

    def _filled_in(self, action: Action) -> str:
        """Word an action, with the values in its braces if it has only one result."""
        is_plain = action.checks or len(action.results) != 1
        return _said(action) if is_plain else self._written(action.results[0])

    def _written(self, template: Template) -> str:
        return "".join(part if isinstance(part, str) else str(part.value(self)) for part in template)

    def _do(self, action: Action) -> str | NoPlay:
        for check in (check for check in action.checks if check not in self.pending):
            self.pending.append(check)
            self._show(check.upper(), "the check waits for the result.")
        table = self.last_table
        match action.verb:
            case Verb.RESULT:
                return self._first_playable(action.results)
            case Verb.GO:
                return self._go(action.target)
            case Verb.CODE:
                self._visit(f"{action.target} on {table.name}" if table else action.target)
                rules = (table and table.codes.get(action.target)) or self.rules.codes.get(action.target)
                return self._follow(action.target, rules or ())
            case Verb.BLANK if table and table.blank:
                self._visit(f"a blank on {table.name}")
                return self._follow(f"{table.name}.blank", table.blank)
            case Verb.STANDS if self.result:
                return self.result
            case Verb.AGAIN if not self.thrown:
                raise Impossible("The rules say to roll again, and no dice were thrown.")
            case Verb.AGAIN:
                return NoPlay(ROLL_AGAIN, self._calls_still_on())
            case Verb.NOTHING:
                return NoPlay("Nothing happens.")
        raise Impossible(f"The rules do not say what `{action.text}` means here.")

    def _calls_still_on(self) -> tuple[str, ...]:
        calls = filter(None, map(self.system.call, self.table.calls))
        return tuple(call.word for call in calls if not (call.for_batter or call.checks_a_card))

    def _first_playable(self, results: tuple[Template, ...]) -> str:
        for template in results:
            text = self._written(template)
            try:
                return line_for(text, self.system, self.table)
            except Refusal as refusal:
                fault = f"The cards give {text}, which cannot be played here. {refusal.message}"
        raise Impossible(fault)

    def _cell(self, table: Table) -> Cell:
        holder = table.holder.value(self) if table.holder else table.owner
        axes = ((table.column, table.columns, "column"), (table.row, table.rows, "row"))
        parts = [self._key(table, axis, keys, what) for axis, keys, what in axes if axis]
        if table.by_hand:
            parts.insert(0, f"vs{self.value('throws' if table.owner in ('batter', 'runner') else 'bats')}")
        address = " ".join(parts)
        about = ", ".join(filter(None, (self._card_name(holder, table), table.place(address))))
        cell = table.read_cell(self.ask(Look(holder, table.name, address, about)).text)
        if self.note and not (table.holds and cell.text == table.default):
            says = "blank" if cell.text == "-" else cell.text
            self.note(Step(CARD_RULE + table.name, f"{capitalized(about)}: {says}."))
        return cell

    def _key(self, table: Table, axis: Expression, keys: Keys | None, what: str) -> str:
        key = axis.value(self)
        if key == "" or (keys and key not in keys) or (isinstance(key, int) and abs(key) > MAX_ROW):
            said = "nothing" if key == "" else key
            raise Impossible(f"`{axis.text}` is {said}, and the {table.title} has no such {what}.")
        return str(key)

    def _card_name(self, holder: str, table: Table) -> str:
        if holder == GAME:
            return f"the {table.title}"
        if holder == PARK:
            home = self.table.names.get(PARK)
            return f"the {table.title} of {home}" if home else f"the {table.title}"
        self._check_present(holder)
        return f"{self.table.names.get(holder) or 'the ' + _WHO.get(holder, holder)}'s {table.title}"

    def _check_present(self, holder: str) -> None:
        if holder.startswith("R") and holder[1:].isdigit() and int(holder[1]) not in self.table.occupied:
            raise Impossible(f"The rules look at runner({holder[1]}), and nobody is on that base.")

    def _chosen(self, table: Table, cell: Cell) -> Action:
        """Return the part of a split cell that applies."""
        if len(cell.actions) == 1:
            return cell.actions[0]
        if table.split == BY_HAND:
            left = self.value("bats") == "L"
            action, why = cell.actions[0 if left else 1], f"A {'left' if left else 'right'}-handed batter"
        else:
            number = self.value(table.split)
            assert isinstance(number, int)
            parts = zip(cell.actions, cell.ranges, strict=True)
            found = (action for action, own in parts if not own or any(one.has(number) for one in own))
            action, why = next(found), f"A split roll of {number}"
        if self.note:
            self.note(Step(CARD_RULE + table.name, f"{why} takes {_said(action)}."))
        return action

    def _worked(self, expression: Expression) -> tuple[Value, str]:
        """Return an expression's value, and its text with the values that it read."""
        if not self.note:
            return expression.value(self), ""
        used: dict[str, Value] = {}
        self.used = used
        value = expression.value(self)
        shown = ", ".join(f"{name} {own}" for name, own in used.items() if _is_worth_showing(name))
        return value, f"{expression.text} ({shown})" if shown else expression.text

    def _has_read_the_table(self) -> bool:
        """Whether the last expression read dice, a rating or a cell, and so belongs in the working."""
        return any("." in name or name in self.rules.dice or name in self.rules.tables for name in self.used)

    def _show(self, name: str, *parts: str) -> None:
        if self.note:
            ours = name.lower() in self.rules.our_readings
            label = "A blank" if name.endswith(".blank") else capitalized(name.replace("_", " "))
            text = f"{label}: {''.join(parts)}"
            self.note(Step(CARD_RULE + name, text, Basis.READING if ours else Basis.PRINTED))

    # What an expression may ask for.

    def called(self, word: str) -> bool:
        return word in self.table.calls

    def compares(self, name: str, orders: Ordering, bound: Callable[[Scope], int]) -> bool:
        return orders(self.value(name), bound(self))

    def value(self, name: str) -> Value:
        if name in _OF_THE_RESULT:
            value = self.known[name] = self._of_the_result(name)
        elif name in self.known:
            value = self.known[name]
        else:
            used, self.used = self.used, {}
            value = self.known[name] = self._value(name)
            self.used = used
        self.used[name] = value
        return value

    def _value(self, name: str) -> Value:
        rules = self.rules
        if name in rules.tables and rules.tables[name].holds:
            text = self._cell(rules.tables[name]).text
            return int(text) if rules.tables[name].holds is Kind.NUMBER else text
        if name in rules.dice:
            throw, group = rules.dice[name]
            return (
                self._rolled(throw, group)
                if group
                else sum(self._rolled(throw, own) for own in throw.required)
            )
        if name in rules.values:
            value, working = self._worked(rules.values[name])
            if self.note and name not in rules.quiet and self._has_read_the_table():
                self._show(name, working, f" is {value}.")
            return value
        if name in rules.decisions:
            return str(self.ask(rules.decisions[name])).upper()
        if name not in FACTS:
            usual = next(option.default for option in self.system.options if option.name == name)
            setting = self.table.options.get(name, usual)
            return setting.upper() if isinstance(setting, str) else int(setting)
        return self._fact(name)

    def _fact(self, name: str) -> Value:
        if read := FACTS[name].value:
            return int(read(self.table))
        if name == "throws":
            return self.rating("P", "THROWS")
        if name == "same_side":
            return int(self.value("bats") == self.value("throws"))
        if name == "bats":  # a switch hitter takes the side opposite the pitcher's arm
            bats = self.rating("B", "BATS")
            return bats if bats != "S" else "R" if self.value("throws") == "L" else "L"
        if self.rules.tires_after is None:
            return 0
        limit, faced = self.rules.tires_after.value(self), self.table.work.faced
        verdict = "yes" if faced >= limit else "no"
        if faced >= limit or "tired" not in self.rules.quiet:
            self._show("tired", f"{verdict}. He has faced {faced}, and tires after {limit}.")
        return int(faced >= limit)

    def _of_the_result(self, name: str) -> Value:
        head = self.result.partition(" ")[0]
        if name == "result":
            return head
        match = re.match(r"([A-Z+]*)([1-9]?)", head)
        assert match is not None
        return (match[1] or "G" * bool(match[2])) if name == "ball" else int(match[2] or 0)

    def rating(self, holder: str, name: str) -> Value:
        self._check_present(holder)
        if (need := self.system.remembered.get((Need, holder, name))) is None:
            need = self.system.remembered[Need, holder, name] = _need_of(self.system, holder, name)
        rating, own = self.table.known(need), self.table.ratings.get(holder, {})
        if (
            not own.get(f"{need.scale.name}.vsL", rating)
            == own.get(f"{need.scale.name}.vsR", rating)
            == rating
        ):
            need = replace(need, against=str(self.value("bats" if holder in POSITIONS else "throws")))
            rating = self.table.known(need)
        if rating is None:
            rating = need.scale.default
        if rating is None:
            rating = self.ask(Rate((need,)))
        value = need.scale.as_value(need.scale.checked(rating))  # it may date from an earlier definition
        self.used[f"{_WHO.get(holder, holder)}.{name}"] = rating
        return value

    def _rolled(self, throw: Throw, group: Group) -> int:
        place = throw.places[id(group)]
        if (throw.name, 0) not in self.thrown:
            self._throw(throw)
        if (throw.name, place) not in self.thrown:
            others = tuple(die for own in throw.required for die in own.dice)
            rule = f"{CARD_RULE}{throw.name}.{group.name}"
            question = Roll(rule, throw.purpose, group.dice, self.by, left_out_of=others)
            self.thrown[throw.name, place] = group.value(self.ask(question))
        return self.thrown[throw.name, place]

    def _throw(self, throw: Throw) -> None:
        signed = [self._dice_of(group) for group in throw.required]
        dice = tuple(die for _, own in signed for die in own)
        spare = throw.spare.dice[0] if throw.spare else None
        faces = self.ask(Roll(CARD_RULE + throw.name, throw.purpose, dice, self.by, if_needed=spare))
        for place, (group, (sign, own)) in enumerate(zip(throw.required, signed, strict=True)):
            shown, faces = faces[: len(own)], faces[len(own) :]
            self.thrown[throw.name, place] = sign * group.shown(shown, own)
        if faces and throw.spare:
            self.thrown[throw.name, len(signed)] = throw.spare.value(faces)

    def _dice_of(self, group: Group) -> tuple[int, tuple[Die, ...]]:
        if group.rating is None:
            return 1, group.dice
        rating = group.rating.value(self)
        if (found := rated_die(rating)) is None:
            raise Impossible(f"{group.rating.text} is {rating}, which is not a die such as d8.")
        return found[0], (found[1],)


def _need_of(system: System, holder: str, name: str) -> Need:
    found = system.rating(f"{holder}.{name}" if holder in POSITIONS else name)
    if found is None:
        raise Impossible(f"Only a pitcher has the rating {name}.")
    general = system.rating(name) or found  # P.PB is another name for a rating of another kind
    return Need(holder, found[1] if found[1].name == general[1].name else general[1])


def _is_worth_showing(name: str) -> bool:
    """Whether the working gives a name's value. A plain yes or no, such as `first`, speaks for itself."""
    return name not in FACTS or FACTS[name].keys != (0, 1)


def _said(action: Action) -> str:
    if action.verb is Verb.BLANK and not action.checks:
        return "a blank"
    return f"go to {action.target.replace('_', ' ')}" if action.verb is Verb.GO else action.text
