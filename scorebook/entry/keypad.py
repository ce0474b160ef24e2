"""The scoring page's keys. Each sends a typed line, and is open only if that line is legal now.

A system's keys are the same all game, open or not, so that a player can learn where they are.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from scorebook.baseball.field import BASE_CODES, BASE_NAMES, BATTER, FIELDERS, FIRST, HOME, OUTFIELD
from scorebook.game.events import CANCEL
from scorebook.notation.tokens import tokenize
from scorebook.notation.vocabulary import BETWEEN_PITCHES, RESULTS
from scorebook.refusals import Refusal
from scorebook.systems.line_start import read_opening
from scorebook.systems.procedure import Role
from scorebook.systems.system import Call, System
from scorebook.systems.tabletop import Tabletop

_INFIELD = range(1, 7)
_BASES = range(FIRST, HOME)
_COMMONEST = {"K": "strikeout", "KL": "looking", "BB": "walk", "HR": "home run"}
_RARER = ("IBB", "DGR", "CI")
_DOUBLE_PLAYS = {1: "1-6-3", 2: "2-6-3", 3: "3-6-3", 4: "4-6-3", 5: "5-4-3", 6: "6-4-3"}
_HOME_TO_FIRST = {1: "1-2-3", 2: "2U-3", 3: "3-2-3", 4: "4-2-3", 5: "5-2-3", 6: "6-2-3"}
_FOUL_GROUND = {**{at: f"P{at}/FL" for at in range(1, 7)}, 7: "F7/FL", 9: "F9/FL"}
_STRIKEOUTS = {
    "K+WP": "strikeout, and a wild pitch",
    "K+PB": "strikeout, and a passed ball",
    "K+SB2": "strikeout, and a steal",
    "K+CS2": "struck out, thrown out",
}
_BY_HAND = "By hand"
_FROM_EITHER_SIDE = ("IBB", "PO")


def _to_each(form: str, fielders: range) -> dict[int, str]:
    return {fielder: form.format(fielder) for fielder in fielders}


_IN_PLAY = {
    "Single": _to_each("S{}", FIELDERS),
    "Double": _to_each("D{}", FIELDERS),
    "Triple": _to_each("T{}", OUTFIELD),
    "Error": _to_each("E{}", FIELDERS),
    "Grounder": _to_each("G{}", _INFIELD),
    "Fly": _to_each("F{}", OUTFIELD),
    "Liner": _to_each("L{}", FIELDERS),
    "Pop-up": _to_each("P{}", _INFIELD),
    "Force out": _to_each("FC{}", _INFIELD),
    "Double play": _DOUBLE_PLAYS,
    "Sac fly": _to_each("SF{}", OUTFIELD),
    "Sac bunt": {1: "SH1-3", 2: "SH2-3", 3: "SH3-4", 5: "SH5-3"},
}
_STEALS = {
    **{f"SB{BASE_CODES[base + 1]}": f"steals {BASE_NAMES[base + 1]}" for base in _BASES},
    **{f"CS{BASE_CODES[base + 1]}": f"caught stealing {BASE_NAMES[base + 1]}" for base in _BASES},
    **{f"PO{base}": f"picked off {BASE_NAMES[base]}" for base in _BASES},
}
_BATTERY = {line: BETWEEN_PITCHES[line] for line in ("WP", "PB", "BK")}


@dataclass(frozen=True)
class KeypadKey:
    """A key enters its `line`, or opens a menu of more `keys`. With no role, either side may press it."""

    label: str
    meaning: str = ""
    line: str = ""
    open: bool = True
    by: Role | None = Role.OFFENSE
    keys: list["KeypadKey"] = field(default_factory=list)
    fielder: int = 0  # to whom the ball went
    unusual: bool = False  # the play is shown in words before it is entered


@dataclass(frozen=True, eq=False)
class Keypad:
    """There is one for each situation, which every game in that situation shares."""

    results: list[KeypadKey]
    in_play: list[KeypadKey]
    others: list[KeypadKey]
    checks: list[KeypadKey]
    advances: dict[int, list[KeypadKey]]  # by base: the ways of stating a runner after a result
    batter: list[KeypadKey]  # the same for the batter


def _fits(line: str, system: System, table: Tabletop) -> bool:
    try:
        built = read_opening(tokenize(line), system, replace(table, calls=())).built
    except Refusal:
        return False
    # With no force on, 1-6-3 is still a play: one out, off the pitcher's glove.
    is_meant_as_two = line in (*_DOUBLE_PLAYS.values(), *_HOME_TO_FIRST.values())
    return not is_meant_as_two or bool(built and built.play.is_double_play)


def keypad(system: System, table: Tabletop, *, can_cancel: bool = False) -> Keypad:
    """Working out which keys are legal is slow, so each situation's keypad is kept."""
    calls = tuple(_call(call, table) for call in system.calls)
    open_calls = tuple(key.open for key in calls)
    rules = table.fly_rule, table.reads_cards
    situation = ("keypad", rules, table.outs, table.occupied, open_calls, can_cancel)
    if situation not in system.remembered:
        system.remembered[situation] = _Keys(system, table, calls).keypad(can_cancel=can_cancel)
    made: Keypad = system.remembered[situation]
    return made


