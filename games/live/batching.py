"""Requests that wait together share one trip to the database."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")

# A trip costs as much as ten of its requests. So the next batch is left to grow, for longer after
# a larger one, and a quiet server answers almost at once.
GATHERING_A_REQUEST = 0.0015
LONGEST_GATHERING = 0.02


class Batcher(Generic[Asked, Answer]):
    def __init__(
        self, work: Callable[[list[Asked]], Awaitable[Sequence[Answer | Exception]]], most: int
    ) -> None:
        self._work = work
        self._most = most
        self._waiting: list[tuple[Asked, asyncio.Future[Answer]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def ask(self, question: Asked) -> asyncio.Future[Answer]:
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        return answer

    async def finish(self) -> None:
        if self._flushing is not None:
            await self._flushing

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[: self._most], self._waiting[self._most :]
            try:
                outcomes = await self._work([question for question, _ in batch])
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, answer), outcome in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    answer.set_exception(outcome)
                else:
                    answer.set_result(outcome)
            if len(self._waiting) < self._most:
                await asyncio.sleep(min(len(batch) * GATHERING_A_REQUEST, LONGEST_GATHERING))
