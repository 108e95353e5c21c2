"""What a child with each well-known error would take a problem to make.

Answers are written as that child would write them. Their keys are stored in reports.
"""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm

from games.engine.arithmetic.cards import Card, Number, divided, value_of
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.matches import total_of, with_signs
from games.engine.arithmetic.problems import Problem, Step
from games.engine.arithmetic.writing import as_decimal, lowest_terms, write_like

LARGEST_FACTOR = 12
MOST_ADDED_TO_BOTH = 9


def mistaken_answers(error: str, problem: Problem) -> list[Card]:
    """Empty if this error could not show here, or would give the right answer."""
    answers = dict.fromkeys(ERRORS[error](problem))
    return [answer for answer in answers if worth(answer) != problem.total]


def errors_at(level: Level, errors: Iterable[str]) -> list[str]:
    """Those that could show in a sample of its problems."""
    return [error for error in errors if _can_show(error, level)]


@lru_cache(maxsize=1024)
def _can_show(error: str, level: Level) -> bool:
    return any(mistaken_answers(error, each) for each in level.sample)


def worth(answer: Card) -> Number | str:
    """Something that is the same for equal answers. One such as "2/0" equals only itself."""
    return str(answer) if str(answer).endswith("/0") else value_of(answer)


def _at_each_step(mistaken: Callable[[Step], int]) -> Callable[[Problem], list[Card]]:
    def answers(problem: Problem) -> list[Card]:
        if not problem.is_whole_sum:
            return []
        total = problem.steps[0].before
        for step in problem.steps:
            total = mistaken(step._replace(before=total))
        return [total]

    return answers


def _reversed(step: Step) -> int:
    is_plain = step.is_subtracted and min(step.before, step.number) >= 0
    return -step.after if is_plain else step.after


def _dropped_carry(step: Step) -> int:
    if step.is_subtracted or not step.regroups:
        return step.after
    ones = step.before % 10 + step.number % 10
    tens = step.before // 10 % 10 + step.number // 10 % 10
    # With two digits, whatever the tens make is written down whole.
    has_hundreds = max(step.before, step.number) >= 100
    return step.after - 10 * (ones >= 10) - 100 * (has_hundreds and tens >= 10)


