"""One play, whatever its source. It names runners by starting base and fielders by position."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated

from pydantic import Field

from scorebook.baseball.field import BATTER, HOME, UNKNOWN, is_forced

NOBODY = HOME  # marks an empty base in `Play.arrivals`, since no runner starts from home

Fielder = Annotated[int, Field(ge=0, le=9)]
Base = Annotated[int, Field(ge=1, le=4)]
Start = Annotated[int, Field(ge=0, le=3)]


class Result(StrEnum):
    """What the batter did."""

    NONE = "none"  # he is still up
    SINGLE = "single"
    DOUBLE = "double"
    TRIPLE = "triple"
    HOME_RUN = "home-run"
    WALK = "walk"
    INTENTIONAL_WALK = "intentional-walk"
    HIT_BY_PITCH = "hit-by-pitch"
    INTERFERENCE = "interference"
    STRIKEOUT = "strikeout"
    OUT = "out"
    FIELDERS_CHOICE = "fielders-choice"  # a force-out is one
    ERROR = "error"


HITS = (Result.SINGLE, Result.DOUBLE, Result.TRIPLE, Result.HOME_RUN)
WALKS = (Result.WALK, Result.INTENTIONAL_WALK)
AWARDS = (*WALKS, Result.HIT_BY_PITCH, Result.INTERFERENCE)


class Ball(StrEnum):
    GROUND = "ground"
    FLY = "fly"
    LINE = "line"
    POP = "pop"


class Cause(StrEnum):
    """Why a runner took a leg, or tried to."""

    BATTED = "batted"
    AWARD = "award"  # a walk, a hit batter or interference, and the runners whom it forces
    EXTRA = "extra"  # a base more than the batted ball gave
    THROW = "throw"  # while a play was made on another runner
    ERROR = "error"
    STEAL = "steal"
    PICKOFF = "pickoff"
    PICKOFF_STEAL = "pickoff-steal"  # picked off, and broke for the next base
    WILD_PITCH = "wild-pitch"
    PASSED_BALL = "passed-ball"
    BALK = "balk"
    INDIFFERENCE = "indifference"
    OTHER = "other"


STEALS = (Cause.STEAL, Cause.PICKOFF_STEAL)


class Earned(StrEnum):
    EARNED = "earned"
    UNEARNED = "unearned"
    TEAM_UNEARNED = "team-unearned"  # earned for the pitcher alone


EARNED_WORDS = {
    Earned.EARNED: "earned",
    Earned.UNEARNED: "unearned",
    Earned.TEAM_UNEARNED: "unearned for the team alone",
}


class Mark(StrEnum):
    LOOKING = "looking"
    BUNT = "bunt"
    FOUL = "foul"
    SACRIFICE_BUNT = "sacrifice-bunt"
    SACRIFICE_FLY = "sacrifice-fly"
    GROUND_RULE = "ground-rule"
    INSIDE_THE_PARK = "inside-the-park"
    GROUNDED_INTO_DOUBLE_PLAY = "gidp"
    NO_DOUBLE_PLAY = "no-double-play"  # two outs, with a misplay between them
    WILD_PITCH = "wild-pitch"
    PASSED_BALL = "passed-ball"
    BALK = "balk"
    AS_RECORDED = "as-recorded"  # an event file has it so, and the rules neither refuse nor change it
    FOURTH_OUT = "fourth-out"  # as recorded, it has more outs than the half-inning had left
    HALF_GOES_ON = "half-goes-on"  # as recorded, its third out does not end the half-inning


@dataclass(frozen=True)
class Error:
    fielder: Fielder
    throwing: bool = False


@dataclass(frozen=True)
class Leg:
    """One stretch of a runner's trip around the bases, with a single cause."""

    to: Base
    cause: Cause
    out: bool = False
    # Who handled the ball. On an out the last has the putout; if an error spared the runner, all assist.
    fielders: tuple[Fielder, ...] = ()
    error: Fielder = UNKNOWN  # whose error gave this base
    spared: bool = False  # he would have been out but for that error


@dataclass(frozen=True)
class Move:
    """All that the batter or one runner did on a play. He is named by the base where he started."""

    start: Start
    legs: Annotated[tuple[Leg, ...], Field(min_length=1)]
    late: bool = False  # he crossed the plate after a third-out tag

    @property
    def out(self) -> bool:
        return self.legs[-1].out

    @property
    def to(self) -> int:
        return self.legs[-1].to

    @property
    def scores(self) -> bool:
        last = self.legs[-1]
        return last.to == HOME and not last.out

    @property
    def is_one_base(self) -> bool:
        """Whether he ran only to the next base, safe or out."""
        return len(self.legs) == 1 and self.to == self.start + 1

    def then(self, leg: Leg) -> "Move":
        return replace(self, legs=(*self.legs, leg))


