"""A bound on request bodies. Django would spool any amount to disk before asking who sent it."""

from http import HTTPStatus
from typing import Any

# Far above the largest class list, so that a teacher with a large file is told what to do.
LARGEST_BODY = 32 * 1024 * 1024


def with_bounded_bodies(pages: Any) -> Any:
    async def application(scope: Any, receive: Any, send: Any) -> None:
        size = 0

        async def receive_within_bound() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= LARGEST_BODY:
                return message
            status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
            headers = [(b"content-type", b"text/plain")]
            await send({"type": "http.response.start", "status": status.value, "headers": headers})
            await send({"type": "http.response.body", "body": status.phrase.encode()})
            return {"type": "http.disconnect"}

        await pages(scope, receive_within_bound, send)

    return application
