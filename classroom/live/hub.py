"""One web process's live play: its tables, its sockets and the news between them.

News only says that something changed. The change itself is always read from the database,
which is also polled, so lost news costs a moment and nothing else.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from functools import partial
from typing import Any, Protocol

from channels.db import database_sync_to_async

from classroom.access import Place
from classroom.live.relay import News, Relay
from classroom.models import ClassSession
from classroom.signals import session_changed
from games.live.computers import play_due_turns
from games.live.tables import OpenTables
from games.signals import table_moved

logger = logging.getLogger(__name__)

COMPUTER_POLL_SECONDS = 0.2
CATCH_UP_SECONDS = 2
RETRY_SECONDS = 1


class Socket(Protocol):
    place: Place | None

    async def find_place(self) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.tables = OpenTables()
        self._sockets: dict[int, set[Socket]] = {}
        self._relay = Relay.if_configured(self._hear)
        self._loop = asyncio.get_running_loop()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        table_moved.connect(self._on_table_moved)
        session_changed.connect(self._on_session_changed)
        self._spawn(_repeat(partial(play_due_turns, self.tables), COMPUTER_POLL_SECONDS))
        self._spawn(_repeat(self._catch_up, CATCH_UP_SECONDS))
        if self._relay is not None:
            self._spawn(_repeat(self._relay.listen, RETRY_SECONDS))
            self._spawn(_repeat(self._relay.send_waiting, 0))

    async def stop(self) -> None:
        table_moved.disconnect(self._on_table_moved)
        session_changed.disconnect(self._on_session_changed)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.tables.close()

    def add(self, session_id: int, socket: Socket) -> None:
        self._sockets.setdefault(session_id, set()).add(socket)

    def discard(self, session_id: int, socket: Socket) -> None:
        self._sockets[session_id].discard(socket)
        if not self._sockets[session_id]:
            del self._sockets[session_id]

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
            if news.id in self._sockets:
                self._spawn(self._update_places([news.id]))
        elif (table := self.tables.by_id.get(news.id)) and table.position.version < news.version:
            self._spawn(table.catch_up(news.version))

    async def _catch_up(self) -> None:
        await self.tables.catch_up()
        if self._sockets:
            await self._update_places(list(self._sockets))

    async def _update_places(self, session_ids: list[int]) -> None:
        revisions = await database_sync_to_async(_revisions)(session_ids)
        behind = [
            socket
            for session_id in session_ids
            for socket in self._sockets.get(session_id, ())
            if socket.place is not None and socket.place.revision != revisions.get(session_id)
        ]
        for socket in behind:
            await socket.find_place()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # News from a view would bring along that request's database thread, which soon ends.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _revisions(session_ids: list[int]) -> dict[int, int]:
    return dict(ClassSession.objects.filter(pk__in=session_ids).values_list("pk", "revision"))


async def _repeat(job: Callable[[], Awaitable[None]], pause: float) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            logger.warning("A background job failed and will be tried again: %r", error)
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(pause)
