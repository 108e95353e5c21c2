"""Signed-in students who play real games, a table at a time."""

import asyncio
import time
from collections.abc import Sequence
from random import Random
from typing import Any

import orjson

from bench.speed.browser import Browser
from bench.speed.sockets import Socket, until
from clients.players import choose_move

CONNECTING_AT_ONCE = 200


class Seat:
    """A student's socket. It finds its place among `tables` by the views that it is sent."""

    def __init__(self, browser: Browser, tables: dict[int, "Table"]) -> None:
        self.browser = browser
        self.socket = Socket()
        self.latest: dict[str, Any] = {}
        self.latest_size = 0
        self.table: Table | None = None
        self.unanswered = b""
        self._tables = tables

    async def connect(self) -> None:
        self.socket = Socket(self._read)
        await self.socket.connect(self.browser.site + "/ws/play/", self.browser.cookie)

    def disconnect(self) -> None:
        self.socket.close()
        self.latest = {}
        self._sit_at(None)

    def send_move(self, message: bytes) -> None:
        self.unanswered = message
        self.socket.send(message)

    def hear(self, message: dict[str, Any]) -> None:
        if message["type"] in ("view", "lobby"):
            self.latest = message
            self._sit_at(message.get("table"))
        if self.table is not None:
            self.table.hear(self, message)

    def _read(self, text: bytes) -> None:
        message = orjson.loads(text)
        if message["type"] == "view":
            self.latest_size = len(text)
        self.hear(message)

    def _sit_at(self, table_id: int | None) -> None:
        if table_id == (self.table and self.table.id):
            return
        if self.table is not None:
            self.table.leave(self)
        self.table = None
        if table_id is not None:
            self.table = self._tables.setdefault(table_id, Table(table_id))
            self.table.seats.append(self)


class Table:
    def __init__(self, table_id: int) -> None:
        self.id = table_id
        # Those who are connected.
        self.seats: list[Seat] = []
        self.version = 0
        self.has_ended = False
        # The version at which the student to move does nothing.
        self.idle_at = -1
        # The number and the request id of each move that was acknowledged.
        self.acknowledged: list[tuple[int, str]] = []
        self.acknowledged_at = 0.0
        self.bytes_shown = 0
        self._rng = Random(table_id)
        self._requests = 0
        self._wanted: int | None = None
        self._shown: asyncio.Future[bool] | None = None

    @property
    def mover(self) -> Seat | None:
        """None in a pause, and in the turn of a computer or of a student who is away."""
        # The students of a team can all move, and do so in turn.
        first = self._requests % max(len(self.seats), 1)
        for seat in self.seats[first:] + self.seats[:first]:
            seen = seat.latest
            is_their_turn = seen["version"] == self.version and seen["seat"] in seen["waiting_for"]
            if is_their_turn and not (seen["paused"] or seen["covered"]):
                return seat
        return None

    async def move(self) -> float | None:
        """The seconds from sending a move until the last seat has seen it, or None if refused."""
        mover = self.mover
        assert mover is not None
        move = choose_move(mover.latest, self._rng)
        seen = {"table": self.id, "version": self.version}
        self._requests += 1
        self._wanted, self._shown = None, asyncio.get_running_loop().create_future()
        sent_at = time.perf_counter()
        mover.send_move(orjson.dumps({"type": "move", "id": self._request, **seen, "move": move}))
        if not await self._shown:
            return None
        self.bytes_shown += sum(seat.latest_size for seat in self.seats)
        return time.perf_counter() - sent_at

    def hear(self, seat: Seat, message: dict[str, Any]) -> None:
        if message["type"] == "view":
            self.version = max(self.version, message["version"])
            self.has_ended |= message["standings"] is not None
        elif not seat.unanswered or message.get("id") != self._request:
            return
        elif message["type"] == "ack":
            seat.unanswered = b""
            self._wanted, self.acknowledged_at = message["version"], time.monotonic()
            self.acknowledged.append((message["version"], message["id"]))
        elif message["code"] not in ("unavailable", "too_fast"):
            seat.unanswered = b""
            self._settle(is_made=False)
        self._settle_if_shown()

    def leave(self, seat: Seat) -> None:
        self.seats.remove(seat)
        if seat.unanswered:
            seat.unanswered = b""
            self._settle(is_made=False)
        self._settle_if_shown()

    @property
    def _request(self) -> str:
        return f"m{self._requests}"

    def _settle_if_shown(self) -> None:
        if self._wanted and all(seat.latest["version"] >= self._wanted for seat in self.seats):
            self._settle(is_made=True)

    def _settle(self, *, is_made: bool) -> None:
        if self._shown is not None and not self._shown.done():
            self._shown.set_result(is_made)


async def connect_all(seats: Sequence[Seat]) -> None:
    for start in range(0, len(seats), CONNECTING_AT_ONCE):
        await asyncio.gather(
            *(seat.connect() for seat in seats[start : start + CONNECTING_AT_ONCE])
        )
    await until(
        lambda: all(seat.latest or not seat.socket.is_open for seat in seats),
        "the sockets' first messages",
    )
