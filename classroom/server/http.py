"""Requests and responses on bare ASGI, for what does not go through Django's views."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

# Far above the largest class list, so that a teacher with a large file is told what to do.
LARGEST_BODY = 32 * 1024 * 1024
# Past this a socket is closed. `serve` does so without reading the frame to its end.
LARGEST_FRAME = 65_536


async def respond(send: Any, status: int, headers: Mapping[bytes, bytes], body: bytes) -> None:
    start = {"type": "http.response.start", "status": int(status), "headers": [*headers.items()]}
    await send(start)
    await send({"type": "http.response.body", "body": body})


def with_bounded_bodies(pages: Any) -> Any:
    """Django would spool any amount to disk before asking who sent it."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        size = 0

        async def receive_within_bound() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= LARGEST_BODY:
                return message
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            await respond(send, status, {b"content-type": b"text/plain"}, status.phrase.encode())
            return {"type": "http.disconnect"}

        await pages(scope, receive_within_bound, send)

    return application