def _smaller_from_larger(step: Step) -> int:
    if not step.is_subtracted or not 0 <= step.number <= step.before:
        return step.after
    places = [10**power for power in range(len(str(step.before)))]
    return sum(abs(step.before // each % 10 - step.number // each % 10) * each for each in places)


def _double_negative(step: Step) -> int:
    return step.before + step.number if step.is_subtracted and step.number < 0 else step.after


def _ignored_minus(problem: Problem) -> list[Card]:
    if not problem.is_whole_sum:
        return []
    steps = problem.steps
    added = [steps[0].before, *(step.number for step in steps if not step.is_subtracted)]
    return [steps[-1].after - 2 * sum(number for number in added if number < 0)]


def _off_by_one(problem: Problem) -> list[Card]:
    return [int(problem.total) - 1, int(problem.total) + 1] if problem.is_whole_sum else []


def _whole_pair(problem: Problem, sign: str, least: int) -> list[tuple[int, int]]:
    """Its two numbers, or nothing if it is another kind of problem."""
    if problem.signs != sign or problem.forms != {"whole"} or min(problem.values) < least:
        return []
    return [(problem.parts[0].top, problem.parts[1].top)]


def _table_neighbor(problem: Problem) -> list[Card]:
    for one, other in _whole_pair(problem, "×", least=2):
        if max(one, other) <= LARGEST_FACTOR:
            return [one * other + off for off in (-one, one, -other, other)]
    for dividend, divisor in _whole_pair(problem, "÷", least=2):
        if dividend % divisor == 0 and divisor <= LARGEST_FACTOR:
            return [dividend // divisor - 1, dividend // divisor + 1]
    return []


def _added_for_times(problem: Problem) -> list[Card]:
    return [one + other for one, other in _whole_pair(problem, "×", least=2)]


def _times_zero_or_one(problem: Problem) -> list[Card]:
    for pair in _whole_pair(problem, "×", least=0):
        smaller, larger = sorted(pair)
        if smaller <= 1:
            return [1, larger + 1] if smaller else [larger]
    return []


def _reversed_division(problem: Problem) -> list[Card]:
    return [lowest_terms(divided(other, one)) for one, other in _whole_pair(problem, "÷", least=1)]


def _product_sign(problem: Problem) -> list[Card]:
    is_product = problem.has_product and not set(problem.signs) & {"+", "-"}
    if not is_product or min(problem.values) >= 0:
        return []
    return [write_like(-problem.total, problem.cards)]


def _left_to_right(problem: Problem) -> list[Card]:
    if len(problem.signs) != 2 or not problem.has_product:
        return []
    so_far = lowest_terms(total_of(with_signs(problem.cards[:2], problem.signs[0])))
    total = total_of(with_signs((so_far, problem.cards[2]), problem.signs[1]))
    return [write_like(total, problem.cards)]


def _same_added(problem: Problem) -> list[Card]:
    _, top, bottom, _ = problem.parts[0]
    if problem.signs or problem.forms != {"fraction"} or not 0 < top < bottom:
        return []
    amounts = range(max(1 - top, -MOST_ADDED_TO_BOTH), MOST_ADDED_TO_BOTH + 1)
    return [f"{top + amount}/{bottom + amount}" for amount in amounts]


def _is_pair(problem: Problem, signs: str, *forms: str) -> bool:
    """Two positive cards of these forms, with one of these signs between them."""
    has_sign = len(problem.signs) == 1 and problem.signs in signs
    return has_sign and problem.forms <= set(forms) and min(problem.values) > 0


def _combined(problem: Problem, one: int, other: int) -> int:
    """Children take the smaller from the larger, whichever comes first."""
    return one + other if problem.signs == "+" else abs(one - other)


def _across(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "+-", "fraction"):
        return []
    one, other = problem.parts
    top = _combined(problem, one.top, other.top)
    return [f"{top}/{_combined(problem, one.bottom, other.bottom)}"]


def _unconverted_tops(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "+-", "fraction"):
        return []
    one, other = problem.parts
    top = _combined(problem, one.top, other.top)
    bottoms = (lcm(one.bottom, other.bottom), one.bottom * other.bottom)
    return [f"{top}/{bottom}" for bottom in bottoms if one.bottom != other.bottom]


def _kept_denominator(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "×", "fraction"):
        return []
    common = lcm(*(parts.bottom for parts in problem.parts))
    return [f"{problem.total * common * common}/{common}"]


def _wrong_inverted(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "÷", "fraction", "mixed", "whole") or problem.forms == {"whole"}:
        return []
    return [lowest_terms(divided(1, problem.total))]


def _with_point(digits: int, bottom: int) -> list[Card]:
    text = as_decimal(Fraction(digits, bottom))
    return [text if text and "." in text else digits // bottom]


def _misaligned(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "+-", "decimal", "whole"):
        return []
    one, other = problem.parts
    if one.bottom == other.bottom:
        return []
    return _with_point(_combined(problem, one.top, other.top), max(one.bottom, other.bottom))


def _no_carry_past_point(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "+", "decimal") or len({each.bottom for each in problem.parts}) > 1:
        return []
    bottom = problem.parts[0].bottom
    wholes = sum(parts.top // bottom for parts in problem.parts)
    after_point = sum(parts.top % bottom for parts in problem.parts)
    return [f"{wholes}.{after_point}"] if after_point >= bottom else []


def _point_as_in_sum(problem: Problem) -> list[Card]:
    if not _is_pair(problem, "×", "decimal"):
        return []
    one, other = problem.parts
    bottom = max(one.bottom, other.bottom)
    # Some children first fill up the shorter number with zeros.
    filled_up = int(problem.total * bottom * bottom)
    return _with_point(one.top * other.top, bottom) + _with_point(filled_up, bottom)


def _bar_as_point(problem: Problem) -> list[Card]:
    form, top, bottom, value = problem.parts[0]
    if problem.signs or not 0 < value < 1:
        return []
    if form == "fraction":
        return [f"0.{bottom}" if top == 1 else f"0.{top}{bottom}", f"{top}.{bottom}"]
    return [f"1/{top}"] if form == "decimal" and top > 1 else []


def _percent_as_digits(problem: Problem) -> list[Card]:
    """The digits of a percent are taken to be those after the point, so that 5% is 0.5."""
    percents = [card for card in problem.cards if str(card).endswith("%")]
    if len(percents) == 1 and (digits := str(percents[0]).removesuffix("%")).isdigit():
        cards = [f"0.{digits}" if card in percents else card for card in problem.cards]
        return (
            [write_like(total_of(with_signs(cards, problem.signs)), cards)] if int(digits) else []
        )
    form, top, _, value = problem.parts[0]
    return [f"{top}%"] if not problem.signs and form == "decimal" and 0 < value < 1 else []


ERRORS: dict[str, Callable[[Problem], list[Card]]] = {
    "ignored_minus": _ignored_minus,
    "reversed": _at_each_step(_reversed),
    "dropped_carry": _at_each_step(_dropped_carry),
    "smaller_from_larger": _at_each_step(_smaller_from_larger),
    "double_negative": _at_each_step(_double_negative),
    "off_by_one": _off_by_one,
    "table_neighbor": _table_neighbor,
    "added_for_times": _added_for_times,
    "times_zero_or_one": _times_zero_or_one,
    "reversed_division": _reversed_division,
    "product_sign": _product_sign,
    "left_to_right": _left_to_right,
    "same_added": _same_added,
    "across": _across,
    "unconverted_tops": _unconverted_tops,
    "kept_denominator": _kept_denominator,
    "wrong_inverted": _wrong_inverted,
    "misaligned": _misaligned,
    "no_carry_past_point": _no_carry_past_point,
    "point_as_in_sum": _point_as_in_sum,
    "bar_as_point": _bar_as_point,
    "percent_as_digits": _percent_as_digits,
}
