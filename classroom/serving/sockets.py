"""uvicorn's WebSockets, changed so that a client that does not read is cut off."""

import socket
from asyncio import BaseTransport

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

# Some twenty views. Left alone, Linux holds megabytes for one socket.
SEND_BUFFER_BYTES = 32_768


class ImpatientSocket(WebSocketsSansIOProtocol):
    """It aborts, because an orderly close waits forever for the client to take what is unsent."""

    def connection_made(self, transport: BaseTransport) -> None:
        super().connection_made(transport)
        ours = transport.get_extra_info("socket")
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BUFFER_BYTES)

    def pause_writing(self) -> None:
        # Both buffers are full. A client that comes back gets the whole view, so nothing is lost.
        self.transport.abort()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()
