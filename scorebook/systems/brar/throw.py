"""What the three dice do to the runners who were sent, and to the batter."""

from collections.abc import Callable, Hashable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from scorebook.baseball.field import BASE_NAMES, BATTER, HOME, runner_name, throw
from scorebook.baseball.play import Cause, Leg, Play
from scorebook.systems.dice import Die, Faces
from scorebook.systems.options import Option
from scorebook.systems.procedure import Basis, Procedure, Step, basis_of
from scorebook.systems.tabletop import Tabletop

RED, WHITE, BLUE = Die(10, "red"), Die(10, "white"), Die(10, "blue")

TRAILING_OUT = Option("trailing_out", True, "doubles between the two CTAs retire the trailing runner")
CAROM_MOVES_ALL = Option("carom_moves_all", False, "a throw that caroms away gives everyone a base")
BAOT_AFTER_OUT = Option("baot_after_out", False, "the batter may advance when the runner ahead is thrown out")
HOUSE_RULES = (TRAILING_OUT, CAROM_MOVES_ALL, BAOT_AFTER_OUT)


class Runner(NamedTuple):
    start: int
    goal: int  # his extra base
    cta: int  # his chance to advance, out of 100

    @property
    def route(self) -> str:
        return f"{BASE_NAMES[self.start]} to {BASE_NAMES[self.goal]}"


class Verdict(Enum):
    """What the throw does to a runner. Each value words the roll against his CTA, and its effect."""

    ADVANCES = "below", "takes the extra base"
    CAROM = "equal to", "takes the extra base, and the throw caroms away"
    STAYS = "above", "stops at his standard advance"
    OUT = "doubles above", "is thrown out"


def after_the_throw(play: Play, sent: list[Runner], dice: Faces, table: Tabletop) -> Procedure[Play]:
    lead = sent[0]
    verdicts = {lead: _verdict(lead.cta, dice)}
    yield _comparison(lead, dice)
    for trailing in sent[1:]:
        verdicts[trailing] = yield from _trailing_verdict(trailing, verdicts[lead], dice, table)
    for runner, verdict in verdicts.items():
        if verdict is Verdict.OUT:
            fielders = throw(play.fielder, runner.goal)
            play = play.with_leg(runner.start, Leg(runner.goal, Cause.EXTRA, True, fielders))
        elif verdict is not Verdict.STAYS:
            play = play.with_leg(runner.start, Leg(runner.goal, Cause.EXTRA))
    if play.outs and table.outs == 2:
        if play.runs:
            yield Step("BRAR-TIME", "The runs ahead of the third out count.", Basis.RULING)
        return play
    if hit_by_throw := [runner.start for runner, verdict in verdicts.items() if verdict is Verdict.CAROM]:
        play = yield from _carom(play, hit_by_throw, table)
        if table.options[CAROM_MOVES_ALL.name]:
            return play
    nearest = verdicts[sent[-1]] if sent[-1].start == min(table.occupied) else Verdict.STAYS
    return (yield from _batter_on_the_throw(play, nearest, dice, table))


@lru_cache(500)
def reader(ctas: tuple[int, ...], margin: int) -> Callable[[Faces], Hashable]:
    """Return a function that gives all that the dice decide, so that rolls with one effect compare equal."""
    verdicts = [tuple(_verdict(cta, (*divmod(roll, 10), 0)).name for cta in ctas) for roll in range(100)]
    return lambda dice: (dice[0] - dice[2] >= margin, verdicts[10 * dice[0] + dice[1]])


def _verdict(cta: int, dice: Faces) -> Verdict:
    """Read the red and white dice as 00 to 99, against a runner's CTA (BRAR-ROLL)."""
    red, white, _ = dice
    roll = 10 * red + white
    if roll <= cta:
        return Verdict.CAROM if roll == cta else Verdict.ADVANCES
    return Verdict.OUT if red == white else Verdict.STAYS


