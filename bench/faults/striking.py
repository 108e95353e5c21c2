"""Making sure that a fault strikes at a bad moment."""

import time
from collections.abc import Callable, Iterable
from typing import TypeVar

import psutil

from bench.faults.playing import PlayingClass
from clients.waiting import wait_until

Caught = TypeVar("Caught")
LOOK_SECONDS = 0.001
# For an answer that had already left to arrive.
SETTLE_SECONDS = 0.1


def freeze_during(
    processes: Iterable[psutil.Process], at_work: Callable[[], set[Caught]]
) -> set[Caught]:
    """Leaves the processes suspended in the middle of some work, and gives that work."""
    processes = list(processes)

    def catch() -> set[Caught]:
        if not (begun := at_work()):
            return set()
        for process in processes:
            process.suspend()
        time.sleep(SETTLE_SECONDS)
        if not (caught := begun & at_work()):
            for process in processes:
                process.resume()
        return caught

    return wait_until(catch, "work to interrupt", pause=LOOK_SECONDS)


def moves_in_flight(playing: PlayingClass) -> int:
    """Returns as soon as a move is on its way."""
    return len(wait_until(lambda: playing.unanswered, "a move", pause=LOOK_SECONDS))


def hold_up_moves(playing: PlayingClass, seconds: float) -> int:
    """Lets an outage last, and gives the moves that it kept waiting all that time."""
    moves_in_flight(playing)
    time.sleep(SETTLE_SECONDS)
    waiting = wait_until(lambda: playing.unanswered, "a move")
    time.sleep(seconds)
    return len(waiting & playing.unanswered)
