"""The play protocol over a WebSocket."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from classroom.live import protocol
from classroom.live.hub import running_hub
from classroom.live.limits import Allowance
from classroom.live.outbox import Outbox
from classroom.live.players import Player
from classroom.server.http import LARGEST_FRAME
from games.engine.api import JsonObject, Refusal
from games.engine.phrases import phrase


class PlayConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the hub listens to the layer, once for the whole process."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """In place of the base class's loop, which takes a task and a thread hop a message."""
        await receive()
        await send({"type": "websocket.accept"})
        self._hub = running_hub()
        self._outbox = Outbox(scope, send)
        cookie = scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        self._player = Player(self._hub.players, cookie, self._outbox)
        self._allowance = Allowance(self._player.table_and_version)
        if oldest := self._hub.limits.enter(cookie, self._outbox):
            oldest.close(protocol.TOO_MANY_SOCKETS)
        try:
            async with self._outbox:
                await self._hub.limits.check(self._player, self._outbox)
                while (message := await receive())["type"] == "websocket.receive":
                    await self.receive(message.get("text"), message.get("bytes"))
        finally:
            self._hub.limits.leave(cookie, self._outbox)
            await self._player.leave()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(text_data or bytes_data or "") > LARGEST_FRAME:
            # Only a server that was not given this limit lets such a frame through.
            self._outbox.close(protocol.FRAME_TOO_LARGE)
        if self._outbox.is_closed:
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
            request = protocol.read(message)
            if isinstance(request, protocol.Ping):
                reply = self._answer_ping(request)
            else:
                reply = await self._player.move(request)
        except Refusal as refusal:
            reply = self._player.refused(message, refusal)
        # A move's view is in the outbox by now, so its acknowledgement cannot overtake it.
        self._outbox.put(reply)

    def _answer_ping(self, ping: protocol.Ping) -> bytes:
        rest_seconds = self._hub.presence.rest_seconds
        self._player.note_heartbeat(rest_seconds)
        if self._player.is_ahead_of(ping):
            self._player.show()
        return self._player.pong(rest_seconds)
