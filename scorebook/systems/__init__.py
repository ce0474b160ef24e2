"""The dice games: a folder whose `SYSTEMS` lists the rules that it offers, or a definition in `games/`."""

import pkgutil
from functools import cache
from importlib import import_module
from importlib.resources import files

from scorebook.refusals import Refusal, did_you_mean
from scorebook.support.words import listed
from scorebook.systems.system import System

_NOT_RULES = ("cards", "games")


def _folders() -> list[str]:
    return _folders_in(*__path__)


@cache
def _folders_in(*path: str) -> list[str]:
    return [own.name for own in pkgutil.iter_modules(path) if own.ispkg and own.name not in _NOT_RULES]


def _systems_in(folder: str) -> tuple[System, ...]:
    systems: tuple[System, ...] = import_module(f"{__name__}.{folder}").SYSTEMS
    return systems


def chart_systems() -> list[System]:
    """Return the rules that are written in Python, to whose charts a definition may hand its results."""
    return [system for folder in _folders() for system in _systems_in(folder)]


@cache
def shipped_definitions() -> list[str]:
    names = (file.name for file in (files(__name__) / "games").iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


def all_systems() -> list[System]:
    return [*chart_systems(), *map(find_system, shipped_definitions())]


def _with_charts(name: str) -> System | None:
    """Find rules by their name. It begins with its folder's name, so only that folder is loaded."""
    folders = (folder for folder in _folders() if name.replace("-", "_").startswith(folder))
    return next((own for folder in folders for own in _systems_in(folder) if own.name == name), None)


def charts_named(name: str) -> System:
    if system := _with_charts(name.lower()):
        return system
    names = [system.name for system in chart_systems()]
    raise Refusal(
        f"There are no charts named {name}.{did_you_mean(name, names)} Choose {listed(names, 'or')}."
    )


@cache
def find_system(name: str) -> System:
    """Return the rules that come with the scorebook under this name."""
    wanted = name.lower()
    if system := _with_charts(wanted):
        return system
    if wanted in shipped_definitions():
        text = (files(__name__) / "games" / f"{wanted}.toml").read_text("utf-8")
        return system_defined_by(tuple(text.splitlines()))
    names = [*(system.name for system in chart_systems()), *shipped_definitions()]
    hint = did_you_mean(name, names)
    raise Refusal(f"There are no rules named {name}.{hint} Choose {listed(names, 'or')}.")


def system_defined_by(lines: tuple[str, ...]) -> System:
    from scorebook.systems.cards.definition import defined_system  # a game with no cards need not load it

    return defined_system(lines)


def stored_system(name: str, definition: tuple[str, ...]) -> System:
    """Return the rules of a game or a season: those of the definition that it carries, if it has one."""
    return system_defined_by(definition) if definition else find_system(name)


def with_cards(system: System) -> System | None:
    """Return the rules as they are when the book reads the cards, or None if they have no cards."""
    if system.at_bat:
        return system
    return system_defined_by(lines) if (lines := system.own_definition) else None
