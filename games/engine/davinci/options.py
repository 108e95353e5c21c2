"""The options of Da Vinci Code. Their defaults are the printed game."""

from games.engine.api import Option
from games.engine.checks import number_choices
from games.engine.phrases import phrase

TOP = Option(
    "top",
    phrase("Highest number"),
    11,
    number_choices(7, 11),
    phrase("Lower is easier and quicker."),
)
DASHES = Option(
    "dashes",
    phrase("Play with dashes"),
    False,
    help=phrase("Two dash tiles can hide anywhere in a row. Harder."),
)
OPTIONS = (TOP, DASHES)
