"""A row of cards: what it totals, and which cards of a hand it spends."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from games.engine.api import Refusal
from games.engine.arithmetic.cards import (
    PLUS_MINUS,
    SIGNS,
    TIMES_DIVIDE,
    Card,
    Hand,
    Number,
    divided,
    is_number,
    numbers_in,
    parts_of,
    read_card,
    value_of,
)
from games.engine.checks import a_list
from games.engine.phrases import phrase

# Number cards, with a sign card written as the sign that its player chose.
Match = tuple[Card, ...]

# The solver is quick only within these, and so is a child.
MOST_WITH_PRODUCTS = 3
MOST_WITH_FRACTIONS = 4
_CARD_FOR = {"+": PLUS_MINUS, "-": PLUS_MINUS, "×": TIMES_DIVIDE, "÷": TIMES_DIVIDE}


class MatchRules(NamedTuple):
    max_match: int | None = None
    # These need no card, and spend none.
    free_signs: tuple[str, ...] = ()

    def spent_by(self, match: Match) -> Hand:
        paid_for = (term for term in match if term not in self.free_signs)
        return tuple(_CARD_FOR.get(str(term), term) for term in paid_for)

    def hand_after(self, hand: Hand, match: Match) -> Hand:
        """Refuses a match that this hand cannot lay."""
        if self.max_match is not None and len(numbers_in(match)) > self.max_match:
            raise Refusal(
                "too_many_cards",
                phrase("A match can have at most {limit} number cards.", limit=self.max_match),
            )
        rest = without(hand, self.spent_by(match))
        if divides_by_zero(match):
            raise Refusal("divides_by_zero", phrase("Nothing can be divided by zero."))
        return rest

    def can_lay(self, signs: str, hand: Hand) -> bool:
        """Whether the hand has the cards for a match with these signs in its gaps."""
        needed = self.spent_by(tuple(signs.replace("+", "")))
        is_short_enough = self.max_match is None or len(signs) < self.max_match
        return is_short_enough and all(needed.count(card) <= hand.count(card) for card in needed)

    def allows_products(self, cards: Iterable[Card]) -> bool:
        return has_product(self.free_signs) or TIMES_DIVIDE in cards

    def limit_for(self, cards: Sequence[Card]) -> int | None:
        """The highest `max_match` that a game with these cards may have."""
        if self.allows_products(cards):
            return MOST_WITH_PRODUCTS
        are_whole = all(parts_of(card).form == "whole" for card in numbers_in(cards))
        return None if are_whole else MOST_WITH_FRACTIONS


PRINTED_RULES = MatchRules()


def read_match(value: Any) -> Match:
    terms = a_list(value, "The cards of a match")
    if not terms:
        raise Refusal("bad_value", phrase("A match needs at least one card."))
    for index, term in enumerate(terms):
        if term in SIGNS:
            if index in (0, len(terms) - 1) or terms[index - 1] in SIGNS:
                raise Refusal("misplaced_sign", phrase("A sign must go between two number cards."))
        elif not is_number(read_card(term)):
            raise Refusal(
                "misplaced_sign",
                phrase('In a match, a sign card is written as "+", "-", "×" or "÷".'),
            )
    return tuple(terms)


def signs_in(match: Match) -> str:
    """One for each gap between two numbers. Cards side by side are added."""
    return "".join(
        str(earlier) if earlier in SIGNS else "+"
        for earlier, term in pairwise(match)
        if term not in SIGNS
    )


def with_signs(numbers: Sequence[Card], signs: str) -> Match:
    """The match with these in its gaps. A plus is left unwritten, since it would spend a card."""
    terms = [numbers[0]]
    for sign, number in zip(signs, numbers[1:], strict=True):
        terms += [number] if sign == "+" else [sign, number]
    return tuple(terms)


def has_product(terms: Sequence[Card]) -> bool:
    return "×" in terms or "÷" in terms


def divides_by_zero(match: Match) -> bool:
    return "÷" in match and any(
        sign == "÷" and value_of(card) == 0 for sign, card in pairwise(match)
    )


def total_of(match: Match) -> Number:
    """× and ÷ come before + and −, and otherwise work goes from left to right."""
    finished: Number = 0
    latest: Number = 0
    sign: Card = "+"
    for term in match:
        if term in SIGNS:
            sign = term
            continue
        value = value_of(term)
        if sign == "×":
            latest *= value
        elif sign == "÷":
            latest = divided(latest, value)
        else:
            finished += latest
            latest = -value if sign == "-" else value
        sign = "+"
    return finished + latest


def without(hand: Hand, cards: Hand) -> Hand:
    rest = list(hand)
    for card in cards:
        if card not in rest:
            raise Refusal("not_in_hand", phrase("Those cards are not in the player's hand."))
        rest.remove(card)
    return tuple(rest)
