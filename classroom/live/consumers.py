"""A student's socket. It follows them from the lobby to each of their tables."""

import asyncio
import logging
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django import db
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore

from classroom import access
from classroom.live import protocol
from classroom.live.hub import Hub
from classroom.live.outbox import Outbox
from games.engine.api import JsonObject, Refusal
from games.live.tables import OpenTable
from games.models import MadeBy
from games.store import Request

logger = logging.getLogger(__name__)


class PlayConsumer(AsyncWebsocketConsumer):
    # No layer has this name. The hub listens to the real one, once for the whole process.
    channel_layer_alias = "none"

    def __init__(self) -> None:
        super().__init__()
        self.place: access.Place | None = None
        self._table: OpenTable | None = None
        self._outbox = Outbox(self.send)
        self._changing_place = asyncio.Lock()
        self._is_closed = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self._hub: Hub = scope["state"]["hub"]
        self._device = SessionStore(scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        try:
            await super().__call__(scope, receive, send)
        finally:
            async with self._changing_place:
                self._leave()

    async def dispatch(self, message: Any) -> None:
        # The base class takes a thread hop for each message, to close old database connections.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        await self.accept()
        await self.find_place()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        message: JsonObject = {}
        try:
            message = protocol.decode(text_data)
            reply = await self._answer(protocol.read(message))
        except Refusal as refusal:
            reply = protocol.refused(protocol.request_id(message), refusal)
        await self._outbox.reply(reply)

    async def find_place(self) -> None:
        """Look up where the student sits, which only their sign-in decides, and show it."""
        async with self._changing_place:
            if self._is_closed:
                return
            try:
                place = await database_sync_to_async(access.place)(self._device)
                seating = place.seating if place else None
                table = await self._hub.tables.open(seating.table_id) if seating else None
            except db.Error as error:
                logger.warning("A student's place could not be read: %s", error)
                await self._hang_up(protocol.TRY_AGAIN_LATER)
                return
            if place is None:
                await self._hang_up(protocol.SIGNED_OUT)
            else:
                self._move_to(place, table)

    async def _answer(self, message: protocol.Ping | protocol.MoveMessage) -> str:
        if isinstance(message, protocol.Ping):
            return self._answer_ping(message)
        seating = self.place.seating if self.place else None
        if self._table is None or seating is None or message.table != seating.table_id:
            raise Refusal("not_seated", "You do not have a seat at that table.")
        request = Request(message.id, seating.seat, message.move, MadeBy.STUDENT)
        try:
            return protocol.ack(message.id, await self._table.submit(request, message.version))
        except db.Error as error:
            logger.warning("A move could not be stored: %s", error)
            raise Refusal("unavailable", "The server cannot save moves right now.") from error

    def _answer_ping(self, ping: protocol.Ping) -> str:
        table_id = self._table.stored.pk if self._table else None
        version = self._table.position.version if self._table else None
        if (ping.table, ping.version) != (table_id, version):
            self._show()
        return protocol.pong(table_id, version)

    def _show(self) -> None:
        if self.place is None:
            return
        if self._table is None or self.place.seating is None:
            self._outbox.show(protocol.lobby(self.place))
        else:
            self._outbox.show(protocol.view(self.place, self.place.seating, self._table.position))

    def _move_to(self, place: access.Place, table: OpenTable | None) -> None:
        old = self.place
        self._stand_up()
        self.place, self._table = place, table
        self._hub.add(place.session_id, self)
        if table is not None:
            table.watchers.add(self._show)
        if old is None or (old.seating, old.session_ended) != (place.seating, place.session_ended):
            self._show()

    def _stand_up(self) -> None:
        if self._table is not None:
            self._table.watchers.discard(self._show)
            self._hub.tables.release(self._table)
        if self.place is not None:
            self._hub.discard(self.place.session_id, self)
        self.place, self._table = None, None

    def _leave(self) -> None:
        self._is_closed = True
        self._outbox.close()
        self._stand_up()

    async def _hang_up(self, code: int) -> None:
        self._leave()
        await self.close(code)
