"""Looking into a server's database, behind its back."""

import asyncio
from datetime import UTC, datetime
from typing import Any

import psycopg

from clients.server import Server
from clients.waiting import wait_until

MOST_SECONDS = 600
_OLDEST_UNREVIEWED = """
    SELECT min(m.made_at) FROM games_table t
    LEFT JOIN analytics_progress p ON p.table_id = t.id
    JOIN games_move m ON m.table_id = t.id AND m.number = coalesce(p.reviewed_through, 0) + 1
"""
_OLDEST_UNSUMMARIZED = "SELECT min(since) FROM analytics_stalemark"


class Database:
    def __init__(self, server: Server, postgresql_url: str = "") -> None:
        self._server, self._url = server, postgresql_url

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        if not self._url:
            return self._server.query(sql)
        with psycopg.connect(self._url) as connection:
            return connection.execute(sql.encode()).fetchall()

    def seconds_behind(self) -> float:
        """The age of the oldest move that is not yet in its student's report."""
        oldest = [self.query(sql)[0][0] for sql in (_OLDEST_UNREVIEWED, _OLDEST_UNSUMMARIZED)]
        ages = [datetime.now(UTC) - read_moment(each) for each in oldest if each is not None]
        return max((age.total_seconds() for age in ages), default=0)

    async def wait_for_analysis(self) -> None:
        await asyncio.to_thread(
            wait_until, lambda: not self.seconds_behind(), "analysis to catch up", MOST_SECONDS, 0.2
        )


def read_moment(stored: datetime | str) -> datetime:
    if isinstance(stored, datetime):
        return stored
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)
