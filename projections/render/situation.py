"""The situation as text: the diamond, the score, and who is batting and pitching."""

from projections.game.matchup import Matchup
from projections.game.situation import Situation, half_inning, status
from projections.live.advice import Advice
from projections.live.suggestion import Suggestion
from projections.render.text import clipped, padded, width_of, wrapped
from scorebook.baseball.field import BATTER, Side
from scorebook.support.words import ordinal

_NAME_WIDTH = 13
_MAN_WIDTH = 33
_NO_PITCHER = "nobody yet: sub p NAME"


def situation_lines(now: Situation, men: Matchup) -> list[str]:
    game, state = now.game, now.game.state
    score = "  ".join(f"{clipped(game.team(side).name, 20)} {state.score.of(side)}" for side in Side)
    disputes = [line for dispute in now.disputes for line in wrapped(dispute).splitlines()]
    if state.final:
        return [f"{status(game)}:  {score}", *disputes]
    outs = f"{state.outs} out {'●' * state.outs}{'○' * (2 - state.outs)}"
    headline = f"Play {now.play}   {half_inning(state)}   {outs}   {score}"
    who = [
        f"At bat    {_man(now.batter, ordinal(state.slot(BATTER)), men.bats)}",
        f"On deck   {_man(men.on_deck, men.on_deck_bats)}",
        f"Pitching  {_man(now.pitcher, men.throws) if now.pitcher else _NO_PITCHER}",
    ]
    rows = zip(_diamond(now), who, strict=True)
    diamond = (f"{padded(line, 2 * _NAME_WIDTH + 10)}{beside}".rstrip() for line, beside in rows)
    called = [f"Called: {'; '.join(now.calls)}"] if now.calls else []
    return [headline, *diamond, *_pitching(now, men), *now.hints, *called, *disputes]


def advice_lines(advice: list[Advice]) -> list[str]:
    """Return a few wrapped lines for each choice, under its word."""
    width = max((len(own.choice) for own in advice), default=0) + 2
    width = max(width, len("Pitcher  "))
    return [
        line
        for own in advice
        for line in wrapped(f"{own.choice:<{width}}{own}", later=" " * width).splitlines()
    ]


def suggestion_text(suggestion: Suggestion | None, key: str = "") -> str:
    return (
        f"{suggestion.text} {key or f'Type {suggestion.line}'} to accept, or play on." if suggestion else ""
    )


def _man(name: str, *about: str) -> str:
    known = ", ".join(filter(None, about))
    after = f" ({known})" if known else ""
    return clipped(name, _MAN_WIDTH - len(after)) + after


def _pitching(now: Situation, men: Matchup) -> list[str]:
    tiring = "" if men.tiring_point is None else f", tires at {men.tiring_point}"
    return [f"Pitcher  {men.pitching_line}; {now.batters_faced} BF{tiring}"] if now.pitcher else []


def _diamond(now: Situation) -> list[str]:
    first, second, third = (_runner(name) for name in now.bases)
    bag = ["◆" if name else "◇" for name in now.bases]
    margin = " " * (_NAME_WIDTH + 4)
    return [
        f"{margin}{bag[1]} {second}",
        f"{padded(third, _NAME_WIDTH, right=True)} {bag[2]}     {bag[0]} {first}",
        f"{margin}⌂",
    ]


def _runner(name: str | None) -> str:
    if name and "#" in name and width_of(name) > _NAME_WIDTH:  # keep a placeholder's number
        return name[name.rindex("#") :]
    return clipped(name or "", _NAME_WIDTH)
