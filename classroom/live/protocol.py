"""The messages of the play protocol."""

import re
from dataclasses import dataclass
from typing import Any

import orjson

from classroom.places import Place, Seating
from games import clocks
from games.engine.api import JsonObject, Refusal
from games.engine.checks import is_whole
from games.engine.phrases import phrase
from games.engine.position import Position
from games.live import outage
from games.models import Table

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
    revision: Any


@dataclass(frozen=True)
class MoveMessage:
    id: str
    table: int
    version: int
    move: Any


def decode(text: str | None) -> JsonObject:
    if text is None:
        raise Refusal("malformed", phrase("Messages must be text, not binary."))
    if len(text) > LARGEST_MESSAGE:
        raise Refusal(
            "too_large", phrase("A message can be at most {most} characters.", most=LARGEST_MESSAGE)
        )
    try:
        message = orjson.loads(text)
    except orjson.JSONDecodeError:
        message = None
    if not isinstance(message, dict):
        raise Refusal("malformed", phrase("A message must be a JSON object."))
    return message


def request_id(message: JsonObject) -> str | None:
    given = message.get("id")
    return given if isinstance(given, str) and _REQUEST_ID.fullmatch(given) else None


def read(message: JsonObject) -> Ping | MoveMessage:
    table, version = message.get("table"), message.get("version")
    if message.get("type") == "ping":
        return Ping(table, version, message.get("revision"))
    if message.get("type") != "move":
        raise Refusal("malformed", phrase('"type" must be "move" or "ping".'))
    its_id = request_id(message)
    if its_id is None:
        raise Refusal("malformed", phrase('"id" must be 1 to 64 letters, digits, "-" or "_".'))
    if not is_whole(table) or not is_whole(version):
        raise Refusal("malformed", phrase('"table" and "version" must be whole numbers.'))
    return MoveMessage(its_id, message["table"], message["version"], message.get("move"))


def revision(place: Place) -> int:
    """Changes whenever something other than a move changes what a student is shown."""
    return place.session.revision + (place.seating.revision if place.seating else 0)


def lobby(place: Place) -> str:
    return encode({"type": "lobby", **_lesson(place)})


def view(
    place: Place, seating: Seating, table: Table, position: Position, was_skipped: bool
) -> str:
    return encode(
        {
            **board(position, seating.seat, seating.players),
            "table": seating.table_id,
            "table_number": seating.table_number,
            "covered": seating.is_covered,
            "computers": table.computer_seats,
            "computer_level": table.computer_level,
            "is_solo": seating.is_solo,
            "is_out": position.pieces_left()[seating.seat] is None,
            "skipped": was_skipped,
            "turn_seconds": clocks.seconds_left(table, seating.seat),
            **_lesson(place),
        }
    )


def board(position: Position, seat: int | None, players: list[str]) -> JsonObject:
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


def _lesson(place: Place) -> JsonObject:
    session = place.session
    return {
        "revision": revision(place),
        "name": place.label,
        "language": place.language,
        "is_pair": place.is_pair,
        "wish": place.wish or None,
        "offers_tables": session.offers_tables,
        "lesson_game": session.game,
        "is_home_practice": session.is_home_practice,
        "allows": {
            "side_guesses": session.allows_side_guesses,
            "hints": session.allows_hints,
            "chart": session.allows_chart,
            "solo_games": session.allows_solo_games,
        },
        "paused": session.paused_at is not None,
        "bell_seconds": session.seconds_to_bell,
        "suspended": session.is_suspended,
        "session_ended": session.ended_at is not None,
    }


def ack(its_id: str, version: int) -> str:
    return encode({"type": "ack", "id": its_id, "version": version})


def refused(its_id: str | None, refusal: Refusal) -> str:
    return encode(
        {"type": "refused", "id": its_id, "code": refusal.code, "message": refusal.message}
    )


def pong(table: int | None, version: int | None) -> str:
    trouble = {"unavailable": True} if outage.is_on() else {}
    return encode({"type": "pong", "table": table, "version": version, **trouble})


def encode(message: JsonObject) -> str:
    return orjson.dumps(message).decode()
