"""Which known mistakes would make a sum look like its target."""

from collections.abc import Callable

from analytics.learning.evidence import Evidence
from analytics.learning.mystic import skills
from analytics.learning.mystic.sums import Step, Sum
from analytics.learning.patterns import Pattern

# A careless slip is taken to miss by up to this much either way, each amount equally often.
NEAR_MISS = 3
# Any one larger amount is taken to be rarer, but never negligible.
FAR_MISS_CHANCE = 0.1


def patterns_in(made: Sum) -> Evidence:
    evidence: Evidence = {}
    for pattern in _MISTAKES:
        totals = mistaken_totals(pattern, made)
        # A sum on which the mistake changes nothing is no chance to make it.
        if totals:
            by_accident = sum(_chance_of_missing_by(total - made.total) for total in totals)
            evidence |= pattern.chance_to_show(
                is_slip=made.total != made.target,
                fits=made.target in totals,
                by_accident=min(by_accident, 1),
            )
    return evidence


def mistaken_totals(pattern: Pattern, made: Sum) -> set[int]:
    return _MISTAKES[pattern](made) - {made.total}


def _chance_of_missing_by(amount: int) -> float:
    return 1 / (2 * NEAR_MISS) if abs(amount) <= NEAR_MISS else FAR_MISS_CHANCE


def _with_each_step(made: Sum, mistaken: Callable[[Step], int]) -> set[int]:
    """The total of a child who makes the mistake wherever it applies."""
    total = made.first
    for step in made.steps:
        total = mistaken(step._replace(before=total))
    return {total}


def _ignored_minus(made: Sum) -> set[int]:
    added = [made.first, *(step.number for step in made.steps if not step.is_subtracted)]
    unsigned = made.total - 2 * sum(number for number in added if number < 0)
    # The sign that is overlooked may be the target's.
    return {-abs(unsigned)} if made.target < 0 else {unsigned}


def _reversed(step: Step) -> int:
    is_plain = step.is_subtracted and min(step.before, step.number) >= 0
    return -step.after if is_plain else step.after


def _dropped_carry(step: Step) -> int:
    return step.after - 10 if step.regroups and not step.is_subtracted else step.after


def _smaller_from_larger(step: Step) -> int:
    ones = step.number % 10 - step.before % 10
    borrows = step.is_subtracted and 0 <= step.number <= step.before and ones > 0
    return step.after + 2 * ones if borrows else step.after


def _double_negative(step: Step) -> int:
    return step.before + step.number if step.is_subtracted and step.number < 0 else step.after


_MISTAKES: dict[Pattern, Callable[[Sum], set[int]]] = {
    skills.IGNORED_MINUS: _ignored_minus,
    skills.REVERSED: lambda made: _with_each_step(made, _reversed),
    skills.DROPPED_CARRY: lambda made: _with_each_step(made, _dropped_carry),
    skills.SMALLER_FROM_LARGER: lambda made: _with_each_step(made, _smaller_from_larger),
    skills.DOUBLE_NEGATIVE: lambda made: _with_each_step(made, _double_negative),
    skills.OFF_BY_ONE: lambda made: {made.total - 1, made.total + 1},
}
