"""The options of Da Vinci Code. Their defaults are the printed game."""

from games.engine.api import Option
from games.engine.checks import number_choices

TOP = Option("top", "Highest number", 11, number_choices(7, 11), "Lower is easier and quicker.")
DASHES = Option(
    "dashes", "Play with dashes", False, help="Two dash tiles can hide anywhere in a row. Harder."
)
OPTIONS = (TOP, DASHES)
