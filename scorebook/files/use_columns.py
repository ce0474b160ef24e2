"""Reads a roster's columns of real figures, such as `PA` and `IP`, and of limits, such as `Max IP`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from scorebook.files.rows import Row, decimal_in, outs_in, squeezed
from scorebook.league.events import Member
from scorebook.league.limits import LIMITED, amount
from scorebook.refusals import Refusal

_REAL, _LIMIT = "real:", "limit:"
_COUNTS = {heading: figure for figure, heading in LIMITED.items()}
_COUNTS |= {"TBF": "BF", "BFP": "BF", "GP": "G", "GAMES": "G", "STARTS": "GS", "INNINGS": "outs"}
_OTHERS = ("SV", "ERA", "OPS", "OBP", "SLG", "SBA", "SH", "CG")
STEALS = {"SB": _REAL + "SB", "CS": _REAL + "CS"}  # kept as their sum, since `SB` alone may be a rating
_PLACES = {"ERA": 2, "OPS": 3, "OBP": 3, "SLG": 3}  # of decimals; they are kept as whole numbers
_OF_PITCHERS = ("outs", "BF", "ERA")
_A_LIMIT = re.compile(r"(?:MAX(?:IMUM)?|LIMIT)(\w+)|(\w+?)(?:MAX(?:IMUM)?|LIMIT|ALLOWED)")


def use_key(heading: str) -> str | None:
    """Returns the key of a column of real figures or of limits, or None for any other."""
    word = squeezed(heading.replace("(", " "))
    if limit := _A_LIMIT.fullmatch(word):
        figure = _COUNTS.get(limit[1] or limit[2])
        return figure and _LIMIT + figure
    figure = _COUNTS.get(word) or (word if word in _OTHERS else None)
    return figure and _REAL + figure


def is_use_key(key: str) -> bool:
    return key.startswith((_REAL, _LIMIT))


def with_use(member: Member, row: Row, notices: list[str]) -> Member:
    """Gives a player his row's figures. A real figure that cannot be read is left out, with a notice."""
    real, limits = dict[str, int](), dict[str, int]()
    for key in (key for key in row.cells if is_use_key(key) and row.text(key)):
        figure = key.partition(":")[2]
        try:
            (real if key.startswith(_REAL) else limits)[figure] = _read(row, key, figure)
        except Refusal as refusal:
            if key.startswith(_LIMIT) or row.file is None:
                raise
            notices.append(f"{refusal.message} It was left out.")
    if "OBP" in real and "SLG" in real:
        real.setdefault("OPS", real["OBP"] + real["SLG"])
    if "SB" in real:
        real.setdefault("SBA", real["SB"] + real.get("CS", 0))
    unused = ["OBP", "SLG", "SB", "CS"]
    if not real.keys() & {"PA", "AB"}:
        unused += ["SBA", "SH"]  # in a table of pitching, these are the other team's
    if real.keys() & {"PA", "AB"} and not real.keys() & {*_OF_PITCHERS}:
        unused += ["G", "GS"]  # in a table of batting, these are not games on the mound
    return replace(member, real={key: real[key] for key in real if key not in unused}, limits=limits)


def _read(row: Row, key: str, figure: str) -> int:
    if figure == "outs":
        return min(row.read(key, outs_in), 999_999)
    if figure not in _PLACES:
        return row.count(key)
    rate = decimal_in(row.text(key).replace(",", "."))
    if rate is None or not 0 <= rate <= (999 if figure == "ERA" else 5):
        raise row.refusal(
            key, f"{row.text(key)} is not a rate, such as {'3.45' if figure == 'ERA' else '.750'}."
        )
    return round(rate.scaleb(_PLACES[figure]))


def without_use(member: Member, heading: str) -> Member | None:
    """Returns a player without the figure or limit of a heading, or None if he does not have it."""
    kind, _, figure = (use_key(heading) or "").partition(":")
    field = "real" if kind + ":" == _REAL else "limits"
    figures: Mapping[str, int] = getattr(member, field)
    kept = {key: count for key, count in figures.items() if key != figure}
    if kept == figures:
        return None
    return replace(member, real=kept) if field == "real" else replace(member, limits=kept)


def use_cells(member: Member) -> dict[str, str]:
    """Returns a player's figures and limits by their headings, as they would be read back."""
    cells = {}
    for figure, count in member.real.items():
        places = _PLACES.get(figure)
        text = f"{count / 10**places:.{places}f}" if places else amount(figure, count)
        cells[LIMITED.get(figure, figure)] = text
    limits = member.limits.items()
    return cells | {f"Max {LIMITED.get(figure, figure)}": amount(figure, count) for figure, count in limits}
