"""The messages of the play protocol."""

import re
from typing import Any

import orjson

from games.engine.api import JsonObject, Refusal
from games.engine.checks import is_whole
from games.engine.phrases import phrase
from games.engine.values import immutable
from games.live import outage

LARGEST_MESSAGE = 2048
# Close codes.
SIGNED_OUT = 4401
TOO_MANY_SOCKETS = 4429
FRAME_TOO_LARGE = 1009
TRY_AGAIN_LATER = 1013

_REQUEST_ID = re.compile(r"[A-Za-z0-9_-]{1,64}")


@immutable
class Ping:
    table: Any
    version: Any
    revision: Any


@immutable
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


def ack(its_id: str, version: int) -> bytes:
    return orjson.dumps({"type": "ack", "id": its_id, "version": version})


def refused(its_id: str | None, refusal: Refusal) -> bytes:
    return orjson.dumps(
        {"type": "refused", "id": its_id, "code": refusal.code, "message": refusal.message}
    )


def pong(table: int | None, version: int | None, rest_seconds: float) -> bytes:
    message: JsonObject = {"type": "pong", "table": table, "version": version}
    if outage.is_on():
        message["unavailable"] = True
    elif rest_seconds:
        message["rest_seconds"] = rest_seconds
    return orjson.dumps(message)
