"""Python's own settings, for a process that holds thousands of sockets."""

import ctypes
import gc
import sys
import time
from contextlib import suppress

# A thread that renders a page or thinks for a computer hands the event loop its turn this soon.
SWITCH_SECONDS = 0.001
# A full collection stops a school's play for half a second, so `IdleCollector` picks its moment.
# These thresholds are a last resort, for a server that is never quiet.
GC_THRESHOLDS = (20_000, 10, 100_000)
# With fewer than this, a full collection is too short to notice.
FEW_PLAYERS = 500
QUIET_COLLECTION_SECONDS = 600


def tune_for_start() -> None:
    """Importing and migrating make many objects and little garbage."""
    gc.set_threshold(GC_THRESHOLDS[0])


def tune_for_play() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Spares every later collection from walking all that was just imported.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


def tune_for_analysis() -> None:
    """On SQLite, play would wait for a full collection that fell within a transaction."""
    gc.freeze()
    gc.set_threshold(GC_THRESHOLDS[0], 10, 100)


class IdleCollector:
    """Gives memory back once most students have left, when a pause costs the fewest of them."""

    def __init__(self) -> None:
        self._highest = 0
        self._collected_at = time.monotonic()

    def note(self, players: int) -> None:
        self._highest = max(self._highest, players)
        is_due = time.monotonic() - self._collected_at > QUIET_COLLECTION_SECONDS
        if players < self._highest / 4 or (is_due and players < FEW_PLAYERS):
            self._highest, self._collected_at = players, time.monotonic()
            gc.collect()
            # Only glibc has this. Without it, freed memory stays with the process for its next use.
            with suppress(AttributeError, OSError, TypeError):
                ctypes.CDLL(None).malloc_trim(0)
