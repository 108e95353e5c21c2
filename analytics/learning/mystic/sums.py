"""What a sum of whole numbers asks of the child who makes it."""

from collections import Counter
from collections.abc import Sequence

from analytics.learning import standards
from analytics.learning.mystic import skills
from analytics.learning.skills import Skill
from analytics.learning.standards import Standard
from games.engine.arithmetic import Number
from games.engine.arithmetic.problems import Problem

# Longer sums are too many to count, and hit a target too rarely to matter.
_MOST_NUMBERS_COUNTED = 4


def _has_negative(made: Problem, target: int) -> bool:
    """Of the cards. Where a child's subtraction dips below zero, that may be the error."""
    return min(*made.values, target) < 0


def _subtracts_a_negative(made: Problem) -> bool:
    return any(step.is_subtracted and step.number < 0 for step in made.steps)


def difficulty(made: Problem, target: int) -> int:
    kinds = [
        _has_negative(made, target),
        "-" in made.signs,
        _subtracts_a_negative(made),
        any(step.regroups or step.crosses_ten for step in made.steps),
    ]
    return len(made.signs) - 1 + sum(kinds)


def skills_tested(made: Problem, target: int) -> list[Skill]:
    """Only its hardest kind of step, so that trouble with negatives is not laid on plain sums."""
    if _subtracts_a_negative(made):
        return [skills.MINUS_NEGATIVE]
    if _has_negative(made, target):
        return [skills.NEGATIVES]
    harder = {
        skills.SUBTRACTION: "-" in made.signs,
        skills.REGROUPING: any(step.regroups for step in made.steps),
    }
    if any(harder.values()):
        return [skill for skill, is_tested in harder.items() if is_tested]
    addends = skills.TWO_ADDENDS if len(made.signs) == 1 else skills.MORE_ADDENDS
    crosses_ten = any(step.crosses_ten for step in made.steps)
    return [addends, skills.CROSSING_TEN] if crosses_ten else [addends]


def standards_exercised(made: Problem, target: int) -> list[Standard]:
    if _has_negative(made, target):
        return [standards.SIGNED_SUMS, standards.NEGATIVES]
    largest = max(*made.values, target)
    if largest > 20:
        return [standards.WITHIN_100 if largest <= 100 else standards.WITHIN_1000]
    found = [standards.WITHIN_20, standards.MENTAL_WITHIN_20]
    if len(made.signs) == 1:
        return [*found, standards.UNKNOWN_NUMBER]
    return found if "-" in made.signs else [*found, standards.PROPERTIES]


def chance_of_hitting(made: Problem, target: Number, hand: Sequence[Number]) -> float:
    """How often as many cards from the hand, picked blindly, would have made the target."""
    if len(made.cards) > _MOST_NUMBERS_COUNTED:
        return 0
    taken = made.signs.count("-")
    wanted = (len(made.cards) - taken, taken)
    # The ways to have added so many cards, taken away so many, and reached a total.
    ways: Counter[tuple[int, int, Number]] = Counter({(0, 0, 0): 1})
    for card in hand:
        for (added, subtracted, total), count in list(ways.items()):
            if added < wanted[0]:
                ways[added + 1, subtracted, total + card] += count
            if subtracted < wanted[1]:
                ways[added, subtracted + 1, total - card] += count
    picks = sum(count for key, count in ways.items() if key[:2] == wanted)
    return ways[*wanted, target] / picks
