"""Sending to one socket, so that a slow reader holds up nobody but itself."""

import asyncio
from collections.abc import Awaitable, Callable


class Outbox:
    def __init__(self, send: Callable[[dict[str, str]], Awaitable[None]]) -> None:
        self._send = send
        self._view: str | None = None
        self._pushing: asyncio.Task[None] | None = None

    def show(self, view: str) -> None:
        """Push a view without waiting. Views are whole, so a newer one replaces an unsent one."""
        self._view = view
        if self._pushing is None or self._pushing.done():
            self._pushing = asyncio.create_task(self._push())

    async def reply(self, text: str) -> None:
        """Send an answer, after any view that is waiting."""
        if self._pushing is not None:
            await self._pushing
        await self._send_if_open(text)

    def close(self) -> None:
        self._view = None

    async def _push(self) -> None:
        while self._view is not None:
            view, self._view = self._view, None
            await self._send_if_open(view)

    async def _send_if_open(self, text: str) -> None:
        try:
            await self._send({"type": "websocket.send", "text": text})
        except (OSError, RuntimeError):
            # The server raises these for a socket that has just closed; its disconnect follows.
            return
