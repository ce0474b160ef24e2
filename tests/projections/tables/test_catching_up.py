"""The tables that have caught up are the tables that a rebuild makes."""

import random
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, suppress

import pytest

from projections.tables.season_tables import SEASON_TABLES, SeasonTables
from projections.tables.stints import wrong_sums
from scorebook.actions import event_files as importing
from scorebook.refusals import Refusal
from scorebook.store.derived import DerivedTables
from tests.helpers import event_files
from tests.helpers.leagues import IDLE, league  # noqa: F401 - a fixture

# ruff: noqa: F811

PLAYS = (
    "K",
    "K",
    "F8",
    "6-3",
    "6-4-3",
    "BB",
    "HR",
    "E6",
    "SB2",
    "D7",
    "S8",
    "S8 send throw 779",
    "S9 both throw 120",
)
CHANGES = (
    "sub p Bo",
    "sub ph Cy",
    "sub lf Di",
    "end rain",
    "fix K",
    "undo",
    "undo",
    "dispute 1 by Al because so",
)
AMENDMENTS = ("HR", "K", "BB", "strike", "sub p Ed", "resume", "before BB", "rule unearned")
COMMANDS = (
    "roster add {team} Flo --season {season}",
    "roster rename {team} {id}-1 Gus --season {season}",
    "roster trade {team} {id}-2 --to C --season {season}",
    "roster release {team} {id}-3 --season {season}",
    "roster add Lone Hal --season empty",
    "roster release Lone Hal --season empty",
    "season score {season} --away A --home B --runs {number}-2",
    "season score {season} --away C --home A --forfeit away",
    "season strike {season} {number}",
    "season set {season} --division D{number}={team} --limit 11{number}",
    "season set s --replay-of t",
)
SHEETS = (
    ("season totals {season} batting", "name,team,AB,H  Ike{number},{team},9,{number}"),
    ("season totals {season} teams", "team,W,L  {team},{number},4"),
    ("season schedule {season}", "date,away,home  2026-06-0{number},A,B"),
)


def contents(db):
    return {
        name: Counter(db.execute(f"SELECT * FROM {name}")) for name in (*db.table_names(), *db.view_names())
    }


def rebuilt(league):
    """In a file of its own, so that the league's goes on catching up."""
    kept = league.tables.rename(league.tables.with_suffix(".kept"))
    found = SEASON_TABLES.read(league.book, contents, afresh=True)
    kept.replace(league.tables)
    return found


def something_happens(rng, league, games):
    team, season = rng.choice("AB"), rng.choice("st")
    words = {"team": team, "id": team.lower(), "season": season, "number": rng.randint(1, 3)}
    kind = rng.choices(("new", "play", "change", "amend", "command", "sheet"), (1, 22, 5, 4, 4, 1))[0]
    if kind == "new" or not games:
        teams, rules = " at ".join(rng.sample("ABC", 2)), rng.choice(("plain", "brar"))
        season, late = rng.choice((season, season, None)), rng.random() < 0.2
        games.append(league.game("", teams, season=season, rules=rules, postseason=late))
    elif kind == "command":
        league.run(rng.choice(COMMANDS).format(**words))
    elif kind == "sheet":
        league.sheet(*(text.format(**words) for text in rng.choice(SHEETS)))
    else:
        line = rng.choice({"play": PLAYS, "change": CHANGES, "amend": AMENDMENTS}[kind])
        amending = f"amend {words['number']} {line} because it was"
        league.book.enter(rng.choice(games[-2:]), amending if kind == "amend" else line)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 30))])
def test_catching_up_after_any_mix_of_changes_equals_a_rebuild(league, seed):
    rng, games, seen = random.Random(seed), [], []
    for _ in range(6):
        for _ in range(4):
            for _ in range(rng.randint(1, 10)):
                with suppress(Refusal):
                    something_happens(rng, league, games)
            caught_up = SEASON_TABLES.read(league.book, contents)
        assert caught_up == rebuilt(league)
        assert not caught_up["damaged"]
        assert not SEASON_TABLES.read(league.book, wrong_sums)
        seen.append(caught_up["batting"])
    assert seen[0] != seen[-1]


