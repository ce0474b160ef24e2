"""From the card's single or double to the managers' declarations."""

import re

from scorebook.baseball.field import BASE_NAMES, BATTER, HOME, OUTFIELD, POSITION_CODES, POSITIONS, UNKNOWN
from scorebook.baseball.play import HITS, Ball, Cause, Leg, Mark, Play, safe
from scorebook.notation.read_batter import BALLS
from scorebook.systems.brar.throw import BLUE, RED, WHITE, Runner, after_the_throw, reader
from scorebook.systems.procedure import (
    Basis,
    Choose,
    Procedure,
    Role,
    Roll,
    Step,
    arithmetic,
    choose,
    numbers,
    roll,
)
from scorebook.systems.ratings import Need, Scale, runner_holder
from scorebook.systems.tabletop import Tabletop

CARDS = r"(S|D|1B|2B)([1-9?]?)(?:/([GFLP]))?"
BR = Scale("BR", "base running", range(-30, 31))
AR = Scale("AR", "outfield arm", range(-30, 31), whose="fielder", at=("LF", "CF", "RF"))

_CHARTS = {1: "single", 2: "double"}


def card_for(play: Play) -> str | None:
    if play.hit_value not in _CHARTS or Mark.GROUND_RULE in play.marks:
        return None
    return "SD"[play.hit_value - 1] + str(play.fielder or "")


def hit(card: str, table: Tabletop, *, advanced: bool) -> Procedure[Play]:
    match = re.fullmatch(CARDS, card)
    assert match is not None
    value, place, ball = 1 if match[1] in ("S", "1B") else 2, match[2], BALLS.get(match[3])
    able = yield from _able_to_advance(value, table)
    fielder = int(place) if place.isdigit() else UNKNOWN
    if place == "?" or (able and not place):
        fielder = yield from _place_hit(_CHARTS[value], table)
        ball = ball if fielder else Ball.GROUND
    moves = tuple(safe(start, start + value) for start in (*table.runners, BATTER))
    play = Play(HITS[value - 1], moves, fielder, ball)
    if not able:
        return play
    if fielder not in OUTFIELD:
        yield Step("BRAR-CHART", "On an infield hit every runner takes the standard advance.", Basis.RULING)
        return play
    runners = yield from _chances(able, play, table, advanced)
    sent = yield from _send(runners)
    if not sent:
        return play
    if (yield from _defend(fielder)) == "cutoff":
        for runner in sent:
            play = play.with_leg(runner.start, Leg(runner.goal, Cause.EXTRA))
        return play
    reads = reader(tuple(runner.cta for runner in sent), table.charts.number("baot.margin"))
    question = Roll("BRAR-ROLL", "the throw", (RED, WHITE, BLUE), Role.DEFENSE, reads, always=True)
    dice = yield from roll(question)
    return (yield from after_the_throw(play, sent, dice, table))


def _able_to_advance(value: int, table: Tabletop) -> Procedure[list[int]]:
    """BRAR-SBA: the runners whom the standard advance does not score, lead runner first."""
    able = [start for start in table.runners if start + value < HOME]
    if able and table.runs_to_win is not None and len(table.runners) - len(able) >= table.runs_to_win:
        text = "The standard advance scores the winning run, so nobody tries for more."
        yield Step("BRAR-SBA", text, Basis.RULING)
        return []
    return able


def _place_hit(chart: str, table: Tabletop) -> Procedure[int]:
    """Roll for where the hit went, and return its fielder (BRAR-CHART)."""

    def row(faces: tuple[int, ...]) -> str:
        return table.charts.row(chart, 10 * faces[0] + faces[1])

    faces = yield from roll(Roll("BRAR-CHART", f"where the {chart} went", (RED, WHITE), Role.OFFENSE, row))
    faces = faces or (0, 0)  # a house chart may send every hit to one place
    where, span = row(faces), table.charts.text(f"{chart}.{row(faces)}")
    name = where if where in POSITIONS else "an infield hit"
    yield Step("BRAR-CHART", f"{faces[0]}{faces[1]} on the {chart} chart is {name} ({span}).")
    return POSITIONS.get(where, UNKNOWN)


def _chances(able: list[int], play: Play, table: Tabletop, advanced: bool) -> Procedure[list[Runner]]:
    """BRAR-CTA: work out each runner's chance to advance. BR and AR count for the lead runner alone."""
    chart, position = _CHARTS[play.hit_value], POSITION_CODES[play.fielder]
    hit_and_run = table.charts.number("modifier.hit_and_run"), "hit and run"
    two_outs = table.charts.number("modifier.two_outs"), "two outs"
    for_both = [hit_and_run] if "hnr" in table.calls else []
    if table.outs == 2:
        for_both.append(two_outs)
    for_lead = []
    if advanced:
        br, ar = yield from numbers(table, Need(runner_holder(able[0]), BR), Need(position, AR))
        for_lead = [(br, "BR"), (-ar, "AR")]
    runners = []
    for start in able:
        printed = table.charts.number(f"cta.{chart}.{position}.{BASE_NAMES[start]}")
        cta, working = arithmetic((printed, ""), *(for_lead if start == able[0] else []), *for_both)
        runner = Runner(start, start + play.hit_value + 1, cta)
        yield Step("BRAR-CTA", f"CTA {runner.route} on a {chart} to {position}: {working}")
        runners.append(runner)
    return runners


def _send(runners: list[Runner]) -> Procedure[list[Runner]]:
    """BRAR-CALLS: the offense declares first, and the trailing runner never goes alone."""
    ctas = " ".join(str(runner.cta) for runner in runners)
    if len(runners) == 1:
        choices = {"hold": "he stops", "send": f"he tries for {BASE_NAMES[runners[0].goal]}"}
        question, automatic = f"CTA {ctas}. Send the runner?", "send"
    else:
        choices = {"hold": "nobody goes", "lead": "the lead runner alone", "both": "both go"}
        question, automatic = f"CTAs {ctas}. Send the runners?", "both"
    call = yield from choose(Choose("BRAR-CALLS", question, choices, Role.OFFENSE, automatic))
    return {"hold": [], "lead": runners[:1]}.get(call, runners)


def _defend(fielder: int) -> Procedure[str]:
    """Ask the defense whether it throws for the out or cuts the ball off (BRAR-CALLS)."""
    choices = {"throw": "try for an out", "cutoff": "give up the base, and hold the batter"}
    question = f"Does the {POSITION_CODES[fielder]} throw?"
    return (yield from choose(Choose("BRAR-CALLS", question, choices, Role.DEFENSE, automatic="throw")))
