"""Turns a definition into rules that a game can be played by, or names every fault that it has."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from math import prod

from scorebook.refusals import Impossible, Refusal, Unreadable
from scorebook.support.words import tidy
from scorebook.systems import chart_systems, charts_named, find_system
from scorebook.systems.cards.at_bat import AtBat, Table
from scorebook.systems.cards.chains import check_ends, check_values, in_order_of_need
from scorebook.systems.cards.chances import chances_by_dice_alone
from scorebook.systems.cards.expressions import Expression, Kind, read_expression
from scorebook.systems.cards.layout import MAX_FAULTS, At, BadDefinition, Layout, place_of, read_layout
from scorebook.systems.cards.reading import Reading, read_at_bat
from scorebook.systems.cards.settings import call_of, decision_of, is_a_result, option_of, scale_of
from scorebook.systems.cards.tables import read_choice, read_codes, read_rules, read_table, size_of
from scorebook.systems.cards.throws import read_throw
from scorebook.systems.cards.tiring import tiring_point
from scorebook.systems.cards.vocabulary import Vocabulary, check_name
from scorebook.systems.procedure import Question
from scorebook.systems.ratings import BATS, THROWS, Scale
from scorebook.systems.system import Call, System
from scorebook.systems.tabletop import Tabletop

MAX_ALL_CELLS = 50_000  # in all of a definition's tables

_READS_HANDS = re.compile(r"(?i)\b(bats|throws|same_side|by_hand|hand)\b")


@lru_cache(maxsize=32)
def defined_system(lines: tuple[str, ...]) -> System:
    """Return the rules that a definition gives. Raise `BadDefinition` with each of its faults."""
    return Definition(lines).read()[0]


class Definition:
    def __init__(self, lines: tuple[str, ...]) -> None:
        self.lines, self.faults = lines, list[str]()
        self.layout: Layout = read_layout(lines)

    @contextmanager
    def at(self, *path: str | int) -> Iterator[None]:
        """Keep a refusal as a fault at this place, and go on to look for more."""
        try:
            yield
        except BadDefinition:
            raise
        except Refusal as refusal:
            self.faults.append(f"{place_of(path, self.lines)}: {refusal.message}")
            if len(self.faults) >= MAX_FAULTS:
                self._stop_if_faulty()

    def within(self, *path: str) -> At:
        return partial(self.at, *path)

    def _stop_if_faulty(self) -> None:
        if self.faults:
            raise BadDefinition(list(dict.fromkeys(self.faults)))

    def read(self) -> tuple[System, Vocabulary]:
        """Return the rules, and the names that were met in reading them."""
        system = self._settings()
        self._check_names()
        self._stop_if_faulty()
        words = Vocabulary(self.layout, system)
        self._read_rolls(words)
        self._stop_if_faulty()
        self._read_values(words)
        at_bat = self._at_bat(words)
        conditions = {}
        for word, keys in self.layout.calls.items():
            with self.at("calls", word, "when"):
                conditions[word] = read_expression(keys.when, words) if keys.when else None
        self._stop_if_faulty()
        check_values(at_bat, self.at)
        check_ends(at_bat, self.at)
        self._stop_if_faulty()
        system = replace(system, at_bat=at_bat)
        calls = (_only_when(call, conditions.get(call.word), self.layout, system) for call in system.calls)
        return replace(system, calls=tuple(calls), tiring_point=partial(tiring_point, system)), words

    def _settings(self) -> System:
        layout = self.layout
        base = find_system("plain")
        with self.at("charts"):
            base = charts_named(layout.charts)
        hands = [scale for scale in (BATS, THROWS) if not base.rating(scale.name)]
        if not _READS_HANDS.search(repr(layout.model_dump(exclude_defaults=True))):
            hands = [replace(scale, whose="") for scale in hands]  # so that nobody is asked for them
        with_hands = replace(base, scales=(*base.scales, *hands))
        scales: list[Scale] = []
        options, calls = [], {call.word: call for call in base.calls}
        for name, rating in layout.ratings.items():
            with self.at("ratings", name):
                scales.append(scale_of(name, rating, replace(base, scales=(*with_hands.scales, *scales))))
        for name, option in layout.options.items():
            with self.at("options", name):
                options.append(option_of(name, option, base))
        for word, call in layout.calls.items():
            with self.at("calls", word):
                calls[word] = call_of(word, call, base)
        name = layout.name.lower()
        with self.at("name"):
            if not re.fullmatch("[a-z][a-z0-9-]{0,39}", name):
                raise Unreadable("A game's name is up to 40 letters, digits and dashes, such as my-game.")
            # Rosters keep ratings by the game's name, and are checked against the rules of that name.
            if name in (own.name for own in chart_systems()) and (name != base.name or scales):
                raise Unreadable(f"The scorebook has rules named {name}. Choose another name.")
        return replace(
            base,
            name=name,
            title=tidy(layout.title)[:60] or name,
            scales=(*with_hands.scales, *scales),
            house_rules=(*base.house_rules, *options),
            calls=tuple(calls.values()),
            definition=self.lines,
        )

    def _check_names(self) -> None:
        layout = self.layout
        sections = ("options", "rolls", "tables", "values", "steps", "decisions")
        uses = Counter(name for section in sections for name in getattr(layout, section))
        uses.update(
            f"{name}_roll" for name, own in layout.tables.items() if own.roll not in ("", *layout.rolls)
        )
        for section in sections:
            for name in getattr(layout, section):
                with self.at(section, name):
                    if section not in ("tables", "steps") or not self._holds_results(name):
                        check_name(name)
                    else:  # such a name is never in an expression, so it may be `result`
                        check_name(f"{name}_")
                    if uses[name] > 1:
                        raise Unreadable(f"Two things are named {name}. Choose another name for one.")
        for word in layout.checks:
            with self.at("checks", word):
                if not re.fullmatch(r"\S{1,20}", word):
                    raise Unreadable("A check is named by one word, such as ERR.")
                if is_a_result(word) or [own.lower() for own in layout.checks].count(word.lower()) > 1:
                    raise Unreadable(f"{word} has a meaning already. Choose another word.")

    def _holds_results(self, name: str) -> bool:
        return name not in self.layout.tables or self.layout.tables[name].holds == "results"

    def _read_rolls(self, words: Vocabulary) -> None:
        layout = self.layout
        for name, text in layout.rolls.items():
            with self.at("rolls", name):
                words.add_throw(read_throw(name, text, words))
        for name, table in layout.tables.items():
            with self.at("tables", name, "roll"):
                if table.roll not in ("", *layout.rolls):
                    purpose = f"the {table.title or name.replace('_', ' ')}"
                    words.add_throw(read_throw(f"{name}_roll", table.roll, words, purpose))

    def _read_values(self, words: Vocabulary) -> None:
        """Read each value after those that it names, whose kinds it needs to know."""
        values = self.layout.values
        needs = {
            ("values", name): [("values", own) for own in _named_in(text) if own in values]
            for name, text in values.items()
        }
        order = in_order_of_need(dict(needs.items()), self.at)
        self._stop_if_faulty()
        for _, name in order:
            with self.at("values", name):
                words.values[name] = read_expression(values[name], words, tuple(Kind))

    def _tables(self, words: Vocabulary) -> dict[str, Table]:
        tables, cells = {}, 0
        for name, keys in self.layout.tables.items():
            table = tables[name] = read_table(name, keys, words, self.within("tables", name))
            cells += max(prod(size_of(table, table.cells)), len(table.cells))
            if cells > MAX_ALL_CELLS:
                with self.at("tables", name):
                    raise Unreadable(f"A definition's tables have at most {MAX_ALL_CELLS:,} cells in all.")
                self._stop_if_faulty()
        return tables

    def _at_bat(self, words: Vocabulary) -> AtBat:
        layout, tables = self.layout, self._tables(words)
        decisions = {}
        for name, keys in layout.decisions.items():
            with self.at("decisions", name):
                decisions[name] = decision_of(name, keys)
        tires_after = None
        with self.at("tires_after"):
            tires_after = read_expression(layout.tires_after, words) if layout.tires_after else None
        return AtBat(
            starts=self._starts(words),
            dice=words.dice,
            tables=tables,
            steps={
                name: read_choice(own, words, self.within("steps", name))
                for name, own in layout.steps.items()
            },
            codes=read_codes(layout.codes, words, self.within("codes")),
            checks={
                word.lower(): read_rules(own, words, self.within("checks", word))
                for word, own in layout.checks.items()
            },
            values=words.values,
            decisions=decisions,
            tires_after=tires_after,
            our_readings=frozenset(map(str.lower, layout.our_readings)),
            quiet=frozenset(map(str.lower, layout.quiet)),
            read=read_at_bat,
            chances=chances_by_dice_alone,
        )

    def _starts(self, words: Vocabulary) -> dict[str, str]:
        layout = self.layout
        first = next(filter(self._holds_results, (*layout.steps, *layout.tables)), "")
        starts = {"": layout.start.lower() or first} | {
            w: call.go.lower() for w, call in layout.calls.items() if call.go
        }
        for word, place in starts.items():
            with self.at(*(("calls", word, "go") if word else ("start",))):
                if not place:
                    raise Unreadable("There is no table or step for an at-bat to begin at.")
                words.check_place(place)
        return starts


def _named_in(text: str) -> list[str]:
    unquoted = re.sub("'[^']*'|\"[^\"]*\"", "", text.lower())
    return re.findall(r"(?<![\w.])[a-z]\w*", unquoted)


def _only_when(call: Call, condition: Expression | None, layout: Layout, system: System) -> Call:
    """Return a call that is refused unless its `when` holds. Only the situation may decide that."""
    if condition is None:
        return call

    def ask(question: Question) -> None:
        raise Impossible(f"Whether {call.word} can be called must not depend on dice, cards or ratings.")

    def check(table: Tabletop) -> None:
        call.check(table)
        if not condition.value(Reading(system, table, ask)):
            usual = f"{call.word} can be called only when {condition.text}."
            raise Impossible(layout.calls[call.word].otherwise or usual)

    return replace(call, check=check)
