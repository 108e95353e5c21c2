"""How a child with each habit works out a problem.

This is written apart from the engine's list of errors, so that a fault there cannot hide here.
"""

from collections.abc import Callable
from fractions import Fraction
from itertools import zip_longest
from math import lcm
from operator import add, mul, sub, truediv

from games.engine.arithmetic import Number
from games.engine.arithmetic.problems import Problem

_OPERATIONS = {"+": add, "-": sub, "×": mul, "÷": truediv}


def beliefs(habit: str, problem: Problem) -> list[Number]:
    """The wrong values that the child may take it to have. Empty if the habit does not apply."""
    signs, work_out = HABITS.get(habit, ((), None))
    if work_out is None or problem.signs not in signs:
        return []
    return [value for value in work_out(problem) if value != problem.total]


def _on_wholes(
    work_out: Callable[[int, int], list[Number]], least: int = 0
) -> Callable[[Problem], list[Number]]:
    def applied(problem: Problem) -> list[Number]:
        if problem.forms != {"whole"} or min(problem.values) < least:
            return []
        one, other = map(int, problem.values)
        return work_out(one, other)

    return applied


def _by_columns(one: int, other: int, column: Callable[[int, int], int]) -> list[Number]:
    """From the right. Only the leftmost column may be written with two digits."""
    pairs = zip_longest(str(one)[::-1], str(other)[::-1], fillvalue="0")
    *lower, highest = [column(int(top), int(bottom)) for top, bottom in pairs]
    return [int(str(highest) + "".join(str(each % 10) for each in reversed(lower)))]


def _smaller_from_larger(one: int, other: int) -> list[Number]:
    return _by_columns(one, other, lambda top, bottom: abs(top - bottom)) if one >= other else []


def _next_door(problem: Problem) -> list[Number]:
    if problem.forms != {"whole"} or min(problem.values) < 2 or problem.total.denominator > 1:
        return []
    if problem.signs == "÷":
        return [problem.total - 1, problem.total + 1]
    return [problem.total + way * factor for way in (-1, 1) for factor in problem.values]


def _zero_or_one(one: int, other: int) -> list[Number]:
    if 0 in (one, other):
        return [one + other]
    return [1, one + other] if 1 in (one, other) else []


def _on_fractions(
    work_out: Callable[[int, int, int, int, int], tuple[int, int]],
) -> Callable[[Problem], list[Number]]:
    """For a/b and c/d it is given a, c, b, d and the sign, and gives a top and a bottom."""

    def applied(problem: Problem) -> list[Number]:
        if problem.forms != {"fraction"} or min(problem.values) <= 0:
            return []
        one, other = problem.parts
        way = -1 if problem.signs == "-" else 1
        top, bottom = work_out(one.top, other.top, one.bottom, other.bottom, way)
        return [Fraction(abs(top), abs(bottom))] if bottom else []

    return applied


