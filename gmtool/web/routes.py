"""The routes of the players' page. Each answers from memory, and only seats add any that write."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from importlib.resources import files
from typing import TYPE_CHECKING

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response, StreamingResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from gmtool.web.listening import PageAddress

if TYPE_CHECKING:
    from gmtool.web.live import LiveSeats

_PAGE = files("gmtool.web") / "page"
_MEDIA_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
FILES = {"": ("index.html", "text/html")} | {
    file.name: (file.name, media_type)
    for file in _PAGE.iterdir()
    if (media_type := _MEDIA_TYPES.get(file.name.rpartition(".")[2]))
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_ENDED = """<!doctype html>
<html lang="en">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark">
<title>The table</title>
<h1>This address has ended</h1>
<p>Ask the GM for the new one, or scan the code again.</p>
</html>
"""
_FIRST_TABLE = b"{{table}}"
_TICK_SECONDS = 0.1
_TICKS_A_PULSE = 50


def page_app(
    address: PageAddress,
    table: Callable[[], str],
    closing: Callable[[], bool],
    seats: "LiveSeats | None" = None,
) -> ASGIApp:
    """`table` gives the players' view as JSON, and `closing` says when the streams must end."""
    base = "/{key}/" if address.key else "/"

    def key() -> str:
        """`seats reset` changes it while the server runs."""
        return seats.inbox().key if seats else address.key

    async def table_now(_: Request) -> Response:
        if seats:
            await run_in_threadpool(seats.refresh)
        return Response(table(), media_type="application/json")

    async def events(request: Request) -> Response:
        let_in_by = key()
        stream = _events(table, lambda: closing() or key() != let_in_by)
        body = iter(()) if request.method == "HEAD" else stream
        return StreamingResponse(body, media_type="text/event-stream")

    routes = [_file_route(base + path, *file, table) for path, file in FILES.items()]
    routes += [Route(f"{base}table.json", table_now), Route(f"{base}events", events)]
    if seats:
        from gmtool.web.seats import SeatRoutes  # A page with no seats has no use for it.

        routes += SeatRoutes(seats, closing).under(base)
    app = _behind_key(Starlette(routes=routes, exception_handlers={404: _ended}), key)
    return _with_headers(TrustedHostMiddleware(app, address.hosts, www_redirect=False))


def _ended(*_: object) -> Response:
    """A wrong address is most likely the one from an earlier evening."""
    return HTMLResponse(_ENDED, 404)


def _file_route(path: str, name: str, media_type: str, table: Callable[[], str]) -> Route:
    content = (_PAGE / name).read_bytes()

    async def file(_: Request) -> Response:
        # The page carries the table, so that it is never blank. No name may close the script tag.
        first = table().replace("<", "\\u003c").encode()
        return Response(content.replace(_FIRST_TABLE, first), media_type=media_type)

    return Route(path, file)


async def _events(table: Callable[[], str], closing: Callable[[], bool]) -> AsyncIterator[str]:
    """The table whenever it differs, and a steady pulse by which a page notices a dead line."""
    sent, ticks = None, 0
    while not closing():
        if (now := table()) != sent:
            sent = now
            yield f"data: {now}\n\n"
        await asyncio.sleep(_TICK_SECONDS)
        ticks += 1
        if ticks % _TICKS_A_PULSE == 0:
            yield "event: pulse\ndata:\n\n"


def _behind_key(app: ASGIApp, key: Callable[[], str]) -> ASGIApp:
    """Lets in only the requests whose path begins with the key, if there is one."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        offered = scope["path"][1:].partition("/")[0].encode(errors="replace")
        wanted = key().encode()
        let_in = not wanted or secrets.compare_digest(offered, wanted)
        await (app if let_in else _ended())(scope, receive, send)

    return guarded


def _with_headers(app: ASGIApp) -> ASGIApp:
    async def headed(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_headed(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await app(scope, receive, send_headed)

    return headed
