"""The built-in decks, and reading a teacher's own."""

import re
from collections.abc import Iterable

from games.engine.api import Refusal
from games.engine.mystic.cards import SIGN_CARD, Card, Hand, read_card
from games.engine.phrases import phrase

DECK_SIZE = 76
LARGEST_OWN_DECK = 500


def _copies(count: int, cards: Iterable[Card]) -> Hand:
    return tuple(card for card in cards for _ in range(count))


def _signs(count: int) -> Hand:
    return _copies(count, [SIGN_CARD])


DECKS: dict[str, Hand] = {
    "starter": _copies(7, range(1, 11)) + _signs(6),
    "standard": _copies(5, range(1, 13)) + _copies(2, range(-4, 0)) + _signs(8),
    "integers": _copies(3, [*range(1, 13), *range(-10, 0)]) + _copies(2, [0]) + _signs(8),
    "hundred": _copies(1, range(10, 78)) + _signs(8),
}

_ENTRY = re.compile(r"(?P<card>±|[+-]?[0-9]{1,9})(?:x(?P<copies>[0-9]{1,9}))?")


def read_own_deck(text: str) -> Hand:
    """Cards between spaces or commas. "7x4" is four sevens, and "+-" may stand for ±."""
    text = re.sub(r"[−–]", "-", text)
    text = re.sub(r"\+/?-", SIGN_CARD, text)
    text = re.sub(r"\s*[xX×*]\s*(?=[0-9])", "x", text)
    cards: list[Card] = []
    for entry in re.findall(r"[^\s,;]+", text):
        found = _ENTRY.fullmatch(entry)
        if found is None:
            raise Refusal(
                "bad_option",
                phrase(
                    '"{text}" is not a card. Write cards like 7, -3, ± or 7x4.', text=entry[:20]
                ),
            )
        copies = int(found["copies"] or 1)
        if len(cards) + copies > LARGEST_OWN_DECK:
            raise Refusal(
                "bad_option", phrase("A deck can have at most {most} cards.", most=LARGEST_OWN_DECK)
            )
        card = SIGN_CARD if found["card"] == SIGN_CARD else int(found["card"])
        cards += [read_card(card)] * copies
    return tuple(cards)
