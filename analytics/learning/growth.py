"""Whether a change over several lessons is larger than the noise."""

import math
from collections.abc import Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple

from analytics.learning.skills import BAND
from games.engine.phrases import Words, phrase

# In standard errors. It is high because every student in a class is tested, in each game.
CLEAR_CHANGE = 3.0
FEWEST_IN_A_HALF = 5
# A change in the mean difficulty, in steps, that could explain a change in accuracy.
DIFFICULTY_SHIFT = 0.3


class Effort(NamedTuple):
    """A student's decisions in one skill, summed."""

    tested: int = 0
    passed: int = 0
    # How many of them random answers would have passed.
    luck: float = 0
    steps: float = 0

    @classmethod
    def total(cls, efforts: Iterable["Effort"]) -> "Effort":
        return cls(*map(sum, zip(*efforts, strict=True)))

    @property
    def by_skill(self) -> float:
        return (self.passed - self.luck) / (self.tested - self.luck)

    @property
    def band(self) -> tuple[float, float, float]:
        """`by_skill`, between the ends of its 80% Wilson interval."""
        rate, pull = self.passed / self.tested, BAND**2 / self.tested
        middle = (rate + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
        low, estimate, high = (
            max((each - self.luck_share) / (1 - self.luck_share), 0)
            for each in (middle - reach, rate, middle + reach)
        )
        return low, estimate, high

    @property
    def luck_share(self) -> float:
        return self.luck / self.tested

    @property
    def difficulty(self) -> float:
        return self.steps / self.tested


class Growth(Enum):
    UP = auto()
    DOWN = auto()
    UNCLEAR = auto()
    TOO_SOON = auto()

    @property
    def is_clear(self) -> bool:
        return self in (Growth.UP, Growth.DOWN)

    @property
    def label(self) -> Words:
        return _GROWTH_LABELS[self]


_GROWTH_LABELS = {
    Growth.UP: phrase("clearly improved"),
    Growth.DOWN: phrase("clearly fallen"),
    Growth.UNCLEAR: phrase("no clear change"),
    Growth.TOO_SOON: phrase("too soon to see a change"),
}


def growth_of(students: Iterable[Sequence[Effort]]) -> Growth:
    """Holds each student's later lessons against their own earlier ones, oldest first."""
    halves = [pair for lessons in students if (pair := halves_of(lessons))]
    if not halves:
        return Growth.TOO_SOON
    gain = sum(late.by_skill - early.by_skill for early, late in halves)
    noise = math.sqrt(sum(_variance(*pair) for pair in halves))
    harder = sum(late.difficulty - early.difficulty for early, late in halves) / len(halves)
    if gain > CLEAR_CHANGE * noise and harder > -DIFFICULTY_SHIFT:
        return Growth.UP
    if gain < -CLEAR_CHANGE * noise and harder < DIFFICULTY_SHIFT:
        return Growth.DOWN
    return Growth.UNCLEAR


def halves_of(lessons: Sequence[Effort]) -> tuple[Effort, Effort] | None:
    middle = len(lessons) // 2
    early, late = Effort.total(lessons[:middle]), Effort.total(lessons[middle:])
    return (early, late) if min(early.tested, late.tested) >= FEWEST_IN_A_HALF else None


def _variance(early: Effort, late: Effort) -> float:
    # Smoothed, so that a perfect run is not taken for certainty.
    rate = (early.passed + late.passed + 1) / (early.tested + late.tested + 2)
    return sum(
        rate * (1 - rate) * half.tested / (half.tested - half.luck) ** 2 for half in (early, late)
    )
