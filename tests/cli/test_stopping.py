"""What is left when a command is stopped by a signal, or its terminal is closed."""

import os
import pty
import select
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import httpx
import pytest

from scorebook.book import Book
from scorebook.files.writing import write_whole
from tests.helpers.children import PATIENCE, child
from tests.helpers.servers import ROOT, Server, command

NEW = ("new", "--away", "A", "--home", "H")


def plays_in_a_plain_copy(book_path):
    assert not book_path.with_name("book.db-wal").exists()
    with Book(shutil.copy(book_path, book_path.with_name("copy.db"))) as copy:
        return len(copy.history("g1").plays)


@pytest.fixture(autouse=True)
def not_under_nohup():
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.slow
@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP], ids=lambda number: number.name)
def test_the_service_closes_the_book(number, run, book_path):
    run(*NEW)
    with Server(book_path) as server:
        assert httpx.get(f"{server.url}/api/games/g1", trust_env=False).status_code == 200
        run("enter", "g1", "K")  # it stays in the write-ahead log, since the service has the book open
        server.process.send_signal(number)
        assert server.process.wait(PATIENCE) == -number
    assert (plays_in_a_plain_copy(book_path), "Traceback" in server.stderr) == (1, False)


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], PATIENCE)[0]
        seen += os.read(terminal, 4096)


@pytest.mark.slow
@pytest.mark.parametrize("how", ["closed", "SIGTERM", "SIGHUP"])
def test_the_prompt_closes_the_book(how, run, book_path):
    run(*NEW)
    ours, theirs = pty.openpty()
    play = command(book_path, "play", "g1")
    with subprocess.Popen(play, cwd=ROOT, preexec_fn=lambda: os.login_tty(theirs)) as process:
        try:
            os.close(theirs)
            read_until(ours, b">")
            os.write(ours, b"K\rnote rain\r")
            read_until(ours, b"Note")
            if how == "closed":
                os.close(ours)
            else:
                process.send_signal(getattr(signal, how))
            process.wait(PATIENCE)
        finally:
            process.kill()
    if how != "closed":
        os.close(ours)
    assert plays_in_a_plain_copy(book_path) == 1


def _write_for_ever(pipe, path):
    def data():
        yield b"half"
        pipe.send("writing")
        signal.pause()

    write_whole(path, data())


def test_the_next_write_clears_a_killed_writers_part_but_not_a_live_ones(tmp_path):
    with child(_write_for_ever, tmp_path / "all.jsonl") as (_, pipe):
        pipe.recv()
        write_whole(tmp_path / "other", [b"1"])
        assert len(list(tmp_path.glob(".*.part"))) == 1
    write_whole(tmp_path / "other", [b"2"])
    assert [file.name for file in tmp_path.iterdir()] == ["other"]


WITH_WORKERS = """
import os, signal, sys, time
if __name__ != "__main__" and sys.argv[1] == "starting":
    print("starting", flush=True)
    sys.stdin = open(sys.argv[2])  # a pipe, which holds this worker up until the test opens it
from scorebook.support.workers import in_workers
if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.cpu_count = lambda: 2
    try:
        for _ in in_workers(abs, [1]):
            print("working", flush=True)
            signal.pause()
    except KeyboardInterrupt:
        pass
"""


@contextmanager
def with_workers(tmp_path, stage):
    (script := tmp_path / "work.py").write_text(WITH_WORKERS)
    with subprocess.Popen(
        [sys.executable, script, stage, tmp_path / "gate"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            assert process.stdout.readline() == f"{stage}\n"
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def test_workers_die_with_a_killed_parent(tmp_path):
    with with_workers(tmp_path, "working") as process:
        process.kill()
        _, errors = process.communicate(timeout=PATIENCE)  # the pipes stay open while any worker lives
    assert "Traceback" not in errors


def test_ctrl_c_as_workers_start_prints_nothing(tmp_path):
    os.mkfifo(tmp_path / "gate")
    with with_workers(tmp_path, "starting") as process:
        os.killpg(process.pid, signal.SIGINT)
        with (tmp_path / "gate").open("r+b", buffering=0):
            assert process.communicate(timeout=PATIENCE) == ("", "")
