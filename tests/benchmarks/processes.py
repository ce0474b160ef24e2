"""Times whole processes, and weighs them."""

import statistics
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def scorebook(book, *words):
    return [sys.executable, "-m", "cli", "--book", str(book), *map(str, words)]


def seconds(command, folder=ROOT):
    began = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 0, done.stderr
    return time.perf_counter() - began


def side_by_side(commands, runs):
    """The median of each. They take turns, so that the machine's moods fall on all alike."""
    rounds = [[seconds(command) for command in commands] for _ in range(runs + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def peak_memory(command):
    """In MB, of the process and its workers together, with shared pages counted once. Linux only."""
    peak = 0
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.1)
    assert process.returncode == 0, command
    return peak


def megabytes(pid):
    return _kilobytes(pid) / 1000


def _kilobytes(pid):
    with suppress(OSError, StopIteration):  # it may have just ended
        lines = Path(f"/proc/{pid}/smaps_rollup").read_text().splitlines()
        children = (
            child
            for file in Path(f"/proc/{pid}/task").glob("*/children")
            for child in file.read_text().split()
        )
        return next(int(line.split()[1]) for line in lines if line.startswith("Pss:")) + sum(
            map(_kilobytes, children)
        )
    return 0
