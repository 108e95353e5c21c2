"""Telling the database who is connected to this process, for the teacher's board."""

import time
from collections.abc import Set

from channels.db import database_sync_to_async

from classroom.actions.presence import note_presence

# Well within the lease, so that a student who stays never looks absent.
RENEW_SECONDS = 4


class Presence:
    def __init__(self) -> None:
        self._noted: Set[int] = set()
        self._renewed_at = 0.0

    async def note(self, online: Set[int]) -> None:
        """`online` holds ids of sign-ins."""
        is_renewal = time.monotonic() - self._renewed_at > RENEW_SECONDS
        fresh = online if is_renewal else online - self._noted
        gone = self._noted - online
        if fresh or gone:
            await database_sync_to_async(note_presence)(fresh, gone)
        self._noted = online
        if is_renewal:
            self._renewed_at = time.monotonic()
