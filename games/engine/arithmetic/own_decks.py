"""Reading a deck as a teacher types it."""

import re
import unicodedata
from typing import NamedTuple

from games.engine.api import Refusal
from games.engine.arithmetic.cards import PLUS_MINUS, TIMES_DIVIDE, Card, Hand, read_card
from games.engine.phrases import phrase

LARGEST_OWN_DECK = 500

_NUMBER = r"[+-]?[0-9.,/%_]{1,20}"
_ENTRY = re.compile(rf"(?P<card>±|×÷|{_NUMBER})(?:x(?P<copies>[0-9]{{1,9}}))?")
# One comma between digits, with none in the rest of that entry. "1,2,3" can only be a list.
_COMMA_BETWEEN_DIGITS = re.compile(
    r"(?<![^\s;])([+-]?[0-9]+),([0-9]{1,3}%?(?:x[0-9]+)?)(?=,?(?:[\s;]|$))"
)
_WHOLE_THEN_FRACTION = re.compile(r"(?<![^\s,;])(-?[1-9][0-9]*) +([0-9]+)/([0-9]+)")


class Reading(NamedTuple):
    """The teacher's answers to the two questions that a deck's text can raise."""

    # Whether "0,5" is a decimal, or two cards.
    has_decimal_commas: bool = False
    # Whether "1 1/2" is a mixed number, or two cards. Only spaces between cards leave that open.
    has_mixed_numbers: bool = True


def read_own_deck(text: str, reading: Reading) -> Hand:
    """Cards between spaces, commas or semicolons. "7x4" is four sevens."""
    text = _plain(text)
    if reading.has_decimal_commas:
        text = _COMMA_BETWEEN_DIGITS.sub(r"\1.\2", text)
    if reading.has_mixed_numbers:
        text = _WHOLE_THEN_FRACTION.sub(_as_mixed_number, text)
    cards: list[Card] = []
    for entry in re.findall(r"[^\s,;]+", text):
        found = _ENTRY.fullmatch(entry)
        if found is None:
            raise Refusal(
                "bad_option",
                phrase(
                    '"{text}" is not a card. Write cards like 7, -3, 3/4, 0.5, 25%, ± or ×÷.',
                    text=entry[:20],
                ),
            )
        copies = int(found["copies"] or 1)
        if len(cards) + copies > LARGEST_OWN_DECK:
            raise Refusal(
                "bad_option", phrase("A deck can have at most {most} cards.", most=LARGEST_OWN_DECK)
            )
        cards += [_card(found["card"])] * copies
    return tuple(cards)


def doubtful_comma(text: str) -> str | None:
    """The first entry that may be a decimal or two cards."""
    found = _COMMA_BETWEEN_DIGITS.search(_plain(text))
    return found and found[0]


def doubtful_mixed_number(text: str) -> str | None:
    """The first that may be a mixed number or two cards, where only spaces part the cards."""
    text = _plain(text)
    for found in _WHOLE_THEN_FRACTION.finditer(text):
        before = re.split(r"[,;\n]", text[: found.start()])[-1]
        after = re.split(r"[,;\n]", text[found.end() :])[0]
        stands_alone = not before.strip() and re.fullmatch(r"(x[0-9]+)?\s*", after)
        if _is_proper(found) and not stands_alone:
            return found[0]
    return None


def _plain(text: str) -> str:
    """With one way to write each sign, and "_" within a mixed number that leaves no doubt."""
    text = re.sub(r"(?<=[0-9])(?=[¼-¾⅐-⅞])", "_", text)
    text = unicodedata.normalize("NFKC", text).replace("\N{FRACTION SLASH}", "/")
    text = re.sub(r"[−–]", "-", text)
    text = re.sub(r"\+/?-", PLUS_MINUS, text)
    text = re.sub(r"(?<=[0-9]) %", "%", text)
    # Until the end, a ×÷ card is a character that cannot be taken for a count of copies.
    text = re.sub(r"[×*]/?[÷/]|(?<![^\s,;])÷", "\0", text)
    text = re.sub(r"(?<![^\s,;])[×*](?!\s*[0-9])", "\0", text)
    text = re.sub(r"\s*[xX×*]\s*(?=[0-9])", "x", text)
    return text.replace("\0", TIMES_DIVIDE)


def _is_proper(found: re.Match[str]) -> bool:
    return len(found[0]) < 20 and 0 < int(found[2]) < int(found[3])


def _as_mixed_number(found: re.Match[str]) -> str:
    return f"{found[1]}_{found[2]}/{found[3]}" if _is_proper(found) else found[0]


def _card(text: str) -> Card:
    if re.fullmatch(r"[+-]?[0-9]+", text):
        return read_card(int(text))
    with_zero = re.sub(r"^(-?)\.", r"\g<1>0.", text.removeprefix("+"))
    return read_card(with_zero.replace("_", " "))
