"""Serving the players' page: until Ctrl-C, or from a thread behind the table prompt."""

import json
import socket
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from threading import Event, Thread
from typing import TYPE_CHECKING

import uvicorn

from gmtool.app.campaign.opened import POLL_SECONDS
from gmtool.app.players.table import PublicTableReader
from gmtool.render.players.data import table_data
from gmtool.web.listening import PageAddress
from gmtool.web.routes import page_app

if TYPE_CHECKING:
    from gmtool.web.live import LiveSeats

_STOPPING_SECONDS = 3


class _Table:
    """The players' view as JSON. One thread follows the campaign, however many pages are open."""

    def __init__(self, reader: PublicTableReader, seats: "LiveSeats | None") -> None:
        self._reader, self._seats = reader, seats
        self._seen = reader.latest()
        self._data = table_data(self._seen)
        self._sent: tuple[object, object, str] = (None, None, "")

    def text(self) -> str:
        data, added = self._data, self._seats.public if self._seats else None
        if self._sent[0] is not data or self._sent[1] is not added:
            self._sent = data, added, json.dumps(data | (added or {}))
        return self._sent[2]

    def follow(self, done: Event, warn: Callable[[], None]) -> None:
        warned = False
        while not done.wait(POLL_SECONDS):
            if self._seats:
                self._seats.refresh()
            if (now := self._reader.latest()) is not self._seen:
                self._seen, self._data = now, table_data(now)
            if self._seen.stale and not warned:
                warn()
            warned = self._seen.stale


@contextmanager
def _seats_served(reader: PublicTableReader, address: PageAddress) -> Iterator["LiveSeats"]:
    # A page with no seats loads none of this.
    from gmtool.store.inbox import Listening, on_duty, write_listening
    from gmtool.web.live import LiveSeats

    with on_duty(reader.root, "serving"):
        write_listening(reader.root, Listening(address.port, address.addresses))
        yield LiveSeats(reader.root, address.key)


@contextmanager
def _server(
    address: PageAddress, reader: PublicTableReader, warn: Callable[[], None], seats: bool
) -> Iterator[uvicorn.Server]:
    """A server that is ready to run. The campaign is followed for as long as the block lasts."""

    def closing() -> bool:
        return server.should_exit

    with ExitStack() as stack:
        live = stack.enter_context(_seats_served(reader, address)) if seats else None
        table, done = _Table(reader, live), Event()
        config = uvicorn.Config(
            page_app(address, table.text, closing, live),
            interface="asgi3",
            lifespan="off",
            ws="none",
            log_config=None,
            log_level="critical",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        # A daemon, so that waiting for the campaign's lock can't hold up Ctrl-C.
        Thread(target=table.follow, args=(done, warn), daemon=True).start()
        stack.callback(done.set)
        yield server


def serve(
    listener: socket.socket,
    address: PageAddress,
    reader: PublicTableReader,
    warn: Callable[[], None],
    seats: bool = False,
) -> None:
    """Ctrl-C closes the pages' streams, then comes out as KeyboardInterrupt.

    `warn` is called when a file becomes unreadable.
    """
    with _server(address, reader, warn, seats) as server:
        server.run([listener])


@contextmanager
def serving(
    listener: socket.socket, address: PageAddress, reader: PublicTableReader
) -> Iterator[None]:
    """Serve with seats while the block runs. Off the main thread, uvicorn leaves signals alone.

    It prints nothing, since the GM may be typing. Her next command tells of a broken file.
    """
    with _server(address, reader, lambda: None, seats=True) as server:
        thread = Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield
        finally:
            server.should_exit = True
            thread.join(_STOPPING_SECONDS)
