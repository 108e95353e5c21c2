"""Requests and responses on bare ASGI."""

from collections.abc import Iterable
from typing import IO, Any

# Past this a socket is closed. `serve` does so without reading the frame to its end.
LARGEST_FRAME = 65_536


async def read_body(receive: Any, into: IO[bytes], most: int) -> bool:
    """Reads no more than it takes to know that it is too large. False if the client has gone."""
    while (message := await receive())["type"] == "http.request":
        into.write(message.get("body", b""))
        if into.tell() > most or not message.get("more_body"):
            return True
    return False


async def respond(
    send: Any, status: int, headers: Iterable[tuple[bytes, bytes]], body: bytes
) -> None:
    await send({"type": "http.response.start", "status": int(status), "headers": list(headers)})
    await send({"type": "http.response.body", "body": body})
