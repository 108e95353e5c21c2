"""Python's own settings, for a process that holds thousands of sockets."""

import ctypes
import gc
import sys
from contextlib import suppress

# A thread that renders a page or thinks for a computer hands the event loop its turn this soon.
SWITCH_SECONDS = 0.001
# With the usual ones, a full collection would stop a school's play for half a second.
GC_THRESHOLDS = (20_000, 10, 1_000)


def tune_for_play() -> None:
    sys.setswitchinterval(SWITCH_SECONDS)
    # Spares every later collection from walking all that was just imported.
    gc.freeze()
    gc.set_threshold(*GC_THRESHOLDS)


class Tide:
    """Gives memory back once most students have left, when a pause costs the fewest of them."""

    def __init__(self) -> None:
        self._highest = 0

    def note(self, players: int) -> None:
        self._highest = max(self._highest, players)
        if players < self._highest / 4:
            self._highest = players
            gc.collect()
            # Only glibc has this. Without it, freed memory stays with the process for its next use.
            with suppress(AttributeError, OSError, TypeError):
                ctypes.CDLL(None).malloc_trim(0)
