"""The ratings that a system reads from the player cards."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from scorebook.baseball.field import BATTER, POSITION_CODES, POSITIONS
from scorebook.baseball.team import Rating
from scorebook.refusals import Unreadable
from scorebook.support.words import listed
from scorebook.systems.dice import D20, rated_die, read_span, write_span

RUNNERS = ("B", "R1", "R2", "R3")
HOLDERS = (*RUNNERS, *POSITION_CODES[1:10])


def runner_holder(start: int) -> str:
    return "B" if start == BATTER else f"R{start}"


@dataclass(frozen=True)
class Scale:
    """One kind of rating: a number. A value outside `usual` draws a warning, never a refusal."""

    name: str
    meaning: str
    usual: Sequence[Rating]
    by_position: bool = False  # kept for each position (`SS.RANGE`), though a general one will do
    only_at: str = ""  # this position's own scale (`P.GDP`), which the general one must not stand in for
    aliases: tuple[str, ...] = ()
    whose: str = "batter"  # whose card has it: a batter's, a pitcher's, a fielder's or any player's
    at: tuple[str, ...] = ()  # the only positions at which a fielder needs it
    for_cards: bool = False  # only the book's reading of the cards uses it
    default: Rating | None = None  # for a player who lacks it, and is then never asked

    def is_asked_of(self, holder: str) -> bool:
        """Whether it is on the part of his card that a batter, a runner or a fielder is using."""
        if self.default is not None:
            return False
        if holder in RUNNERS:
            return self.whose in ("batter", "player")
        if self.whose == "fielder":
            return not self.at or holder in self.at
        return holder == "P" and self.whose in ("pitcher", "player")

    def goes_on(self, typed: str, word: str) -> bool:
        """Whether the next word of a line is more of this rating."""
        return False

    def as_value(self, rating: Rating) -> int | str | tuple[int | str, ...]:
        """Return a rating as a definition's expressions see it."""
        return rating

    @property
    def keyboard(self) -> str:
        """What a phone needs to type one: `digits`, `signed` numbers, or `text`."""
        if type(self) is not Scale:
            return "text"
        return "signed" if any(isinstance(own, int) and own < 0 for own in self.usual[:1]) else "digits"

    @property
    def guesses(self) -> tuple[Rating, ...]:
        """A low, a middling and a high value, for seeing which ways a play could go."""
        return self.usual[0], self.usual[len(self.usual) // 2], self.usual[-1]

    def checked(self, value: Rating) -> Rating:
        if not isinstance(value, int):
            raise Unreadable(f"{self.name} ({self.meaning}) is a whole number, and {value} is not.")
        return value

    def warning(self, value: Rating) -> str | None:
        if value in self.usual or not isinstance(value, int):
            return None
        return f"{self.name} {value} is unusual: most are {self.usual[0]} to {self.usual[-1]}."


class Hand(Scale):
    """A rating that is a hand: one of the letters in `usual`."""

    @property
    def guesses(self) -> tuple[Rating, ...]:
        return "R", "L", "R"

    def checked(self, value: Rating) -> Rating:
        words = {"LEFT": "L", "RIGHT": "R", "SWITCH": "S", "BOTH": "S", "B": "S"}
        hand = words.get(str(value), value)
        if hand not in self.usual:
            raise Unreadable(f"{self.name} is {self.meaning}, and not {value}.")
        return hand


class FaceSpan(Scale):
    """A rating that is a span of faces on the d20, perhaps an empty one."""

    def checked(self, value: Rating) -> Rating:
        faces = [] if value == 0 else read_span(str(value))
        if faces is None or not set(faces) <= set(D20.faces):
            raise Unreadable(f"{self.name} is a span of the d20, such as 1-4, or none; and {value} is not.")
        return write_span(faces)

    def as_value(self, rating: Rating) -> tuple[int, ...]:
        return tuple(read_span(str(rating)) or ())


@dataclass(frozen=True)
class Words(Scale):
    """A rating that is one of the words in `usual`; or with `many`, any number of them."""

    many: bool = False

    def checked(self, value: Rating) -> Rating:
        words = re.findall(r"[^\s,;/]+", str(value).upper())
        if self.many and words in (["NONE"], ["-"], ["0"]):
            return "NONE"
        if not words or (words[1:] and not self.many) or any(word not in self.usual for word in words):
            choices = listed(map(str, self.usual), "and" if self.many else "or")
            choices = f"none, or any of {choices} with commas between" if self.many else choices
            raise Unreadable(f"{self.name} is {choices}; and not {value}.")
        return ",".join(str(word) for word in self.usual if word in words)

    def goes_on(self, typed: str, word: str) -> bool:
        return self.many and (typed.endswith(",") or word == "," or word.upper().split(",")[0] in self.usual)

    def as_value(self, rating: Rating) -> str | tuple[str, ...]:
        return tuple(str(rating).split(",")) if self.many else str(rating)


class RatedDie(Scale):
    """A rating that names a die, which is taken away if it has a minus sign."""

    def checked(self, value: Rating) -> Rating:
        if (found := rated_die(str(value).upper())) is None:
            raise Unreadable(f"{self.name} is a die, such as d8 or -d4, and {value} is not.")
        return f"{'-' if found[0] < 0 else ''}D{found[1].sides}"


BATS = Hand("BATS", "L, R or S", ("R", "L", "S"))
THROWS = Hand("THROWS", "L or R", ("R", "L"), whose="pitcher")


@dataclass(frozen=True)
class Need:
    """A rating that a rule needs from the batter (`B`), a runner (`R2`) or a fielder (`CF`)."""

    holder: str
    scale: Scale
    against: str = ""  # the pitcher's hand, where the rating depends on it

    def __str__(self) -> str:
        return f"{self.holder}.{self.scale.name}"

    @property
    def key(self) -> str:
        """The name under which the player keeps it."""
        return str(self) if self.scale.by_position or self.scale.only_at else self.scale.name

    def found_in(self, ratings: Mapping[str, Rating]) -> Rating | None:
        """Look the rating up in a player's: against this hand, else at this position, else in general."""
        if self.against and (split := f"{self.scale.name}.vs{self.against}") in ratings:
            return ratings[split]
        if self.holder in POSITIONS and str(self) in ratings:
            return ratings[str(self)]
        return None if self.scale.only_at else ratings.get(self.scale.name)
