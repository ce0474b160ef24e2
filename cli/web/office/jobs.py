"""The files that the owner has uploaded, and the tasks that are under way or have just ended."""

import secrets
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from cli.web.office.task import Done
from scorebook.files.file import File
from scorebook.refusals import Refusal
from scorebook.support.progress import Advance

MAX_UPLOAD = 500_000_000  # bytes in one file; a season of 2,430 games as a game file is under half of this
MAX_UPLOADS_KEPT = 2_000_000_000  # bytes
_FILES_KEPT, _JOBS_KEPT = 500, 20


@dataclass
class Job:
    id: str
    folder: Path
    dry_run: bool
    outcome: Future[Done] = field(default_factory=Future)
    doing: str = ""
    done: int = 0
    size: int = 0

    @contextmanager
    def progress(self, title: str, size: int) -> Iterator[Advance]:
        def advance(more: int) -> None:
            self.done += more

        self.doing, self.done, self.size = title, 0, size
        yield advance
        self.doing, self.size = "", 0


class Backroom:
    """Everything here is in a private folder, which goes when the server stops. The oldest make room."""

    def __init__(self) -> None:
        self._folder: TemporaryDirectory[str] | None = None
        self._uploads: dict[str, File] = {}
        self.jobs: dict[str, Job] = {}

    def close(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def new_place(self) -> Path:
        self._folder = self._folder or TemporaryDirectory(prefix="scorebook-", ignore_cleanup_errors=True)
        (place := Path(self._folder.name, secrets.token_hex(12))).mkdir()
        return place

    def keep(self, file: Path, name: str) -> str:
        """Take a file that has been written in a new place, and return its id."""
        self._uploads[file.parent.name] = File(name, file)
        while (
            len(self._uploads) > _FILES_KEPT
            or sum(own.size for own in self._uploads.values()) > MAX_UPLOADS_KEPT
        ):
            del self._uploads[oldest := next(iter(self._uploads))]
            shutil.rmtree(file.parent.with_name(oldest), ignore_errors=True)
        return file.parent.name

    def upload(self, id: str, encoding: str | None) -> File:
        if (file := self._uploads.get(id)) is None:
            raise Refusal("That upload is no longer here. Choose the file again.")
        return File(file.name, file.data, encoding)

    def start(self, work: Callable[[Job], Done], *, dry_run: bool) -> Job:
        """A job has a thread of its own, which does not hold the server up when it stops."""
        place = self.new_place()
        job = self.jobs[place.name] = Job(place.name, place, dry_run)
        for old in [own for own in self.jobs.values() if own.outcome.done()][:-_JOBS_KEPT]:
            shutil.rmtree(self.jobs.pop(old.id).folder, ignore_errors=True)

        def run() -> None:
            try:
                job.outcome.set_result(work(job))
            except Exception as error:  # it is raised again for whoever asks after the job
                job.outcome.set_exception(error)

        job.outcome.set_running_or_notify_cancel()
        threading.Thread(target=run, daemon=True).start()
        return job