class _Keys:
    """Makes the keys of one situation."""

    def __init__(self, system: System, table: Tabletop, calls: Sequence[KeypadKey]) -> None:
        self.system, self.table = system, table
        self.calls = list(zip(system.calls, calls, strict=True))

    def keypad(self, *, can_cancel: bool) -> Keypad:
        results = self.keys(_COMMONEST)
        for line, meaning in self.system.examples.items():
            if line[-1].isdigit():
                lines = _to_each(f"{line[:-1]}{{}}", FIELDERS)
                fitting = {at: own for at, own in lines.items() if self.fits(own)}
                results.append(self.placed(line[:-1], fitting, meaning))
            else:
                results += self.keys({line: meaning.partition(":")[0]})
        in_play = [self.placed(label, lines) for label, lines in _IN_PLAY.items()]
        if bunts := self.called("bunt", "squeeze"):
            by_hand = self.placed(_BY_HAND, _IN_PLAY["Sac bunt"], "with no dice", unusual=True)
            in_play[-1] = _leading_to("Bunt", [*bunts, by_hand])
        checks = [key for call, key in self.calls if _is_check(call)]
        cancel = KeypadKey(CANCEL, "the call", CANCEL, can_cancel, None)
        others = [*self.keys({"HBP": ""}), _leading_to("Runners", self.running())]
        for role in Role:
            if own := [key for call, key in self.calls if call.by is role and not _is_check(call)]:
                others.append(_leading_to(role.title(), own) if own[1:] else own[0])
        others += [_leading_to("Other", self.rarer()), cancel]
        advances = {base: _advances(base) for base in self.table.runners}
        return Keypad(results, in_play, others, checks, advances, _advances(BATTER))

    def fits(self, line: str) -> bool:
        table = self.table
        if (key := ("fits", table.fly_rule, table.outs, table.occupied, line)) not in self.system.remembered:
            self.system.remembered[key] = _fits(line, self.system, table)
        return bool(self.system.remembered[key])

    def keys(self, meanings: Mapping[str, str], *, unusual: bool = False) -> list[KeypadKey]:
        roles = {line: None if line.startswith(_FROM_EITHER_SIDE) else Role.OFFENSE for line in meanings}
        return [
            KeypadKey(line, meaning, line, self.fits(line), roles[line], unusual=unusual)
            for line, meaning in meanings.items()
        ]

    def placed(
        self, label: str, lines: Mapping[int, str], meaning: str = "", *, unusual: bool = False
    ) -> KeypadKey:
        return _placed(label, lines, meaning, unusual=unusual, fits=self.fits)

    def called(self, *words: str) -> list[KeypadKey]:
        """Return the keys of the calls that begin with these words, and that the dice settle."""
        return [
            key
            for call, key in self.calls
            if call.word.startswith(words) and (call.starts or (call.on_cards and self.table.reads_cards))
        ]

    def running(self) -> list[KeypadKey]:
        """Where the dice settle a steal, its call comes first. A steal with no dice is a tap further."""
        occupied = sorted(self.table.occupied, reverse=True)
        both = " ".join(f"SB{BASE_CODES[base + 1]}" for base in occupied[-2:])
        is_open = len(occupied) > 1 and self.fits(both)
        double_steal = KeypadKey("Double steal", "both are safe", both, is_open, unusual=True)
        steal = f"SB{BASE_CODES[min(occupied, default=FIRST) + 1]} E2"
        thrown_away = KeypadKey("Steal, error", "the catcher's throw", steal, self.fits(steal), unusual=True)
        calls = self.called("steal", "pickoff")
        typed = [*self.keys(_STEALS, unusual=bool(calls)), double_steal, thrown_away]
        steals = [*calls, _leading_to(_BY_HAND, typed, "with no dice")] if calls else typed
        return [*steals, *self.keys(_BATTERY)]

    def rarer(self) -> list[KeypadKey]:
        two_bases = " ".join(_moved(self.table.occupied, 2))
        always_legal = {
            "Foul out": _FOUL_GROUND,
            "Throwing error": _to_each("E{}/TH", FIELDERS),
            "Two-base error": _to_each(f"E{{}} {two_bases}", FIELDERS),
            "Single, error": {at: self._hit_and_error("S", at) for at in FIELDERS},
            "Double, error": {at: self._hit_and_error("D", at) for at in FIELDERS},
        }
        return [
            *self.keys({line: RESULTS[line] for line in _RARER}),
            *(_placed(label, lines, unusual=label != "Foul out") for label, lines in always_legal.items()),
            self.placed("Home to first", _HOME_TO_FIRST, unusual=True),
            *self.keys(_STRIKEOUTS, unusual=True),
            KeypadKey("Call the game", "rain or darkness", "end", by=None, unusual=True),
        ]

    def _hit_and_error(self, hit: str, fielder: int) -> str:
        """Everyone takes one more base, and the error is written on the first who needs it."""
        bases = 1 if hit == "S" else 2
        lead = max(start for start in (BATTER, *self.table.occupied) if start + bases < HOME)
        moves = _moved(self.table.occupied, bases + 1)
        moves = [f"{move}(E{fielder})" if move[0] == _code(lead) else move for move in moves]
        return " ".join([f"{hit}{fielder}", *moves])


