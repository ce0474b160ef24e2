"""Notes on a definition that has no faults: its gaps, and what can never come into play."""

from collections.abc import Iterator
from itertools import combinations, islice

from scorebook.refusals import Refusal
from scorebook.systems import chart_systems, shipped_definitions
from scorebook.systems.cards.actions import Template
from scorebook.systems.cards.at_bat import GAME, AtBat
from scorebook.systems.cards.chains import Place, actions_of
from scorebook.systems.cards.coverage import gaps
from scorebook.systems.cards.definition import Definition
from scorebook.systems.cards.layout import MAX_FAULTS, place_of
from scorebook.systems.cards.results import line_for
from scorebook.systems.cards.vocabulary import Vocabulary
from scorebook.systems.system import System
from scorebook.systems.tabletop import Tabletop

_SHOWN = 6  # gaps in one table

_Notes = Iterator[tuple[Place, str]]


def notes_on(lines: tuple[str, ...]) -> list[str]:
    """Return each note, beginning with its place in the file. Raise `BadDefinition` if there are faults."""
    system, words = Definition(lines).read()
    assert system.at_bat is not None
    notes = islice(_notes(system, system.at_bat, words), MAX_FAULTS)
    return [f"{place_of(place, lines)}: {note}" for place, note in notes]


def _notes(system: System, at_bat: AtBat, words: Vocabulary) -> _Notes:
    if system.name in (*(own.name for own in chart_systems()), *shipped_definitions()):
        yield ("name",), f"The scorebook has its own {system.name}, so give your copy another name."
    yield from _gaps(at_bat)
    yield from _unused(at_bat, words)
    yield from _stray_readings(at_bat, words)
    yield from _unplayable(system, at_bat)


def _gaps(at_bat: AtBat) -> _Notes:
    for name, table in at_bat.tables.items():
        if table.owner != GAME or table.default is not None:
            continue
        if not table.cells:
            yield ("tables", name), "It has no cells yet. Each is asked for when it first comes up."
        elif missing := gaps(table, list(table.cells)):
            some = "; ".join([*missing[:_SHOWN], "and more"] if missing[_SHOWN:] else missing)
            yield ("tables", name, "cells"), f"It lacks {some}. Each is asked for when it first comes up."


def _unused(at_bat: AtBat, words: Vocabulary) -> _Notes:
    used = words.used | {at_bat.dice[name][0].name for name in words.used if name in at_bat.dice}
    for section in ("ratings", "options", "rolls", "tables", "values", "steps", "decisions"):
        for name in getattr(words.layout, section):
            if (name.upper() if section == "ratings" else name) in used:
                continue
            if name in at_bat.steps or (name in at_bat.tables and not at_bat.tables[name].holds):
                yield (section, name), f"Nothing here leads to it, so only a cell that says go {name} will."
            else:
                yield (section, name), "Nothing uses it."


def _stray_readings(at_bat: AtBat, words: Vocabulary) -> _Notes:
    names = {"tired", *at_bat.steps, *at_bat.codes, *at_bat.values}
    for name, table in at_bat.tables.items():
        names |= {f"{name}.blank", *table.codes}
    known = set(map(str.lower, names))
    for key in ("our_readings", "quiet"):
        for name in getattr(words.layout, key):
            if name.lower() not in known and not words.is_check(name.lower()):
                yield (key,), f"{name} is not one of its steps, codes, checks or values."


def _unplayable(system: System, at_bat: AtBat) -> _Notes:
    options = {option.name: option.default for option in system.options}
    every_bases = [frozenset(own) for count in (0, 3, 1, 2) for own in combinations((1, 2, 3), count)]
    tables = [Tabletop(outs, bases, system.charts, options) for outs in range(3) for bases in every_bases]
    seen: set[Template] = set()
    for place, _, action in actions_of(at_bat):
        for result in action.results:
            if result in seen or not isinstance(text := result[0], str) or result[1:]:
                continue  # one with a `{value}` is known only in play
            seen.add(result)
            if all(_refusal(text, system, table) for table in tables):
                yield place, f"{text} can never be played. {_refusal(text, system, tables[1])}"


def _refusal(text: str, system: System, table: Tabletop) -> str:
    try:
        line_for(text, system, table)
    except Refusal as refusal:
        return refusal.message
    return ""
