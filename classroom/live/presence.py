"""Telling the database who is connected to this process, for the teacher's board."""

import time
from collections.abc import Set

from channels.db import database_sync_to_async

from classroom.live.actions import note_presence
from classroom.live.players import Players

# Well within the lease, so that a student who stays never looks absent.
RENEW_SECONDS = 4
# The browser's usual interval.
HEARTBEAT_SECONDS = 1.5
# At that interval, a school's heartbeats would cost as much as its moves.
MOST_HEARTBEATS_A_SECOND = 400
LONGEST_REST = 3.5


def rest_seconds(players: int) -> float:
    """How much longer than usual each device is to wait between heartbeats."""
    wanted = players / MOST_HEARTBEATS_A_SECOND - HEARTBEAT_SECONDS
    return round(min(max(wanted, 0), LONGEST_REST), 1)


class Presence:
    def __init__(self, players: Players) -> None:
        self.rest_seconds = 0.0
        self._players = players
        self._noted: Set[int] = set()
        self._renewed_at = 0.0

    async def note(self) -> None:
        self.rest_seconds = rest_seconds(self._players.count())
        online = self._online_sign_ins()
        is_renewal = time.monotonic() - self._renewed_at > RENEW_SECONDS
        fresh = online if is_renewal else online - self._noted
        gone = self._noted - online
        if fresh or gone:
            await database_sync_to_async(note_presence)(fresh, gone)
        self._noted = online
        if is_renewal:
            self._renewed_at = time.monotonic()

    def _online_sign_ins(self) -> set[int]:
        now = time.monotonic()
        return {
            player.place.sign_in_id
            for session in self._players.by_session.values()
            for player in session
            if player.online_until > now and player.place
        }
