"""Sums of up to four cards of any kind, and matches of up to three with × or ÷.

Both work out every pair of cards once, and look up what the rest of the match would need.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations
from math import lcm
from typing import NamedTuple

from games.engine.arithmetic.cards import Card, Number, divided, value_of
from games.engine.arithmetic.matches import Match


class Sum(NamedTuple):
    # In units of the cards' common denominator.
    total: int
    added: tuple[Card, ...] = ()
    taken: tuple[Card, ...] = ()

    def joined(self, other: "Sum") -> "Sum":
        return Sum(self.total + other.total, self.added + other.added, self.taken + other.taken)


def sums(cards: Sequence[Card], target: Number) -> Iterator[Sum]:
    """At least one for each number of cards added and taken that can make the target."""
    scale = lcm(target.denominator, *(value_of(card).denominator for card in cards))
    goal = int(target * scale)
    singles = [_either_way(card, int(value_of(card) * scale)) for card in cards]
    # The sums of up to two cards that come before the card at hand: by total, one of each size.
    earlier: dict[int, dict[tuple[int, int], Sum]] = defaultdict(dict, {0: {(0, 0): Sum(0)}})
    for index, own in enumerate(singles):
        for ending in _alone_and_with(own, singles[index + 1 :]):
            for start in earlier.get(goal - ending.total, {}).values():
                if start.added or ending.added:
                    yield start.joined(ending)
        for start in _alone_and_with(own, singles[:index]):
            earlier[start.total].setdefault((len(start.added), len(start.taken)), start)


def _either_way(card: Card, amount: int) -> list[Sum]:
    return [Sum(amount, added=(card,)), Sum(-amount, taken=(card,))]


def _alone_and_with(own: list[Sum], others: list[list[Sum]]) -> list[Sum]:
    return own + [one.joined(other) for one in own for each in others for other in each]


def products(cards: Sequence[Card], target: Number, *, with_third: bool) -> Iterator[Match]:
    """At least one for each set of signs, with × or ÷ among them, that can make the target."""
    values = [value_of(card) for card in cards]
    pairs: dict[Number, list[tuple[int, str, int]]] = defaultdict(list)
    for first, second in permutations(range(len(cards)), 2):
        if first < second:
            pairs[values[first] * values[second]].append((first, "×", second))
        if values[second]:
            pairs[divided(values[first], values[second])].append((first, "÷", second))

    for first, sign, second in pairs.get(target, ()):
        yield cards[first], sign, cards[second]
    for third, card in enumerate(cards if with_third else ()):
        for needed, before, after in _places_for(card, target):
            for first, sign, second in pairs.get(needed, ()):
                if third not in (first, second):
                    yield *before, cards[first], sign, cards[second], *after


def _places_for(card: Card, target: Number) -> Iterator[tuple[Number, Match, Match]]:
    """What a product would have to be, with the terms before it and after it."""
    value = value_of(card)
    yield target - value, (), (card,)
    yield target + value, (), ("-", card)
    yield value - target, (card, "-"), ()
    if value:
        yield divided(target, value), (), ("×", card)
        yield target * value, (), ("÷", card)
    elif target == 0:
        # Any other product with a zero is found with the zero in front.
        yield 0, (), ("×", card)
