"""The topics whose cards are decimals and percents, and the one that mixes every kind."""

from collections.abc import Callable, Iterable
from fractions import Fraction

from games.engine.arithmetic.cards import Card, Form, Hand, Number, is_card, parts_of, value_of
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.matches import MatchRules
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.fractions import reduced
from games.engine.arithmetic.topics.topic import Topic
from games.engine.arithmetic.topics.whole_numbers import wholes
from games.engine.arithmetic.writing import as_decimal, as_percent, lowest_terms
from games.engine.phrases import Words, phrase


def _decimals(tops: Iterable[int], bottom: int) -> Hand:
    """Leaves out those that would end in a zero."""
    return tuple(str(as_decimal(Fraction(top, bottom))) for top in tops if top % 10)


def _ends_within(places: int, most: int) -> Callable[[Problem], bool]:
    """For problems with a decimal card, and an answer of at most so many places."""

    def fits(problem: Problem) -> bool:
        is_short = 10**places % problem.total.denominator == 0
        return is_short and problem.total <= most and "decimal" in problem.forms

    return fits


def _differ_in_places(problem: Problem) -> bool:
    return len({parts.bottom for parts in problem.parts}) > 1


_TENTHS = _decimals(range(10), 10)
ADDING_DECIMALS = Topic(
    key="adding_decimals",
    title=phrase("Adding and subtracting decimals"),
    grades=(4, 5),
    years=(5, 6),
    standards=("5.NBT.B.7", "6.NS.B.3"),
    rules=MatchRules(2, ("-",)),
    errors=("misaligned", "no_carry_past_point"),
    levels=(
        Level(phrase("Adding tenths"), [_TENTHS], ("+",), _ends_within(1, 2)),
        Level(
            phrase("Ones and tenths"),
            [(*_decimals(range(60), 10), *wholes(1, 6), *wholes(1, 6))],
            ("+", "-"),
            _ends_within(1, 12),
        ),
        Level(
            phrase("Tenths and hundredths together"),
            [(*_TENTHS * 8, *_decimals(range(80), 100))],
            ("+", "-"),
            _ends_within(2, 2),
        ),
        Level(
            phrase("Numbers of different lengths, to thousandths"),
            [
                (
                    *wholes(2, 30),
                    *_decimals(range(3, 90, 3), 10),
                    *_decimals(range(5, 500, 13), 100),
                    *_decimals(range(15, 900, 31), 1000),
                )
            ],
            ("+", "-"),
            _differ_in_places,
        ),
    ),
)

_SMALL_DECIMALS = (*_TENTHS[1:], "1.2", "1.5", "2.5")
DECIMAL_PRODUCTS = Topic(
    key="decimal_products",
    title=phrase("Multiplying and dividing decimals"),
    grades=(5, 6),
    years=(6, 7),
    standards=("5.NBT.B.7", "6.NS.B.3"),
    rules=MatchRules(2, ("×", "÷")),
    errors=("point_as_in_sum",),
    levels=(
        Level(
            phrase("A decimal times a whole number"),
            [(*_SMALL_DECIMALS, *wholes(2, 9))],
            ("×",),
            lambda each: each.forms == {"decimal", "whole"},
        ),
        Level(
            phrase("A decimal times a decimal"),
            [(*_SMALL_DECIMALS, *_SMALL_DECIMALS, *wholes(2, 6))],
            ("×",),
            _ends_within(2, 20),
        ),
        Level(
            phrase("Dividing with decimals"),
            [
                ("0.2", "0.4", "0.8", "1.6", "2.4", "3.2", "4.8", 2, 4, 8),
                ("0.3", "0.6", "1.2", "1.8", "2.4", "3.6", "4.8", 2, 3, 6),
                ("0.2", "0.5", "1.5", "2.5", "3.5", "4.5", 2, 5, 10),
            ],
            ("÷",),
            lambda each: _ends_within(2, 50)(each) and each.total != 1,
        ),
        Level(
            phrase("Multiplying and dividing, with hundredths"),
            [(*_SMALL_DECIMALS, "0.03", "0.04", "0.05", "0.08", "0.12", "0.25", "0.75", 4, 6, 20)],
            ("×", "÷"),
            lambda each: _ends_within(3, 100)(each) and each.total != 1,
        ),
    ),
)


