"""Which known errors an answer fits, and how easily a careless slip would have fitted as well."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from math import lcm, perm
from statistics import fmean
from typing import NamedTuple

from analytics.learning.evidence import Evidence
from analytics.learning.mystic import skills, topic_patterns
from analytics.learning.patterns import Pattern
from games.engine.arithmetic import Card, Number, parts_of, value_of, with_signs
from games.engine.arithmetic.errors import ERRORS, mistaken_answers, worth
from games.engine.arithmetic.matches import divides_by_zero
from games.engine.arithmetic.problems import Problem

PATTERNS = (*skills.PATTERNS, *topic_patterns.PATTERNS)

# All these chances are assumptions about careless slips. `bench errors` tries them on real answers.
# A slip with whole numbers misses by up to this much either way, each amount equally often.
NEAR_MISS = 3
# Any one larger amount is rarer. In a match it is never negligible, since a hand holds few sums.
FAR_MISS_IN_A_MATCH = 0.1
FAR_MISS_WHEN_TYPED = 0.01
# The right digits with the wrong sign, or one place off, or a ten too many or too few.
SIGN_SLIP = 0.15
PLACE_SLIP = 0.05
# A slip in a match mostly lands on one of the hand's few nearest totals, or is a near miss.
NEAREST_TOTALS = 3
WILD_SLIPS = 0.2
# With more picks than this, no lure stands out.
MOST_PICKS = 400
# An answer that two errors explain says little about which of them the child has.
SHARED_WITH_A_RIVAL = 0.5


class Fit(NamedTuple):
    fits: bool
    by_accident: float


def in_match(made: Problem, target: Card, hand: Sequence[Card]) -> Evidence:
    goal = value_of(target)
    is_slip = made.total != goal
    others = [each for each in picks_like(made, hand) if each.total != goal] if is_slip else []

    def fit(pattern: Pattern, answers: list[Card]) -> Fit:
        by_accident = _share_of_lures(pattern, others, goal)
        if made.is_whole_sum or not others:
            by_amount = (_chance_of(each, made, FAR_MISS_IN_A_MATCH) for each in answers)
            by_accident = max(by_accident, sum(by_amount))
        return Fit(_takes_for(pattern, made, goal), by_accident)

    return _evidence(made, fit, is_slip=is_slip, goal=goal)


def in_typed_answer(problem: Problem, answer: Card) -> Evidence:
    def fit(pattern: Pattern, answers: list[Card]) -> Fit:
        by_accident = sum(_chance_of(each, problem, FAR_MISS_WHEN_TYPED) for each in answers)
        if worth(answer) in map(worth, answers):
            return Fit(True, by_accident)
        resembles, chance = _RESEMBLANCES.get(pattern.key, (None, 0))
        if resembles and not str(answer).endswith("/0") and resembles(problem, answers[0], answer):
            return Fit(True, by_accident + chance)
        return Fit(False, by_accident + chance)

    return _evidence(problem, fit, is_slip=worth(answer) != problem.total)


def picks_like(made: Problem, hand: Sequence[Card]) -> Iterator[Problem]:
    """Every way to lay these signs with cards of this hand, unless there are very many."""
    if perm(len(hand), len(made.cards)) <= MOST_PICKS:
        matches = (with_signs(cards, made.signs) for cards in permutations(hand, len(made.cards)))
        yield from (Problem.of(match) for match in matches if not divides_by_zero(match))


def _evidence(
    problem: Problem, fit: Callable[[Pattern, list[Card]], Fit], *, is_slip: bool, goal: Number = 0
) -> Evidence:
    # A problem on which the error changes nothing is no chance to make it.
    chances = {each: found for each in PATTERNS if (found := _believed(each, problem, goal))}
    fits = {each: fit(each, found) if is_slip else Fit(False, 0) for each, found in chances.items()}
    has_rivals = sum(each.fits for each in fits.values()) > 1
    evidence: Evidence = {}
    for pattern, (is_fit, by_accident) in fits.items():
        least = SHARED_WITH_A_RIVAL if is_fit and has_rivals else FAR_MISS_WHEN_TYPED
        evidence |= pattern.chance_to_show(
            is_slip=is_slip, fits=is_fit, by_accident=min(max(by_accident, least), 1)
        )
    return evidence


def _believed(pattern: Pattern, problem: Problem, goal: Number) -> list[Card]:
    if pattern == skills.IGNORED_MINUS and goal < 0:
        # The sign that is overlooked may be the target's.
        negated = [-abs(int(each)) for each in ERRORS[pattern.key](problem)]
        return [each for each in negated if each != problem.total]
    return mistaken_answers(pattern.key, problem)


def _takes_for(pattern: Pattern, made: Problem, goal: Number) -> bool:
    return goal in map(worth, _believed(pattern, made, goal))


def _share_of_lures(pattern: Pattern, wrong_picks: list[Problem], goal: Number) -> float:
    pool = [each for each in wrong_picks if _believed(pattern, each, goal)]
    if not pool:
        return 0
    nearest = sorted({each.total for each in pool}, key=lambda total: (abs(total - goal), total))
    reach = NEAR_MISS if pool[0].is_whole_sum else 0
    near = [
        each
        for each in pool
        if each.total in nearest[:NEAREST_TOTALS] or goal - reach <= each.total <= goal + reach
    ]
    near_share, any_share = (
        fmean(_takes_for(pattern, each, goal) for each in picks) for picks in (near, pool)
    )
    return (1 - WILD_SLIPS) * near_share + WILD_SLIPS * any_share


def _chance_of(answer: Card, problem: Problem, far_miss: float) -> float:
    """That a careless slip gives just this answer."""
    value, total = worth(answer), problem.total
    if isinstance(value, str):
        return far_miss
    # In the last place of the right answer.
    steps = abs(Fraction(value - total)) * lcm(
        total.denominator, *(each.bottom for each in problem.parts)
    )
    if steps.denominator == 1 and steps <= (NEAR_MISS if problem.forms == {"whole"} else 1):
        return 1 / (2 * NEAR_MISS)
    if value == -total:
        return max(SIGN_SLIP, far_miss)
    is_misplaced = total and Fraction(value, total) in (10, Fraction(1, 10))
    is_fact = problem.has_product and problem.forms == {"whole"}
    return max(PLACE_SLIP, far_miss) if is_misplaced or steps == 10 or is_fact else far_miss


def _has_its_bottom(problem: Problem, mistaken: Card, answer: Card) -> bool:
    """A denominator that only this error gives, under a top that has a slip of its own."""
    bottom = int(str(mistaken).partition("/")[2])
    one, other = (parts.bottom for parts in problem.parts)
    right = {one * other} if problem.has_product else {one * other, lcm(one, other), one, other}
    typed = parts_of(answer)
    # A child who gets a zero there often writes a one.
    return typed.form == "fraction" and typed.bottom == (bottom or 1) and bottom not in right


def _has_its_digits(problem: Problem, mistaken: Card, answer: Card) -> bool:
    """Wherever the point has gone."""
    return str(parts_of(answer).top).strip("0") == str(parts_of(mistaken).top).strip("0")


def _has_its_places(problem: Problem, mistaken: Card, answer: Card) -> bool:
    """As many places as the longer factor, and too large, whatever has become of the digits."""
    typed = parts_of(answer)
    bottom = max(parts.bottom for parts in problem.parts)
    return typed.form == "decimal" and typed.bottom == bottom and typed.value > 2 * problem.total


# A child who has an error makes slips as well. For such answers: how to tell, and how often a
# slip alone would look like that.
_RESEMBLANCES: dict[str, tuple[Callable[[Problem, Card, Card], bool], float]] = {
    "across": (_has_its_bottom, 0.05),
    "kept_denominator": (_has_its_bottom, 0.08),
    "misaligned": (_has_its_digits, 0.01),
    "point_as_in_sum": (_has_its_places, 0.03),
}
