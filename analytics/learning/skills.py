"""Skills, and what may be said of a student's level in one."""

import math
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from analytics.learning.evidence import (
    MISSED,
    RIGHT,
    TAKEN,
    WRONG,
    Evidence,
    Finding,
    Indicator,
    Outcome,
)
from analytics.learning.model import logistic
from games.engine.phrases import Words, phrase

# The middle 80% of a normal distribution.
BAND = 1.2816
# In decisions that no random answer would pass.
LEAST_WEIGHT = 3.0
WIDEST_USEFUL_BAND = 0.4
# A decision that a random answer passes this often has tested nothing.
_NO_TEST = 0.95


class Bars(NamedTuple):
    needs_help: float
    doubt: float
    secure: float


ACCURACY_BARS = Bars(0.6, 0.75, 0.85)
# Good players pass up some chances on purpose.
CHOICE_BARS = Bars(0.35, 0.5, 0.6)


@dataclass(frozen=True, kw_only=True, eq=False)
class Skill(Indicator):
    outcomes: tuple[Outcome, ...] = (RIGHT, WRONG)
    # Skills of one family share a general level. Empty for a skill that stands alone.
    family: str = ""
    # The key of the game's preset that practices it.
    preset: str
    # Something that a teacher can ask a student who needs help.
    question: Words
    # Completes "Your child is learning to…". It names nothing that the skill's evidence can lack:
    # a child may be secure in a skill of adding and subtracting without ever having subtracted.
    for_parents: Words
    # Something to do at home, where the question would need the game.
    at_home: Words = ""
    # Its decisions differ much in difficulty, which is then shown beside accuracy.
    is_graded: bool = False
    # False for a skill at a game, which reports put after math.
    is_math: bool = True

    @property
    def is_choice(self) -> bool:
        """Not passing is no error."""
        return self.outcomes[1] != WRONG

    def test(self, *, passed: bool, chance: float = 0, steps: int = 0) -> Evidence:
        if chance >= _NO_TEST:
            return {}
        return {self.key: Finding(self.outcomes[0 if passed else 1].key, round(chance, 4), steps)}


CHOICE = (TAKEN, MISSED)


class Status(Enum):
    NEEDS_HELP = "needs help"
    NEARLY = "nearly there"
    SECURE = "secure"
    UNKNOWN = "not enough evidence"

    @property
    def label(self) -> Words:
        """For people. The value is for exports."""
        return _STATUS_LABELS[self]


_STATUS_LABELS = {
    Status.NEEDS_HELP: phrase("needs help"),
    Status.NEARLY: phrase("nearly there"),
    Status.SECURE: phrase("secure"),
    Status.UNKNOWN: phrase("not enough evidence"),
}


@dataclass(frozen=True)
class Level:
    """How often a student would pass the skill's simplest task by skill, with luck taken out."""

    skill: Skill
    mean: float
    variance: float
    # The student's decisions in this skill, each counted by how rarely luck would pass it.
    weight: float

    @property
    def estimate(self) -> float:
        return logistic(self.mean)

    @property
    def low(self) -> float:
        return logistic(self.mean - BAND * math.sqrt(self.variance))

    @property
    def high(self) -> float:
        return logistic(self.mean + BAND * math.sqrt(self.variance))

    @property
    def is_known(self) -> bool:
        return self.status != Status.UNKNOWN

    @cached_property
    def status(self) -> Status:
        bars = CHOICE_BARS if self.skill.is_choice else ACCURACY_BARS
        if self.weight < LEAST_WEIGHT:
            return Status.UNKNOWN
        if self.estimate >= bars.secure and self.low >= bars.doubt:
            return Status.SECURE
        if self.estimate < bars.needs_help:
            return Status.NEEDS_HELP if self.high < bars.doubt else Status.UNKNOWN
        return Status.NEARLY if self.high - self.low <= WIDEST_USEFUL_BAND else Status.UNKNOWN


def percent(share: float) -> int:
    """An estimate is never certain, so it never rounds to 0 or 100."""
    return min(max(round(100 * share), 1), 99)
