"""Which matches a hand holds, found without trying them one by one."""

from typing import NamedTuple

from games.engine.mystic.cards import SIGN_CARD, Hand, Match, Term, numbers_in

# Longer matches are legal, but no child would find them, so we never play or suggest one.
MOST_NUMBERS_SUGGESTED = 4


class Shape(NamedTuple):
    """How many number cards a match has, and how many of those it subtracts."""

    numbers: int
    subtracted: int

    @property
    def fewest_cards(self) -> int:
        return self.numbers + self.subtracted


class Matches:
    """Every way in which a hand can make a target.

    For each shape, the totals that it can reach are the set bits of one integer, so taking
    a card into all of them at once is a single shift.
    """

    def __init__(self, hand: Hand, target: int, max_match: int | None) -> None:
        self._numbers = numbers_in(hand)
        self._signs = hand.count(SIGN_CARD)
        self._most_numbers = max_match or len(self._numbers)
        self._target = target
        self._zero_bit = sum(abs(number) for number in self._numbers)
        # Item n holds the totals within reach of the first n number cards.
        self._totals = [{Shape(0, 0): 1 << self._zero_bit}]
        for number in self._numbers:
            self._totals.append(self._with_card(self._totals[-1], number))
        # The first card of a match has no ± before it, so it cannot be subtracted.
        self.shapes = [
            shape
            for shape in self._totals[-1]
            if shape.subtracted < shape.numbers and self._reaches(-1, shape, target)
        ]

    @property
    def shortest(self) -> int:
        return min((shape.fewest_cards for shape in self.shapes), default=0)

    @property
    def longest(self) -> int:
        return max(map(self._most_cards, self.shapes), default=0)

    def simplest(self, most_numbers: int = MOST_NUMBERS_SUGGESTED) -> Match | None:
        """A match of the fewest cards, if there is one within `most_numbers`."""
        shapes = [shape for shape in self.shapes if shape.numbers <= most_numbers]
        if not shapes:
            return None
        return self._example(min(shapes, key=lambda shape: (shape.fewest_cards, shape.subtracted)))

    def fullest(self) -> Match | None:
        """A match of the most cards, if there is one that we would play."""
        shapes = [shape for shape in self.shapes if shape.numbers <= MOST_NUMBERS_SUGGESTED]
        if not shapes:
            return None
        shape = max(shapes, key=lambda shape: (self._most_cards(shape), -shape.subtracted))
        terms = list(self._example(shape))
        for gap in range(self._most_cards(shape) - shape.fewest_cards):
            terms.insert(2 * gap + 1, "+")
        return tuple(terms)

    def _most_cards(self, shape: Shape) -> int:
        # A spare ± can be played as a plus in any gap.
        return shape.numbers + min(self._signs, shape.numbers - 1)

    def _with_card(self, totals: dict[Shape, int], number: int) -> dict[Shape, int]:
        grown = dict(totals)
        for (numbers, subtracted), bits in totals.items():
            if numbers == self._most_numbers:
                continue
            added = Shape(numbers + 1, subtracted)
            grown[added] = grown.get(added, 0) | _shifted(bits, number)
            if subtracted < self._signs:
                taken = Shape(numbers + 1, subtracted + 1)
                grown[taken] = grown.get(taken, 0) | _shifted(bits, -number)
        return grown

    def _reaches(self, cards: int, shape: Shape, total: int) -> bool:
        bit = self._zero_bit + total
        return bit >= 0 and bool(self._totals[cards].get(shape, 0) >> bit & 1)

    def _example(self, shape: Shape) -> Match:
        added: list[int] = []
        taken: list[Term] = []
        rest = self._target
        for index, number in reversed(list(enumerate(self._numbers))):
            if self._reaches(index, shape, rest):
                continue
            shape = Shape(shape.numbers - 1, shape.subtracted)
            if self._reaches(index, shape, rest - number):
                added.append(number)
                rest -= number
            else:
                shape = Shape(shape.numbers, shape.subtracted - 1)
                taken += ["-", number]
                rest += number
        return (*sorted(added, reverse=True), *taken)


def _shifted(bits: int, by: int) -> int:
    return bits << by if by >= 0 else bits >> -by
