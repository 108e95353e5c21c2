"""Ready-made options for Mystic Codes."""

from games.engine.api import Length, Preset
from games.engine.phrases import phrase

_SHORT = {"hand": 8, "colors": 4, "max_match": 4}

PRESETS = (
    Preset(
        key="printed",
        title=phrase("As printed"),
        summary=phrase("16 cards and 6 colors. Sums to 12, with a few negatives."),
        youngest=10,
        oldest=14,
        options={},
        lengths={2: Length(107, 153), 3: Length(154, 206), 4: Length(184, 240)},
    ),
    Preset(
        key="integers",
        title=phrase("Negative numbers"),
        summary=phrase("The short form with −10 to 12, for signed arithmetic."),
        youngest=12,
        oldest=14,
        options={"deck": "integers", **_SHORT},
        lengths={2: Length(49, 76), 3: Length(73, 102), 4: Length(93, 123)},
    ),
    Preset(
        key="short",
        title=phrase("Short form"),
        summary=phrase("8 cards, 4 colors, and at most 4 numbers in a match."),
        youngest=10,
        oldest=14,
        options=_SHORT,
        lengths={2: Length(50, 78), 3: Length(72, 99), 4: Length(92, 123)},
    ),
    Preset(
        key="starter",
        title=phrase("First sums"),
        summary=phrase("The short form with 1 to 10 only, for bonds to 10."),
        youngest=8,
        oldest=9,
        options={"deck": "starter", **_SHORT},
        lengths={2: Length(51, 79), 3: Length(75, 102), 4: Length(93, 119)},
    ),
    Preset(
        key="hundred",
        title=phrase("Two digits"),
        summary=phrase("12 two-digit cards and 4 colors, for carrying and borrowing."),
        youngest=9,
        oldest=12,
        options={"deck": "hundred", **_SHORT, "hand": 12},
        lengths={2: Length(98, 147), 3: Length(146, 205), 4: Length(185, 235)},
    ),
)
