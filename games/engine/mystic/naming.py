"""How codes and answers are written within a sentence."""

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


def code_name(code: Code) -> Phrase:
    return joined(*(COLOR_NAMES[color] for color in code), by="-")


def answer_name(clue: Clue) -> Phrase:
    return phrase(
        "{colors} and {places}",
        colors=counted("{count} color", "{count} colors", clue.colors),
        places=counted("{count} place", "{count} places", clue.places),
    )
