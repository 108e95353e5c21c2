"""CPU time, percentiles, and the machine's own speed."""

import time
from collections.abc import Iterable
from contextlib import suppress
from math import ceil
from statistics import median

import psutil

FIXED_LOOP_STEPS = 1_000_000


def fixed_loop_ms() -> float:
    """The CPU time of the same work in every run, since a shared machine's speed swings."""

    def loop() -> float:
        started, total = time.thread_time(), 0
        for number in range(FIXED_LOOP_STEPS):
            total += number % 7
        return time.thread_time() - started

    return round(1000 * median(loop() for _ in range(5)), 1)


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


def children_cpu_seconds(process: psutil.Process) -> float:
    """Of those that have ended too."""
    times = process.cpu_times()
    seconds = times.children_user + times.children_system
    for child in process.children():
        with suppress(psutil.NoSuchProcess):
            seconds += cpu_seconds(child)
    return seconds


def percentile(values: Iterable[float], percent: int) -> float:
    ordered = sorted(values)
    return ordered[ceil(len(ordered) * percent / 100) - 1] if ordered else 0


def percentile_ms(seconds: Iterable[float], percent: int) -> float:
    return round(1000 * percentile(seconds, percent), 1)
