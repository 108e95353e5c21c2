"""How cards, sums, codes and answers are written within a sentence."""

from games.engine.mystic.cards import Card, Match
from games.engine.mystic.codes import Clue, Code
from games.engine.phrases import Phrase, counted, joined, phrase

COLOR_NAMES = {
    "red": phrase("red"),
    "blue": phrase("blue"),
    "yellow": phrase("yellow"),
    "green": phrase("green"),
    "black": phrase("black"),
    "white": phrase("white"),
}


def card_name(card: Card) -> str:
    return str(card).replace("-", "−")


def written_sum(match: Match) -> str:
    text = ""
    sign = "+"
    for term in match:
        if not isinstance(term, int):
            sign = "−" if term == "-" else "+"
        elif not text:
            text = card_name(term)
        else:
            text += f" {sign} ({card_name(term)})" if term < 0 else f" {sign} {term}"
            sign = "+"
    return text


def code_name(code: Code) -> Phrase:
    return joined(*(COLOR_NAMES[color] for color in code), by="-")


def answer_name(clue: Clue) -> Phrase:
    return phrase(
        "{colors} and {places}",
        colors=counted("{count} color", "{count} colors", clue.colors),
        places=counted("{count} place", "{count} places", clue.places),
    )
