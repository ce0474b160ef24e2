"""A throw of the dice as a definition writes it: `red d6, white d6, check d20 if needed for the card`."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import prod

from scorebook.refusals import Unreadable
from scorebook.systems.cards.expressions import Expression, Kind, Names, read_expression
from scorebook.systems.dice import Die, Faces

MAX_DICE = 8
MAX_OUTCOMES = 10_000  # of one throw

_GROUP = re.compile(
    r"(?:(?P<name>[a-z]\w{0,19}) )??"
    r"(?:(?P<count>[0-9]{0,2})d(?P<sides>[0-9]{1,4})"
    r"|(?P<rating>(?:batter|pitcher|catcher|(?:fielder|runner)\([0-9]\))\.\w+))"
    r"(?: (?:as )?(?P<read>digits|sorted))?(?P<from_one> from 1)?(?P<if_needed> if needed)?",
    re.ASCII,
)


@dataclass(frozen=True)
class Group:
    """Dice that are read together as one number: added up, as digits, or as digits from the lowest up."""

    name: str
    dice: tuple[Die, ...]  # empty if a rating names the die
    read: str = ""
    from_one: bool = False  # zero is the highest number, as in 1 to 100
    if_needed: bool = False
    rating: Expression | None = None

    def value(self, faces: Faces) -> int:
        if self.read:
            number = int("".join(map(str, sorted(faces) if self.read == "sorted" else faces)))
            return number or (10 ** len(faces) if self.from_one else 0)
        if self.from_one:
            return sum(face or die.sides for face, die in zip(faces, self.dice, strict=True))
        return sum(faces)

    def shown(self, faces: Faces, dice: tuple[Die, ...]) -> int:
        """Return its value with these dice. A rated d10 counts from 1 to 10, like any other rated die."""
        return (faces[0] or dice[0].sides) if self.rating else self.value(faces)

    @cached_property
    def values(self) -> tuple[int, ...] | None:
        """Every number that it can give, or None if that depends on a rating."""
        if self.rating:
            return None
        return tuple(sorted(set(map(self.value, product(*(die.faces for die in self.dice))))))


@dataclass(frozen=True)
class Throw:
    """Dice that are thrown at once. Its own value is the sum of its groups, but for one `if needed`."""

    name: str
    groups: tuple[Group, ...]
    purpose: str

    @cached_property
    def required(self) -> tuple[Group, ...]:
        return tuple(group for group in self.groups if not group.if_needed)

    @cached_property
    def places(self) -> dict[int, int]:
        """Where each group comes, by its identity, since two may be alike."""
        return {id(group): at for at, group in enumerate(self.groups)}

    @cached_property
    def spare(self) -> Group | None:
        return next((group for group in self.groups if group.if_needed), None)

    @cached_property
    def values(self) -> tuple[int, ...] | None:
        each = [group.values or () for group in self.required]
        return tuple(sorted(set(map(sum, product(*each))))) or None


def read_throw(name: str, text: str, names: Names, purpose: str = "") -> Throw:
    dice, _, own_purpose = " ".join(text.split()).partition(" for ")
    groups = tuple(_group(part.strip(), names) for part in re.split("[,+]| and ", dice.lower()))
    thrown = [die for group in groups for die in group.dice]
    if len(thrown) > MAX_DICE or len(groups) > MAX_DICE:
        raise Unreadable(f"A roll has at most {MAX_DICE} dice.")
    if prod(die.sides for die in thrown) > MAX_OUTCOMES:
        raise Unreadable(f"A roll has at most {MAX_OUTCOMES:,} outcomes. Part it into two rolls.")
    if groups[0].if_needed or any(g.if_needed and (g is not groups[-1] or len(g.dice) != 1) for g in groups):
        raise Unreadable("Only one plain die can be `if needed`, and it comes after the others.")
    if groups[-1].if_needed and not groups[-1].name:
        raise Unreadable("A die that is `if needed` has a name, as in: check d20 if needed.")
    named = [group.name for group in groups if group.name]
    if len(set(named)) < len(named):
        raise Unreadable("Two of its dice have the same name.")
    return Throw(name, groups, own_purpose or purpose or f"the {name.replace('_', ' ')}")


def _group(text: str, names: Names) -> Group:
    match = _GROUP.fullmatch(text)
    if match is None:
        raise Unreadable(
            f"`{text}` is not a way to write dice. Write them as in 2d6, red d6, 2d6 as digits, 3d6 sorted, "
            "d100 from 1 or pitcher.DIE."
        )
    name, if_needed = match["name"] or "", bool(match["if_needed"])
    if match["rating"]:
        return Group(
            name, (), if_needed=if_needed, rating=read_expression(match["rating"], names, (Kind.WORD,))
        )
    count, sides = int(match["count"] or 1), int(match["sides"])
    if not count or not 2 <= sides <= 100:
        raise Unreadable(
            f"`{text}` is not dice: a die has 2 to 100 sides. For 0 to 999, write 3d10 as digits."
        )
    if match["read"] and sides > 10:
        raise Unreadable(f"A d{sides} cannot be read as a digit.")
    die = Die(sides, name.replace("_", " ") if count == 1 and name != f"d{sides}" else "")
    return Group(name, (die,) * count, match["read"] or "", bool(match["from_one"]), if_needed)
