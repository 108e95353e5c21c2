"""What a problem asks of the child who works it out."""

from functools import lru_cache

from analytics.learning import standards
from analytics.learning.mystic import sums
from analytics.learning.mystic import topic_skills as skills
from analytics.learning.skills import Skill
from analytics.learning.standards import Standard
from games.engine.arithmetic import Card, parts_of
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.problems import Problem

_THIRD_GRADE_BOTTOMS = {1, 2, 3, 4, 6, 8}
_OF_DECIMALS = (standards.TO_HUNDREDTHS, standards.ANY_DECIMALS)
# For a skill's simpler problems, and for its others.
_STANDARDS: dict[Skill, tuple[Standard, ...]] = {
    skills.EQUIVALENT_FRACTIONS: (standards.SIMPLE_EQUIVALENCE, standards.EQUIVALENCE),
    skills.LIKE_DENOMINATORS: (standards.LIKE_DENOMINATORS,),
    skills.MIXED_NUMBERS: (standards.LIKE_DENOMINATORS,),
    skills.UNLIKE_DENOMINATORS: (standards.UNLIKE_DENOMINATORS,),
    skills.MULTIPLYING_FRACTIONS: (standards.FRACTION_TIMES_WHOLE, standards.FRACTION_PRODUCTS),
    skills.DIVIDING_FRACTIONS: (standards.UNIT_DIVISION, standards.FRACTION_DIVISION),
    skills.ADDING_DECIMALS: _OF_DECIMALS,
    skills.MULTIPLYING_DECIMALS: _OF_DECIMALS,
    skills.DIVIDING_DECIMALS: _OF_DECIMALS,
    skills.ORDER_OF_OPERATIONS: (standards.ORDER_OF_OPERATIONS,),
    skills.CONVERTING: (standards.DECIMAL_NOTATION, standards.ANY_FORM),
    skills.PERCENT_OF: (standards.PERCENT_OF,),
}


def skills_tested(problem: Problem, answer: Card) -> list[Skill]:
    """`answer` is the one that is wanted: a match's target, or a question's right answer."""
    if problem.is_whole_sum:
        return sums.skills_tested(problem, answer) if isinstance(answer, int) else []
    if not problem.signs:
        forms = problem.forms | {parts_of(answer).form}
        has_point = bool(forms & {"decimal", "percent"})
        return [skills.CONVERTING if has_point else skills.EQUIVALENT_FRACTIONS]
    if problem.has_product and len(set(problem.signs)) > 1:
        return [skills.ORDER_OF_OPERATIONS]
    if min(problem.values) < 0:
        return [skills.SIGNED_PRODUCTS if problem.forms == {"whole"} else skills.SIGNED_FRACTIONS]
    return [_of_product(problem) if problem.has_product else _of_sum(problem)]


@lru_cache(maxsize=256)
def skills_at(level: Level) -> set[Skill]:
    """Those that a sample of its problems tests."""
    return {skill for each in level.sample for skill in skills_tested(each, level.targets(each)[0])}


def _of_product(problem: Problem) -> Skill:
    divides = "÷" in problem.signs
    if "percent" in problem.forms:
        return skills.PERCENT_OF
    if "decimal" in problem.forms:
        return skills.DIVIDING_DECIMALS if divides else skills.MULTIPLYING_DECIMALS
    if problem.forms == {"whole"}:
        return skills.DIVISION_FACTS if divides else skills.TIMES_FACTS
    return skills.DIVIDING_FRACTIONS if divides else skills.MULTIPLYING_FRACTIONS


def _of_sum(problem: Problem) -> Skill:
    forms = problem.forms - {"whole"}
    if forms == {"decimal"}:
        return skills.ADDING_DECIMALS
    if forms & {"decimal", "percent"}:
        return skills.CONVERTING
    if len({parts.bottom for parts in problem.parts} - {1}) > 1:
        return skills.UNLIKE_DENOMINATORS
    return skills.MIXED_NUMBERS if "mixed" in forms else skills.LIKE_DENOMINATORS


def difficulty(problem: Problem, answer: Card) -> int:
    """Steps harder than 3 + 4: one for each further number and each kind of hard step."""
    if problem.is_whole_sum and isinstance(answer, int):
        return sums.difficulty(problem, answer)
    kinds = [
        problem.has_product,
        "-" in problem.signs or "÷" in problem.signs,
        min(problem.values) < 0,
        problem.forms != {"whole"},
        len({parts.bottom for parts in problem.parts}) > 1,
    ]
    return max(len(problem.signs) - 1, 0) + sum(kinds)


def standards_exercised(problem: Problem, answer: Card) -> list[Standard]:
    if problem.is_whole_sum:
        return sums.standards_exercised(problem, answer) if isinstance(answer, int) else []
    (skill,) = skills_tested(problem, answer)
    if skill in (skills.TIMES_FACTS, skills.DIVISION_FACTS):
        return _of_fact(problem)
    if skill in (skills.SIGNED_PRODUCTS, skills.SIGNED_FRACTIONS):
        signed = standards.SIGNED_PRODUCTS if problem.has_product else standards.SIGNED_SUMS
        return [signed] if problem.forms == {"whole"} else [signed, standards.RATIONAL_NUMBERS]
    return [_STANDARDS[skill][0 if _is_simple(skill, problem, answer) else -1]]


def _is_simple(skill: Skill, problem: Problem, answer: Card) -> bool:
    """Whether it keeps within the limits that the earlier of the skill's standards sets."""
    written = [parts_of(card) for card in (*problem.cards, answer)]
    bottoms = {parts.bottom for parts in written}
    if skill == skills.EQUIVALENT_FRACTIONS:
        return bottoms <= _THIRD_GRADE_BOTTOMS
    if skill == skills.CONVERTING:
        return {parts.form for parts in written} == {"fraction", "decimal"} and bottoms <= {10, 100}
    if skill == skills.MULTIPLYING_FRACTIONS:
        return "whole" in problem.forms
    if skill == skills.DIVIDING_FRACTIONS:
        has_unit = any(parts.top == 1 < parts.bottom for parts in problem.parts)
        return has_unit and "whole" in problem.forms
    return max(bottoms) <= 100


def _of_fact(problem: Problem) -> list[Standard]:
    is_fact = len(problem.cards) == 2 and problem.total.denominator == 1
    *factors, product = sorted([*problem.values, problem.total])
    if is_fact and max(factors) <= 10 and product <= 100:
        return [standards.FACTS, standards.UNKNOWN_FACTOR]
    return []
