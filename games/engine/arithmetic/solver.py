"""Which matches a hand holds."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from games.engine.arithmetic import short_matches
from games.engine.arithmetic.cards import (
    PLUS_MINUS,
    TIMES_DIVIDE,
    Card,
    Hand,
    Number,
    is_number,
    numbers_in,
    value_of,
)
from games.engine.arithmetic.matches import PRINTED_RULES, Match, MatchRules, with_signs
from games.engine.arithmetic.whole_sums import Size, WholeSums

# Longer matches are legal, but no child would find them, so we never play or suggest one.
MOST_NUMBERS_SUGGESTED = 4


class Shape(NamedTuple):
    """How many number cards a match has, and how many of each sign but plus."""

    numbers: int
    subtracted: int = 0
    multiplied: int = 0
    divided: int = 0

    @classmethod
    def of(cls, match: Match) -> "Shape":
        return cls(len(numbers_in(match)), match.count("-"), match.count("×"), match.count("÷"))

    @property
    def products(self) -> int:
        return self.multiplied + self.divided


class Matches:
    """Every shape of match with which a hand can make a target, and an example of each."""

    def __init__(self, hand: Hand, target: Number, rules: MatchRules = PRINTED_RULES) -> None:
        self._hand, self._rules = hand, rules
        numbers = numbers_in(hand)
        self._most_numbers = rules.max_match or len(numbers)
        self._examples = self._sums(numbers, target)
        if rules.allows_products(hand):
            for match in short_matches.products(numbers, target, with_third=rules.max_match != 2):
                self._examples.setdefault(Shape.of(match), partial(tuple, match))
        self.shapes = [shape for shape in self._examples if self._can_lay(shape)]

    @property
    def shortest(self) -> int:
        """Like `longest`, this counts the cards that a match spends."""
        return min(map(self._fewest_cards, self.shapes), default=0)

    @property
    def longest(self) -> int:
        return max(map(self._most_cards, self.shapes), default=0)

    def simplest(self, most_numbers: int = MOST_NUMBERS_SUGGESTED) -> Match | None:
        """A match of the fewest cards, if there is one within `most_numbers`."""

        def effort(shape: Shape) -> tuple[int, ...]:
            # A game has × or ÷ so that they are practiced.
            return self._fewest_cards(shape), not shape.products, shape.subtracted

        shapes = [shape for shape in self.shapes if shape.numbers <= most_numbers]
        return self._examples[min(shapes, key=effort)]() if shapes else None

    def fullest(self) -> Match | None:
        """A match of the most cards, if there is one that we would play."""
        shapes = [shape for shape in self.shapes if shape.numbers <= MOST_NUMBERS_SUGGESTED]
        if not shapes:
            return None
        shape = max(shapes, key=lambda shape: (self._most_cards(shape), -shape.subtracted))
        example = self._examples[shape]()
        spare = self._most_cards(shape) - self._fewest_cards(shape)
        terms = [example[0]]
        for earlier, term in pairwise(example):
            if spare and is_number(earlier) and is_number(term):
                terms.append("+")
                spare -= 1
            terms.append(term)
        return tuple(terms)

    def _sums(self, numbers: list[Card], target: Number) -> dict[Shape, Callable[[], Match]]:
        """Examples are left until they are asked for, since a long one takes time to find."""
        whole = [card for card in numbers if isinstance(card, int)]
        if whole != numbers or target.denominator != 1:
            return {
                Shape(len(added + taken), len(taken)): partial(_written, added, taken)
                for _, added, taken in short_matches.sums(numbers, target)
            }
        is_minus_free = "-" in self._rules.free_signs
        most_subtracted = len(whole) if is_minus_free else self._hand.count(PLUS_MINUS)
        sums = WholeSums(whole, self._most_numbers, most_subtracted)

        def example(size: Size) -> Match:
            return _written(*sums.example(size, int(target)))

        return {Shape(*size): partial(example, size) for size in sums.sizes_for(int(target))}

    def _sign_cards(self, shape: Shape) -> tuple[int, int]:
        """How many ± cards it needs, and how many ×÷ cards."""
        free = self._rules.free_signs
        times = 0 if "×" in free else shape.multiplied
        divide = 0 if "÷" in free else shape.divided
        return 0 if "-" in free else shape.subtracted, times + divide

    def _can_lay(self, shape: Shape) -> bool:
        plus_minus, times_divide = self._sign_cards(shape)
        return (
            shape.numbers <= self._most_numbers
            and plus_minus <= self._hand.count(PLUS_MINUS)
            and times_divide <= self._hand.count(TIMES_DIVIDE)
        )

    def _fewest_cards(self, shape: Shape) -> int:
        return shape.numbers + sum(self._sign_cards(shape))

    def _most_cards(self, shape: Shape) -> int:
        # A spare ± can be played as a plus in any gap that has no sign.
        spare = self._hand.count(PLUS_MINUS) - self._sign_cards(shape)[0]
        gaps = shape.numbers - 1 - shape.subtracted - shape.products
        return self._fewest_cards(shape) + min(spare, gaps)


def _written(added: Sequence[Card], taken: Sequence[Card]) -> Match:
    numbers = [*sorted(added, key=value_of, reverse=True), *taken]
    return with_signs(numbers, "+" * (len(added) - 1) + "-" * len(taken))
