"""The one thread that stores moves. Those that wait together share a commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import IntegrityError, connection

from games import store
from games.live.batching import Batcher
from games.store import Change, Outdated

MOST_IN_A_COMMIT = 500


class MoveWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="move-writer")
        self._batcher = Batcher[Change, None](self._commit_in_thread, MOST_IN_A_COMMIT)

    async def write(self, change: Change) -> None:
        """Return once the move is on disk, or raise what the database raised."""
        await self._batcher.ask(change)

    async def close(self) -> None:
        await self._batcher.finish()
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))
        self._thread.shutdown()

    async def _commit_in_thread(self, changes: list[Change]) -> list[Exception | None]:
        return await asyncio.get_running_loop().run_in_executor(self._thread, _commit, changes)


def _commit(changes: list[Change]) -> list[Exception | None]:
    try:
        store.commit(changes)
    except (IntegrityError, Outdated) as conflict:
        if len(changes) == 1:
            return [conflict]
        # One table's conflict must not fail the others, nor cost each of them a commit.
        half = len(changes) // 2
        return _commit(changes[:half]) + _commit(changes[half:])
    except Exception as error:
        # The connection may be dead; the next commit opens a new one.
        connection.close()
        return [error] * len(changes)
    return [None] * len(changes)
