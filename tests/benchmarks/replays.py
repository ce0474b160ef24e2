"""How near a season played out with made cards comes to the real one, and how long the work takes.

Run as: python -m tests.benchmarks.replays FOLDER_OF_ONE_SEASON [--seeds 5]
"""

import sqlite3
from contextlib import closing

# Each figure's sum in SQL, its table, and how far from the real one it may be, in percent.
FIGURES = {
    "runs": ("R", "teams", 3),
    "hits": ("H", "batting", 2),
    "walks": ("BB", "batting", 2),
    "strikeouts": ("SO", "batting", 2),
    "home runs": ("HR", "batting", 2),
    "double plays": ("DP", "teams", 10),
    "errors": ("E", "teams", 10),
    "steals": ("SB", "batting", 10),
    "complete games": ("CG", "pitching", 15),
    "relievers used": ("1 - GS", "pitching", 15),
}


def totals(book, season):
    with closing(sqlite3.connect(f"{book}.tables")) as db:
        sql = "SELECT sum({}) FROM {} WHERE game IN (SELECT game FROM games WHERE season = ? AND stage = 'regular')"
        return {
            name: db.execute(sql.format(*own[:2]), [season]).fetchone()[0] for name, own in FIGURES.items()
        }
