"""How much one device may ask of live play. docs/limits.md states the figures."""

import asyncio
import time
from collections.abc import Callable

from classroom.live import protocol
from classroom.live.players import Link, Player

# A browser sends about two.
MOST_MESSAGES_A_SECOND = 200
MOST_SOCKETS_A_SIGN_IN = 32
# A whole school may connect at once.
MOST_UNCHECKED = 6_000


class Allowance:
    """Messages that a device may still send. Each second renews it, and so does each move."""

    def __init__(self, progress: Callable[[], object]) -> None:
        self._progress = progress
        self._renew(None)

    def spend(self) -> bool:
        # Only an allowance that has run out looks at the clock or the table.
        if self._left == 0:
            progress = self._progress()
            if progress == self._renewed_for and time.monotonic() < self._ends_at:
                return False
            self._renew(progress)
        self._left -= 1
        return True

    async def wait(self) -> None:
        await asyncio.sleep(self._ends_at - time.monotonic())
        self._renew(self._progress())

    def _renew(self, progress: object) -> None:
        self._left = MOST_MESSAGES_A_SECOND
        self._renewed_for = progress
        self._ends_at = time.monotonic() + 1


class ConnectionLimits:
    """Bounds the connections of one web process, before any of them costs a query."""

    def __init__(self) -> None:
        self._sockets: dict[str, list[Link]] = {}
        self._unchecked = 0

    async def check(self, player: Player, link: Link) -> None:
        """Find the player's place, unless too many cookies already wait to be looked up."""
        if self._unchecked >= MOST_UNCHECKED:
            link.close(protocol.TRY_AGAIN_LATER)
            return
        self._unchecked += 1
        try:
            await player.find_place()
        finally:
            self._unchecked -= 1

    def enter(self, cookie: str, socket: Link) -> Link | None:
        """Gives the socket that must make room: the oldest, since poor Wi-Fi leaves dead ones."""
        sockets = self._sockets.setdefault(cookie, [])
        sockets.append(socket)
        return sockets.pop(0) if len(sockets) > MOST_SOCKETS_A_SIGN_IN else None

    def leave(self, cookie: str, socket: Link) -> None:
        sockets = self._sockets.get(cookie, [])
        if socket in sockets:
            sockets.remove(socket)
            if not sockets:
                del self._sockets[cookie]
