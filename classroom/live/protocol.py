"""The messages of the play socket."""

import re
from dataclasses import dataclass
from typing import Any

import orjson

from classroom.access import Place, Seating
from games.engine.api import JsonObject, Refusal
from games.engine.checks import is_whole
from games.engine.position import Position

LARGEST_MESSAGE = 2048
# Past this the server closes the socket, without reading the frame to its end.
LARGEST_FRAME = 65_536
SIGNED_OUT = 4401
TRY_AGAIN_LATER = 1013

_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


@dataclass(frozen=True)
class Ping:
    table: Any
    version: Any


@dataclass(frozen=True)
class MoveMessage:
    id: str
    table: int
    version: int
    move: Any


def decode(text: str | None) -> JsonObject:
    if text is None:
        raise Refusal("malformed", "Messages must be text, not binary.")
    if len(text) > LARGEST_MESSAGE:
        raise Refusal("too_large", f"A message can be at most {LARGEST_MESSAGE} characters.")
    try:
        message = orjson.loads(text)
    except orjson.JSONDecodeError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("malformed", "A message must be a JSON object.")
    return message


def request_id(message: JsonObject) -> str | None:
    given = message.get("id")
    return given if isinstance(given, str) and _REQUEST_ID.fullmatch(given) else None


def read(message: JsonObject) -> Ping | MoveMessage:
    table, version = message.get("table"), message.get("version")
    if message.get("type") == "ping":
        return Ping(table, version)
    if message.get("type") != "move":
        raise Refusal("malformed", '"type" must be "move" or "ping".')
    its_id = request_id(message)
    if its_id is None:
        raise Refusal("malformed", '"id" must be 1 to 64 letters, digits, "-" or "_".')
    if not is_whole(table) or not is_whole(version):
        raise Refusal("malformed", '"table" and "version" must be whole numbers.')
    return MoveMessage(its_id, message["table"], message["version"], message.get("move"))


def lobby(place: Place) -> str:
    return _encode({"type": "lobby", "session_ended": place.session_ended})


def view(place: Place, seating: Seating, position: Position) -> str:
    has_ended = position.has_ended
    return _encode(
        {
            "type": "view",
            "table": seating.table_id,
            "table_number": seating.table_number,
            "version": position.version,
            "game": position.game.key,
            "seat": seating.seat,
            "players": seating.players,
            "waiting_for": position.status.waiting_for,
            "standings": position.standings() if has_ended else None,
            "ended_early": position.ended_early,
            "session_ended": place.session_ended,
            "view": position.view(seating.seat),
        }
    )


def ack(its_id: str, version: int) -> str:
    return _encode({"type": "ack", "id": its_id, "version": version})


def refused(its_id: str | None, refusal: Refusal) -> str:
    return _encode(
        {"type": "refused", "id": its_id, "code": refusal.code, "message": refusal.message}
    )


def pong(table: int | None, version: int | None) -> str:
    return _encode({"type": "pong", "table": table, "version": version})


def _encode(message: JsonObject) -> str:
    return orjson.dumps(message).decode()
