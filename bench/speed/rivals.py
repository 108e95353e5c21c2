"""The two servers that Sumsleuth is held against, and tables that play on them."""

import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

import orjson

from bench.speed.sockets import Countdown, Socket
from clients.services import free_port
from clients.waiting import wait_until
from scripts.npm_packages import node_modules
from scripts.programs import NPM

BOARDGAME_IO = "0.50"
SEATS = 4
_HERE = Path(__file__).parent


class FloorTable:
    def __init__(self, port: int, name: str) -> None:
        self.version = 0
        self._port, self._name = port, name
        self._sockets = [Socket() for _ in range(SEATS)]
        self._awaited = Countdown(0)

    @staticmethod
    def command() -> tuple[list[str], dict[str, str]]:
        return [sys.executable, "-P", str(_HERE / "floor.py")], {}

    async def connect(self) -> None:
        for each in self._sockets:
            each.hear = lambda text: self._awaited.tick()
            await each.connect(f"ws://127.0.0.1:{self._port}/{self._name}")

    async def move(self) -> None:
        seat = self.version % SEATS
        self._awaited = Countdown(SEATS)
        self._sockets[seat].send(self._message(seat))
        await self._awaited.done
        self.version += 1

    def close(self) -> None:
        for each in self._sockets:
            each.close()

    def _message(self, seat: int) -> bytes:
        move = {"do": "play", "card": 5}
        return orjson.dumps({"type": "move", "id": "m1", "version": self.version, "move": move})


class BoardgameTable(FloorTable):
    """It speaks Socket.IO over a plain WebSocket, as boardgame.io's own client ends up doing."""

    @staticmethod
    def command() -> tuple[list[str], dict[str, str]]:
        npm = NPM.find()
        if npm is None:
            raise SystemExit(NPM.advice)
        modules = node_modules(npm, "boardgame.io", BOARDGAME_IO)
        settings = {"NODE_PATH": str(modules), "NODE_ENV": "production"}
        return ["node", str(_HERE / "boardgame.cjs")], settings

    async def connect(self) -> None:
        for seat, each in enumerate(self._sockets):
            self._awaited = Countdown(1)
            each.hear = partial(self._hear, each, seat)
            await each.connect(f"ws://127.0.0.1:{self._port}/socket.io/?EIO=4&transport=websocket")
            await self._awaited.done

    def _hear(self, at: Socket, seat: int, text: bytes) -> None:
        if text.startswith((b'42/bench,["update"', b'42/bench,["sync"')):
            self._awaited.tick()
        elif text.startswith(b"0"):
            at.send(b"40/bench,")
        elif text.startswith(b"40"):
            at.send(_event("sync", self._name, str(seat), None, SEATS))
        elif text == b"2":
            at.send(b"3")

    def _message(self, seat: int) -> bytes:
        payload = {"type": "play", "args": [5], "playerID": str(seat)}
        action = {"type": "MAKE_MOVE", "payload": payload}
        return _event("update", action, self.version, self._name, str(seat))


def _event(*parts: object) -> bytes:
    return b"42/bench," + orjson.dumps(parts)


@contextmanager
def rival_server(kind: type[FloorTable], view_file: Path) -> Iterator[tuple[int, int]]:
    """Its process id and its port."""
    port = free_port()
    command, settings = kind.command()

    def answers() -> bool:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True
        return False

    with subprocess.Popen(
        [*command, str(port), str(view_file)], env=os.environ | settings
    ) as server:
        try:
            wait_until(answers, kind.__name__)
            yield server.pid, port
        finally:
            server.kill()
