"""The parts of an avatar that a student can choose. static/site/avatar.js draws them."""

from collections.abc import Collection
from typing import NamedTuple

from games.engine.phrases import Words, phrase


class Part(NamedTuple):
    # Which character of a look it is.
    position: int
    title: Words
    names: tuple[Words, ...]
    # If so, only its first choice comes without a badge.
    is_earned: bool = False


FUR = Part(
    0,
    phrase("Color"),
    (
        *(phrase("Coral"), phrase("Orange"), phrase("Yellow"), phrase("Green")),
        *(phrase("Mint"), phrase("Blue"), phrase("Purple"), phrase("Pink")),
    ),
)
EARS = Part(
    1,
    phrase("Ears"),
    (
        *(phrase("Cat ears"), phrase("Bear ears"), phrase("Rabbit ears")),
        *(phrase("Antenna"), phrase("Spikes"), phrase("Dog ears")),
    ),
)
HAT = Part(
    2,
    phrase("Hat"),
    (
        *(phrase("No hat"), phrase("Cap"), phrase("Party hat")),
        *(phrase("Detective’s hat"), phrase("Wizard’s hat"), phrase("Crown")),
    ),
    is_earned=True,
)
EXTRA = Part(
    3,
    phrase("Extra"),
    (phrase("No extra"), phrase("Glasses"), phrase("Bow tie"), phrase("Mustache"), phrase("Star")),
    is_earned=True,
)
PARTS = (FUR, EARS, HAT, EXTRA)
# The fur and the ears go by the student's name.
FIRST_LOOK = "--00"


class Choice(NamedTuple):
    part: Part
    number: int

    @property
    def key(self) -> str:
        return f"{self.part.position}-{self.number}"

    @property
    def name(self) -> Words:
        return self.part.names[self.number]

    def applied_to(self, look: str) -> str:
        characters = list(look or FIRST_LOOK)
        characters[self.part.position] = str(self.number)
        return "".join(characters)


def choices_with(prizes: Collection[Choice]) -> list[Choice]:
    """All that a student with these prizes may choose."""
    won = {each.key for each in prizes}
    every = [Choice(part, number) for part in PARTS for number in range(len(part.names))]
    return [each for each in every if not (each.part.is_earned and each.number) or each.key in won]
