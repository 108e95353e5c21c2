"""The topics whose cards are fractions and mixed numbers."""

from math import gcd, lcm

from games.engine.arithmetic.cards import Card, Hand
from games.engine.arithmetic.levels import Level
from games.engine.arithmetic.matches import MatchRules
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.topics.topic import Topic
from games.engine.arithmetic.topics.whole_numbers import wholes
from games.engine.arithmetic.writing import as_fraction, as_mixed, lowest_terms
from games.engine.phrases import Words, phrase


def proper(*bottoms: int) -> Hand:
    return tuple(f"{top}/{bottom}" for bottom in bottoms for top in range(1, bottom))


def reduced(*bottoms: int) -> Hand:
    """The proper fractions that are in lowest terms."""
    pairs = [(top, bottom) for bottom in bottoms for top in range(1, bottom)]
    return tuple(f"{top}/{bottom}" for top, bottom in pairs if gcd(top, bottom) == 1)


def _mixed(fractions: Hand, most: int) -> Hand:
    return tuple(f"{whole} {fraction}" for whole in range(1, most + 1) for fraction in fractions)


def _bottoms(problem: Problem) -> list[int]:
    return sorted(parts.bottom for parts in problem.parts)


def _renaming(summary: Words, deck: Hand, bottoms: Hand) -> Level:
    """Its targets are the same fractions with one of these other denominators."""

    def write(problem: Problem) -> list[Card]:
        others = [int(each) for each in bottoms if each not in _bottoms(problem)]
        fitting = [each for each in others if each % problem.total.denominator == 0]
        return [as_fraction(problem.total, bottom) for bottom in fitting]

    return Level(summary, [deck], ("",), lambda problem: True, write)


_REDUCED = reduced(2, 3, 4, 5, 6, 8, 10, 12)
_UNREDUCED = tuple(card for card in proper(4, 6, 8, 9, 10, 12, 15, 16, 20) if card not in _REDUCED)
EQUIVALENT = Topic(
    key="equivalent_fractions",
    title=phrase("Equivalent fractions"),
    grades=(3, 4),
    years=(3, 5),
    standards=("3.NF.A.3", "4.NF.A.1"),
    rules=MatchRules(2),
    errors=("same_added",),
    levels=(
        _renaming(
            phrase("Halves, thirds, quarters, sixths and eighths"),
            proper(2, 3, 4, 6, 8),
            (2, 3, 4, 6, 8),
        ),
        _renaming(
            phrase("Making a fraction with a larger denominator"),
            reduced(2, 3, 4, 5, 6),
            (4, 6, 8, 10, 12),
        ),
        _renaming(phrase("Simplifying a fraction"), _UNREDUCED, (2, 3, 4, 5, 6)),
        _renaming(
            phrase("From one unsimplified fraction to another"),
            _UNREDUCED,
            (6, 8, 9, 10, 12, 15, 18, 20, 24, 100),
        ),
    ),
)


def _are_like(problem: Problem) -> bool:
    return len(set(_bottoms(problem))) == 1


def _as_mixed(problem: Problem) -> list[Card]:
    return [as_mixed(problem.total, lcm(*_bottoms(problem)))]


_LIKE_DECKS = [proper(bottom) for bottom in (4, 5, 6, 8, 10, 12)]
LIKE_DENOMINATORS = Topic(
    key="like_denominators",
    title=phrase("Fractions with like denominators"),
    grades=(4, 4),
    years=(3, 5),
    standards=("4.NF.B.3",),
    rules=MatchRules(2, ("-",)),
    errors=("across",),
    levels=(
        Level(
            phrase("Adding, up to one whole"),
            _LIKE_DECKS,
            ("+",),
            lambda each: _are_like(each) and each.total <= 1,
        ),
        Level(
            phrase("Adding and subtracting, up to one whole"),
            _LIKE_DECKS,
            ("+", "-"),
            lambda each: _are_like(each) and each.total <= 1,
        ),
        Level(phrase("Going past one whole"), _LIKE_DECKS, ("+", "-"), _are_like, _as_mixed),
        Level(
            phrase("Mixed numbers"),
            [_mixed(proper(bottom), 4) for bottom in (3, 4, 5, 6, 8)],
            ("+", "-"),
            _are_like,
        ),
    ),
)


