import codecs
import shutil

import pytest

from scorebook.book import Book
from tests.helpers.event_files import GAME, IDLE, Imported, event_file, line_number, sub

SECOND, THIRD = "HHH202605020", "HHH202605030"
TEAMS = "AAA,N,Alder,Otters\nHHH,N,Holt,Foxes\n"
ROSTER = "away0001,One,Away,R,R,AAA,P\n"


def short_game(game=GAME, opening="S8 HR/F7.1-H"):
    """One inning, with a name that is not ASCII."""
    text = event_file(opening, IDLE * 2, game=game, innings=1, earned={"home0001": 2, "away0001": 0})
    return text.replace("Away 2", "Íñigo Peñón")


@pytest.fixture
def stored(book_path):
    """Every event in the book, by game."""

    def stored():
        with Book(book_path) as book:
            return {game: book.history(game).raw for game in book.games()}

    return stored


def test_every_game_of_every_file_goes_in(run, save, stored):
    done = run("import", save(short_game() + short_game(SECOND)), save(short_game(THIRD), "more.txt"))
    assert done == (0, "", "Imported 3 games.\n")
    assert list(stored()) == [GAME, SECOND, THIRD]


def test_season_can_be_named(run, save, stored):
    run("import", save(short_game()), "--season", "spring")
    assert stored()[GAME][0].event.season == "spring"


@pytest.mark.parametrize("flags", [(), ("--rescore",)])
def test_importing_a_game_again_changes_nothing(run, save, stored, flags):
    run("import", save(short_game()))
    before = stored()
    done = run("import", save(short_game().replace("\n", "\r\n"), "copy.EVN"), *flags)
    assert (done.status, done.err) == (0, "Imported 0 games. 1 already in the book, unchanged.\n")
    assert stored() == before


def test_file_that_has_grown_adds_only_its_new_games(run, save, stored):
    run("import", save(short_game()))
    done = run("import", save(short_game() + short_game(SECOND)))
    assert (done.status, done.err) == (0, "Imported 1 game. 1 already in the book, unchanged.\n")
    assert list(stored()) == [GAME, SECOND]


@pytest.mark.parametrize("opening", ["W HR/F7.1-H", "S8 HR/F7.1-H(UR)"], ids=["play", "judgement"])
def test_different_game_under_the_same_id_is_refused_by_name(run, save, stored, opening):
    run("import", save(short_game()))
    before = stored()[GAME]
    path = save(short_game(opening=opening) + short_game(SECOND), "other.EVN")
    done = run("import", path)
    assert done.status == 1
    assert f"{path}, line 1: the book already has a different game with the id {GAME}." in done.err
    assert (stored()[GAME], list(stored())) == (before, [GAME, SECOND])


def test_of_two_games_with_one_id_in_one_file_the_first_stands(run, save):
    done = run("import", save(short_game() + short_game(opening="W HR/F7.1-H")))
    assert (done.status, GAME in done.err) == (1, True)
    assert run("box", GAME, "--format", "json").json["away"]["H"] == 2


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_bad_game_is_skipped_whole_and_the_others_go_in(run, save, stored, line_end):
    text = (short_game() + short_game(SECOND, "K S8.2-H") + short_game(THIRD)).replace("\n", line_end)
    done = run("import", path := save(text))
    problem, summary = done.err.splitlines()
    assert problem.startswith(f"{path}, line {line_number(text, 'S8.2-H')} (game {SECOND}): ")
    assert "second" in problem
    assert (done.status, summary) == (1, "Imported 2 games. 1 skipped.")
    assert list(stored()) == [GAME, THIRD]


def test_game_that_the_file_cuts_short_is_skipped(run, save, stored):
    done = run("import", save(short_game() + event_file("K", game=SECOND)))
    assert (done.status, list(stored())) == (1, [GAME])
    assert "ends in the middle of this game" in done.err


def test_only_game_of_a_file_is_cut_short_if_it_names_a_winner_and_never_closes(run, save, stored):
    done = run("import", save(event_file("HR/F7 K", wp="away0001")))
    assert (done.status, stored()) == (1, {})
    assert "ends in the middle of this game" in done.err