def _as_if_adding(a: int, c: int, b: int, d: int, way: int) -> tuple[int, int]:
    """Both get a common denominator, which stays while the tops are multiplied."""
    common = lcm(b, d)
    return (a * common // b) * (c * common // d), common


def _digits_and_places(problem: Problem) -> list[tuple[int, int]]:
    """Empty unless its cards are positive, and decimals or whole numbers."""
    if not problem.forms <= {"decimal", "whole"} or min(problem.values) <= 0:
        return []
    texts = [str(card) for card in problem.cards]
    return [(int(text.replace(".", "")), len(text.partition(".")[2])) for text in texts]


def _right_aligned(problem: Problem) -> list[Number]:
    """The digits are worked as whole numbers, and the point is copied from the longer one."""
    cards = _digits_and_places(problem)
    if not cards or (problem.signs == "×" and problem.forms != {"decimal"}):
        return []
    (one, its_places), (other, other_places) = cards
    digits = {"+": one + other, "-": abs(one - other), "×": one * other}[problem.signs]
    return [Fraction(digits, 10 ** max(its_places, other_places))]


def _each_side_of_point(problem: Problem) -> list[Number]:
    if len({places for _, places in _digits_and_places(problem)}) != 1 or "whole" in problem.forms:
        return []
    before, after = zip(*(str(card).split(".") for card in problem.cards), strict=True)
    return [Fraction(f"{sum(map(int, before))}.{sum(map(int, after)):0{len(after[0])}}")]


def _as_read(problem: Problem) -> list[Number]:
    total = Fraction(problem.values[0])
    for sign, value in zip(problem.signs, problem.values[1:], strict=True):
        total = _OPERATIONS[sign](total, value)
    return [total]


def _same_to_both(problem: Problem) -> list[Number]:
    form, top, bottom, _ = problem.parts[0]
    amounts = range(1 - top, 7) if form == "fraction" else ()
    return [Fraction(top + each, bottom + each) for each in amounts if bottom + each > 0]


def _bar_for_point(problem: Problem) -> list[Number]:
    form, top, bottom, value = problem.parts[0]
    if form == "fraction" and value < 1:
        return [Fraction(f"{top}.{bottom}"), Fraction(f"0.{'' if top == 1 else top}{bottom}")]
    return [Fraction(1, top)] if form == "decimal" and value < 1 and top > 1 else []


def _percent_sign_for_point(problem: Problem) -> list[Number]:
    form, top, _, value = problem.parts[0]
    if form == "decimal" and value < 1 and not problem.signs:
        return [Fraction(top, 100)]
    percents = [str(card)[:-1] for card in problem.cards if str(card).endswith("%")]
    if len(percents) != 1 or not percents[0].isdigit():
        return []
    return [problem.total / Fraction(int(percents[0]), 100) * Fraction(f"0.{percents[0]}")]


def _unsigned(problem: Problem) -> list[Number]:
    one, other = problem.values
    if problem.forms != {"whole"}:
        return []
    return [abs(int(one)) + (abs(int(other)) if problem.signs == "+" else -other)]


_ADDED_OR_TAKEN = ("+", "-")
_ANY_TWO_SIGNS = tuple(one + other for one in "+-×÷" for other in "+-×÷")
# For each habit: the signs of the problems that it applies to, and what it makes of one.
HABITS: dict[str, tuple[tuple[str, ...], Callable[[Problem], list[Number]]]] = {
    "off_by_one": (
        _ADDED_OR_TAKEN,
        lambda each: [each.total - 1] if each.forms == {"whole"} else [],
    ),
    "reversed": (("-",), _on_wholes(lambda one, other: [other - one])),
    "dropped_carry": (("+",), _on_wholes(lambda one, other: _by_columns(one, other, add))),
    "smaller_from_larger": (("-",), _on_wholes(_smaller_from_larger)),
    "table_neighbor": (("×", "÷"), _next_door),
    "added_for_times": (("×",), _on_wholes(lambda one, other: [one + other], least=2)),
    "times_zero_or_one": (("×",), _on_wholes(_zero_or_one)),
    "reversed_division": (("÷",), _on_wholes(lambda one, other: [Fraction(other, one)], least=1)),
    "same_added": (("",), _same_to_both),
    "across": (
        _ADDED_OR_TAKEN,
        _on_fractions(lambda a, c, b, d, way: (a + way * c, b + way * d)),
    ),
    "unconverted_tops": (
        _ADDED_OR_TAKEN,
        _on_fractions(lambda a, c, b, d, way: (a + way * c, lcm(b, d))),
    ),
    "kept_denominator": (("×",), _on_fractions(_as_if_adding)),
    "wrong_inverted": (
        ("÷",),
        lambda each: [] if each.forms == {"whole"} else [1 / Fraction(each.total)],
    ),
    "misaligned": (_ADDED_OR_TAKEN, _right_aligned),
    "no_carry_past_point": (("+",), _each_side_of_point),
    "point_as_in_sum": (("×",), _right_aligned),
    "left_to_right": (_ANY_TWO_SIGNS, _as_read),
    "bar_as_point": (("",), _bar_for_point),
    "percent_as_digits": (("", "×"), _percent_sign_for_point),
    "ignored_minus": (_ADDED_OR_TAKEN, _unsigned),
    "double_negative": (("-",), _on_wholes(lambda one, other: [one - abs(other)], least=-999)),
    "product_sign": (("×", "÷"), lambda each: [-each.total] if min(each.values) < 0 else []),
}
