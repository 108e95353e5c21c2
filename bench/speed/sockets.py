"""A WebSocket client light enough for thousands to share one core with the server."""

import asyncio
from collections.abc import Callable

from picows import WSFrame, WSListener, WSMsgType, WSTransport, ws_connect

LOOK_SECONDS = 0.2


class Socket(WSListener):
    transport: WSTransport

    def __init__(self, hear: Callable[[bytes], None] = lambda text: None) -> None:
        self.hear = hear
        # The server's, if it gave one.
        self.close_code = 0
        self.is_open = False

    async def connect(self, url: str, cookie: str = "") -> None:
        url = url.replace("http://", "ws://")
        headers = {"Cookie": cookie} if cookie else {}
        await ws_connect(lambda: self, url, extra_headers=headers, websocket_handshake_timeout=120)

    def send(self, text: bytes) -> None:
        if self.is_open:
            self.transport.send(WSMsgType.TEXT, text)

    def close(self) -> None:
        if self.is_open:
            self.is_open = False
            self.transport.send_close()
            self.transport.disconnect()

    def on_ws_connected(self, transport: WSTransport) -> None:
        self.transport, self.is_open = transport, True

    def on_ws_disconnected(self, transport: WSTransport) -> None:
        self.is_open = False

    def on_ws_frame(self, transport: WSTransport, frame: WSFrame) -> None:
        if frame.msg_type == WSMsgType.CLOSE:
            self.close_code = int.from_bytes(frame.get_payload_as_bytes()[:2])
            self.close()
        elif frame.msg_type == WSMsgType.TEXT and self.is_open:
            self.hear(frame.get_payload_as_bytes())


class Countdown:
    """Waits for so many things to have happened."""

    def __init__(self, count: int) -> None:
        self._left = count
        self.done: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def tick(self) -> None:
        self._left -= 1
        if self._left == 0 and not self.done.done():
            self.done.set_result(None)


async def until(condition: Callable[[], bool], what: str, seconds: float = 120) -> None:
    for _ in range(round(seconds / LOOK_SECONDS)):
        if condition():
            return
        await asyncio.sleep(LOOK_SECONDS)
    raise TimeoutError(f"Waited in vain for {what}.")
