"""Cards, and what each is worth. Two are the same card only if they are written alike."""

import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from games.engine.api import Refusal
from games.engine.checks import is_whole
from games.engine.phrases import phrase

PLUS_MINUS = "±"
TIMES_DIVIDE = "×÷"
SIGNS = ("+", "-", "×", "÷")
LARGEST_CARD = 999

# A whole number, a sign card, or text such as "3/4", "1 1/2", "0.25" or "25%".
Card = int | str
Hand = tuple[Card, ...]
Number = int | Fraction
Form = Literal["whole", "fraction", "mixed", "decimal", "percent"]

_NO_VALUE = (PLUS_MINUS, TIMES_DIVIDE, *SIGNS)
_WHOLE = "(?:0|[1-9][0-9]{0,2})"
_COUNT = "(?:1000|[1-9][0-9]{0,2})"
_PLACES = r"\.[0-9]{1,3}"
_WRITTEN_CARD = re.compile(
    rf"-?(?:(?:0|{_COUNT})/{_COUNT}|[1-9][0-9]{{0,2}} {_COUNT}/{_COUNT}"
    rf"|{_WHOLE}{_PLACES}|{_WHOLE}(?:{_PLACES})?%)"
)


class Parts(NamedTuple):
    """A number as a fraction that is not reduced: "0.30" is 30/100, and "1 1/2" is 3/2."""

    form: Form
    top: int
    bottom: int
    value: Number


def read_card(value: Any) -> Card:
    if is_card(value):
        card: Card = value
        return card
    raise Refusal(
        "bad_value",
        phrase(
            "A card is ±, ×÷, or a number from -{most} to {most}, "
            'such as 7, "3/4", "1 1/2", "0.25" or "25%".',
            most=LARGEST_CARD,
        ),
    )


def is_card(value: Any) -> bool:
    if isinstance(value, str):
        return value in (PLUS_MINUS, TIMES_DIVIDE) or bool(_WRITTEN_CARD.fullmatch(value))
    return is_whole(value) and abs(value) <= LARGEST_CARD


def is_number(card: Card | None) -> bool:
    return card is not None and card not in _NO_VALUE


def numbers_in(cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card not in _NO_VALUE]


def value_of(card: Card) -> Number:
    return card if isinstance(card, int) else parts_of(card).value


@lru_cache(maxsize=8192)
def parts_of(card: Card) -> Parts:
    if isinstance(card, int):
        return Parts("whole", card, 1, card)
    form, top, bottom = _read_digits(card.removeprefix("-"))
    if card.startswith("-"):
        top = -top
    return Parts(form, top, bottom, divided(top, bottom))


def divided(one: Number, other: Number) -> Number:
    """A whole result is an int, which is many times quicker to work with."""
    quotient = Fraction(one, other)
    return quotient.numerator if quotient.denominator == 1 else quotient


def _read_digits(text: str) -> tuple[Form, int, int]:
    if "/" in text:
        whole, _, fraction = text.rpartition(" ")
        top, bottom = map(int, fraction.split("/"))
        return ("mixed", int(whole) * bottom + top, bottom) if whole else ("fraction", top, bottom)
    whole, _, places = text.removesuffix("%").partition(".")
    top, bottom = int(whole + places), 10 ** len(places)
    return ("percent", top, 100 * bottom) if text.endswith("%") else ("decimal", top, bottom)
