"""One web process's live play: its tables, its players and the news between them.

News only says that something changed. The change itself is always read from the database,
which is also polled, so lost news costs a moment and nothing else.
"""

import asyncio
from collections.abc import Sequence
from functools import cache
from typing import Any

from channels.db import database_sync_to_async

from classroom.live.actions import keep_up
from classroom.live.jobs import RETRY_SECONDS, Jobs
from classroom.live.limits import ConnectionLimits
from classroom.live.players import Players
from classroom.live.polling import Pollers
from classroom.live.presence import Presence
from classroom.live.relay import News, Relay
from classroom.server.tuning import IdleCollector
from classroom.signals import session_changed
from games.live import outage
from games.live.deadlines import Deadlines
from games.live.tables import OpenTables
from games.signals import table_moved

DEADLINES_SECONDS = 0.2
PRESENCE_SECONDS = 0.25
UPKEEP_SECONDS = 1
CATCH_UP_SECONDS = 2


@cache
def running_hub() -> "Hub":
    """Started by its first use, since some servers send no lifespan events."""
    hub = Hub()
    hub.start()
    return hub


class Hub:
    def __init__(self) -> None:
        self.jobs = Jobs()
        self.tables = OpenTables()
        self.players = Players(self.tables, self.jobs)
        self.limits = ConnectionLimits()
        self.pollers = Pollers(self.players, self.limits)
        self.presence = Presence(self.players)
        self._deadlines = Deadlines(self.tables)
        self._kept_up_at = 0.0
        self._collector = IdleCollector()
        self._relay = Relay.if_configured(self._hear)
        self._loop = asyncio.get_running_loop()

    def start(self) -> None:
        table_moved.connect(self._on_table_moved)
        session_changed.connect(self._on_session_changed)
        self.jobs.repeat(self._keep_time, DEADLINES_SECONDS)
        self.jobs.repeat(self.presence.note, PRESENCE_SECONDS)
        self.jobs.repeat(self._catch_up, CATCH_UP_SECONDS)
        self.jobs.repeat(self.pollers.drop_silent, pause=1)
        self.jobs.repeat(outage.watch_pool, pause=1)
        if self._relay is not None:
            self.jobs.repeat(self._relay.listen, RETRY_SECONDS)
            self.jobs.repeat(self._relay.send_waiting, pause=0)

    async def stop(self) -> None:
        table_moved.disconnect(self._on_table_moved)
        session_changed.disconnect(self._on_session_changed)
        await self.jobs.stop()
        await self.players.close()
        await self.tables.close()
        outage.end()
        running_hub.cache_clear()

    def _on_table_moved(self, table_id: int, version: int, **kwargs: Any) -> None:
        table = self.tables.by_id.get(table_id)
        # Most moves are made here, and are news only to other processes.
        if self._relay is not None or table is None or table.is_behind(version):
            self._loop.call_soon_threadsafe(self._spread, News("table", table_id, version))

    def _on_session_changed(
        self, session_id: int, revision: int = 0, sign_in_ids: Sequence[int] = (), **kwargs: Any
    ) -> None:
        news = News("session", session_id, revision, sign_in_ids)
        self._loop.call_soon_threadsafe(self._spread, news)

    def _spread(self, news: News) -> None:
        self._hear(news)
        if self._relay is not None:
            self._relay.publish(news)

    def _hear(self, news: News) -> None:
        if news.about == "table":
            if (table := self.tables.by_id.get(news.id)) and table.is_behind(news.version):
                self.jobs.spawn(table.catch_up(news.version))
        elif news.version:
            self.players.update_some_places(news.id, news.version, news.sign_in_ids)
        elif news.id in self.players.by_session:
            self.jobs.spawn(self.players.update_places([news.id]))

    async def _catch_up(self) -> None:
        self._collector.note(self.players.count())
        await self.tables.catch_up()
        if self.players.by_session:
            await self.players.update_places(list(self.players.by_session))

    async def _keep_time(self) -> None:
        # Deadlines first: after an outage they restart the clocks that the upkeep reads.
        await self._deadlines.act()
        if self._loop.time() - self._kept_up_at > UPKEEP_SECONDS:
            self._kept_up_at = self._loop.time()
            await database_sync_to_async(keep_up)()
