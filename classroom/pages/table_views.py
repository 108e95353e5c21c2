"""A table as the browser draws it, whether it comes by a socket or inside a page."""

import orjson

from games.engine.api import JsonObject
from games.engine.position import Position


def view_message(position: Position, seat: int | None, players: list[str]) -> JsonObject:
    """What it takes to draw a table for one seat, or for the public."""
    return {
        "type": "view",
        "version": position.version,
        "game": position.game.key,
        "seat": seat,
        "players": players,
        "waiting_for": position.status.waiting_for,
        "standings": position.standings() if position.has_ended else None,
        "ended_early": position.ended_early,
        "view": position.view(seat),
    }


def as_plain_json(message: JsonObject) -> JsonObject:
    """A view holds dataclasses, which Django's `json_script` cannot write."""
    plain: JsonObject = orjson.loads(orjson.dumps(message))
    return plain
