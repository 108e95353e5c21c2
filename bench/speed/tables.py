"""Signed-in students who play real games, a table at a time."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Sequence
from random import Random
from typing import Any

import orjson

from bench.speed.sockets import Socket, until
from clients.players import choose_move

CONNECTING_AT_ONCE = 200


class Seat:
    def __init__(self, site: str, cookie: str) -> None:
        self.socket = Socket()
        self.socket.hear = self._hear
        self.latest: dict[str, Any] = {}
        self.latest_size = 0
        self.rest_seconds = 0.0
        self.table: Table | None = None
        self.site, self.cookie = site, cookie

    @property
    def is_at_a_new_table(self) -> bool:
        return self.latest["type"] == "view" and self.latest["standings"] is None

    async def connect(self) -> None:
        await self.socket.connect(self.site.replace("http", "ws", 1) + "/ws/play/", self.cookie)

    def ping(self) -> None:
        seen = {name: self.latest.get(name) for name in ("table", "version", "revision")}
        self.socket.send(orjson.dumps({"type": "ping", **seen}))

    def _hear(self, text: bytes) -> None:
        message = orjson.loads(text)
        if message["type"] == "pong":
            self.rest_seconds = message.get("rest_seconds", 0)
            return
        if message["type"] in ("view", "lobby"):
            self.latest, self.latest_size = message, len(text)
        if self.table is not None:
            self.table.hear(message)


class Table:
    def __init__(self, seats: Sequence[Seat]) -> None:
        self.seats = sorted(seats, key=lambda seat: seat.latest["seat"])
        self.id: int = seats[0].latest["table"]
        # The number and the request id of each move that was acknowledged.
        self.acknowledged: list[tuple[int, str]] = []
        self.bytes_shown = 0
        self._rng = Random(self.id)
        self._wanted = 0
        self._shown: asyncio.Future[None] | None = None
        for seat in seats:
            seat.table = self

    @property
    def version(self) -> int:
        return int(self.seats[0].latest["version"])

    @property
    def has_ended(self) -> bool:
        return self.seats[0].latest["standings"] is not None

    @property
    def mover(self) -> Seat | None:
        """None once the game has ended, and in a computer's turn."""
        waiting_for = self.seats[0].latest["waiting_for"]
        return next((seat for seat in self.seats if seat.latest["seat"] in waiting_for), None)

    async def move(self) -> float:
        """The seconds from sending a move until the last seat has seen it."""
        mover = self.mover
        assert mover is not None
        move = choose_move(mover.latest, self._rng)
        seen = {"table": self.id, "version": self.version}
        self._wanted = self.version + 1
        self._shown = asyncio.get_running_loop().create_future()
        sent_at = time.perf_counter()
        mover.socket.send(
            orjson.dumps({"type": "move", "id": f"m{self._wanted}", **seen, "move": move})
        )
        await self._shown
        self.bytes_shown += sum(seat.latest_size for seat in self.seats)
        return time.perf_counter() - sent_at

    def hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "ack":
            self.acknowledged.append((message["version"], message["id"]))
        elif self._shown is None or self._shown.done():
            return
        elif message["type"] == "refused":
            self._shown.set_exception(RuntimeError(f"A move was refused: {message}"))
        elif all(seat.latest["version"] >= self._wanted for seat in self.seats):
            self._shown.set_result(None)


async def connect_all(seats: Sequence[Seat]) -> None:
    for start in range(0, len(seats), CONNECTING_AT_ONCE):
        await asyncio.gather(
            *(seat.connect() for seat in seats[start : start + CONNECTING_AT_ONCE])
        )
    await until(lambda: all(seat.latest for seat in seats), "the sockets' first messages")


async def disconnect_all(seats: Sequence[Seat]) -> None:
    for seat in seats:
        seat.socket.close()
    await until(lambda: not any(seat.socket.is_open for seat in seats), "the sockets to close")
    for seat in seats:
        seat.latest, seat.table = {}, None


async def new_tables(seats: Sequence[Seat]) -> list[Table]:
    """Once every one of these students has been shown a game that has not begun."""
    await until(lambda: all(seat.is_at_a_new_table for seat in seats), "new games")
    by_table = defaultdict(list)
    for seat in seats:
        by_table[seat.latest["table"]].append(seat)
    return [Table(each) for each in by_table.values()]
