"""Limits on a player's use in a season."""

from collections.abc import Mapping

from scorebook.game.dugout import Use

LIMITED = {"PA": "PA", "AB": "AB", "outs": "IP", "BF": "BF", "G": "G", "GS": "GS"}  # each with its heading


def limits_of(
    real: Mapping[str, int], own: Mapping[str, int], percent: int, *, pitches: bool
) -> dict[str, int]:
    """Return a man's `own` limits if he has any, or else a share of his real innings or plate appearances."""
    if own:
        return dict(own)
    figure = main_figure(real, pitches=pitches)
    return {figure: -(-real[figure] * percent // 100)} if figure else {}


def main_figure(real: Mapping[str, int], *, pitches: bool) -> str | None:
    """Return the figure by which a man's use is measured, of those that are known."""
    return next(
        (figure for figure in (("outs", "BF") if pitches else ("PA", "AB")) if real.get(figure)), None
    )


def tightest(limits: Mapping[str, int], used: Mapping[str, int]) -> Use | None:
    """Return his use against the limit that he is nearest to."""
    uses = (Use(figure, used.get(figure, 0), limit) for figure, limit in limits.items())
    return max(uses, key=lambda use: use.used / use.limit if use.limit else float("inf"), default=None)


def use_text(use: Use) -> str:
    """Word a use as `120 of 315 PA`, or `40.2 of 61 IP`."""
    used, limit = (amount(use.figure, count) for count in (use.used, use.limit))
    return f"{used} of {limit} {LIMITED.get(use.figure, use.figure)}"


def amount(figure: str, count: int) -> str:
    """Write a count, or outs as innings."""
    return "{}.{}".format(*divmod(count, 3)).removesuffix(".0") if figure == "outs" else str(count)
