"""One web process's live play: its tables, its players and the news between them.

News only says that something changed. The change itself is always read from the database,
which is also polled, so lost news costs a moment and nothing else.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from channels.db import database_sync_to_async
from django.contrib.sessions.backends.base import SessionBase

from classroom import access
from classroom.actions.upkeep import keep_up
from classroom.live.players import Player
from classroom.live.presence import Presence, rest_seconds
from classroom.live.relay import News, Relay
from classroom.models import ClassSession
from classroom.places import Place
from classroom.server.tuning import Tide
from classroom.signals import session_changed
from games.live import outage
from games.live.batching import Batcher
from games.live.deadlines import Deadlines
from games.live.tables import OpenTables
from games.signals import table_moved

logger = logging.getLogger(__name__)

DEADLINES_SECONDS = 0.2
PRESENCE_SECONDS = 0.25
UPKEEP_SECONDS = 1
CATCH_UP_SECONDS = 2
RETRY_SECONDS = 1
# Timers and presence wait for the same thread, so no look-up may take long.
MOST_PLACES_AT_ONCE = 200


class Hub:
    def __init__(self) -> None:
        self.tables = OpenTables()
        self.places = Batcher[SessionBase, Place | None](
            database_sync_to_async(access.places), MOST_PLACES_AT_ONCE
        )
        self.rest_seconds = 0.0
        self._players: dict[int, set[Player]] = {}
        self._deadlines = Deadlines(self.tables)
        self._kept_up_at = 0.0
        self._presence = Presence()
        self._tide = Tide()
        self._relay = Relay.if_configured(self._hear)
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        table_moved.connect(self._on_table_moved)
        session_changed.connect(self._on_session_changed)
        self.repeat(self._keep_time, DEADLINES_SECONDS)
        self.repeat(self._note_presence, PRESENCE_SECONDS)
        self.repeat(self._catch_up, CATCH_UP_SECONDS)
        if self._relay is not None:
            self.repeat(self._relay.listen, RETRY_SECONDS)
            self.repeat(self._relay.send_waiting, 0)

    async def stop(self) -> None:
        table_moved.disconnect(self._on_table_moved)
        session_changed.disconnect(self._on_session_changed)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.tables.close()
        outage.end()

    def add(self, session_id: int, player: Player) -> None:
        self._players.setdefault(session_id, set()).add(player)

    def discard(self, session_id: int, player: Player) -> None:
        self._players[session_id].discard(player)
        if not self._players[session_id]:
            del self._players[session_id]

    def _on_table_moved(self, table_id: int, version: int, **kwargs: Any) -> None:
        self._loop.call_soon_threadsafe(self._spread, News("table", table_id, version))

    def _on_session_changed(self, session_id: int, **kwargs: Any) -> None:
        self._loop.call_soon_threadsafe(self._spread, News("session", session_id))

    def _spread(self, news: News) -> None:
        self._hear(news)
        if self._relay is not None:
            self._relay.publish(news)

    def _hear(self, news: News) -> None:
        if news.about == "session":
            if news.id in self._players:
                self.spawn(self._update_places([news.id]))
        elif (table := self.tables.by_id.get(news.id)) and table.position.version < news.version:
            self.spawn(table.catch_up(news.version))

    async def _catch_up(self) -> None:
        self._tide.note(sum(map(len, self._players.values())))
        await self.tables.catch_up()
        if self._players:
            await self._update_places(list(self._players))

    async def _update_places(self, session_ids: list[int]) -> None:
        revisions = await database_sync_to_async(_revisions)(session_ids)
        outdated = [
            player
            for session_id in session_ids
            for player in self._players.get(session_id, ())
            if player.place and _is_outdated(player.place.session, revisions.get(session_id))
        ]
        await asyncio.gather(*(player.find_place() for player in outdated))

    async def _keep_time(self) -> None:
        # Deadlines first: after an outage they restart the clocks that the upkeep reads.
        await self._deadlines.act()
        if self._loop.time() - self._kept_up_at > UPKEEP_SECONDS:
            self._kept_up_at = self._loop.time()
            await database_sync_to_async(keep_up)()

    async def _note_presence(self) -> None:
        players = [player for session in self._players.values() for player in session]
        self.rest_seconds = rest_seconds(len(players))
        now = time.monotonic()
        online = {
            each.place.sign_in_id for each in players if each.online_until > now and each.place
        }
        await self._presence.note(online)

    def repeat(self, job: Callable[[], Awaitable[None]], pause: float) -> None:
        self.spawn(_repeat(job, pause))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # News from a view would bring along that request's database thread, which soon ends.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            # The regular catching up does whatever this was for.
            _note_failure(error)


def _is_outdated(session: ClassSession, revision: int | None) -> bool:
    return session.revision != revision or access.is_long_over(session)


def _revisions(session_ids: list[int]) -> dict[int, int]:
    return dict(ClassSession.objects.filter(pk__in=session_ids).values_list("pk", "revision"))


async def _repeat(job: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            _note_failure(error)
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(pause)


def _note_failure(error: BaseException) -> None:
    outage.note(error)
    logger.warning("A background job failed and will be tried again: %r", error)
