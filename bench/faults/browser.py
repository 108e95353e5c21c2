"""A student's page, connected as static/classroom/play/connection.js and links.js connect it."""

import asyncio
import json
import secrets
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from clients.student import Message

HEARTBEAT_SECONDS = 1.5
DOUBT_SECONDS = 2.5
DEAD_SOCKET_SECONDS = 8
LONGEST_RETRY_SECONDS = 3
POLL_TIMEOUT_SECONDS = 4
POLL_RETRY_SECONDS = 0.7
SOCKET_UNAVAILABLE = 1013


class Browser:
    def __init__(self, sites: Sequence[str], cookies: dict[str, str]) -> None:
        """It tries the first site, and the next after each failure, as a proxy would."""
        self.sites = sites
        self.cookie = "; ".join(f"{name}={value}" for name, value in cookies.items())
        self.latest: Message = {}
        self.unanswered: Message | None = None
        # The table, number and request id of each move that was acknowledged.
        self.acknowledged: set[tuple[int, int, str]] = set()
        # The last version that was shown of each table.
        self.shown: dict[int, int] = {}
        self.connections = 0
        # How often the server said that it could not save a move.
        self.told_unavailable = 0
        self.http = httpx.AsyncClient(
            headers={"Cookie": self.cookie},
            timeout=POLL_TIMEOUT_SECONDS,
            trust_env=False,
            verify=False,
        )
        self.site = sites[0]
        self._socket: ClientConnection | None = None
        self._heard_at = time.monotonic()
        self._tables_by_request: dict[str, int] = {}

    async def stay_connected(self) -> None:
        async with self.http, asyncio.TaskGroup() as self._tasks:
            self._spawn(self._keep_socket())
            self._spawn(self._poll())
            while True:
                await asyncio.sleep(HEARTBEAT_SECONDS)
                self._beat()

    def move(self, move: Any) -> None:
        seen = {"table": self.latest["table"], "version": self.latest["version"]}
        self.unanswered = {"type": "move", "id": secrets.token_hex(8), **seen, "move": move}
        self._tables_by_request[self.unanswered["id"]] = self.latest["table"]
        self._send_move()

    def lose_connection(self) -> None:
        """Without a goodbye, as when the Wi-Fi drops."""
        if self._socket is not None:
            self._socket.transport.abort()

    @property
    def _doubts_socket(self) -> bool:
        return time.monotonic() - self._heard_at > DOUBT_SECONDS

    @property
    def _ping(self) -> Message:
        seen = {name: self.latest.get(name) for name in ("table", "version", "revision")}
        return {"type": "ping", **seen}

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.create_task(work)

    def _beat(self) -> None:
        self._spawn(self._send(self._ping))
        self._send_move()

    def _send_move(self) -> None:
        if self.unanswered:
            self._spawn(self._send(self.unanswered))
            if self._doubts_socket:
                self._spawn(self._post(self.unanswered))

    async def _send(self, message: Message) -> None:
        if self._socket is not None:
            with suppress(WebSocketException):
                await self._socket.send(json.dumps(message))

    async def _keep_socket(self) -> None:
        failures = 0
        while True:
            self.site = self.sites[failures % len(self.sites)]
            with suppress(OSError, WebSocketException):
                await self._listen()
            if self._socket and self._socket.close_code == SOCKET_UNAVAILABLE:
                self.told_unavailable += 1
            self.lose_connection()
            failures = 0 if self._socket and self._heard_at else failures + 1
            self._socket, self._heard_at = None, 0
            self._beat()
            limit = min(0.3 * 2**failures, LONGEST_RETRY_SECONDS)
            await asyncio.sleep(limit * Random().uniform(0.5, 1))

    async def _listen(self) -> None:
        self._socket = await connect(
            self.site.replace("http", "ws", 1) + "/ws/play/",
            additional_headers={"Cookie": self.cookie},
            proxy=None,
            ping_interval=None,
            open_timeout=DEAD_SOCKET_SECONDS,
        )
        self.connections += 1
        self._beat()
        while True:
            frame = await asyncio.wait_for(self._socket.recv(), DEAD_SOCKET_SECONDS)
            self._heard_at = time.monotonic()
            self._hear(json.loads(frame))

    async def _poll(self) -> None:
        while True:
            if not (self._doubts_socket and await self._post(self._ping)):
                await asyncio.sleep(POLL_RETRY_SECONDS)

    async def _post(self, message: Message) -> bool:
        try:
            answer = await self.http.post(f"{self.site}/play/poll/", json=message)
        except httpx.TransportError:
            return False
        if answer.status_code == httpx.codes.SERVICE_UNAVAILABLE:
            self.told_unavailable += 1
        if answer.is_success:
            for each in answer.json():
                self._hear(each)
        return answer.is_success

    def _hear(self, message: Message) -> None:
        if message["type"] in ("view", "lobby"):
            self._see(message)
        elif message.get("unavailable") or message.get("code") == "unavailable":
            self.told_unavailable += 1
        elif self.unanswered and message.get("id") == self.unanswered["id"]:
            self.unanswered = None
        if message["type"] == "ack":
            table = self._tables_by_request[message["id"]]
            self.acknowledged.add((table, message["version"], message["id"]))

    def _see(self, message: Message) -> None:
        if table := message.get("table"):
            # With two ways open, an old picture can overtake a new one.
            if message["version"] < self.shown.get(table, 0):
                return
            self.shown[table] = message["version"]
        self.latest = message
        if self.unanswered and self.unanswered["table"] != table:
            self.unanswered = None
