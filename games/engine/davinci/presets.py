"""Ready-made options for Da Vinci Code."""

from games.engine.api import Length, Preset
from games.engine.phrases import phrase

PRESETS = (
    Preset(
        key="printed",
        title=phrase("As printed"),
        summary=phrase("Black and white tiles from 0 to 11."),
        youngest=10,
        oldest=14,
        options={},
        lengths={2: Length(20, 23), 3: Length(23, 23), 4: Length(23, 23)},
    ),
    Preset(
        key="small",
        title=phrase("Small numbers"),
        summary=phrase("Tiles from 0 to 7, so there is less to keep in mind."),
        youngest=8,
        oldest=11,
        options={"top": 7},
        lengths={2: Length(13, 15), 3: Length(15, 15), 4: Length(15, 15)},
    ),
    Preset(
        key="dashes",
        title=phrase("With dashes"),
        summary=phrase(
            "Two dash tiles can hide anywhere in a row. For a class that knows the game."
        ),
        youngest=12,
        oldest=14,
        options={"dashes": True},
        lengths={2: Length(23, 26), 3: Length(27, 28), 4: Length(29, 29)},
    ),
)
