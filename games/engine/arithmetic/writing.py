"""Writing a value as a card, and cards within a sentence."""

from collections.abc import Iterable
from math import lcm

from games.engine.arithmetic.cards import Card, Number, numbers_in, parts_of, value_of
from games.engine.arithmetic.matches import Match, signs_in, total_of

# What two cards of three places can make.
MOST_PLACES = 6


def card_name(card: Card, decimal_mark: str) -> str:
    # A mixed number stays on one line.
    return str(card).replace("-", "−").replace(".", decimal_mark).replace(" ", "\u00a0")


def written_sum(match: Match, decimal_mark: str) -> str:
    first, *others = numbers_in(match)
    pieces = [card_name(first, decimal_mark)]
    for sign, card in zip(signs_in(match), others, strict=True):
        name = card_name(card, decimal_mark)
        pieces += [card_name(sign, decimal_mark), f"({name})" if value_of(card) < 0 else name]
    return " ".join(pieces)


def lowest_terms(value: Number) -> Card:
    return value.numerator if value.denominator == 1 else str(value)


def written_total(match: Match, target: Card) -> Card:
    """What a match makes, in a form that is easy to compare with its target."""
    return match[0] if len(match) == 1 else write_like(total_of(match), (target, *match))


def write_like(value: Number, cards: Iterable[Card]) -> Card:
    """As whoever worked with these cards would write it. It may be too long for a real card."""
    models = [parts for parts in map(parts_of, numbers_in(cards)) if parts.form != "whole"]
    if value.denominator == 1 or not models:
        return lowest_terms(value)
    if models[0].form in ("decimal", "percent"):
        text = as_decimal(value) if models[0].form == "decimal" else as_percent(value)
        return text or lowest_terms(value)
    bottoms = [parts.bottom for parts in models]
    in_common = (lcm(*bottoms[-2:]), value.denominator)
    bottom = next(each for each in (*bottoms, *in_common) if each % value.denominator == 0)
    has_mixed = any(parts.form == "mixed" for parts in models)
    return as_mixed(value, bottom) if has_mixed else as_fraction(value, bottom)


def as_fraction(value: Number, bottom: int) -> str:
    return f"{int(value * bottom)}/{bottom}"


def as_mixed(value: Number, bottom: int) -> Card:
    whole, top = divmod(abs(int(value * bottom)), bottom)
    if not top:
        return int(value)
    return f"{'-' * (value < 0)}{whole} {top}/{bottom}" if whole else as_fraction(value, bottom)


def as_decimal(value: Number) -> str | None:
    """None if it would not end."""
    digits = value * 10**MOST_PLACES
    if digits.denominator != 1:
        return None
    whole, rest = divmod(abs(int(digits)), 10**MOST_PLACES)
    return f"{'-' * (value < 0)}{whole}.{rest:0{MOST_PLACES}}".rstrip("0").removesuffix(".")


def as_percent(value: Number) -> str | None:
    text = as_decimal(value * 100)
    return text and f"{text}%"
