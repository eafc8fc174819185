"""Serving the players' page until Ctrl-C."""

import json
import socket
from collections.abc import Callable
from threading import Event, Thread

import uvicorn

from gmtool.app.campaign.watching import POLL_SECONDS
from gmtool.app.players.table import PublicTableReader
from gmtool.render.players.data import table_data
from gmtool.web.listening import PageAddress
from gmtool.web.routes import page_app


class _Follower(Thread):
    """One reader of the campaign, however many pages are open."""

    def __init__(self, reader: PublicTableReader, warn: Callable[[], None]) -> None:
        # A daemon, so that waiting for the campaign's lock can't hold up Ctrl-C.
        super().__init__(daemon=True)
        self._reader, self._warn = reader, warn
        self._seen = reader.latest()
        self.json = json.dumps(table_data(self._seen))
        self.done = Event()

    def run(self) -> None:
        if self._seen.stale:
            self._warn()
        while not self.done.wait(POLL_SECONDS):
            before, self._seen = self._seen, self._reader.latest()
            if self._seen is not before:
                self.json = json.dumps(table_data(self._seen))
            if self._seen.stale and not before.stale:
                self._warn()


def serve(
    listener: socket.socket,
    address: PageAddress,
    reader: PublicTableReader,
    warn: Callable[[], None],
) -> None:
    """Ctrl-C closes the pages' streams, then comes out as KeyboardInterrupt.

    `warn` is called when a file becomes unreadable.
    """
    follower = _Follower(reader, warn)
    config = uvicorn.Config(
        page_app(address, lambda: follower.json, lambda: server.should_exit),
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
    server: uvicorn.Server = uvicorn.Server(config)
    follower.start()
    try:
        server.run([listener])
    finally:
        follower.done.set()
