"""Pages that refresh themselves take turns, in the time that play leaves over.

Each refresh books the next free moment, and tells its page when that is. With few pages open the
moment is always at hand, and with a whole school's they slow down while play does not.
"""

import asyncio
import random
import threading
import time
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse

# Refreshes get what is left of this share of a core, but never less than the least.
BUSIEST = 0.7
LEAST_SHARE = 0.12
LONGEST_WAIT = 60
_WINDOW_SECONDS = 2
# A refresh that has not had its turn by then is told to come back.
PATIENCE_SECONDS = 2
_COME_BACK_SECONDS = (5, 15)
# In the state of an ASGI scope, of which each request has its own copy.
_TURN_SECONDS = "turn_seconds"

View = Callable[[HttpRequest], HttpResponse]


class Bookings:
    def __init__(self, now: float, process_seconds: float) -> None:
        self._free_at = now
        self._share = BUSIEST
        # Since when, and from what CPU time, the process's other work is being measured.
        self._since, self._accounted_for = now, process_seconds

    def wait_after(self, cost: float, now: float, process_seconds: float) -> float:
        """The seconds that a page is to wait, after a refresh that took this much CPU time."""
        self._accounted_for += cost
        if now - self._since >= _WINDOW_SECONDS:
            other_work = (process_seconds - self._accounted_for) / (now - self._since)
            self._share = max(BUSIEST - other_work, LEAST_SHARE)
            self._since, self._accounted_for = now, process_seconds
        self._free_at = min(max(self._free_at, now) + self.turn_for(cost), now + LONGEST_WAIT)
        return self._free_at - now

    def turn_for(self, cost: float) -> float:
        return cost / self._share


def paced_refreshes(get_response: View) -> View:
    bookings = Bookings(time.monotonic(), time.process_time())
    one_at_a_time = threading.Lock()

    def middleware(request: HttpRequest) -> HttpResponse:
        if "Live-Region" not in request.headers or not request.user.is_authenticated:
            return get_response(request)
        started = time.thread_time()
        response = get_response(request)
        cost = time.thread_time() - started
        with one_at_a_time:
            wait = bookings.wait_after(cost, time.monotonic(), time.process_time())
        if isinstance(request, ASGIRequest):
            request.scope["state"][_TURN_SECONDS] = bookings.turn_for(cost)
        response["Refresh-After"] = f"{wait:.2f}"
        return response

    return middleware


def with_refreshes_in_turn(pages: Any) -> Any:
    """Keeps refreshes to their share even if they come unbooked, as they do after a restart."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if not any(name == b"live-region" for name, _ in scope["headers"]):
            await pages(scope, receive, send)
            return
        turn: asyncio.Lock = scope["state"]["refreshing"]
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await turn.acquire()
        except TimeoutError:
            await _turn_away(send)
            return
        started = time.monotonic()
        try:
            await pages(scope, receive, send)
        finally:
            turn_ends_at = started + min(scope["state"].get(_TURN_SECONDS, 0), PATIENCE_SECONDS / 2)
            asyncio.get_running_loop().call_later(turn_ends_at - time.monotonic(), turn.release)

    return application


async def _turn_away(send: Any) -> None:
    headers = [(b"refresh-after", b"%.2f" % random.uniform(*_COME_BACK_SECONDS))]
    status = HTTPStatus.TOO_MANY_REQUESTS.value
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})
