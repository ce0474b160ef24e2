"""Writes the line for a key and the choices in its runner menus, as the one play that they add up to."""

import re
from collections.abc import Sequence

from scorebook.baseball.field import BASE_CODES, BATTER, FIRST, HOME, covering, is_forced
from scorebook.refusals import Ambiguous, Unreadable

_ADVANCE = re.compile(r"([B123])([-X])([123H])")
_ON_THE_GROUND = re.compile(r"(G|FC|SH)?([1-6])((?:U?-[1-6])*)")
_BATTER_OUT = "BX1"


def tapped_line(line: str, runners: Sequence[str], occupied: frozenset[int]) -> str:
    """`runners` are such as `1-3`, `3XH` and `B-2`. Each takes the place of what the key does with him."""
    if strange := [own for own in runners if not _ADVANCE.fullmatch(own)]:
        raise Unreadable(f"{strange[0]} does not say where a runner went, as 1-3 and 3XH do.")
    if not runners:
        return line
    if noted := re.fullmatch(r"(dice(?: [0-9]+)+) (.+)", line):
        return f"{noted[1]} {tapped_line(noted[2], runners, occupied)}"
    stated = {own[0]: own for own in runners}
    head, *own = line.split() or [""]
    if grounder := _ON_THE_GROUND.fullmatch(head):
        return _grounder(grounder, stated, occupied)
    if head.startswith("SF") and not any(own.endswith("-H") for own in ({"3": "3-H"} | stated).values()):
        head = head.removeprefix("S")  # with no run it is only a fly ball (OBR 9.08(d))
    usual = {word[0]: word for word in own if _ADVANCE.match(word)}
    advances = [(usual | stated)[start] for start in "321B" if start in usual | stated]
    for error in (word[3:] for start, word in usual.items() if start in stated and word[3:]):
        advances = _with_error(advances, error, head)
    return " ".join([head, *(word for word in own if not _ADVANCE.match(word)), *advances])


def _with_error(advances: list[str], error: str, hit: str) -> list[str]:
    """Charge a hit's error on the first runner who goes further than the hit takes him."""
    bases = "SDT".index(hit[0]) + 1
    for at, word in enumerate(advances):
        if word[1] == "-" and _end(word) > _start(word) + bases:
            return [*advances[:at], word + error, *advances[at + 1 :]]
    raise Ambiguous("Nobody gains a base by that error, so it is an ordinary hit.")


def _start(advance: str) -> int:
    return BATTER if advance[0] == "B" else int(advance[0])


def _end(advance: str) -> int:
    return HOME if advance[2] == "H" else int(advance[2])


def _grounder(key: re.Match[str], stated: dict[str, str], occupied: frozenset[int]) -> str:
    """A runner who is out takes the place of one of the key's own outs, and does not add to them."""
    kind, fielder = key[1], int(key[2])
    forced_out = "3XH" if key[3] in ("-2-3", "U-3") else "1X2"
    is_double_play = not kind and key[0] not in ("3-1", "3U")
    usual = [_BATTER_OUT, forced_out] if is_double_play else ["1X2"] if kind == "FC" else [_BATTER_OUT]
    outs = [word for word in stated.values() if word[1] == "X"]
    outs += [out for out in usual if out[0] not in stated][: max(len(usual) - len(outs), 0)]
    safe = [stated[start] for start in "321B" if start in stated and stated[start] not in (*outs, "B-1")]
    if is_double_play and len(outs) < 2:
        raise Ambiguous("A double play has two outs, so say who else is out.")
    if sorted(outs) == sorted(usual):
        return " ".join([key[0], *safe])
    outs.sort(key=_start, reverse=True)  # the throw goes to the lead runner first
    if not outs:
        forced = (base for base in sorted(occupied, reverse=True) if is_forced(base, occupied))
        safe[:0] = (f"{base}-{BASE_CODES[base + 1]}" for base in forced if str(base) not in stated)
    return " ".join([_outs(fielder, outs, occupied, bunted=kind == "SH"), *safe])


def _outs(fielder: int, outs: list[str], occupied: frozenset[int], *, bunted: bool) -> str:
    """Write the throws that make these outs, one after another."""
    relay, thrown, holder = str(fielder), [], fielder
    for out in outs:
        receiver = covering(_end(out), holder)
        relay += "" if receiver == holder else str(receiver)
        relay += "" if out == _BATTER_OUT else f"({out[0]})"
        thrown.append(f"{out}({holder}-{receiver})" if receiver != holder else f"{out}({holder})")
        holder = receiver
    forces = (_end(out) == _start(out) + 1 and is_forced(_start(out), occupied) for out in outs[:-1])
    if outs[1:] and outs[-1] == _BATTER_OUT and all(forces) and holder == covering(FIRST, 0):
        return f"{relay}/{'B' if bunted else ''}G"
    return " ".join([f"FC{fielder}{'/B' if bunted else ''}", *thrown])
