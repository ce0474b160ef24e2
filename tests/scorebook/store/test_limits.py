"""The limits in docs/formats.md. Where input has no end or is vast, a refusal shows that it was not read."""

import json
import zipfile

import pytest

from scorebook import Book, NewGame, Refusal
from scorebook.store.sealing import Sealed
from tests.helpers.event_files import event_file

NEW = ("new", "--away", "A", "--home", "H")
HEADING = '{"format":"scorebook","version":1}\n'


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)
    return path


@pytest.fixture
def refusal(run, book_path):
    def refusal(*arguments):
        done = run(*arguments)
        assert (done.status, book_path.exists()) == (1, False)
        assert len(done.err) < 600  # it does not echo the input
        return done.err

    return refusal


def test_a_typed_line(run):
    run(*NEW)
    assert run("enter", "g1", "note ".ljust(1000, "x")).status == 0
    assert "limit is 1,000" in run("enter", "g1", "note ".ljust(1001, "x")).err


def test_a_name(run, refusal):
    assert "60" in refusal("new", "--away", "x" * 61, "--home", "H")
    assert run("new", "--away", "x" * 60, "--home", "H").status == 0


@pytest.mark.parametrize("option", ["--away-lineup", "--charts"])
def test_a_lineup_or_chart_file_with_no_end(option, refusal):
    assert "limit of 100,000 bytes" in refusal(*NEW, "--rules", "brar", option, "/dev/zero")


def test_a_chart_file_nested_past_any_use(refusal, tmp_path):
    (file := tmp_path / "charts.toml").write_text("a = " + "[" * 50_000)
    assert "chart" in refusal(*NEW, "--rules", "brar", "--charts", file)


@pytest.mark.parametrize(("name", "limit"), [("big.EVN", 100_000_000), ("big.jsonl", 20_000_000_000)])
def test_the_size_of_a_file(name, limit, refusal, tmp_path):
    file = sparse(tmp_path / name, limit + 1)
    assert f"limit of {limit:,} bytes" in refusal("import", file)
    file.unlink()


def test_the_size_of_a_file_in_a_zip(refusal, tmp_path):
    with zipfile.ZipFile(tmp_path / "big.zip", "w") as archive:
        archive.writestr("big.EVN", "")
        archive.infolist()[0].file_size = 100_000_001
    assert "limit of 100,000,000 bytes" in refusal("import", tmp_path / "big.zip")


@pytest.mark.parametrize(
    ("records", "limit"), [("com," + "x" * 997 + "\n", "1,000"), ("com,x\n" * 10_000, "10,000")], ids=range(2)
)
def test_a_line_or_a_game_of_an_event_file(records, limit, refusal, tmp_path):
    (file := tmp_path / "long.EVN").write_text(event_file("K") + records)
    assert limit in refusal("import", file)


def test_a_game_file_that_is_one_vast_line(refusal, tmp_path):
    with (file := tmp_path / "line.jsonl").open("wb") as data:
        data.write(HEADING.encode() + b"x" * 1000)
        data.truncate(10_000_000_000)
    assert "line 2: It is longer than the limit of 20,010,000 characters" in refusal("import", file)
    file.unlink()


def events(count, kind="noted.1", text=""):
    """With no last line, so that only a limit met on the way can be what refuses them."""
    event = {"stream": "game/g", "version": 1, "kind": kind, "hash": "", "body": {"text": text}}
    return "".join(json.dumps(event | {"version": n + 1}, separators=(",", ":")) + "\n" for n in range(count))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        pytest.param(lambda: "[" * 33 + "]" * 33, "deeper than the limit of 32", id="nesting"),
        pytest.param(lambda: '{"a":' * 190_000, "deeper than the limit of 32", id="vast nesting"),
        pytest.param(lambda: '{"end":' + "9" * 900_000 + "}", "too long a number", id="number"),
        pytest.param(lambda: events(20_001), "limit of 20,000 events", id="events"),
        pytest.param(lambda: events(5_001, "corrected.1"), "limit of 5,000 corrections", id="corrections"),
        pytest.param(lambda: events(23, text="x" * 900_000), "limit of 20,000,000 bytes", id="bytes"),
    ],
)
def test_what_a_game_file_holds(lines, message, refusal, tmp_path):
    (file := tmp_path / "game.jsonl").write_text(HEADING + lines())
    assert message in refusal("import", file)


def test_brackets_in_a_note_are_not_nesting(run, tmp_path):
    run(*NEW)
    run("enter", "g1", 'note \\"' + "[{" * 400)
    run("export", "--out", tmp_path / "g1.jsonl")
    assert run("--book", tmp_path / "other.db", "import", tmp_path / "g1.jsonl").err == "Imported 1 game.\n"


def undo_often(book, times):
    book.new(NewGame("A", "H"))
    for _ in range(times):
        book.enter(book.latest(), "K")
        book.enter(book.latest(), "undo")


@pytest.mark.slow
def test_a_game_with_1001_undos_imports_again(book, run, tmp_path):
    undo_often(book, 1_001)
    run("export", "--out", tmp_path / "all.jsonl")
    assert run("--book", tmp_path / "other.db", "import", tmp_path / "all.jsonl").err == "Imported 1 game.\n"


def test_a_book_takes_nothing_past_a_limit(book, monkeypatch):
    monkeypatch.setattr("scorebook.store.limits.MAX_CORRECTIONS", 3)
    monkeypatch.setattr("scorebook.store.log.LONG_GAME", 0)
    undo_often(book, 3)
    version = book.enter("g1", "K").history.version
    with pytest.raises(Refusal, match="Game g1 would be past the limit of 3 corrections"):
        book.enter("g1", "undo")
    assert len(book.sealed("g1")) == version


def test_a_books_limits_on_events_and_bytes_are_a_game_files(book):
    def notes(stream, versions, size):
        return [Sealed(stream, version, "noted.1", b"x" * size, "0" * 64) for version in versions]

    for stream, count, size, limit in (("game/a", 20_000, 2, "events"), ("game/b", 2_000, 10_000, "bytes")):
        book.store.append(notes(stream, range(1, count), size))
        book.store.append(notes(stream, [count], size))
        with pytest.raises(Refusal, match=f"limit of [0-9,]+ {limit}"):
            book.store.append(notes(stream, [count + 1], 1))
    book.store.append(notes("season/long", range(1, 20_002), 2))


def test_a_game_past_a_limit_is_named_and_skipped_alone(book, run, tmp_path, monkeypatch):
    for times in (1, 4, 3):
        undo_often(book, times)
    monkeypatch.setattr("scorebook.store.limits.MAX_CORRECTIONS", 3)
    assert "Game g2 is past the limit" in run("export", "--out", tmp_path / "all.jsonl").err
    done = run("--book", tmp_path / "other.db", "import", tmp_path / "all.jsonl")
    assert (done.status, done.err.count("Game g2 is past the limit of 3 corrections")) == (1, 1)
    with Book(tmp_path / "other.db") as other:
        assert other.games() == ["g1", "g3"]
