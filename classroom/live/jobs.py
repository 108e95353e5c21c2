"""Work that runs beside the sockets, on the event loop. A failure is logged and ends nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import Context
from typing import Any

from games.live import outage

logger = logging.getLogger(__name__)

RETRY_SECONDS = 1


class Jobs:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def repeat(self, job: Callable[[], Awaitable[None]], pause: float) -> None:
        self.spawn(_repeat(job, pause))

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # News from a view would bring along that request's language and database connection.
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._forget)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _forget(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            # The regular catching up does whatever this was for.
            _note_failure(error)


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