SAVED_AS = {
    "UTF-8": str.encode,
    "byte-order mark": lambda text: codecs.BOM_UTF8 + text.encode(),
    "Latin-1": lambda text: text.encode("latin-1"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "no last line end": str.rstrip,
    "DOS end mark": lambda text: text + "\x1a",
    "padded rows": lambda text: text.replace("\n", ",,,\n"),
    "spaces after commas": lambda text: text.replace(",", ", "),
    "comment first": lambda text: '"com","Opening day"\n' + text,
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_file_reads_alike_however_it_was_saved(run, save, how):
    assert run("import", save(SAVED_AS[how](short_game()))).status == 0
    box = run("box", GAME, "--format", "json").json
    del box["season"]
    assert box | {"digest": ""} == Imported(short_game()).box
    assert box["away"]["batting"][1]["name"] == "Íñigo Peñón"


def test_files_joined_end_to_end_may_each_have_a_byte_order_mark(run, save, stored):
    run("import", save(f"\ufeff{short_game()}\ufeff{short_game(SECOND)}"))
    assert list(stored()) == [GAME, SECOND]


@pytest.mark.parametrize("zipped", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize(("lists", "name"), [(True, "Alder Otters"), (False, "AAA")])
def test_season_comes_in_with_or_without_its_rosters_and_teams(run, save, stored, zipped, lists, name):
    season = save(short_game(), "season/2026HHH.EVN").parent
    save(short_game(SECOND), "season/late/2026hhh.eva")
    save("Not an event file.", "season/README.txt")
    if lists:
        save(TEAMS, "season/TEAM2026")
        save(ROSTER, "season/AAA2026.ROS")
    done = run("import", shutil.make_archive(str(season), "zip", season) if zipped else season)
    assert (done.status, list(stored())) == (0, [GAME, SECOND])
    assert run("box", GAME, "--format", "json").json["away"]["name"] == name


@pytest.mark.parametrize("named", [False, True])
def test_team_list_beside_an_event_file_is_found(run, save, named):
    lists = save(TEAMS, "TEAM2026"), save(ROSTER, "AAA2026.ROS")
    assert run("import", save(short_game()), *lists * named).status == 0
    assert run("box", "--format", "json").json["home"]["name"] == "Holt Foxes"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("missing.EVN", None, "cannot be read"),
        ("empty.EVN", "", "has no games"),
        ("letter.txt", "Dear scorer,\n", "begin with an id record"),
        ("picture.EVN", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("season.zip", "not a zip", "not a zip file"),
    ],
)
def test_unreadable_file_is_reported_and_the_others_go_in(run, save, stored, tmp_path, name, content, cause):
    path = tmp_path / name if content is None else save(content, name)
    done = run("import", path, save(short_game()))
    assert (done.status, list(stored())) == (1, [GAME])
    assert done.err.startswith(str(path))
    assert cause in done.err


def test_folder_with_no_event_files_is_reported(run, save):
    done = run("import", save(TEAMS, "season/TEAM2026").parent)
    assert done.status == 1
    assert "has no event files" in done.err


@pytest.fixture
def export_and_import(run, tmp_path):
    def export_and_import():
        run("export", "--format", "retrosheet", "--out", tmp_path / "out")
        return run("import", tmp_path / "out").err

    return export_and_import


@pytest.mark.parametrize(
    "script",
    [
        ["W PO1(E2).1-3"],
        ["W W.1-2 4/L.2-H(E4/TH1)(E3/THH)(NR)(UR);1-H(E2/TH3)(UR)"],
        ["W S4/BR.1X2(4)"],
        ["W 46(1)/FO.BX1(6E3)"],
        ["T9 W SB2.3-H(WP)(NR)"],
        ["K W W.1-2 54(1)3/GDP.2-3"],
        [sub("home0011", 4, 4), "K"],
        ["E6 HR/F7.1-H(UR)", "data,er,home0001,0"],
    ],
)
def test_export_of_a_game_is_the_same_game_however_it_is_written(run, save, export_and_import, script):
    assert run("import", save(event_file(*script))).status == 0
    assert export_and_import() == "Imported 0 games. 1 already in the book, unchanged.\n"


def test_amended_game_is_the_same_as_both_its_source_and_its_export(run, save, export_and_import):
    run("import", source := save(short_game()))
    assert run("enter", GAME, "amend 1 BB because it was a walk").status == 0
    assert "unchanged" in export_and_import()
    assert "unchanged" in run("import", source).err


@pytest.mark.parametrize(
    ("one", "other"),
    [("S8", "S7"), ("63", "53"), ("E6", "E5"), ("W SB2", "W DI.1-2"), ("W S8.1-2", "W S8.1-3"), ("K", "K K")],
)
def test_one_credit_or_one_base_makes_a_different_game(run, save, one, other):
    run("import", save(event_file(one)))
    assert "different game" in run("import", save(event_file(other))).err
