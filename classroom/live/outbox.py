"""Sending on a WebSocket without waiting for it, so that a slow device holds up nobody."""

import asyncio
import socket
from contextlib import suppress
from typing import Any, Self

import psutil

NORMAL_CLOSURE = 1000

# Some thirty views. A client that comes back is sent the latest, so nothing is lost.
MOST_WAITING_BYTES = 65_536
# Daphne takes whatever it is given, read or not, so only this bounds what it keeps for a socket.
# It is several lessons' worth.
MOST_BYTES_IN_ALL = 16 * 1024 * 1024
# How long a client may leave a message, or the closing of its socket, unread.
PATIENCE_SECONDS = 5


class Outbox:
    """The messages that wait for one accepted socket. They are sent in order.

    Serve the socket inside `async with Outbox(scope, send) as outbox`. If the client stops
    reading, the block is cut short without an error, since a server may never report it as gone.
    """

    def __init__(self, scope: Any, send: Any) -> None:
        self._client = tuple(scope.get("client") or ())
        self._send = send
        self._waiting: list[bytes] = []
        self._waiting_bytes = 0
        self._bytes_in_all = 0
        self._close_code: int | None = None
        self._loop = asyncio.get_running_loop()
        self._has_work = self._loop.create_future()
        self._is_sending = False
        self._deadline = asyncio.timeout(None)

    async def __aenter__(self) -> Self:
        await self._deadline.__aenter__()
        self._sender = asyncio.create_task(self._send_until_closed())
        return self

    async def __aexit__(self, *exception: Any) -> bool:
        self._close_code = NORMAL_CLOSURE
        self._sender.cancel()
        try:
            await self._deadline.__aexit__(*exception)
        except TimeoutError:
            if self._is_sending:
                await asyncio.to_thread(_cut_off, self._client)
            return True
        return False

    @property
    def is_closed(self) -> bool:
        return self._close_code is not None

    def put(self, text: bytes) -> None:
        """Send a text message, given as UTF-8."""
        if self._close_code is not None:
            return
        if self._waiting_bytes > MOST_WAITING_BYTES or self._bytes_in_all > MOST_BYTES_IN_ALL:
            self._waiting.clear()
            self.close(NORMAL_CLOSURE)
            return
        self._waiting.append(text)
        self._bytes_in_all += len(text)
        if self._is_sending:
            # Only what waits for the client counts, not a burst that waits for the event loop.
            self._waiting_bytes += len(text)
            self._set_deadline()
        elif not self._has_work.done():
            self._has_work.set_result(None)

    def close(self, code: int) -> None:
        """Close the socket after the messages that wait."""
        if self._close_code is None:
            self._close_code = code
            self._set_deadline()
            if not self._has_work.done():
                self._has_work.set_result(None)

    def _set_deadline(self) -> None:
        if self._deadline.when() is None:
            self._deadline.reschedule(self._loop.time() + PATIENCE_SECONDS)

    async def _send_until_closed(self) -> None:
        # Servers raise these for a socket that has just closed.
        with suppress(OSError, RuntimeError):
            while self._close_code is None or self._waiting:
                await self._has_work
                self._is_sending = True
                while self._waiting:
                    text = self._waiting.pop(0).decode()
                    await self._send({"type": "websocket.send", "text": text})
                self._is_sending = False
                self._has_work = self._loop.create_future()
                if self._waiting_bytes and self._close_code is None:
                    self._waiting_bytes = 0
                    self._deadline.reschedule(None)
            await self._send_close()
        self.close(NORMAL_CLOSURE)

    async def _send_close(self) -> None:
        self._is_sending = True
        try:
            await self._send({"type": "websocket.close", "code": self._close_code})
        except Exception:
            # Daphne raises just this for the standard codes, such as 1013.
            await self._send({"type": "websocket.close", "code": NORMAL_CLOSURE})
        self._is_sending = False


def _cut_off(client: tuple[Any, ...]) -> None:
    """ASGI can only close a socket in good order, which waits until the client has read it all.

    This finds nothing behind a proxy, or on Windows, which gives no descriptors.
    """
    with suppress(OSError, psutil.Error):
        for each in psutil.Process().net_connections("tcp"):
            if each.raddr == client and each.fd != -1:
                with socket.fromfd(each.fd, each.family, each.type) as connection:
                    # The descriptor may have gone to another client meanwhile.
                    if connection.getpeername()[:2] == client:
                        connection.shutdown(socket.SHUT_RDWR)
