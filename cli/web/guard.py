"""Checks every request's host, origin and size, and adds security headers to every response."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from cli.web.addresses import is_loopback
from cli.web.office.jobs import MAX_UPLOAD
from cli.web.site import Site

MAX_BODY = 400_000  # bytes: two lineups and a chart file, at their own limits

_UPLOADS = "/api/uploads"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        headers = Headers(scope=scope)
        why = self._why_refused(scope["method"], headers)
        limit = MAX_UPLOAD if scope["path"] == _UPLOADS else MAX_BODY
        fits = int(headers.get("content-length", 0)) <= limit
        if fits and not why and scope["path"] == _UPLOADS:  # its route reads it, once it knows the owner
            return await self._app(scope, receive, send_guarded)
        body = await _body(receive) if fits and not why else None
        if body is None:
            detail = why or f"The request is larger than the limit of {limit:,} bytes."
            return await JSONResponse({"detail": detail}, 403 if why else 413)(scope, receive, send_guarded)
        unread: list[Message] = [{"type": "http.request", "body": body}]
        return await self._app(scope, receive_again, send_guarded)

    def _why_refused(self, method: str, headers: Headers) -> str:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # Another site can point a name of its own at loopback, and a proxy would make everyone the owner.
        is_local = is_loopback(_name_in(host)) and not any(name in headers for name in _PROXY_HEADERS)
        if not (self._site.needs_tokens or is_local):
            return (
                "This service answers only to its own machine. Behind a proxy, "
                "it must be started with its public address."
            )
        foreign = origin not in (None, f"http://{host}", f"https://{host}", self._site.address)
        from_another_site = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        if foreign or (from_another_site and method not in ("GET", "HEAD")):
            return "Another site's page cannot use this service."
        return ""


def _name_in(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


async def _body(receive: Receive) -> bytes | None:
    """Read the request's body, or return None if it is over the limit, whatever length it declared."""
    body, more = b"", True
    while more and len(body) <= MAX_BODY:
        message = await receive()
        body, more = body + message.get("body", b""), message.get("more_body", False)
    return body if len(body) <= MAX_BODY else None