def _are_unlike(problem: Problem) -> bool:
    return not _are_like(problem)


def _one_divides_other(problem: Problem) -> bool:
    smaller, larger = _bottoms(problem)
    return smaller != larger and larger % smaller == 0


def _over_common_bottom(problem: Problem) -> list[Card]:
    is_whole = problem.total.denominator == 1
    return [int(problem.total) if is_whole else as_fraction(problem.total, lcm(*_bottoms(problem)))]


_RELATED_DECKS = [reduced(*each) for each in ((2, 4, 8), (2, 3, 6), (2, 5, 10), (3, 9), (3, 6, 12))]
UNLIKE_DENOMINATORS = Topic(
    key="unlike_denominators",
    title=phrase("Fractions with unlike denominators"),
    grades=(5, 5),
    years=(5, 6),
    standards=("5.NF.A.1",),
    rules=MatchRules(2, ("-",)),
    errors=("across", "unconverted_tops"),
    levels=(
        Level(
            phrase("Adding, where one denominator is a multiple of the other"),
            _RELATED_DECKS,
            ("+",),
            _one_divides_other,
            _over_common_bottom,
        ),
        Level(
            phrase("Adding and subtracting with such denominators"),
            _RELATED_DECKS,
            ("+", "-"),
            _one_divides_other,
            _over_common_bottom,
        ),
        Level(
            phrase("Any two denominators"),
            [reduced(2, 3, 4, 5), reduced(2, 3, 4, 6, 8), reduced(2, 3, 6, 9), reduced(4, 5, 10)],
            ("+", "-"),
            _are_unlike,
            _over_common_bottom,
        ),
        Level(
            phrase("Mixed numbers"),
            [_mixed(reduced(2, 3, 4, 6), 3), _mixed(reduced(2, 4, 5, 10), 3)],
            ("+", "-"),
            _are_unlike,
            _as_mixed,
        ),
    ),
)


def _has_one_whole(problem: Problem) -> bool:
    return problem.forms == {"whole", "fraction"}


def _straight_across(problem: Problem) -> list[Card]:
    one, other = problem.parts
    is_whole = problem.total.denominator == 1
    return [
        int(problem.total) if is_whole else f"{one.top * other.top}/{one.bottom * other.bottom}"
    ]


def _simplified(problem: Problem) -> list[Card]:
    return [lowest_terms(problem.total)]


_UNITS = tuple(f"1/{bottom}" for bottom in (2, 3, 4, 5, 6, 8))
_SIMPLE = reduced(2, 3, 4, 5)
FRACTION_PRODUCTS = Topic(
    key="fraction_products",
    title=phrase("Multiplying and dividing fractions"),
    grades=(4, 6),
    years=(5, 7),
    standards=("4.NF.B.4", "5.NF.B.4", "5.NF.B.7", "6.NS.A.1"),
    rules=MatchRules(2, ("×", "÷")),
    errors=("kept_denominator", "wrong_inverted"),
    levels=(
        Level(
            phrase("A whole number times a fraction"),
            [(*_SIMPLE, *wholes(2, 6), *wholes(2, 5))],
            ("×",),
            _has_one_whole,
            _straight_across,
        ),
        Level(
            phrase("A fraction times a fraction"),
            [(*_SIMPLE, *_SIMPLE, "1/6", "5/6", "3/8", "5/8", "9/10")],
            ("×",),
            lambda each: True,
            _straight_across,
        ),
        Level(
            phrase("Dividing with unit fractions and whole numbers"),
            [(*_UNITS, *wholes(2, 7))],
            ("÷",),
            _has_one_whole,
            _simplified,
        ),
        Level(
            phrase("Multiplying and dividing any fractions"),
            [reduced(2, 3, 4, 5, 6, 8)],
            ("×", "÷"),
            lambda each: each.total != 1,
            _simplified,
        ),
        Level(
            phrase("Mixed numbers"),
            [(*_mixed(reduced(2, 3, 4), 2), *reduced(2, 3, 4))],
            ("×", "÷"),
            lambda each: "mixed" in each.forms and each.total != 1,
            lambda each: [as_mixed(each.total, each.total.denominator)],
        ),
    ),
)
