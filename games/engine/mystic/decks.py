"""The built-in decks."""

from collections.abc import Iterable

from games.engine.arithmetic import PLUS_MINUS, Card, Hand

DECK_SIZE = 76


def _copies(count: int, cards: Iterable[Card]) -> Hand:
    return tuple(card for card in cards for _ in range(count))


def _signs(count: int) -> Hand:
    return _copies(count, [PLUS_MINUS])


DECKS: dict[str, Hand] = {
    "starter": _copies(7, range(1, 11)) + _signs(6),
    "standard": _copies(5, range(1, 13)) + _copies(2, range(-4, 0)) + _signs(8),
    "integers": _copies(3, [*range(1, 13), *range(-10, 0)]) + _copies(2, [0]) + _signs(8),
    "hundred": _copies(1, range(10, 78)) + _signs(8),
}
