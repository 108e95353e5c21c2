"""The play protocol over a WebSocket."""

from contextlib import suppress
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from classroom.live import protocol
from classroom.live.outbox import Outbox
from classroom.live.players import Player
from games.engine.api import JsonObject, Refusal


class PlayConsumer(AsyncWebsocketConsumer):
    # No layer has this name. The hub listens to the real one, once for the whole process.
    channel_layer_alias = "none"

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._outbox = Outbox(self.send)
        self._player = Player(scope["state"]["hub"], scope["cookies"], self)
        try:
            await super().__call__(scope, receive, send)
        finally:
            self._outbox.close()
            await self._player.leave()

    async def dispatch(self, message: Any) -> None:
        # The base class takes a thread hop for each message, to close old database connections.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        await self.accept()
        await self._player.find_place()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message: JsonObject = {}
        try:
            message = protocol.decode(text_data)
            reply = await self._answer(protocol.read(message))
        except Refusal as refusal:
            reply = self._player.refused(message, refusal)
        await self._outbox.reply(reply)

    def show(self, picture: str) -> None:
        self._outbox.show(picture)

    async def hang_up(self, code: int) -> None:
        self._outbox.close()
        # The server raises these for a socket that has just closed.
        with suppress(OSError, RuntimeError):
            await self.close(code)

    async def _answer(self, message: protocol.Ping | protocol.MoveMessage) -> str:
        if isinstance(message, protocol.MoveMessage):
            return await self._player.move(message)
        self._player.note_heartbeat()
        if self._player.is_ahead_of(message):
            self._player.show()
        return self._player.pong()
