"""Makes a season's cards and plays it out, and sets both beside the real season and beside its import.

python -m tests.benchmarks.replays SEASON_FOLDER
"""

import argparse
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from tests.benchmarks.books import year_of
from tests.benchmarks.processes import peak_memory, scorebook, seconds
from tests.benchmarks.speed import report

# Each figure's table and column, and how far from the real one it may be, in percent.
FIGURES = {
    "runs": ("teams", "R", 3),
    "hits": ("batting", "H", 2),
    "walks": ("batting", "BB", 2),
    "strikeouts": ("batting", "SO", 2),
    "home runs": ("batting", "HR", 2),
    "double plays": ("teams", "DP", 10),
    "errors": ("teams", "E", 10),
    "steals": ("batting", "SB", 10),
    "complete games": ("pitching", "CG", 15),
    "relievers used": ("pitching", "1 - GS", 15),
    "plate appearances": ("batting", "PA", None),
    "sacrifice bunts": ("batting", "SH", None),
}


def totals(book, season):
    games = "SELECT game FROM games WHERE season = ? AND stage = 'regular'"
    with closing(sqlite3.connect(f"{book}.tables")) as db:
        return {
            name: db.execute(
                f"SELECT sum({column}) FROM {table} WHERE game IN ({games})", [season]
            ).fetchone()[0]
            for name, (table, column, _) in FIGURES.items()
        }


def played_out(book, year, seed, measure):
    """Simulates a copy of the book. Returns its totals, and what `measure` makes of the command."""
    copy = book.with_name("copy.db")
    for ending in ("", ".index", ".tables"):
        shutil.copy(f"{book}{ending}", f"{copy}{ending}")
    measured = measure(scorebook(copy, "simulate", "--season", year, "--seed", str(seed)))
    return totals(copy, f"{year}-replay"), measured


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("season", type=Path)
    parser.add_argument("--seeds", type=int, default=5)
    arguments = parser.parse_args()
    year = str(year_of(arguments.season))
    with TemporaryDirectory() as scratch:
        book, made = Path(scratch, "season.db"), Path(scratch, "made.json")
        importing = seconds(scorebook(book, "import", arguments.season.resolve()))
        making = seconds(scorebook(book, "cardset", "make", "--season", year, "--out", made))
        print("Error in 600 plate appearances:", json.loads(made.read_text("utf-8"))["error_per_600"])
        real = totals(book, year)
        runs, imports = [], [importing]
        for seed in range(1, arguments.seeds + 1):
            # Weighing a process slows it, so the first run is weighed and the others are timed.
            runs.append(played_out(book, year, seed, seconds if seed > 1 else peak_memory))
            imports.append(
                seconds(scorebook(Path(scratch, f"{seed}.db"), "import", arguments.season.resolve()))
            )
    importing = median(imports)
    seasons, (memory, *times) = zip(*runs, strict=True)
    report("Making the cards, and the import", making, importing, "s", at_most=3)
    report("Simulating, and the import", mean(times), importing, "s", at_most=10)
    print(f"A simulation took at most {memory:.0f} MB.")
    for name, (*_, limit) in FIGURES.items():
        ours = mean(season[name] for season in seasons)
        off = 100 * (ours / real[name] - 1)
        verdict = "" if limit is None else f"within {limit}%: {'met' if abs(off) <= limit else 'MISSED'}"
        print(f"{name:20}{ours:10.0f} /{real[name]:7}{off:+7.1f}%  {verdict}")


if __name__ == "__main__":
    main()
