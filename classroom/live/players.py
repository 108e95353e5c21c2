"""A connected student, whatever the transport. It follows them from the lobby to each table."""

import asyncio
import logging
import math
import time
from typing import TYPE_CHECKING, Protocol

from django import db
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import ObjectDoesNotExist
from django.utils import translation

from classroom.live import protocol
from classroom.live.pictures import Pictures
from classroom.places import Place
from games.engine.api import JsonObject, Refusal
from games.engine.phrases import phrase
from games.live import outage
from games.live.tables import OpenTable
from games.models import MadeBy
from games.store import Outdated, Request

if TYPE_CHECKING:
    from classroom.live.hub import Hub

logger = logging.getLogger(__name__)

# A client that has sent a heartbeat, and then nothing for this long, counts as offline.
SILENCE_SECONDS = 5


class Link(Protocol):
    def show(self, picture: bytes) -> None: ...

    async def hang_up(self, code: int) -> None: ...


class Player:
    def __init__(self, hub: "Hub", cookies: dict[str, str], link: Link) -> None:
        self.place: Place | None = None
        # On the monotonic clock.
        self.online_until = math.inf
        self._pictures: Pictures | None = None
        self._hub = hub
        self._device = SessionStore(cookies.get(settings.SESSION_COOKIE_NAME))
        self._link = link
        self._table: OpenTable | None = None
        self._changing_place = asyncio.Lock()
        self._has_left = False

    async def find_place(self) -> None:
        """Look up where the student sits, which only their sign-in decides, and show it."""
        async with self._changing_place:
            if self._has_left:
                return
            if self.place is None and outage.is_on():
                # Clients knock faster than a dead database times out, so they must not queue.
                self._leave()
                await self._link.hang_up(protocol.TRY_AGAIN_LATER)
                return
            try:
                place = await self._hub.places.ask(self._device)
                if place is not None:
                    await self._move_to(place)
                    return
                code = protocol.SIGNED_OUT
            except ObjectDoesNotExist:
                # Their table was erased between the two looks.
                code = protocol.TRY_AGAIN_LATER
            except db.Error as error:
                outage.note(error)
                logger.warning("A student's place could not be read: %s", error)
                code = protocol.TRY_AGAIN_LATER
            self._leave()
            await self._link.hang_up(code)

    async def leave(self) -> None:
        async with self._changing_place:
            self._leave()

    def is_ahead_of(self, ping: protocol.Ping) -> bool:
        if self._pictures is None:
            return False
        is_same_revision = ping.revision in (None, self._pictures.revision)
        return not is_same_revision or (ping.table, ping.version) != self.table_and_version()

    def note_heartbeat(self, rest_seconds: float = 0) -> None:
        self.online_until = time.monotonic() + rest_seconds + SILENCE_SECONDS

    def pong(self, rest_seconds: float = 0) -> bytes:
        return protocol.pong(*self.table_and_version(), rest_seconds)

    def picture(self) -> bytes | None:
        """The lobby or the view, unless the seat may just have changed hands."""
        if self.place is None or self._pictures is None:
            return None
        seating = self.place.seating
        if self._table is None or seating is None:
            return self._pictures.lobby()
        if self._table.stored.revision != seating.revision:
            return None
        table = self._table
        was_skipped = table.was_skipped(seating.seat)
        return self._pictures.view(seating, table.stored, table.position, was_skipped)

    def show(self) -> None:
        if picture := self.picture():
            self._link.show(picture)
        elif self.place is not None and not self._changing_place.locked():
            self._hub.spawn(self.find_place())

    async def move(self, message: protocol.MoveMessage) -> bytes:
        """The acknowledgement, or else it raises a refusal."""
        while True:
            try:
                return protocol.ack(message.id, await self._submit(message))
            except Outdated:
                await self.find_place()
            except db.Error as error:
                outage.note(error)
                logger.warning("A move could not be stored: %s", error)
                raise Refusal(
                    "unavailable", phrase("The server cannot save moves right now.")
                ) from error

    def refused(self, message: JsonObject, refusal: Refusal) -> bytes:
        with translation.override(self.place.language if self.place else None):
            return protocol.refused(protocol.request_id(message), refusal)

    def table_and_version(self) -> tuple[int | None, int | None]:
        if self._table is None:
            return None, None
        return self._table.stored.id, self._table.position.version

    async def _submit(self, message: protocol.MoveMessage) -> int:
        seating = self.place.seating if self.place else None
        if self._table is None or seating is None or message.table != seating.table_id:
            raise Refusal("not_seated", phrase("You do not have a seat at that table."))
        request = Request(message.id, seating.seat, message.move, MadeBy.STUDENT)
        return await self._table.submit(request, message.version, seating.revision)

    async def _move_to(self, place: Place) -> None:
        table = await self._hub.tables.open(place.seating.table_id) if place.seating else None
        self._stand_up()
        self.place, self._pictures, self._table = place, Pictures(place), table
        self._hub.add(place.session.pk, self)
        if table is not None and place.seating is not None:
            # Watch first: catching up waits for a move that is being stored.
            table.watchers.add(self.show)
            await table.catch_up(0, place.seating.revision)
        if picture := self.picture():
            self._link.show(picture)
        else:
            self._hub.spawn(self.find_place())

    def _stand_up(self) -> None:
        if self._table is not None:
            self._table.watchers.discard(self.show)
            self._hub.tables.release(self._table)
        if self.place is not None:
            self._hub.discard(self.place.session.pk, self)
        self.place, self._pictures, self._table = None, None, None

    def _leave(self) -> None:
        self._has_left = True
        self._stand_up()
