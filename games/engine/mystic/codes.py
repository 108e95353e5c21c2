"""Color codes, and the answer that a guess gets."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from games.engine.api import Refusal
from games.engine.checks import a_list

COLORS = ("red", "blue", "yellow", "green", "black", "white")
CODE_LENGTH = 3

Code = tuple[str, ...]


@dataclass(frozen=True)
class Clue:
    """A guess at a code, with its public answer."""

    guess: Code
    colors: int
    places: int

    @property
    def breaks_code(self) -> bool:
        return self.places == CODE_LENGTH

    def fits(self, code: Code) -> bool:
        return answer(code, self.guess) == self


def read_code(value: Any, palette: Sequence[str]) -> Code:
    colors = a_list(value, "A code", CODE_LENGTH)
    if any(color not in palette for color in colors):
        raise Refusal("bad_value", f"The colors in this game are: {', '.join(palette)}.")
    return tuple(colors)


def answer(code: Code, guess: Code) -> Clue:
    colors = sum(min(code.count(color), guess.count(color)) for color in set(guess))
    places = sum(secret == guessed for secret, guessed in zip(code, guess, strict=True))
    return Clue(guess, colors, places)


def codes_that_fit(palette: Sequence[str], clues: Iterable[Clue]) -> list[Code]:
    codes = list(product(palette, repeat=CODE_LENGTH))
    for clue in clues:
        codes = [code for code in codes if clue.fits(code)]
    return codes


def codes_left_after(guess: Code, possible: Sequence[Code]) -> float:
    """How many codes a guess leaves on average. Breaking the code leaves none."""
    answers = Counter(answer(code, guess) for code in possible if code != guess)
    return sum(count * count for count in answers.values()) / len(possible)