def test_a_season_goes_with_its_last_player(league):
    league.do("roster add Lone Hal --season empty")
    assert league.figures("season list", "season") == ["empty"]
    league.do("roster release Lone Hal --season empty")
    assert SEASON_TABLES.read(league.book, contents) == rebuilt(league)


@pytest.fixture
def real_games(league, monkeypatch):
    """Imports 1-0 games by their days, two to a batch, and gives the exit status."""
    monkeypatch.setattr(importing, "_GAMES_IN_A_BATCH", 2)

    def run(*days):
        file, script = league.path.with_name("games.EVA"), f"{event_files.IDLE}HR"
        games = (event_files.event_file(script, game=f"HHH2026050{day}0", innings=1) for day in days)
        file.write_text("".join(games))
        return league.run("import", file).status

    return run


def home_runs(league):
    return league.figures("leaders --season 2026 --stat HR", "player_id value")


def test_an_import_fills_the_tables_without_reading_its_games_back(league, real_games, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr(DerivedTables, "_rows_of_streams")
        assert (real_games(1, 2, 3), real_games(4, 5)) == (0, 0)
        assert home_runs(league) == [("home0001", 5)]
    assert SEASON_TABLES.read(league.book, contents) == rebuilt(league)


def test_an_import_into_tables_that_are_behind_misses_nothing(league, real_games):
    real_games(1)
    league.game(f"{IDLE}HR", season="2026")
    league.enter("HHH202605010", "amend 4 before K because it was")
    assert real_games(2, 3, 1, 4, 5, 6) == 0  # its second batch has a game that is in the book
    assert home_runs(league) == [("home0001", 5), ("h-1", 1), ("home0002", 1)]
    assert SEASON_TABLES.read(league.book, contents) == rebuilt(league)


@pytest.mark.parametrize("trouble", [KeyboardInterrupt, sqlite3.OperationalError])
def test_half_a_batch_of_rows_is_never_kept(league, real_games, monkeypatch, trouble):
    def half(tables, db, rows):
        insert(tables, db, rows | {"batting": []})
        raise trouble

    insert = SeasonTables.insert
    real_games(1)
    with monkeypatch.context() as patch:
        patch.setattr(SeasonTables, "insert", half)
        real_games(2, 3)
    assert home_runs(league) == [("home0001", 3)]


def test_verify_finds_a_stint_that_is_not_the_sum_of_its_games(league, real_games):
    real_games(1)
    with closing(sqlite3.connect(league.tables)) as db, db:
        db.execute("UPDATE batting_stints SET HR = 2 WHERE HR")
    done = league.run("verify")
    assert done.status == 1
    assert "The batting_stints rows" in done.out + done.err


_AT_THE_WORD = """
import io, sys
from cli.app import main
import projections.reports.season
book, orders, sys.stdin = sys.argv[1], sys.stdin, io.StringIO()
print(flush=True)
for line in orders:
    sys.argv[1:] = ["--book", book, *line.split()]
    try:
        main()
    except SystemExit as stopped:
        print("exit", stopped.code, flush=True)
"""


@pytest.mark.slow
def test_two_processes_catch_up_at_once(league):
    def ask(child):
        child.stdin.write("stats teams --team A --format csv\n")
        child.stdin.flush()

    def wins(child):
        heading, line, status = (child.stdout.readline().strip() for _ in range(3))
        assert status == "exit 0"
        return int(dict(zip(heading.split(","), line.split(","), strict=True))["W"])

    command = [sys.executable, "-c", _AT_THE_WORD, league.path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **pipes) as one, subprocess.Popen(command, **pipes) as other:
        assert [child.stdout.readline() for child in (one, other)] == ["\n"] * 2
        for games in range(1, 5):  # the first time, there is no file yet
            league.game(f"HR  {IDLE}{IDLE}")
            ask(one)
            ask(other)
            assert [wins(one), wins(other)] == [games] * 2
            with closing(sqlite3.connect(league.tables)) as db:
                # Had either met an error, it would have made the file afresh and lost this mark.
                assert db.execute("PRAGMA user_version").fetchone() == (games - 1,)
                db.execute(f"PRAGMA user_version = {games}")
        for child in (one, other):
            child.stdin.close()
    assert SEASON_TABLES.read(league.book, contents) == rebuilt(league)
