"""What the simulated people of a school write down as their lesson goes on."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Tally:
    def __init__(self) -> None:
        self.counts = Counter[str]()
        # What was refused or cut off.
        self.mishaps = Counter[str]()
        # When each move was sent, and the seconds until its last seat had seen it.
        self.moves: list[tuple[float, float]] = []
        # The seconds that people waited for pages and answers, by what they asked for.
        self.waits: dict[str, list[float]] = defaultdict(list)
        # The seconds that a board lacked a move or a disconnection.
        self.lags: dict[str, list[float]] = {"move": [], "disconnection": []}
        self.board_intervals: list[float] = []
        # The seconds by which the clients' own timer was late, each time.
        self.lateness: list[float] = []

    @contextmanager
    def waiting(self, name: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self.waits[name].append(time.monotonic() - started)

    def moves_between(self, start: float, end: float) -> list[float]:
        return [seconds for sent_at, seconds in self.moves if start <= sent_at < end]
