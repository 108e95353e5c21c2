"""The play protocol over a WebSocket."""

from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from classroom.live import protocol
from classroom.live.limits import Allowance, Door
from classroom.live.players import Player
from classroom.server.sockets import SEND_AT_ONCE
from games.engine.api import JsonObject, Refusal
from games.engine.phrases import phrase

TOO_MANY_SOCKETS = 4429


class PlayConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the hub listens to the layer, once for the whole process."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        self._send_at_once = scope["extensions"][SEND_AT_ONCE]["send"]
        self._hub = scope["state"]["hub"]
        self._player = Player(self._hub, scope["cookies"], self)
        self._allowance = Allowance(self._player.table_and_version)
        self._door: Door = scope["state"]["door"]
        self._has_hung_up = False
        self._cookie = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        try:
            # The base class's loop takes a task and a thread hop for each message.
            await receive()
            await self.connect()
            while (message := await receive())["type"] == "websocket.receive":
                await self.receive(message.get("text"))
        finally:
            self._door.leave(self._cookie, self)
            await self._player.leave()

    async def connect(self) -> None:
        await self.accept()
        if oldest := self._door.enter(self._cookie, self):
            # Not awaited, since closing a dead socket can take long.
            self._hub.spawn(oldest.hang_up(TOO_MANY_SOCKETS))
        await self._door.check(self._player, self)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._has_hung_up:
            return
        is_allowed = self._allowance.spend()
        if not is_allowed:
            # Nothing is read meanwhile, so a flood waits in its sender's own buffers.
            await self._allowance.wait()
        message: JsonObject = {}
        try:
            message = protocol.decode(text_data)
            if not is_allowed:
                raise Refusal("too_fast", phrase("Too many messages. Wait a moment."))
            reply = await self._answer(protocol.read(message))
        except Refusal as refusal:
            reply = self._player.refused(message, refusal)
        self._send_at_once(reply)

    def show(self, picture: bytes) -> None:
        self._send_at_once(picture)

    async def hang_up(self, code: int) -> None:
        self._has_hung_up = True
        # The server raises these for a socket that has just closed.
        with suppress(OSError, RuntimeError):
            await self.close(code)

    async def _answer(self, message: protocol.Ping | protocol.MoveMessage) -> bytes:
        if isinstance(message, protocol.MoveMessage):
            return await self._player.move(message)
        self._player.note_heartbeat(self._hub.rest_seconds)
        if self._player.is_ahead_of(message):
            self._player.show()
        return self._player.pong(self._hub.rest_seconds)
