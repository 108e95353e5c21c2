"""Reading a game record from a file, however it was saved."""

import json
from pathlib import Path
from typing import Any

import chardet

from games.engine.record import BadRecord

LARGEST_FILE = 5_000_000
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


def read_record_file(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from error
    if len(content) > LARGEST_FILE:
        raise BadRecord(f"A record can be at most {LARGEST_FILE // 1_000_000} MB.")
    try:
        return json.loads(_decode(content), parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"The file is not JSON ({where}: {error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise BadRecord("The file is not a game record.") from error


def _decode(content: bytes) -> str:
    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=LARGEST_FILE)
    if found["encoding"] is None:
        raise BadRecord("The file is not text, so it is not a game record.")
    return content.decode(found["encoding"])


def _number(text: str) -> int | float:
    """Some programs write 7 as 7.0, which JSON counts as the same number."""
    number = float(text)
    return int(number) if number.is_integer() else number
