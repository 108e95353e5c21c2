"""A connected student, whatever the transport. It follows them from the lobby to each table."""

import asyncio
import logging
import math
import time
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from dataclasses import replace
from typing import Protocol

from channels.db import database_sync_to_async
from django import db
from django.contrib.sessions.backends.base import SessionBase
from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet
from django.utils import translation

from classroom import access
from classroom.access.sessions import SessionStore
from classroom.live import protocol
from classroom.live.jobs import Jobs
from classroom.live.messages import StudentMessages
from classroom.live.places import Place, places_of
from classroom.models import ClassSession
from games.engine.api import JsonObject, Refusal
from games.engine.phrases import phrase
from games.live import outage
from games.live.batching import Batcher
from games.live.tables import OpenTable, OpenTables
from games.models import MadeBy
from games.prepared import prepared
from games.store import Outdated, Request

logger = logging.getLogger(__name__)

# A client that has sent a heartbeat, and then nothing for this long, counts as offline.
SILENCE_SECONDS = 5
MOST_PLACES_AT_ONCE = 200


class Link(Protocol):
    """The way to a device: a socket's outbox, or a poller. Neither of these waits."""

    def put(self, text: bytes) -> None: ...

    def close(self, code: int) -> None: ...


class Players:
    """The players who have a place in this process, and what they share."""

    def __init__(self, tables: OpenTables, jobs: Jobs) -> None:
        self.tables, self.jobs = tables, jobs
        self.by_session: dict[int, set[Player]] = {}
        # A thread of its own, so that timers and presence never wait while a school is seated.
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="places")
        look_up = database_sync_to_async(places_of, thread_sensitive=False, executor=self._thread)
        self.places = Batcher[SessionBase, Place | None](look_up, MOST_PLACES_AT_ONCE)

    async def close(self) -> None:
        await self.places.finish()
        await asyncio.wrap_future(self._thread.submit(db.connections.close_all))
        self._thread.shutdown()

    def count(self) -> int:
        return sum(map(len, self.by_session.values()))

    def add(self, session_id: int, player: "Player") -> None:
        self.by_session.setdefault(session_id, set()).add(player)

    def discard(self, session_id: int, player: "Player") -> None:
        self.by_session[session_id].discard(player)
        if not self.by_session[session_id]:
            del self.by_session[session_id]

    async def update_places(self, session_ids: list[int]) -> None:
        revisions = dict(await database_sync_to_async(_revisions)(session_ids))
        outdated = [
            player
            for session_id in session_ids
            for player in self.by_session.get(session_id, ())
            if player.place and _is_outdated(player.place.session, revisions.get(session_id))
        ]
        await asyncio.gather(*(player.find_place() for player in outdated))

    def update_some_places(
        self, session_id: int, revision: int, sign_in_ids: Sequence[int]
    ) -> None:
        """That revision changed only these places. Whoever missed an earlier one looks too."""
        for player in self.by_session.get(session_id, ()):
            place = player.place
            if place is None or place.session.revision >= revision:
                continue
            if place.session.revision == revision - 1 and place.sign_in_id not in sign_in_ids:
                player.keep_place(place, revision)
            else:
                self.jobs.spawn(player.find_place())


def _is_outdated(session: ClassSession, revision: int | None) -> bool:
    return session.revision != revision or access.is_long_over(session)


@prepared
def _revisions(session_ids: Collection[int]) -> QuerySet[ClassSession, tuple[int, int]]:
    return ClassSession.objects.filter(pk__in=session_ids).values_list("pk", "revision")


class Player:
    def __init__(self, players: Players, cookie: str, link: Link) -> None:
        self.place: Place | None = None
        # On the monotonic clock.
        self.online_until = math.inf
        self._messages: StudentMessages | None = None
        self._players = players
        self._device = SessionStore(cookie)
        self._link = link
        self._table: OpenTable | None = None
        self._changing_place = asyncio.Lock()
        self._look_ups = 0
        self._has_left = False

    async def find_place(self) -> None:
        """Look up where the student sits, which only their sign-in decides, and show it."""
        look_ups = self._look_ups
        async with self._changing_place:
            # A look-up that began while this one waited has seen whatever this one would.
            if self._has_left or self._look_ups > look_ups:
                return
            self._look_ups += 1
            if self.place is None and outage.is_on():
                # Clients come back faster than a dead database times out, so they must not queue.
                self._leave()
                self._link.close(protocol.TRY_AGAIN_LATER)
                return
            try:
                place = await self._players.places.ask(self._device)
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
            self._link.close(code)

    def keep_place(self, place: Place, revision: int) -> None:
        """The place is the same at this revision of its session."""
        session = copy(place.session)
        session.revision = revision
        self.place = replace(place, session=session)
        self._messages = StudentMessages(self.place)

    async def leave(self) -> None:
        async with self._changing_place:
            self._leave()

    def is_ahead_of(self, ping: protocol.Ping) -> bool:
        if self._messages is None:
            return False
        is_same_revision = ping.revision in (None, self._messages.revision)
        return not is_same_revision or (ping.table, ping.version) != self.table_and_version()

    def note_heartbeat(self, rest_seconds: float = 0) -> None:
        self.online_until = time.monotonic() + rest_seconds + SILENCE_SECONDS

    def pong(self, rest_seconds: float = 0) -> bytes:
        return protocol.pong(*self.table_and_version(), rest_seconds)

    def lobby_or_view(self) -> bytes | None:
        """None if the seat may just have changed hands."""
        if self.place is None or self._messages is None:
            return None
        seating = self.place.seating
        if self._table is None or seating is None:
            return self._messages.lobby()
        if self._table.stored.revision != seating.revision:
            return None
        table = self._table
        was_skipped = table.was_skipped(seating.seat)
        return self._messages.view(seating, table.stored, table.position, was_skipped)

    def show(self) -> None:
        if message := self.lobby_or_view():
            self._link.put(message)
        elif self.place is not None and not self._changing_place.locked():
            self._players.jobs.spawn(self.find_place())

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
        table = await self._players.tables.open(place.seating.table_id) if place.seating else None
        self._give_up_place()
        self.place, self._messages, self._table = place, StudentMessages(place), table
        self._players.add(place.session.pk, self)
        if table is not None and place.seating is not None:
            # Watch first: catching up waits for a move that is being stored.
            table.watchers.add(self.show)
            await table.catch_up(0, place.seating.revision)
        if message := self.lobby_or_view():
            self._link.put(message)
        else:
            self._players.jobs.spawn(self.find_place())

    def _give_up_place(self) -> None:
        if self._table is not None:
            self._table.watchers.discard(self.show)
            self._players.tables.release(self._table)
        if self.place is not None:
            self._players.discard(self.place.session.pk, self)
        self.place, self._messages, self._table = None, None, None

    def _leave(self) -> None:
        self._has_left = True
        self._give_up_place()
