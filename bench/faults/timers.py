"""A turn whose time is about to run out as a fault strikes, and the timeouts that follow."""

import time
from datetime import UTC, datetime

from bench.faults.audit import PATIENCE_SECONDS
from bench.faults.playing import TURN_SECONDS, PlayingClass
from bench.speed.backlog import read_moment
from clients.waiting import wait_until

# Less than any outage lasts.
SECONDS_LEFT = 3


class Timers:
    """It counts the timeouts from its making on."""

    def __init__(self, playing: PlayingClass) -> None:
        self._playing = playing
        self._earlier = self._timeouts()
        self._table, self._version, self._began = 0, 0, datetime.now(UTC)

    def let_one_run_low(self, seconds_left: float = SECONDS_LEFT) -> None:
        self._table, self._version = self._playing.leave_a_turn_idle()
        began = f"SELECT waiting_since FROM games_table WHERE id = {self._table}"
        self._began = read_moment(self._playing.school.query(began)[0][0])
        waited = (datetime.now(UTC) - self._began).total_seconds()
        time.sleep(max(TURN_SECONDS - seconds_left - waited, 0))

    def wait_for_the_skip(self) -> set[int]:
        """Gives the idle table if its turn is never skipped."""
        skip = self._table, self._version + 1
        try:
            if self._table:
                wait_until(lambda: skip in self._timeouts(), "the skip", PATIENCE_SECONDS)
        except TimeoutError:
            return {self._table}
        return set()

    def count_timeouts(self, outage_seconds: float) -> dict[str, int]:
        """Only the idle turn may be skipped: once, and after its full time outside the outage."""
        counts = {"timeouts": 0, "unfair_timeouts": 0, "doubled_timeouts": 0}
        for (table, number), made_at in self._timeouts().items():
            if (table, number) in self._earlier:
                continue
            counts["timeouts"] += 1
            seconds_given = (made_at - self._began).total_seconds() - outage_seconds
            if table == self._table and number > self._version + 1:
                counts["doubled_timeouts"] += 1
            elif table != self._table or seconds_given < TURN_SECONDS:
                counts["unfair_timeouts"] += 1
        return counts

    def _timeouts(self) -> dict[tuple[int, int], datetime]:
        rows = self._playing.school.query(
            "SELECT table_id, number, made_at FROM games_move WHERE made_by = 'timeout'"
        )
        return {(table, number): read_moment(made_at) for table, number, made_at in rows}
