"""The options of Da Vinci Code. Their defaults are the printed game."""

from games.engine.api import Aid, Option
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
CHART = Aid(
    name="chart",
    label=phrase("Chart of tiles seen"),
    help=phrase("In Da Vinci Code, it shows each student which tiles they have seen."),
    when_changed=phrase("no chart of tiles seen"),
    applies_at_home=True,
)
OPTIONS = (TOP, DASHES)
