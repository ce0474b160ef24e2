"""A definition's sums and conditions. Python's parser reads them, and only what is listed here is run."""

import ast
import operator
import re
import warnings
from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from scorebook.baseball.field import POSITION_CODES
from scorebook.refusals import Impossible, Unreadable
from scorebook.support.words import plain_dashes, printable

MAX_LENGTH = 300
MAX_DEPTH = 20
MAX_NUMBER = 10**9
MAX_WORD = 20

Value = int | str | tuple[int | str, ...]
Ordering = Callable[[Any, Any], bool]  # such as `operator.lt`


class Kind(StrEnum):
    NUMBER = "a number"  # a condition is one too: 1 if it holds, and 0 if not
    WORD = "a word"
    LIST = "a list"
    PLAYER = "a player"


class Names(Protocol):
    """What a definition's names mean. Each method refuses a name that means nothing."""

    def kind_of(self, name: str) -> Kind: ...
    def kind_of_rating(self, name: str) -> Kind: ...
    def check_call(self, word: str) -> None: ...
    def has_dice(self, name: str) -> bool: ...


class Scope(Protocol):
    """The values of those names in one at-bat. A player is his holder, such as `B` or `SS`."""

    def value(self, name: str) -> Value: ...
    def rating(self, holder: str, name: str) -> Value: ...
    def called(self, word: str) -> bool: ...
    def compares(self, name: str, orders: Ordering, bound: Callable[["Scope"], int]) -> bool: ...


class Expression(NamedTuple):
    text: str
    kind: Kind
    value: Callable[[Scope], Any]
    names: tuple[str, ...] = ()  # the dice, values, tables and facts that it reads
    depth: int = 1


_Value = Callable[[Scope], Any]
_Part = tuple[Kind, _Value]

_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDERINGS: dict[type, Ordering] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_EQUALITIES = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
_PLAYERS = {"batter": "B", "pitcher": "P", "catcher": "C"}
_NUMBERED_PLAYERS = {
    "fielder": dict(enumerate(POSITION_CODES[1:10], 1)),
    "runner": {base: f"R{base}" for base in (1, 2, 3)},
}
RESERVED = (*_PLAYERS, *_NUMBERED_PLAYERS, "min", "max", "abs", "called")


def read_expression(text: str, names: Names, wanted: tuple[Kind, ...] = (Kind.NUMBER,)) -> Expression:
    text = " ".join(text.split())
    if len(text) > MAX_LENGTH:
        raise Unreadable(f"An expression has at most {MAX_LENGTH} characters.")
    if "#" in re.sub("'[^']*'|\"[^\"]*\"", "", text):  # the parser would drop the rest without a word
        raise Unreadable(f"`{text}` has a #. A comment goes after the closing quote.")
    # People write one sign for `equals`, and a d100's faces with a leading zero.
    source = re.sub(r"(?<![<>=!])=(?!=)", "==", plain_dashes(text))
    source = re.sub(r"(?<![\w'\"])0+(?=[0-9])", "", source)
    try:
        with warnings.catch_warnings(action="error"):
            tree = ast.parse(source, mode="eval")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Unreadable(f"`{text}` cannot be read as a sum or a condition.") from None
    if _depth_of(tree.body) > MAX_DEPTH:
        raise Unreadable(f"An expression is nested at most {MAX_DEPTH} deep.")
    compiler = _Compiler(names)
    kind, value = compiler.part(tree.body, wanted)
    return Expression(text, kind, value, tuple(compiler.read), _depth_of(tree.body))


def _depth_of(node: ast.AST) -> int:
    depth, level = 0, [node]
    while level:
        depth += 1
        children = (child for own in level for child in ast.iter_child_nodes(own))
        level = [child for child in children if not isinstance(child, ast.expr_context)]
    return depth


def one_word(text: str) -> str:
    """Return a word as it is compared. Any word may become a table's row, and so part of an address."""
    word = plain_dashes(text).strip().upper()
    if not re.fullmatch(rf"[^\s,]{{1,{MAX_WORD}}}", word) or ".." in word or not word.isprintable():
        raise Unreadable(f"`{printable(text[:40])}` is not one word of up to {MAX_WORD} letters.")
    return word