def _comparison(runner: Runner, dice: Faces) -> Step:
    relation, effect = _verdict(runner.cta, dice).value
    text = f"{dice[0]}{dice[1]} is {relation} CTA {runner.cta}: {runner_name(runner.start)} {effect}."
    return Step("BRAR-ROLL", text)


def _trailing_verdict(runner: Runner, lead: Verdict, dice: Faces, table: Tabletop) -> Procedure[Verdict]:
    """BRAR-TWO: at most one runner is out, and nobody passes the lead runner."""
    own = _verdict(runner.cta, dice)
    if lead is Verdict.OUT and table.outs == 2:
        yield Step("BRAR-BAOT", "Nobody advances after the third out.", Basis.RULING)
        return Verdict.STAYS
    if lead is Verdict.OUT:
        basis = Basis.RULING if own is Verdict.CAROM else Basis.PRINTED
        yield Step("BRAR-TWO", "With the lead runner out, the trailing runner takes his extra base.", basis)
        return Verdict.ADVANCES
    if lead is Verdict.STAYS and own is not Verdict.STAYS:
        yield Step("BRAR-TWO", "The trailing runner is blocked, and stops too.", Basis.RULING)
        return Verdict.STAYS
    if own is not Verdict.OUT:
        yield _comparison(runner, dice)
        return own
    if lead is Verdict.CAROM:
        text = "A throw that caroms away retires nobody: the trailing runner stops."
        yield Step("BRAR-TWO", text, Basis.RULING)
        return Verdict.STAYS
    retired = "the trailing runner is out at third, since doubles above a runner's CTA retire that runner"
    spared = "the trailing runner stays at second, since the runner thrown out is always the lead runner"
    out = bool(table.options[TRAILING_OUT.name])
    yield Step(
        "BRAR-TWO",
        f"{dice[0]}{dice[1]} is doubles above CTA {runner.cta} alone: {retired if out else spared}.",
        basis_of(TRAILING_OUT, table),
        other_reading=f"With trailing_out={'false' if out else 'true'}, {spared if out else retired}.",
    )
    return Verdict.OUT if out else Verdict.STAYS


def _carom(play: Play, hit_by_throw: list[int], table: Tabletop) -> Procedure[Play]:
    """BRAR-CAROM: one throw is one error, even if it gains nobody a base."""
    everyone = table.options[CAROM_MOVES_ALL.name]
    who = "everyone takes" if everyone else "only the runner it hit may take"
    basis = basis_of(CAROM_MOVES_ALL, table)
    yield Step("BRAR-CAROM", f"Error on the outfielder; {who} a further base.", basis)
    for move in play.moves:
        if move.to < HOME and (everyone or move.start in hit_by_throw):
            play = play.with_leg(move.start, Leg(move.to + 1, Cause.ERROR, error=play.fielder))
    return play.with_error(play.fielder, throwing=True)


def _batter_on_the_throw(play: Play, nearest: Verdict, dice: Faces, table: Tabletop) -> Procedure[Play]:
    """BRAR-BAOT: the nearest runner took his extra base, and blue is far enough below red."""
    red, _, blue = dice
    if nearest is Verdict.STAYS:
        return play
    basis = basis_of(BAOT_AFTER_OUT, table) if nearest is Verdict.OUT else Basis.PRINTED
    if nearest is Verdict.OUT and not table.options[BAOT_AFTER_OUT.name]:
        yield Step("BRAR-BAOT", "The runner ahead of the batter was thrown out, so the batter stays.", basis)
        return play
    margin = table.charts.number("baot.margin")
    if red - blue < margin:
        yield Step("BRAR-BAOT", f"Blue {blue} is not {margin} below red {red}: the batter stays.", basis)
        return play
    text = f"Blue {blue} is at least {margin} below red {red}: the batter advances on the throw."
    yield Step("BRAR-BAOT", text, basis)
    return play.with_leg(BATTER, Leg(play.hit_value + 1, Cause.THROW))
