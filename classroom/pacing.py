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
from typing import Any, NamedTuple

import psutil
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse

# Refreshes get what is left of this share of a core, but never less than the least.
BUSIEST = 0.7
LEAST_SHARE = 0.12
# They also leave this much of the machine idle, for the database and the worker.
IDLE_CORES = 0.6
LONGEST_WAIT = 60
_WINDOW_SECONDS = 2
# A refresh that has not had its turn by then is told to come back.
PATIENCE_SECONDS = 2
_COME_BACK_SECONDS = (5, 15)
# In the state of an ASGI scope, of which each request has its own copy.
_TURN_SECONDS = "turn_seconds"

View = Callable[[HttpRequest], HttpResponse]


class Reading(NamedTuple):
    """Three clocks, in seconds."""

    now: float
    process_cpu: float
    # Summed over the machine's cores.
    idle: float

    @classmethod
    def take(cls) -> "Reading":
        return cls(time.monotonic(), time.process_time(), psutil.cpu_times().idle)


class Bookings:
    def __init__(self, start: Reading) -> None:
        self._free_at = start.now
        self._share = BUSIEST
        self._since, self._spent = start, 0.0

    def wait_after(self, cost: float, reading: Reading) -> float:
        """The seconds that a page is to wait, after a refresh that took this much CPU time."""
        now = reading.now
        self._spent += cost
        if now - self._since.now >= _WINDOW_SECONDS:
            self._share = self._left_over(reading)
            self._since, self._spent = reading, 0
        self._free_at = min(max(self._free_at, now) + self.turn_for(cost), now + LONGEST_WAIT)
        return self._free_at - now

    def _left_over(self, reading: Reading) -> float:
        seconds = reading.now - self._since.now
        taken = self._spent / seconds
        other_work = (reading.process_cpu - self._since.process_cpu) / seconds - taken
        spare = (reading.idle - self._since.idle) / seconds - IDLE_CORES
        # Half, because other web processes see the same spare time.
        return max(min(BUSIEST - other_work, taken + spare / 2), LEAST_SHARE)

    def turn_for(self, cost: float) -> float:
        return cost / self._share


def paced_refreshes(get_response: View) -> View:
    bookings = Bookings(Reading.take())
    one_at_a_time = threading.Lock()

    def middleware(request: HttpRequest) -> HttpResponse:
        if "Live-Region" not in request.headers or not request.user.is_authenticated:
            return get_response(request)
        started = time.thread_time()
        response = get_response(request)
        cost = time.thread_time() - started
        with one_at_a_time:
            wait = bookings.wait_after(cost, Reading.take())
        if isinstance(request, ASGIRequest):
            request.scope["state"][_TURN_SECONDS] = bookings.turn_for(cost)
        response["Refresh-After"] = f"{wait:.2f}"
        return response

    return middleware


def with_refreshes_in_turn(pages: Any) -> Any:
    """Keeps refreshes to their share even if they come unbooked, as they do after a restart."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if not _is_refresh({name for name, _ in scope["headers"]}):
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


def _is_refresh(headers: set[bytes]) -> bool:
    # A request with a body could keep its turn for as long as it cares to send.
    has_body = b"content-length" in headers or b"transfer-encoding" in headers
    return b"live-region" in headers and not has_body


async def _turn_away(send: Any) -> None:
    headers = [(b"refresh-after", b"%.2f" % random.uniform(*_COME_BACK_SECONDS))]
    status = HTTPStatus.TOO_MANY_REQUESTS.value
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body"})
