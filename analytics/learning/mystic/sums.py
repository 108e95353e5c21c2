"""What a sum asks of the child who makes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from analytics.learning import standards
from analytics.learning.mystic import skills
from analytics.learning.skills import Skill
from analytics.learning.standards import Standard
from games.engine.mystic.cards import Match

# Longer sums are too many to count, and hit a target too rarely to matter.
_MOST_NUMBERS_COUNTED = 4


class Step(NamedTuple):
    """One card, added to or taken from the total so far."""

    before: int
    is_subtracted: bool
    number: int

    @property
    def after(self) -> int:
        return self.before - self.number if self.is_subtracted else self.before + self.number

    @property
    def regroups(self) -> bool:
        if min(self.before, self.number, self.after) < 0 or max(self.before, self.number) < 10:
            return False
        if self.is_subtracted:
            # 12 − 5 is a number fact, and 32 − 5 a regrouping.
            return self.before >= 20 and self.before % 10 < self.number % 10
        return self.before % 10 + self.number % 10 >= 10

    @property
    def crosses_ten(self) -> bool:
        return not self.is_subtracted and max(self.before, self.number) < 10 < self.after


@dataclass(frozen=True)
class Sum:
    first: int
    steps: tuple[Step, ...]
    target: int

    @classmethod
    def of(cls, match: Match, target: int) -> "Sum":
        first = match[0]
        assert isinstance(first, int)
        steps: list[Step] = []
        for earlier, term in pairwise(match):
            if isinstance(term, int):
                steps.append(Step(steps[-1].after if steps else first, earlier == "-", term))
        return cls(first, tuple(steps), target)

    @property
    def total(self) -> int:
        return self.steps[-1].after

    @property
    def numbers(self) -> list[int]:
        return [self.first, *(step.number for step in self.steps)]

    @property
    def has_negative(self) -> bool:
        """Of the cards. Where a child's subtraction dips below zero, that may be the error."""
        return min(*self.numbers, self.target) < 0

    @property
    def difficulty(self) -> int:
        """Steps harder than 3 + 4: one for each further number and each kind of hard step."""
        kinds = [
            self.has_negative,
            any(step.is_subtracted for step in self.steps),
            any(step.is_subtracted and step.number < 0 for step in self.steps),
            any(step.regroups or step.crosses_ten for step in self.steps),
        ]
        return len(self.steps) - 1 + sum(kinds)


def skills_tested(made: Sum) -> list[Skill]:
    """Only its hardest kind of step, so that trouble with negatives is not laid on plain sums."""
    if any(step.is_subtracted and step.number < 0 for step in made.steps):
        return [skills.MINUS_NEGATIVE]
    if made.has_negative:
        return [skills.NEGATIVES]
    harder = {
        skills.SUBTRACTION: any(step.is_subtracted for step in made.steps),
        skills.REGROUPING: any(step.regroups for step in made.steps),
    }
    if any(harder.values()):
        return [skill for skill, is_tested in harder.items() if is_tested]
    addends = skills.TWO_ADDENDS if len(made.steps) == 1 else skills.MORE_ADDENDS
    crosses_ten = any(step.crosses_ten for step in made.steps)
    return [addends, skills.CROSSING_TEN] if crosses_ten else [addends]


def standards_exercised(made: Sum) -> list[Standard]:
    if made.has_negative:
        return [standards.SIGNED_SUMS, standards.NEGATIVES]
    largest = max(*made.numbers, made.target)
    if largest > 20:
        return [standards.WITHIN_100] if largest <= 100 else []
    found = [standards.WITHIN_20, standards.MENTAL_WITHIN_20]
    if len(made.steps) == 1:
        return [*found, standards.UNKNOWN_NUMBER]
    is_addition = not any(step.is_subtracted for step in made.steps)
    return [*found, standards.PROPERTIES] if is_addition else found


def chance_of_hitting(made: Sum, hand: Sequence[int]) -> float:
    """How often as many cards from the hand, picked blindly, would have made the target."""
    if len(made.numbers) > _MOST_NUMBERS_COUNTED:
        return 0
    taken = sum(step.is_subtracted for step in made.steps)
    wanted = (len(made.numbers) - taken, taken)
    # The ways to have added so many cards, taken away so many, and reached a total.
    ways = Counter({(0, 0, 0): 1})
    for card in hand:
        for (added, subtracted, total), count in list(ways.items()):
            if added < wanted[0]:
                ways[added + 1, subtracted, total + card] += count
            if subtracted < wanted[1]:
                ways[added, subtracted + 1, total - card] += count
    picks = sum(count for key, count in ways.items() if key[:2] == wanted)
    return ways[*wanted, made.target] / picks