def _placed(
    label: str,
    lines: Mapping[int, str],
    meaning: str = "",
    *,
    unusual: bool,
    fits: Callable[[str], bool] = bool,
) -> KeypadKey:
    own = [
        KeypadKey(re.split("[ /]", line)[0], "", line, fits(line), fielder=at, unusual=unusual)
        for at, line in lines.items()
    ]
    return _leading_to(label, own, meaning)


def _code(start: int) -> str:
    return str(start) if start else "B"


def _moved(occupied: frozenset[int], bases: int) -> list[str]:
    starts = sorted((BATTER, *occupied), reverse=True)
    return [f"{_code(start)}-{BASE_CODES[min(start + bases, HOME)]}" for start in starts]


def _leading_to(label: str, keys: list[KeypadKey], meaning: str = "") -> KeypadKey:
    return KeypadKey(label, meaning, open=any(key.open for key in keys), by=None, keys=keys)


def _is_check(call: Call) -> bool:
    """Whether a call is a range or error check, which tests the defense but comes off the card."""
    return call.by is Role.DEFENSE and not (call.for_batter or call.starts)


def _call(call: Call, table: Tabletop) -> KeypadKey:
    # A later call for the same batter may have overruled this one, which can then be made again.
    in_force = call.word in (table.calls[-1:] if call.for_batter and not call.twice else table.calls)
    is_open = call.is_open(table) and (call.starts or not in_force)
    by = Role.OFFENSE if _is_check(call) else call.by
    return KeypadKey(call.word, call.meaning, call.word, is_open, by)


def _advances(base: int) -> list[KeypadKey]:
    ahead, code = range(base + 1, HOME + 1), _code(base)
    return [
        *([KeypadKey("holds", "", f"{base}-{base}")] if base else []),
        *(KeypadKey(f"to {BASE_NAMES[to]}", "", f"{code}-{to}") for to in ahead[:-1]),
        KeypadKey("scores", "", f"{code}-H"),
        *(KeypadKey(f"out at {BASE_NAMES[to]}", "", f"{code}X{BASE_CODES[to]}") for to in ahead),
        *([KeypadKey(f"doubled off {BASE_NAMES[base]}", "", f"{base}X{base}")] if base else []),
    ]
