"""Players' phones for the benchmark and the key count. They use the routes, as the page does."""

import json
import re
import time
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException
from threading import Thread
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

_TOO_FAST = 429
_DIRECT = build_opener(ProxyHandler({}))

Question = dict[str, Any]


def page_on_this_computer(invitation: str) -> str:
    """From what `play --phones` printed."""
    found = re.search(r":\d+/[a-z0-9]{26}/", invitation)
    if found is None:
        raise SystemExit(f"There is no address in:\n{invitation}")
    return f"http://127.0.0.1{found[0]}"


class Phone:
    def __init__(self, page: str, name: str) -> None:
        self._page, self._token = page, ""
        self._token = self._fetch("seats", {"name": name})["token"]

    def _fetch(self, route: str, body: object = None) -> Any:
        headers = {"Content-Type": "application/json"}
        if self._token:
            headers["Authorization"] = f"Bearer {self._token}"
        data = None if body is None else json.dumps(body).encode()
        while True:
            try:
                with _DIRECT.open(Request(self._page + route, data, headers)) as response:
                    return json.load(response)
            except HTTPError as refusal:
                # These phones share one address, and so one limit.
                if refusal.code != _TOO_FAST:
                    raise
                time.sleep(0.1)

    def questions(self) -> list[Question]:
        return list(self._fetch("seat.json")["questions"])

    def answer(self, question: Question, body: object) -> None:
        self._fetch(f"answers/{question['id']}", body)

    def stay_connected(self, on_question: Callable[[Question], None] = lambda _: None) -> None:
        """Follow the table and the seat, as an open page does, until the server stops."""

        def follow_table() -> None:
            with suppress(OSError, HTTPException), _DIRECT.open(self._page + "events") as events:
                while events.readline():
                    pass

        def follow_seat() -> None:
            version = ""
            with suppress(OSError, HTTPException):
                while True:
                    seat = self._fetch(f"seat.json?after={version}")
                    version = seat["version"]
                    for question in seat["questions"]:
                        on_question(question)

        for follow in (follow_table, follow_seat):
            Thread(target=follow, daemon=True).start()
