"""Figures as baseball prints them: .333, 2.95, and 6.2 innings."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Any

_PLACES = dict.fromkeys(("AVG", "OBP", "SLG", "OPS", "FPCT", "PCT", "share", "pace", "used"), 3)
_PLACES |= dict.fromkeys(("ERA", "WHIP", "expected_runs", "expected_outs", "expected_bases"), 2)
_PLACES |= dict.fromkeys(("judgement", "luck"), 1)
_INNINGS = ("IP", "INN")


def rounded(column: str, value: Any) -> Any:
    """Round a figure as it is printed, halves going up. Innings become 6.2 for six and two thirds."""
    column = column.removeprefix("real_")
    if value is not None and column in _INNINGS:
        return float("{}.{}".format(*divmod(round(3 * value), 3)))
    if value is not None and column in _PLACES:
        return float(Decimal(f"{value:.12f}").quantize(Decimal(10) ** -_PLACES[column], ROUND_HALF_UP))
    return value


def printed(column: str, value: Any) -> str:
    column, value = column.removeprefix("real_"), rounded(column, value)
    if value is None or (column == "GB" and not value):
        return "-"
    if column in ("share", "pace", "used"):
        return f"{(round(1000 * value) + 5) // 10}%"
    if column in ("judgement", "luck"):
        return f"{value:+.1f}" if value else "0.0"
    if column in _PLACES:
        text = f"{value:.{_PLACES[column]}f}"
        return text.removeprefix("0") if _PLACES[column] == 3 else text
    return str(value)
