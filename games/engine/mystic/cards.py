"""Cards, and what a row of them totals."""

from typing import Any, Final, Literal

from games.engine.api import Refusal
from games.engine.checks import a_list, is_whole
from games.engine.phrases import phrase

SIGN_CARD: Final = "±"
SIGNS = ("+", "-")
LARGEST_CARD = 999

Card = int | Literal["±"]
Hand = tuple[Card, ...]
# A card as it lies in a match: a ± card shows the sign that its player chose.
Term = int | Literal["+", "-"]
Match = tuple[Term, ...]


def read_card(value: Any) -> Card:
    if value == SIGN_CARD:
        return SIGN_CARD
    if not is_whole(value) or abs(value) > LARGEST_CARD:
        raise Refusal(
            "bad_value",
            phrase("A card is ± or a whole number from -{most} to {most}.", most=LARGEST_CARD),
        )
    return int(value)


def read_match(value: Any) -> Match:
    terms = a_list(value, "The cards of a match")
    if not terms:
        raise Refusal("bad_value", phrase("A match needs at least one card."))
    for index, term in enumerate(terms):
        if term in SIGNS:
            if index in (0, len(terms) - 1) or terms[index - 1] in SIGNS:
                raise Refusal(
                    "misplaced_sign", phrase("A ± card must go between two number cards.")
                )
        elif read_card(term) == SIGN_CARD:
            raise Refusal("misplaced_sign", phrase('In a match, a ± card must be "+" or "-".'))
    return tuple(terms)


def total_of(match: Match) -> int:
    total = 0
    subtract = False
    for term in match:
        if isinstance(term, int):
            total += -term if subtract else term
        subtract = term == "-"
    return total


def cards_in(match: Match) -> Hand:
    return tuple(term if isinstance(term, int) else SIGN_CARD for term in match)


def numbers_in(cards: Hand | Match) -> list[int]:
    return [card for card in cards if isinstance(card, int)]


def without(hand: Hand, cards: Hand) -> Hand:
    rest = list(hand)
    for card in cards:
        if card not in rest:
            raise Refusal("not_in_hand", phrase("Those cards are not in the player's hand."))
        rest.remove(card)
    return tuple(rest)
