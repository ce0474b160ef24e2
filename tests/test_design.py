"""The parts of the design that import-linter cannot hold."""

import ast
import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("scorebook", "projections", "cli")


@cache
def nodes_of(package):
    trees = (
        (path.relative_to(ROOT), ast.parse(path.read_text("utf-8")))
        for path in (ROOT / package).rglob("*.py")
    )
    return [(path, node) for path, tree in trees for node in ast.walk(tree)]


def nodes(*packages):
    return (pair for package in packages for pair in nodes_of(package))


def texts(*packages):
    for path, node in nodes(*packages):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield f"{path}:{node.lineno}", node.value


def test_no_message_in_the_core_names_a_flag_or_a_command():
    shell = re.compile(r"(^|[ `(])--[a-z]|scorebook (play|games|season|roster|import|rebuild|audit|charts)\b")
    assert [place for place, text in texts("scorebook", "projections") if shell.search(text)] == []


def test_the_ways_in_have_no_sql():
    assert [place for place, text in texts("cli") if re.search(r"\b(SELECT|WHERE|INSERT) ", text)] == []


def test_nothing_stored_is_built_without_validation():
    unchecked = ("model_copy", "model_construct")
    used = (path for path, node in nodes(*PACKAGES) if getattr(node, "attr", "") in unchecked)
    assert list(used) == []


def test_few_imports_are_inside_functions():
    inside = {
        (path, inner.lineno)
        for path, node in nodes(*PACKAGES)
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
        for inner in ast.walk(node)
        if isinstance(inner, ast.Import | ast.ImportFrom)
    }
    assert len(inside) <= 30
