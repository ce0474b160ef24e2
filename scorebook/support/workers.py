"""Runs a pure function over many inputs on every core."""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import TypeVar

from scorebook.refusals import Refusal
from scorebook.support.progress import Progress, no_progress

T = TypeVar("T")
R = TypeVar("R")

GC_THRESHOLDS = 50_000, 20, 5  # far higher than usual, so that the garbage collector seldom runs
_GAMES_IN_A_BATCH = 50
_WORTH_WORKERS = 300  # games
MAX_WORKERS = 8  # one writer cannot keep up with more


def _set_up_worker() -> None:
    """Ctrl-C is for the parent. Collecting garbage at Python's usual pace would take a third of the time."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(*GC_THRESHOLDS)
    atexit.register(gc.freeze)  # or the collector walks every cached play on the way out
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    """A killed parent cannot tell its workers to stop, and they would wait for more work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _signals_put_off() -> Iterator[None]:
    """Keeps the terminal's signals from new processes, and this one from leaving any of them half started."""
    put_off: list[int] = []
    with ExitStack() as stack:
        for number in (signal.SIGINT, signal.SIGTERM):
            if threading.current_thread() is threading.main_thread() and callable(signal.getsignal(number)):
                handler = signal.signal(number, lambda number, frame: put_off.append(number))
                stack.callback(signal.signal, number, handler)
        if hasattr(signal, "pthread_sigmask"):  # a child inherits the mask, but not the handler
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
            stack.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    for received in put_off:
        signal.raise_signal(received)


@contextmanager
def worker_pool(work: Callable[[T], R], *, parallel: bool) -> Iterator[Callable[[T], Callable[[], R]]]:
    """Gives a function that starts the work on an input, and returns another that waits for its result."""
    if not parallel or _workers() == 1:
        yield lambda item: partial(work, item)
        return

    def start(item: T) -> Callable[[], R]:
        with _signals_put_off():  # the workers are started as work comes
            return pool.submit(work, item).result

    pool = _pool(_workers())
    try:
        yield start
    except BrokenExecutor:
        raise Refusal("A worker process was stopped, perhaps for lack of memory. Try again.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def lone_worker(tasks: int) -> Executor:
    """One process, for work that would hold up a server's threads. Another takes over after so many tasks."""
    return _pool(1, tasks)


def _pool(workers: int, tasks: int | None = None) -> Executor:
    from concurrent.futures import ProcessPoolExecutor

    # A forked child would inherit the open book, which SQLite forbids.
    context = multiprocessing.get_context("spawn")
    with _signals_put_off():  # this starts multiprocessing's own helper
        return ProcessPoolExecutor(workers, context, _set_up_worker, max_tasks_per_child=tasks)


def _workers() -> int:
    return min(os.cpu_count() or 1, MAX_WORKERS)


def in_workers(work: Callable[[T], R], inputs: Iterable[T], *, parallel: bool = True) -> Iterator[R]:
    """The results in order. Only a few inputs are in hand at once, so memory stays flat."""
    ahead = 2 * _workers() if parallel and _workers() > 1 else 0
    with worker_pool(work, parallel=parallel) as start:
        waiting: deque[Callable[[], R]] = deque()
        for item in inputs:
            waiting.append(start(item))
            if len(waiting) > ahead:
                yield waiting.popleft()()
        while waiting:
            yield waiting.popleft()()


def in_batches(
    work: Callable[[list[str]], R], games: list[str], title: str, progress: Progress
) -> Iterator[tuple[list[str], R]]:
    """Each batch of games with its result. Many games get worker processes and a progress bar."""
    batches = [games[at : at + _GAMES_IN_A_BATCH] for at in range(0, len(games), _GAMES_IN_A_BATCH)]
    with (progress if len(batches) > 1 else no_progress)(title, len(games)) as advance:
        results = in_workers(work, batches, parallel=len(games) > _WORTH_WORKERS)
        for result, batch in zip(results, batches, strict=True):
            yield batch, result
            advance(len(batch))
