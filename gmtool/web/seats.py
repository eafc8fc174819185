"""The routes that seats add: the only ones that take anything in, and their refusals."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from gmtool.app.campaign.context import Context
from gmtool.app.campaign.opened import Campaign, open_campaign, peek
from gmtool.app.phones.bodies import OfferBody, SeatBody, read_body
from gmtool.app.phones.dice import answer_from_phone
from gmtool.app.phones.offers import make_offer
from gmtool.app.phones.seats import (
    Reason,
    Refusal,
    find_pc,
    hashed,
    leave_seat,
    no_seat,
    phone_with,
    take_seat,
)
from gmtool.web.live import LiveSeats, unreadable

T = TypeVar("T")

_MOST_BYTES = 4096
_MOST_POSTS_A_SECOND = 20
_LONG_POLL_SECONDS = 20
_TICK_SECONDS = 0.05
_STATUS: dict[Reason, int] = {
    "no_seat": 401,
    "waiting": 401,
    "not_yours": 403,
    "own_roll": 403,
    "no_such_pc": 404,
    "taken": 409,
    "over": 409,
    "answered": 409,
    "empty_bowl": 409,
    "no_roll": 409,
    "no_points": 409,
    "too_big": 413,
    "not_json": 415,
    "bad_answer": 422,
    "too_fast": 429,
    "busy": 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}}


def _json(data: dict[str, Any], status: int = 200) -> Response:
    return Response(json.dumps(data), status, _HEADERS.get(status), "application/json")


def _refusing(route: Callable[[Request], Awaitable[Response]]) -> Callable[..., Any]:
    """Only a `Refusal` has words for a player. Any other error's could name someone hidden."""

    async def answer(request: Request) -> Response:
        try:
            return await route(request)
        except Exception as error:
            refusal = error if isinstance(error, Refusal) else unreadable()
        data = {"error": {"code": refusal.reason, "message": refusal.message}}
        return _json(data, _STATUS[refusal.reason])

    return answer


def _bearer(request: Request) -> str | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


async def _json_body(request: Request) -> object:
    """Another site's form can't send this type, and its script can't without our leave."""
    body = b""
    not_json = Refusal("not_json", "That wasn't sent as JSON.")
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > _MOST_BYTES:
                raise Refusal("too_big", f"That is over {_MOST_BYTES // 1024} KB.")
        media_type = request.headers.get("content-type", "").partition(";")[0]
        if media_type.strip().lower() != "application/json":
            raise not_json
        return json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise not_json from None


class _Throttle:
    """Limits each address's posts, since a flood could keep the GM from the campaign's lock."""

    def __init__(self) -> None:
        self._posts: deque[tuple[float, str]] = deque()

    def admit(self, address: str) -> None:
        now = time.monotonic()
        while self._posts and self._posts[0][0] <= now - 1:
            self._posts.popleft()
        if sum(sender == address for _, sender in self._posts) >= _MOST_POSTS_A_SECOND:
            raise Refusal("too_fast", "That is too many at once. Wait a second, and try again.")
        self._posts.append((now, address))


class SeatRoutes:
    def __init__(self, seats: LiveSeats, closing: Callable[[], bool]) -> None:
        self._seats, self._closing = seats, closing
        self._throttle = _Throttle()
        self._writing = asyncio.Lock()

    def under(self, base: str) -> list[Route]:
        posts = {
            "seats": self._take_seat,
            "leave": self._leave,
            "answers/{id}": self._answer,
            "karma": self._offer,
        }
        routes = [
            Route(base + path, _refusing(post), methods=["POST"]) for path, post in posts.items()
        ]
        return [*routes, Route(f"{base}seat.json", _refusing(self._seat))]

    async def _posted(self, request: Request) -> object:
        self._throttle.admit(request.client.host if request.client else "")
        return await _json_body(request)

    def _token(self, request: Request) -> str:
        """The hash of a seated phone's token. A stranger is refused before any lock is taken."""
        if (token := _bearer(request)) is None:
            raise no_seat()
        return phone_with(self._seats.inbox(), hashed(token)).token

    async def _locked(self, use_case: Callable[[Campaign], T]) -> T:
        """One at a time, so that the GM never has more than one rival for the lock."""

        def run() -> T:
            with open_campaign(Context(str(self._seats.root))) as campaign:
                return use_case(campaign)

        async with self._writing:
            return await run_in_threadpool(run)

    async def _take_seat(self, request: Request) -> Response:
        body, token = read_body(SeatBody, await self._posted(request)), _bearer(request)
        key = await run_in_threadpool(lambda: find_pc(peek(str(self._seats.root)), body.name))
        granted = await self._locked(lambda campaign: take_seat(campaign, key, token, body.ask))
        data = {"token": granted.token, "characters": granted.characters}
        return _json(data, 202 if granted.waiting else 200)

    async def _leave(self, request: Request) -> Response:
        sent, token = await self._posted(request), self._token(request)
        name = read_body(SeatBody, sent).name
        left = await self._locked(lambda campaign: leave_seat(campaign, token, name))
        return _json({"characters": left})

    async def _answer(self, request: Request) -> Response:
        sent, token = await self._posted(request), self._token(request)
        asked_id = request.path_params["id"]
        await self._locked(lambda campaign: answer_from_phone(campaign, token, asked_id, sent))
        return _json({"id": asked_id, "state": "held"})

    async def _offer(self, request: Request) -> Response:
        sent, token = await self._posted(request), self._token(request)
        body = read_body(OfferBody, sent)
        offer = await self._locked(lambda campaign: make_offer(campaign, token, body))
        return _json({"id": offer.id, "state": offer.state})

    async def _seat(self, request: Request) -> Response:
        """With `after`, it waits for a view of another version. An EventSource sends no token."""
        if (token := _bearer(request)) is None:
            raise no_seat()
        token, after = hashed(token), request.query_params.get("after")
        await run_in_threadpool(self._seats.refresh)
        deadline = time.monotonic() + _LONG_POLL_SECONDS
        while after is not None and self._is_unchanged(token, after):
            if time.monotonic() > deadline or self._closing() or await request.is_disconnected():
                break
            await asyncio.sleep(_TICK_SECONDS)
        return _json(self._seats.seat(token))

    def _is_unchanged(self, token: str, version: str) -> bool:
        try:
            return bool(self._seats.seat(token)["version"] == version)
        except Refusal as refusal:
            return refusal.reason == "waiting"
