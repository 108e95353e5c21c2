"""Reading an answer that a child has typed."""

import re
from typing import Any

from games.engine.api import Refusal
from games.engine.arithmetic.cards import Card, divided, value_of
from games.engine.arithmetic.writing import lowest_terms
from games.engine.phrases import phrase

LONGEST_ANSWER = 20
_NUMBER = r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)"


def read_answer(typed: Any, decimal_mark: str) -> Card:
    """Written like a card, and no more simplified than it was typed. "2/0" is an answer too."""
    text = _plain(typed, decimal_mark) if isinstance(typed, str) else ""
    if len(text) <= LONGEST_ANSWER:
        if re.fullmatch(rf"{_NUMBER}%?", text):
            number = _number(text.removesuffix("%"))
            return f"{number}%" if text.endswith("%") else number
        if found := re.fullmatch(r"(-?[0-9]+) ([0-9]+)/(0*[1-9][0-9]*)", text):
            return found[0]
        if found := re.fullmatch(rf"({_NUMBER})/({_NUMBER})", text):
            return _fraction(_number(found[1]), _number(found[2]))
    raise Refusal("bad_value", phrase("Type one number as your answer."))


def _plain(text: str, decimal_mark: str) -> str:
    text = re.sub(r" ?([/%]) ?", r"\1", " ".join(text.split())).replace("−", "-")
    if decimal_mark == "." and re.fullmatch(r"-?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?", text):
        return text.replace(",", "")
    return text.replace(",", ".")


def _number(text: str) -> Card:
    whole, _, places = text.removeprefix("-").partition(".")
    if not places:
        return int(text.removesuffix("."))
    return f"{'-' * text.startswith('-')}{int(whole or 0)}.{places}"


def _fraction(top: Card, bottom: Card) -> Card:
    if value_of(bottom) == 0:
        return f"{top}/0"
    if isinstance(top, int) and isinstance(bottom, int):
        return f"{top}/{bottom}" if bottom > 0 else f"{-top}/{-bottom}"
    return lowest_terms(divided(value_of(top), value_of(bottom)))
