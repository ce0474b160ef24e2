"""The owner's API: uploads, a route for each task, and the progress of one that takes long."""

import asyncio
import re
import shutil
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from cli.web.access import OWNER
from cli.web.office import keeping, odds, real_seasons, seasons, teams
from cli.web.office.jobs import MAX_UPLOAD, Job
from cli.web.office.task import TASKS, Box, Done, Task
from cli.web.remedies import pages_for
from cli.web.site import TheSite
from scorebook.refusals import Missing
from scorebook.support.words import printable

SECTIONS = (
    real_seasons.REAL,
    seasons.SETTING_UP,
    teams.TEAMS,
    seasons.PLAYING,
    seasons.ON_PAPER,
    keeping.KEEPING,
    odds.WORKING_OUT,
)

router = APIRouter(prefix="/api", tags=["the owner's tasks"], dependencies=[OWNER])
_BYTES = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}

Wait = Annotated[
    float | None,
    Query(
        ge=0,
        le=25,
        description="Answer 202 after so many seconds, if it has not ended. With none, wait for the end.",
    ),
]


class Upload(BaseModel):
    id: str
    size: int


class Outcome(BaseModel):
    """How far a task has got; and once it has ended, what it did."""

    job: str
    ended: bool
    doing: str = ""
    share: float | None = Field(default=None, description="Of what it is doing, from 0 to 1.")
    ok: bool = Field(default=True, description="False if something was skipped, or a check failed.")
    summary: str = ""
    notices: list[str] = []
    report: str = ""
    links: dict[str, str] = Field(default={}, description="Pages to go on to, by their labels.")
    download: str | None = Field(default=None, description="Where the file that it made can be had.")


@router.post("/uploads", status_code=201, openapi_extra={"requestBody": _BYTES})
async def upload(
    site: TheSite, request: Request, name: Annotated[str, Query(min_length=1, max_length=200)]
) -> Upload:
    """The body is one file, of up to 500 MB. A task takes its id.

    It is kept until the server stops or needs the room.
    """
    name = printable(re.split(r"[/\\]", name)[-1]) or "The file"
    suffix = re.search(r"\.[A-Za-z0-9]{1,8}$", name)
    path, size = site.backroom.new_place() / f"upload{suffix[0] if suffix else ''}", 0
    try:
        with path.open("wb") as file:
            async for piece in request.stream():
                if (size := size + len(piece)) > MAX_UPLOAD:
                    raise HTTPException(413, f"{name} is larger than the limit of {MAX_UPLOAD:,} bytes.")
                file.write(piece)
    except BaseException as error:
        shutil.rmtree(path.parent)
        if isinstance(error, OSError):
            raise HTTPException(503, f"{name} cannot be kept: {error.strerror}.") from None
        raise
    return Upload(id=site.backroom.keep(path, name), size=size)


async def _outcome(job: Job, wait: float | None, response: Response) -> Outcome:
    await asyncio.wait([ended := asyncio.wrap_future(job.outcome)], timeout=wait)
    ended.cancel()
    if not job.outcome.done():
        response.status_code = 202
        share = min(job.done / job.size, 1) if job.size else None
        return Outcome(job=job.id, ended=False, doing=job.doing, share=share)
    done = ended.result() if not ended.cancelled() else job.outcome.result()
    return Outcome(
        job=job.id,
        ended=True,
        ok=done.ok,
        summary=printable(done.receipt.summary),
        notices=list(map(printable, done.receipt.notices)),
        report=done.report,
        links={} if job.dry_run else done.links | pages_for(*done.receipt.notices),
        download=f"/api/jobs/{job.id}/file" if done.file else None,
    )


def _add_route(task: Task) -> None:
    async def run(site: TheSite, response: Response, body: Any, wait: Wait = None) -> Outcome:
        given = {name: value for name, value in vars(body).items() if value not in (None, "", [])}
        dry_run, encoding = given.pop("dry_run", False), given.pop("encoding", None)
        for ask in task.asks:
            if ask.required and ask.name not in given:
                raise HTTPException(422, f"{ask.label} cannot be left empty.")
            if ask.box is Box.FILE and ask.name in given:
                given[ask.name] = site.backroom.upload(given[ask.name], encoding)
            elif ask.box is Box.FILES and ask.name in given:
                given[ask.name] = [site.backroom.upload(own, encoding) for own in given[ask.name]]

        def work(job: Job) -> Done:
            return task.call(site.book.for_one_task(job.progress, rehearsal=dry_run), given, job.folder)

        return await _outcome(site.backroom.start(work, dry_run=dry_run), wait, response)

    run.__annotations__["body"] = task.body
    name, unfinished = task.run.__name__, {"model": Outcome}
    router.post(
        f"/{task.path}", name=name, summary=task.title, description=task.about, responses={202: unfinished}
    )(run)


for _task in TASKS.values():
    _add_route(_task)


def _job(site: TheSite, id: str) -> Job:
    if (job := site.backroom.jobs.get(id)) is None:
        raise Missing("That task is no longer known. The server may have been started again.")
    return job


@router.get("/jobs/{job}", responses={202: {"model": Outcome}})
async def follow_job(site: TheSite, job: str, response: Response, wait: Wait = None) -> Outcome:
    """Answers as the task's own route does."""
    return await _outcome(_job(site, job), wait, response)


@router.get("/jobs/{job}/file", response_class=FileResponse, responses={200: _BYTES})
def download(site: TheSite, job: str) -> FileResponse:
    outcome = _job(site, job).outcome
    if not outcome.done() or outcome.exception() or (file := outcome.result().file) is None:
        raise Missing("That task has made no file.")
    return FileResponse(file, media_type="application/octet-stream", filename=file.name)
