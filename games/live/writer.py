"""The one thread that stores moves. Those that wait together share a commit."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from django.db import IntegrityError, connection

from games import store
from games.store import Change, Outdated


class MoveWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="move-writer")
        self._waiting: list[tuple[Change, asyncio.Future[Exception | None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def write(self, change: Change) -> None:
        """Return once the move is on disk, or raise what the database raised."""
        outcome: asyncio.Future[Exception | None] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, outcome))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        if error := await outcome:
            raise error

    async def close(self) -> None:
        if self._flushing is not None:
            await self._flushing
        await asyncio.wrap_future(self._thread.submit(lambda: connection.close()))
        self._thread.shutdown()

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            errors = await asyncio.wrap_future(self._thread.submit(_commit, changes))
            for (_, outcome), error in zip(batch, errors, strict=True):
                if not outcome.cancelled():
                    outcome.set_result(error)


def _commit(changes: list[Change]) -> list[Exception | None]:
    try:
        store.commit(changes)
    except (IntegrityError, Outdated) as conflict:
        if len(changes) == 1:
            return [conflict]
        # One table's conflict must not fail the others.
        return [_commit([change])[0] for change in changes]
    except Exception as error:
        # The connection may be dead; the next commit opens a new one.
        connection.close()
        return [error] * len(changes)
    return [None] * len(changes)
