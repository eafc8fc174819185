"""Serving the players' page until Ctrl-C."""

import json
import socket
from collections.abc import Callable
from threading import Event, Thread

import uvicorn

from gmtool.app.campaign.opened import POLL_SECONDS
from gmtool.app.players.table import PublicTableReader
from gmtool.render.players.data import table_data
from gmtool.web.listening import PageAddress
from gmtool.web.routes import page_app


def serve(
    listener: socket.socket,
    address: PageAddress,
    reader: PublicTableReader,
    warn: Callable[[], None],
) -> None:
    """Ctrl-C closes the pages' streams, then comes out as KeyboardInterrupt.

    `warn` is called when a file becomes unreadable.
    """
    seen, done = reader.latest(), Event()
    sent = json.dumps(table_data(seen))

    def follow() -> None:
        """One reader of the campaign, however many pages are open."""
        nonlocal seen, sent
        warned = False
        while not done.wait(POLL_SECONDS):
            if (now := reader.latest()) is not seen:
                seen, sent = now, json.dumps(table_data(now))
            if seen.stale and not warned:
                warn()
            warned = seen.stale

    config = uvicorn.Config(
        page_app(address, lambda: sent, lambda: server.should_exit),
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
    # A daemon, so that waiting for the campaign's lock can't hold up Ctrl-C.
    Thread(target=follow, daemon=True).start()
    try:
        server.run([listener])
    finally:
        done.set()