def _in_forms(value: Number, forms: Iterable[Form]) -> list[Card]:
    written = {
        "fraction": lowest_terms(value),
        "decimal": as_decimal(value),
        "percent": as_percent(value),
    }
    return [card for form in forms if (card := written[form]) and is_card(card)]


def _converting(summary: Words, fractions: Hand, *forms: Form) -> Level:
    deck = tuple(card for each in fractions for card in _in_forms(value_of(each), forms))

    def write(problem: Problem) -> list[Card]:
        return _in_forms(problem.total, [form for form in forms if form not in problem.forms])

    return Level(summary, [deck], ("",), lambda problem: True, write)


_COMMON = reduced(2, 4, 5, 10)
_HARDER = (*reduced(8), "1/20", "3/20", "1/25", "2/25", "1/50", "3/100", "5/4", "3/2", *reduced(5))
_PERCENTS = ("1%", "5%", "10%", "15%", "20%", "25%", "30%", "50%", "75%")
PERCENTS = Topic(
    key="percents",
    title=phrase("Fractions, decimals and percents"),
    grades=(6, 7),
    years=(5, 7),
    standards=("4.NF.C.6", "6.RP.A.3c", "7.EE.B.3"),
    rules=MatchRules(2, ("×",)),
    errors=("bar_as_point", "percent_as_digits"),
    levels=(
        _converting(phrase("Fractions as decimals"), _COMMON, "fraction", "decimal"),
        _converting(
            phrase("Fractions, decimals and percents as one another"),
            (*_COMMON, "1/20"),
            *("fraction", "decimal", "percent"),
        ),
        _converting(
            phrase("Eighths, small percents, and more than 100%"),
            (*_HARDER, "1/2", "3/10"),
            *("fraction", "decimal", "percent"),
        ),
        Level(
            phrase("A percent of a number"),
            [(*_PERCENTS, 20, 40, 60, 80, 100, 120, 200, 300, 400)],
            ("×",),
            lambda each: each.forms == {"percent", "whole"} and each.total.denominator == 1,
        ),
    ),
)


def _either_sign(cards: Hand) -> Hand:
    return (*cards, *(-card if isinstance(card, int) else f"-{card}" for card in cards))


def _has_negative(problem: Problem) -> bool:
    return min(*problem.values, problem.total) < 0


def _is_signed_and_simple(problem: Problem) -> bool:
    is_simple = 100 % problem.total.denominator == 0 and -20 <= problem.total <= 20
    return is_simple and _has_negative(problem) and problem.forms != {"whole"}


def _as_decimal_or_fraction(problem: Problem) -> list[Card]:
    forms = {parts_of(card).form for card in problem.cards}
    is_whole = problem.total.denominator == 1
    form: Form = "decimal" if "decimal" in forms and not is_whole else "fraction"
    return [lowest_terms(problem.total) if is_whole else _in_forms(problem.total, [form])[0]]


SIGNED_NUMBERS = Topic(
    key="signed_numbers",
    title=phrase("Positive and negative numbers"),
    grades=(7, 8),
    years=(7, 8),
    standards=("7.NS.A.1", "7.NS.A.2", "7.NS.A.3"),
    rules=MatchRules(2, ("-", "×", "÷")),
    errors=("ignored_minus", "double_negative", "product_sign"),
    levels=(
        Level(phrase("Adding"), [_either_sign(wholes(1, 10))], ("+",), _has_negative),
        Level(
            phrase("Adding and subtracting"),
            [_either_sign(wholes(1, 12))],
            ("+", "-"),
            _has_negative,
        ),
        Level(
            phrase("Multiplying and dividing"),
            [_either_sign((*wholes(2, 9), 12, 18, 24))],
            ("×", "÷"),
            lambda each: (
                _has_negative(each) and each.total.denominator == 1 and -100 <= each.total <= 100
            ),
        ),
        Level(
            phrase("All four signs, with fractions and decimals"),
            [_either_sign((2, 3, 4, "1/2", "1/4", "3/4", "1 1/2", "0.2", "0.5", "2.5", "0.75"))],
            ("+", "-", "×", "÷"),
            _is_signed_and_simple,
            _as_decimal_or_fraction,
        ),
    ),
)
