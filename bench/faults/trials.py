"""Each fault in turn, with a count of what it cost.

A fault breaks something, mends it, and returns counts that show that it bit. None may be zero.
"""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from bench.faults import audit, of_clients, of_processes, of_storage
from bench.faults.playing import PlayingClass
from bench.faults.school import School, hosted, laptop
from bench.faults.timers import Timers
from clients.waiting import wait_until

Fault = Callable[[PlayingClass, float], dict[str, int]]

ON_A_LAPTOP: dict[str, Fault] = {
    "web_process_killed": of_processes.web_killed,
    "worker_killed_mid_task": of_processes.worker_killed,
    "sqlite_refuses_writes": of_storage.disk_full,
    "client_never_reads": of_clients.client_never_reads,
    "all_clients_reconnect": of_clients.all_reconnect,
}
WHEN_HOSTED: dict[str, Fault] = {
    "worker_on_redis_killed_mid_task": of_processes.worker_killed,
    "redis_restarted": of_storage.redis_restarted,
    "postgresql_restarted": of_storage.postgresql_restarted,
    "postgresql_killed": of_storage.postgresql_killed,
    "postgresql_refuses_writes": of_storage.postgresql_read_only,
    # Last, since that process stays dead.
    "one_of_two_web_processes_killed": of_processes.one_of_two_web_killed,
}
CLASS_OF_30 = (4, 4, 4, 4, 3, 3, 2, 2, 1, 1, 1, 1)
OUTAGE_SECONDS = 6
# One move could be the last gasp of a table that then sticks.
MOVES_TO_SEE = 3


def run() -> dict[str, Any]:
    results = []
    for servers, faults in ((laptop, ON_A_LAPTOP), (hosted, WHEN_HOSTED)):
        with servers() as school, class_at(school, CLASS_OF_30) as playing:
            for name, fault in faults.items():
                figures = trial(playing, fault, OUTAGE_SECONDS, with_idle_turn=True)
                differ = audit.reports_differ(school)
                results.append({"name": name, **figures, "reports_differ": differ})
                print(results[-1], file=sys.stderr)
    return {"students": sum(CLASS_OF_30), "faults": results}


@contextmanager
def class_at(school: School, table_sizes: Sequence[int]) -> Iterator[PlayingClass]:
    playing = PlayingClass(school, table_sizes)
    with playing.connected():
        wait_until(lambda: all(each.latest for each in playing.browsers), "the class to arrive")
        playing.teacher.seat_students()
        yield playing


def trial(
    playing: PlayingClass, fault: Fault, seconds: float, *, with_idle_turn: bool = False
) -> dict[str, Any]:
    """Play, break, mend and play on. The class is left at rest."""
    at_start = len(playing.acknowledged)
    timers = Timers(playing)
    playing.play_on()
    stuck = audit.stuck_tables(playing)
    if with_idle_turn:
        timers.let_one_run_low()
    struck_at = time.monotonic()
    bite = fault(playing, seconds)
    if not all(bite.values()):
        raise RuntimeError(f"The fault did not bite: {bite}")

    mended_at, when_mended = time.monotonic(), len(playing.acknowledged)
    stuck |= audit.stuck_tables(playing)
    resumed_at = time.monotonic()
    stuck |= timers.wait_for_the_skip()
    for _ in range(MOVES_TO_SEE - 1):
        stuck = stuck or audit.stuck_tables(playing)
    stuck |= audit.come_to_rest(playing)
    outage_seconds = mended_at - struck_at if "moves_held_up" in bite else 0
    return {
        "lost_moves": audit.lost_moves(playing),
        "doubled_moves": audit.doubled_moves(playing),
        "stuck_tables": len(stuck),
        **timers.count_timeouts(outage_seconds),
        "acknowledged_moves": len(playing.acknowledged) - at_start,
        "moves_after": len(playing.acknowledged) - when_mended,
        "resume_seconds": round(resumed_at - mended_at, 1),
        "bite": bite,
    }