class _Compiler:
    """Turns a parsed expression into a function, and checks that numbers, words and players are not mixed."""

    def __init__(self, names: Names) -> None:
        self.names, self.read = names, list[str]()

    def part(self, node: ast.expr, wanted: tuple[Kind, ...] = (Kind.NUMBER,)) -> _Part:
        kind, value = self._part(node)
        if kind not in wanted:
            raise Unreadable(f"`{ast.unparse(node)}` is {kind}, where {' or '.join(wanted)} is needed.")
        return kind, value

    def _number(self, node: ast.expr) -> Callable[[Scope], int]:
        return self.part(node)[1]

    def _part(self, node: ast.expr) -> _Part:
        match node:
            case ast.Constant(value=int(number)):
                number = _in_bounds(number)
                return Kind.NUMBER, lambda scope: number
            case ast.Constant(value=str(word)):
                word = one_word(word)
                return Kind.WORD, lambda scope: word
            case ast.Name(id=name):
                return self._name(name.lower())
            case ast.Attribute(value=ast.Name(id=roll), attr=die) if self.names.has_dice(roll.lower()):
                return self._name(f"{roll}.{die}".lower())
            case ast.Attribute(value=owner, attr=name):
                holder, name = self.part(owner, (Kind.PLAYER,))[1], name.upper()
                return self.names.kind_of_rating(name), lambda scope: scope.rating(holder(scope), name)
            case ast.Tuple(elts=items) | ast.List(elts=items):
                members = [self.part(item, (Kind.NUMBER, Kind.WORD))[1] for item in items]
                return Kind.LIST, lambda scope: tuple(member(scope) for member in members)
            case ast.UnaryOp(op=ast.Not() | ast.USub() | ast.UAdd()):
                return self._unary(node)
            case ast.BinOp() if type(node.op) in _ARITHMETIC:
                return self._arithmetic(node)
            case ast.BoolOp():
                joins = _both if type(node.op) is ast.And else _either
                return Kind.NUMBER, _in_turn(joins, list(map(self._number, node.values)))
            case ast.Compare():
                pairs = zip((node.left, *node.comparators), node.ops, node.comparators, strict=False)
                tests = [self._comparison(*pair) for pair in pairs]
                return Kind.NUMBER, _in_turn(_both, tests)
            case ast.IfExp():
                test, (kind, if_so) = self._number(node.test), self.part(node.body, tuple(Kind))
                if_not = self.part(node.orelse, (kind,))[1]
                return kind, lambda scope: if_so(scope) if test(scope) else if_not(scope)
            case ast.Call(func=ast.Name(id=name), keywords=[]):
                return self._function(name.lower(), node.args)
        raise Unreadable(f"`{ast.unparse(node)}` is not something that an expression can have.")

    def _name(self, name: str) -> _Part:
        if holder := _PLAYERS.get(name):
            return Kind.PLAYER, lambda scope: holder
        self.read.append(name)
        return self.names.kind_of(name), lambda scope: scope.value(name)

    def _unary(self, node: ast.UnaryOp) -> _Part:
        operand = self._number(node.operand)
        if isinstance(node.op, ast.Not):
            return Kind.NUMBER, lambda scope: int(not operand(scope))
        sign = -1 if isinstance(node.op, ast.USub) else 1
        return Kind.NUMBER, lambda scope: sign * operand(scope)

    def _arithmetic(self, node: ast.BinOp) -> _Part:
        left, right, apply = self._number(node.left), self._number(node.right), _ARITHMETIC[type(node.op)]

        def value(scope: Scope) -> int:
            try:
                return _in_bounds(apply(left(scope), right(scope)))
            except ZeroDivisionError:
                raise Impossible(f"`{ast.unparse(node)}` divides by zero.") from None

        return Kind.NUMBER, value

    def _comparison(self, first: ast.expr, sign: ast.cmpop, second: ast.expr) -> Callable[[Scope], bool]:
        if orders := _ORDERINGS.get(type(sign)):
            left, right = self._number(first), self._number(second)
            if isinstance(first, ast.Name):  # the odds need try only one roll on each side of the bound
                name = first.id.lower()
                return lambda scope: scope.compares(name, orders, right)
            return lambda scope: orders(left(scope), right(scope))
        kind, item = self.part(first, (Kind.NUMBER, Kind.WORD))
        if equals := _EQUALITIES.get(type(sign)):
            other = self.part(second, (kind,))[1]
            return lambda scope: equals(item(scope), other(scope))
        if not isinstance(sign, ast.In | ast.NotIn):
            raise Unreadable("Write = or != in place of `is`.")
        members, inside = self.part(second, (Kind.LIST,))[1], isinstance(sign, ast.In)
        return lambda scope: (item(scope) in members(scope)) == inside

    def _function(self, name: str, arguments: list[ast.expr]) -> _Part:
        match name, arguments:
            case "called", [ast.Constant(value=str(word))]:
                word = word.lower()
                self.names.check_call(word)
                return Kind.NUMBER, lambda scope: int(scope.called(word))
            case "min" | "max", [_, _, *_]:
                parts, pick = list(map(self._number, arguments)), min if name == "min" else max
                return Kind.NUMBER, lambda scope: pick(part(scope) for part in parts)
            case "abs", [argument]:
                number = self._number(argument)
                return Kind.NUMBER, lambda scope: abs(number(scope))
            case "fielder" | "runner", [argument]:
                place = self._number(argument)
                return Kind.PLAYER, lambda scope: _numbered_player(name, place(scope))
        raise Unreadable(
            f"There is no function {name} like that. There are min(a, b), max(a, b), abs(a), fielder(6), "
            "runner(1) and called('hnr')."
        )


def _both(first: _Value, second: _Value) -> _Value:
    return lambda scope: 1 if first(scope) and second(scope) else 0


def _either(first: _Value, second: _Value) -> _Value:
    return lambda scope: 1 if first(scope) or second(scope) else 0


def _in_turn(joins: Callable[[_Value, _Value], _Value], parts: Sequence[_Value]) -> _Value:
    """Join conditions into one that is 1 or 0. They are paired by halves, so a long row is not a deep one."""
    first, half = parts[0], len(parts) // 2
    if len(parts) == 2:
        return joins(*parts)
    return (
        joins(_in_turn(joins, parts[:half]), _in_turn(joins, parts[half:]))
        if half
        else lambda scope: 1 if first(scope) else 0
    )


def _numbered_player(name: str, number: int) -> str:
    if holder := _NUMBERED_PLAYERS[name].get(number):
        return holder
    raise Impossible(f"There is no {name} {number}.")


def _in_bounds(number: int) -> int:
    if abs(number) > MAX_NUMBER:
        raise Impossible(f"A number is past the limit of {MAX_NUMBER:,}.")
    return int(number)
