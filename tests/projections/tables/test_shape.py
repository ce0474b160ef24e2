"""Tables that an older scorebook made are made again only if their shape number has been raised."""

import json
import random
import re
import sqlite3
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from projections.tables.season_tables import SEASON_TABLES
from scorebook import Book
from scorebook.league.game_index import GAME_INDEX
from tests.helpers.generator import game_lines
from tests.helpers.scorer import Scorer

ROOT = Path(__file__).parents[3]

# A record of each shape, and no statement of what is right. Games cannot show a change to a rare play, so the
# code counts too. Edit a line in place of raising the shape only if no row of any book can differ.
FINGERPRINTS = {
    ("season tables", 9): "d00ede33f8af35ca",
    ("index of games", 4): "d9daf75ebd13b8e5",
}
CODE = {
    "season tables": (
        *("projections/scoring/*.py", "projections/tables/*.py", "scorebook/game/calendar.py"),
        *(f"scorebook/baseball/{name}.py" for name in ("state", "cut_short", "regulation", "sacrifice_fly")),
    ),
    "index of games": (
        "scorebook/league/game_index.py",
        "scorebook/league/parts.py",
        "scorebook/game/calendar.py",
    ),
}


def code_of(tables):
    """Its words, without docstrings, comments or imports."""
    paths = sorted(path for pattern in CODE[tables.title] for path in ROOT.glob(pattern))
    text = "".join(path.read_text("utf-8") for path in paths)
    not_code = r'''(?ms)^ *""".*?"""|  # .*?$|^ *# .*?$|^(from|import) (?:[^\n(]*\(.*?\)|.*?$)'''
    return re.sub(not_code, "", text).split()


@pytest.fixture(scope="module")
def generated():
    systems = ("plain", "plain", "plain", "brar-advanced", "inside-pitch")
    scripts = ((rules, game_lines(random.Random(seed), rules)) for seed, rules in enumerate(systems * 5))
    return [Scorer(rules).enter(*lines).history for rules, lines in scripts]


@pytest.mark.slow
@pytest.mark.parametrize("tables", [SEASON_TABLES, GAME_INDEX], ids=lambda tables: tables.title)
def test_the_shape_is_raised_when_the_tables_or_the_scoring_change(tables, old_book, generated):
    with Book(old_book) as book:
        tables.read(book, lambda db: None)
        with closing(sqlite3.connect(tables.path(book))) as db:
            names = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type != 'index'")]
            columns = {name: db.execute(f"PRAGMA table_info({name})").fetchall() for name in names}
            rows = {name: sorted(map(repr, db.execute(f"SELECT * FROM {name}"))) for name in names}
    del rows["bookmark"]
    everything = json.dumps([code_of(tables), columns, rows, tables.rows_of(*generated)], sort_keys=True)
    fingerprint = sha256(everything.encode()).hexdigest()[:16]
    assert FINGERPRINTS.get((tables.title, tables.shape)) == fingerprint, (
        f"Something in the {tables.title} has changed. Raise the shape, and record here: {fingerprint}."
    )
