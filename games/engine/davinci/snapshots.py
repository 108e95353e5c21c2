"""The rows as one seat sees them, cut out of their game."""

from games.engine.api import JsonObject
from games.engine.davinci.tiles import COLORS
from games.engine.davinci.view import DrawnView, SlotView, View


def snapshot(view: View, move: JsonObject) -> JsonObject:
    rows = [
        [[slot.color, slot.value, slot.face_up, list(slot.misses)] for slot in row]
        for row in view.rows
    ]
    drawn = view.drawn
    # Another player's drawn tile says no more than one in the pile.
    own_drawn = [drawn.color, drawn.value] if drawn and drawn.value is not None else None
    return {
        "top": view.top,
        "dashes": view.dashes,
        "seat": view.seat,
        "rows": rows,
        "drawn": own_drawn,
    }


def restore(saved: JsonObject) -> View:
    rows = tuple(
        tuple(
            SlotView(position, color, value, face_up, tuple(misses))
            for position, (color, value, face_up, misses) in enumerate(row)
        )
        for row in saved["rows"]
    )
    return View(
        seat=saved["seat"],
        top=saved["top"],
        dashes=saved["dashes"],
        phase="guess",
        arranging=(),
        turn=saved["seat"],
        rows=rows,
        cracked=(0,) * len(rows),
        pile=dict.fromkeys(COLORS, 0),
        drawn=DrawnView(*saved["drawn"]) if saved["drawn"] else None,
        missed=False,
        places=(),
        log=(),
        events=0,
    )
