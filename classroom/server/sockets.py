"""uvicorn's WebSockets, changed so that sending never waits."""

import socket
from asyncio import BaseTransport

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

# Some twenty views. Left alone, Linux holds megabytes for one socket.
SEND_BUFFER_BYTES = 32_768
# The name of `send_at_once` among the extensions of an ASGI scope.
SEND_AT_ONCE = "sumsleuth.send_at_once"


class ImpatientSocket(WebSocketsSansIOProtocol):
    """A client that does not read is aborted, since an orderly close would wait for it forever."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][SEND_AT_ONCE] = {"send": self.send_at_once}
        await super().run_asgi()

    def send_at_once(self, text: bytes) -> None:
        """ASGI's own `send` has to be awaited, which takes a task for each seat of each move."""
        if self.conn.state is OPEN and not self.transport.is_closing():
            if not self.conn.writes:
                # So a mover's view and its acknowledgement share one packet.
                self.loop.call_soon(self._flush)
            self.conn.send_text(text)

    def _flush(self) -> None:
        if not self.transport.is_closing():
            self.transport.write(b"".join(self.conn.data_to_send()))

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