@dataclass(frozen=True)
class Play:
    """The batter's result and the moves, with outs in the order made. A runner with no move stays."""

    result: Result
    moves: tuple[Move, ...] = ()
    fielder: Fielder = UNKNOWN
    ball: Ball | None = None
    errors: tuple[Error, ...] = ()
    marks: tuple[Mark, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """Caches are keyed by play, and hashing every leg each time would cost more than they save."""
        return hash((self.result, self.moves, self.fielder, self.ball, self.errors, self.marks))

    @cached_property
    def outs(self) -> tuple[Move, ...]:
        return tuple(move for move in self.moves if move.out)

    @cached_property
    def runs(self) -> tuple[Move, ...]:
        """The moves that reach home, front runner first."""
        return tuple(sorted((move for move in self.moves if move.scores), key=lambda move: -move.start))

    @cached_property
    def hit_value(self) -> int:
        return HITS.index(self.result) + 1 if self.result in HITS else 0

    @cached_property
    def ends_the_turn(self) -> bool:
        """Whether the batter's turn is over, because he is out or became a runner (OBR 5.04(a)(3))."""
        return self.result is not Result.NONE

    @cached_property
    def arrivals(self) -> tuple[int, int, int]:
        """For first, second and third: where the runner there after the play started, or `NOBODY`."""
        starts = list(range(HOME + 1))
        for move in self.moves:
            starts[move.start] = NOBODY
        for move in self.moves:
            if not move.out:
                starts[move.to] = move.start
        return starts[1], starts[2], starts[3]

    @property
    def is_double_play(self) -> bool:
        """OBR 9.11: two or three outs in one action, with no misplay between them."""
        return len(self.outs) in (2, 3) and Mark.NO_DOUBLE_PLAY not in self.marks

    def move(self, start: int) -> Move | None:
        for move in self.moves:
            if move.start == start:
                return move
        return None

    def end(self, start: int) -> int | None:
        """Where a runner finished, or None if he was put out."""
        move = self.move(start)
        return start if move is None else None if move.out else move.to

    def is_force(self, out: Move, occupied: frozenset[int]) -> bool:
        """Whether this out is a force: he had to run, and nobody behind him was out (OBR 5.09(b)(6))."""
        if self.move(BATTER) is None or not out.is_one_base:
            return False
        earlier = self.outs[: self.outs.index(out)]
        return is_forced(out.start, occupied) and all(move.start > out.start for move in earlier)

    def with_leg(self, start: int, leg: Leg) -> "Play":
        """Return the play with one more leg for a runner. His move goes last, to keep the outs in order."""
        move = self.move(start)
        others = (other for other in self.moves if other is not move)
        moves = (*others, move.then(leg) if move else Move(start, (leg,)))
        return Play(self.result, moves, self.fielder, self.ball, self.errors, self.marks)

    def with_error(self, fielder: int, *, throwing: bool = False) -> "Play":
        return replace(self, errors=(*self.errors, Error(fielder, throwing)))

    def marked(self, *marks: Mark) -> "Play":
        together = tuple(sorted({*self.marks, *marks}))
        return self if together == self.marks else replace(self, marks=together)


def safe(start: int, to: int, cause: Cause = Cause.BATTED) -> Move:
    return Move(start, (Leg(min(to, HOME), cause),))


def put_out(start: int, at: int, fielders: Iterable[int], cause: Cause = Cause.BATTED) -> Move:
    return Move(start, (Leg(at, cause, out=True, fielders=tuple(fielders)),))


def in_order(moves: Iterable[Move]) -> tuple[Move, ...]:
    """Sort moves so that equal plays compare equal: outs as they were made, then the rest, lead first."""
    return tuple(sorted(moves, key=lambda move: 0 if move.out else HOME - move.start))


def is_at_bat(play: Play) -> bool:
    """OBR 9.02(a)(1): a walk, a hit batter, interference or a sacrifice is not an at-bat."""
    sacrifice = Mark.SACRIFICE_BUNT in play.marks or Mark.SACRIFICE_FLY in play.marks
    return play.result not in AWARDS and not sacrifice


def is_force_double_play(play: Play, occupied: frozenset[int]) -> bool:
    """OBR 9.02(a)(17): a force or reverse-force double play on a ground ball."""
    if play.ball is not Ball.GROUND or not play.is_double_play or len(play.outs) != 2:
        return False
    return all(move.is_one_base and is_forced(move.start, occupied) for move in play.outs)


def finished(play: Play, occupied: frozenset[int]) -> Play:
    """Return a play as it is stored: its moves in order, and marked if it is a ground-ball double play."""
    if (moves := in_order(play.moves)) != play.moves:
        play = replace(play, moves=moves)
    marks = [Mark.GROUNDED_INTO_DOUBLE_PLAY] if is_force_double_play(play, occupied) else []
    return play.marked(*marks)
