"""Puts the service together, and turns refusals into answers."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from cli.web import api_links, api_reports, api_scoring, game_pages, pages, season_pages
from cli.web.access import ANY_TOKEN
from cli.web.bodies import problems
from cli.web.guard import Guard
from cli.web.office import pages as office_pages
from cli.web.office import routes as office_routes
from cli.web.remedies import pages_for
from cli.web.rendering import render
from cli.web.site import Site
from scorebook.refusals import BadBook, ManyFaults, Missing, NotYours, Refusal, Stale
from scorebook.support.words import printable

ROUTERS = (
    api_scoring.router,
    api_reports.of_a_game,
    api_reports.of_a_season,
    api_reports.of_the_book,
    api_links.router,
    office_routes.router,
    office_pages.router,
    pages.router,
    game_pages.router,
    season_pages.router,
)

_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES: dict[type[Exception], int] = {Missing: 404, Stale: 409, NotYours: 403, BadBook: 503}


def make_app(site: Site) -> ASGIApp:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        watching = asyncio.create_task(site.watcher.watch())
        yield
        watching.cancel()
        site.close()

    app = FastAPI(
        title="scorebook",
        version=version("scorebook"),
        lifespan=lifespan,
        openapi_url=None,  # its own pages load scripts from the internet, and its route asks for no token
        redirect_slashes=False,
        responses=problems(400, 401, 403, 404, 413, 422, 503),
        exception_handlers=dict.fromkeys(
            (Refusal, HTTPException, RequestValidationError, ClientDisconnect), _refused
        ),
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.site = site
    for router in ROUTERS:
        app.include_router(router)
    for extension, media_type in _STATIC_TYPES.items():  # the Windows registry may call a script plain text
        mimetypes.add_type(media_type, extension)
    app.mount("/static", StaticFiles(packages=[("cli.web", "static"), ("projections.site", "static")]))

    @app.get("/openapi.json", include_in_schema=False, dependencies=[ANY_TOKEN])
    def description() -> dict[str, Any]:
        return app.openapi()

    return Guard(app, site)


def _methods_at(path: str) -> list[str]:
    routes = (route for router in ROUTERS for route in router.routes if isinstance(route, APIRoute))
    matching = [route for route in routes if route.path_regex.match(path)]
    # `/rosters/add` is a task before it is the roster of a team called add.
    exact = [route for route in matching if not route.path.endswith(":path}")]
    return sorted({method for route in exact or matching for method in route.methods or ()})


async def _refused(request: Request, error: Exception) -> Response:
    status, detail, span, headers = _STATUSES.get(type(error), 422), str(error), None, None
    if isinstance(error, HTTPException):
        status, detail, headers = error.status_code, error.detail, error.headers
        if status == 405:  # the router names only the first route that has the path
            headers = {"Allow": ", ".join(_methods_at(request.scope["path"]) or ["GET"])}
    elif isinstance(error, RequestValidationError):  # without the input, which may be a token
        detail = " ".join(f"{'.'.join(map(str, own['loc']))}: {own['msg']}." for own in error.errors()[:5])
    elif isinstance(error, Refusal) and error.line is not None:
        span = error.span
    lines = detail.split("\n") if isinstance(error, ManyFaults) else [detail]
    detail, links = "\n".join(map(printable, lines)), pages_for(error)
    if request.scope["path"].startswith(("/api/", "/openapi")):
        return JSONResponse(
            {"detail": detail, "span": span, **({"links": links} if links else {})}, status, headers
        )
    page = render("problem", status, detail=detail, remedies=links, owner=status not in (401, 403))
    page.headers.update(headers or {})
    return page
