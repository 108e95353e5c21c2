"""The play protocol over plain HTTP, for networks that block WebSockets."""

import asyncio
import time
from contextlib import suppress
from http import HTTPStatus
from io import BytesIO
from typing import Any

from django.conf import settings

from classroom.live import protocol
from classroom.live.limits import Allowance, ConnectionLimits
from classroom.live.players import Player, Players
from classroom.server.http import LARGEST_FRAME, read_body, respond
from games.engine.api import JsonObject, Refusal

# How long a heartbeat's answer is held back, in case there is news.
HOLD_SECONDS = 1.5
HEADERS = [(b"content-type", b"application/json"), (b"cache-control", b"no-store")]


class Poller:
    """Stands in for a device's socket, until the device falls silent."""

    def __init__(self, players: Players, cookie: str) -> None:
        self.player = Player(players, cookie, self)
        self.allowance = Allowance(self.player.table_and_version)
        self.close_code: int | None = None
        self._news = asyncio.Event()

    def put(self, text: bytes) -> None:
        """Nothing is kept, since the answer to a poll is made from the latest state."""
        self._news.set()
        self._news = asyncio.Event()

    def close(self, code: int) -> None:
        self.close_code = code
        self._news.set()

    async def answer(self, text: str, limits: ConnectionLimits) -> list[bytes]:
        self.player.note_heartbeat()
        if self.player.place is None:
            await limits.check(self.player, self)
        if self.close_code is not None:
            return []
        message: JsonObject = {}
        try:
            message = protocol.decode(text)
            request = protocol.read(message)
            if isinstance(request, protocol.Ping):
                return await self._answer_ping(request)
            reply = await self.player.move(request)
        except Refusal as refusal:
            reply = self.player.refused(message, refusal)
        return self._after_lobby_or_view(reply)

    async def _answer_ping(self, ping: protocol.Ping) -> list[bytes]:
        if not self.player.is_ahead_of(ping) or self.player.lobby_or_view() is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), HOLD_SECONDS)
        pong = self.player.pong()
        return self._after_lobby_or_view(pong) if self.player.is_ahead_of(ping) else [pong]

    def _after_lobby_or_view(self, reply: bytes) -> list[bytes]:
        shown = self.player.lobby_or_view()
        return [shown, reply] if shown else [reply]


class Pollers:
    def __init__(self, players: Players, limits: ConnectionLimits) -> None:
        self._players = players
        self._limits = limits
        self._by_cookie: dict[str, Poller] = {}

    async def serve(self, scope: Any, receive: Any, send: Any) -> None:
        body = BytesIO()
        if not await read_body(receive, body, LARGEST_FRAME):
            return
        text = body.getvalue().decode(errors="replace")
        cookie = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        if cookie not in self._by_cookie:
            self._by_cookie[cookie] = Poller(self._players, cookie)
        poller = self._by_cookie[cookie]
        if not poller.allowance.spend():
            await turn_away(send, HTTPStatus.TOO_MANY_REQUESTS)
            return
        messages = await poller.answer(text, self._limits)
        if poller.close_code is None:
            await respond(send, HTTPStatus.OK, HEADERS, b"[%b]" % b",".join(messages))
            return
        if self._by_cookie.get(cookie) is poller:
            del self._by_cookie[cookie]
        await poller.player.leave()
        is_signed_out = poller.close_code == protocol.SIGNED_OUT
        await turn_away(
            send, HTTPStatus.UNAUTHORIZED if is_signed_out else HTTPStatus.SERVICE_UNAVAILABLE
        )

    async def drop_silent(self) -> None:
        now = time.monotonic()
        silent = [key for key, each in self._by_cookie.items() if each.player.online_until < now]
        for poller in [self._by_cookie.pop(cookie) for cookie in silent]:
            await poller.player.leave()


async def turn_away(send: Any, status: HTTPStatus) -> None:
    await respond(send, status, HEADERS, b"[]")
