import json
import os
from hashlib import sha256

import pytest

from scorebook.files.game_file import file_lines
from tests.helpers.tampering import forged, past_the_triggers, setting, stored


@pytest.fixture
def file(run, game, tmp_path):
    """A heading, the 11 events of g1, and a count."""
    run("enter", game, "BB", "BB", "S8 both throw 773", 'note Peña says "雨"')
    assert run("export", game, "--format", "jsonl", "--out", tmp_path / "g1.jsonl").status == 0
    return tmp_path / "g1.jsonl"


@pytest.fixture
def other(tmp_path):
    return tmp_path / "other.db"


@pytest.fixture
def theirs(run, other):
    """Runs a command on the opponent's book."""
    return lambda *arguments: run("--book", other, *arguments)


def test_the_documented_format_is_enough_to_check_a_file(file):
    heading, *events, end = file.read_bytes().splitlines()
    assert (json.loads(heading), json.loads(end)) == ({"format": "scorebook", "version": 1}, {"end": 11})
    previous = "0" * 64
    for version, line in enumerate(events, 1):
        event, body = json.loads(line), line.partition(b'"body":')[2][:-1]
        previous = sha256(f"{previous}\ngame/g1\n{version}\n{event['kind']}\n".encode() + body).hexdigest()
        assert (event["stream"], event["version"], event["hash"]) == ("game/g1", version, previous)


def test_a_whole_book_travels_with_every_event_and_hash(run, theirs, file, book_path, other):
    run("new", "--away", "A", "--home", "H")
    run("enter", "g1", "undo")
    run("export", "--out", file)
    assert theirs("import", file).err == "Imported 2 games.\n"
    assert all(stored(other, game) == stored(book_path, game) for game in ("g1", "g2"))
    assert "2 already in the book" in theirs("import", file).err


def test_two_people_play_by_mail_even_in_the_middle_of_a_play(run, theirs, file, book_path, other):
    for sender, receiver, line in ((run, theirs, "S9 send"), (theirs, run, "throw 001"), (run, theirs, "K")):
        assert sender("enter", "g1", line).status == 0
        sender("export", "g1", "--out", file)
        done = receiver("import", file)
        assert done.status == 0
    assert "1 extended" in done.err
    assert stored(other, "g1") == stored(book_path, "g1")
    show = theirs("show", "g1", "--format", "json").json
    assert (show["outs"], show["score"]["away"]) == (2, 2)


def test_a_shorter_copy_takes_nothing_away(run, file, book_path):
    run("enter", "g1", "K")
    assert (run("import", file).status, len(stored(book_path, "g1"))) == (0, 13)


def test_copies_that_diverge_are_refused_with_the_event_where_they_part(run, theirs, file, other):
    theirs("import", file)
    theirs("enter", "g1", "K")
    before = stored(other, "g1")
    run("enter", "g1", "HR", "K")
    run("new", "--away", "A", "--home", "H")
    run("export", "--out", file)
    done = theirs("import", file)
    assert (done.status, stored(other, "g1")) == (1, before)
    assert all(part in done.err for part in ("event 12", "book has `K`", "file has `HR`", "Imported 1 game"))


def test_another_game_with_the_same_id_goes_in_beside_it(theirs, file):
    theirs("new", "--away", "A", "--home", "H")
    assert "another game g1, so this one is g1~" in theirs("import", file).err


def respaced(text):
    return "".join(json.dumps(json.loads(line)) + "\n" for line in text.splitlines())


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"), id="Notepad"),
        pytest.param(lambda text: text.encode("utf-16"), id="PowerShell"),
        pytest.param(lambda text: text.replace("\n", " \n\n").rstrip().encode(), id="blank lines"),
        pytest.param(lambda text: respaced(text).encode(), id="spaced and escaped"),
        pytest.param(lambda text: (text + text).encode(), id="joined"),
    ],
)
def test_a_file_is_read_however_it_was_saved_and_named(saved, theirs, file, book_path, other):
    (attachment := file.with_name("attachment.txt")).write_bytes(saved(file.read_text("utf-8")))
    assert theirs("import", attachment).status == 0
    assert stored(other, "g1") == stored(book_path, "g1")


def sorted_keys(lines):
    return [json.dumps(json.loads(line), sort_keys=True) for line in lines]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: [], "is empty"),
        (lambda lines: lines[:-1], "cut off after line 12"),
        (lambda lines: [*lines[:5], lines[5][:80]], "line 6: It is not whole JSON"),
        (lambda lines: lines[1:], "not the first line of a scorebook's game file"),
        (lambda lines: [*lines[:-2], lines[-1]], "has 10 events"),
        (lambda lines: [*lines[:2], lines[3], lines[2], *lines[4:]], "Event 2 of game/g1 is missing"),
        (lambda lines: [line.replace("[7,7,3]", "[0,7,3]") for line in lines], "Event 9 of game/g1 does not"),
        (lambda lines: [*lines, "Regards, Sam"], "line 14"),
        (lambda lines: [lines[0], '{"stream":7}'], "line 2: It is not an event"),
        (sorted_keys, "as it was exported"),
    ],
)
def test_a_damaged_file_is_refused_whole(damage, message, theirs, file, other):
    file.write_text("\n".join(damage(file.read_text("utf-8").splitlines())), "utf-8")
    done = theirs("import", file)
    assert (done.status, message in done.err, other.exists()) == (1, True, False)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (setting(1, game="g2"), "Event 1"),
        (setting(9, faces=[7, 7]), "Event 9"),
        (setting(11, text="\x1b[2J"), "control character"),
        (setting(11, text=None), "Event 11"),
    ],
)
def test_good_hashes_do_not_get_an_unsound_game_in(change, message, theirs, file, book_path, other):
    events = stored(book_path, "g1")
    file.write_bytes(b"".join(file_lines([forged(events, change)])))
    done = theirs("import", file)
    assert (done.status, message in done.err, other.exists()) == (1, True, False)


def test_a_missing_file_and_a_pipe_are_refused(run, tmp_path):
    assert "cannot be read" in run("import", tmp_path / "none.jsonl").err
    os.mkfifo(tmp_path / "pipe.jsonl")
    assert "not an ordinary file" in run("import", tmp_path / "pipe.jsonl").err


def test_a_damaged_game_spoils_neither_its_earlier_export_nor_the_other_games(run, theirs, file, book_path):
    run("new", "--away", "A", "--home", "H")
    past_the_triggers(book_path, "DELETE FROM stored_events WHERE originator_version = 4")
    good, rest = file.read_bytes(), file.with_name("rest.jsonl")
    assert [run("export", *games, "--out", file).status for games in (["g1"], [])] == [1, 1]
    assert file.read_bytes() == good
    assert "Import into a new book" in run("import", file).err
    assert "Game g1 is left out" in run("export", "--out", rest).err
    assert theirs("import", file, rest).err == "Imported 2 games.\n"
