"""`rules list`, `rules show` and `rules check`."""

import pytest

import projections
from scorebook import Book, File

MINE = """name = "mine"
our_readings = ["NOPE"]
[ratings]
SPARE = {}
[rolls]
unused = "d8"
[tables.result]
roll = "d6"
cells = { 1-2 = "K", 5 = "SB2 1-2 3-H B-1" }
[tables.lost]
roll = "d6"
"""


def test_the_list_needs_no_book_and_makes_none(run, book_path):
    readers = {row["name"]: row["cards_read_by"] for row in run("rules", "list", "--format", "json").json}
    assert (readers["brar"], readers["inside-pitch"]) == ("the players", "either")
    assert readers["one-table"] == "the book"
    assert run("rules", "show", "whose-chart").status == 0
    assert list(book_path.parent.iterdir()) == []


def test_a_file_is_listed_once_a_game_has_used_it(run, file):
    path = file(MINE, "mine.toml")
    assert run("rules", "show", path).status == 0
    assert run("rules", "show", "mine").status == 1
    run("new", "--away", "A", "--home", "H", "--rules", path)
    last = run("rules", "list", "--format", "json").json[-1]
    assert (last["name"], last["from"]) == ("mine", "this book")
    assert run("rules", "show", "mine", "--toml").out == MINE


def test_the_summary_says_whose_each_table_is(run):
    shown = run("rules", "show", "column-and-sum", "--format", "json").json
    assert [(row["table"], row["whose"], row["column"], row["row"]) for row in shown["tables"]] == [
        ("batter_card", "batter, by hand", "white", "pair"),
        ("pitcher_card", "pitcher, by hand", "white", "pair"),
    ]
    assert shown["dice"][0] == {"roll": "pitch", "dice": "white d6, pair 2d6"}
    assert {"code": "DEEP", "when": "", "then": "F8 3-H"} in shown["codes"]
    assert "the charts of brar-advanced" in run("rules", "show", "column-and-sum").out


@pytest.mark.parametrize("name", ["one-table", "inside-pitch"])
def test_a_copy_can_be_checked_and_played(name, run, tmp_path):
    path = tmp_path / "my.toml"
    assert run("rules", "show", name, "--out", path).status == 0
    checked = run("rules", "check", path)
    assert (checked.status, "with 1 note." in " ".join(checked.out.split())) == (0, True)
    assert run("new", "--away", "otters", "--home", "foxes", "--rules", path).status == 0


def test_rules_with_no_cards_have_a_summary_and_no_definition(run, tmp_path):
    assert "trailing_out" in run("rules", "show", "brar").out
    refused = run("rules", "show", "brar", "--out", tmp_path / "my.toml")
    assert (refused.status, 'charts = "brar"' in refused.err) == (1, True)
    assert not (tmp_path / "my.toml").exists()


def test_each_fault_has_a_line_of_its_own(run, file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a long path could be wrapped anywhere
    path = file(MINE.replace('"K"', '"go lots"').replace("5 =", "7 ="), "mine.toml").name
    done = run("rules", "check", path)
    assert (done.status, done.out.replace("\n  ", " ").splitlines()) == (
        1,
        [
            f"{path} has 2 faults.",
            "Line 9, tables.result.cells.1-2: There is no table or step lots to go to. Did you mean lost?",
            "Line 9, tables.result.cells.7: There is no row 7. They run from 1 to 6.",
        ],
    )


def test_a_sound_file_has_notes(run, file):
    done = run("rules", "check", file(MINE, "mine.toml"), "--format", "json")
    starts = [
        "Line 9, tables.result.cells: It lacks row 3-4; row 6.",
        "Line 10, tables.lost: It has no cells yet.",
        "Line 4, ratings.SPARE: Nothing uses it.",
        "Line 6, rolls.unused: Nothing uses it.",
        "Line 10, tables.lost: Nothing here leads to it",
        "Line 2, our_readings: NOPE is not one of",
        "Line 7, tables.result: SB2 1-2 3-H B-1 can never be played.",
    ]
    assert (done.status, done.json["faults"]) == (0, [])
    assert [note[: len(start)] for note, start in zip(done.json["notes"], starts, strict=True)] == starts


def test_a_missing_file_is_refused(run, tmp_path):
    done = run("rules", "check", tmp_path / "none.toml")
    assert (done.status, "cannot be read" in done.err) == (1, True)


def test_python_has_the_same(run, book_path):
    mine = File("mine.toml", MINE.encode("utf-16"))
    with Book(book_path) as book:
        assert projections.rules_list_report(book).data() == run("rules", "list", "--format", "json").json
        assert projections.rules_report(book, mine).data()["start"] == "result"
        assert projections.rules_definition(book, mine) == MINE.rstrip()
    assert projections.rules_check_report(mine).data()["faults"] == []
