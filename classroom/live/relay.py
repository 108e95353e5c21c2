"""News between web processes, over channels-redis. It carries ids and versions, no secrets."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from channels.layers import get_channel_layer

GROUP = "news"
MOST_WAITING = 10_000


class News(NamedTuple):
    about: Literal["table", "session"]
    id: int
    # A table's version, or a session's revision if that changed only these sign-ins' places.
    version: int = 0
    sign_in_ids: Sequence[int] = ()


class Relay:
    def __init__(self, layer: Any, hear: Callable[[News], None]) -> None:
        self._layer = layer
        self._hear = hear
        self._waiting: asyncio.Queue[News] = asyncio.Queue(MOST_WAITING)

    @classmethod
    def if_configured(cls, hear: Callable[[News], None]) -> "Relay | None":
        layer = get_channel_layer()
        return None if layer is None else cls(layer, hear)

    def publish(self, news: News) -> None:
        # Play never waits for Redis. The other processes find by polling what is dropped here.
        with suppress(asyncio.QueueFull):
            self._waiting.put_nowait(news)

    async def send_waiting(self) -> None:
        batch = [await self._waiting.get()]
        while not self._waiting.empty():
            batch.append(self._waiting.get_nowait())
        await self._layer.group_send(GROUP, {"type": "news", "items": batch})

    async def listen(self) -> None:
        channel = await self._layer.new_channel()
        await self._layer.group_add(GROUP, channel)
        while True:
            message = await self._layer.receive(channel)
            for item in message["items"]:
                self._hear(News(*item))
