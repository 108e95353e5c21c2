"""Reading a game record from a file, however it was saved."""

import codecs
import json
from argparse import ArgumentTypeError
from pathlib import Path
from typing import Any

import chardet

from games.engine.record import BadRecord

LARGEST_FILE = 5_000_000
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def read_record_file(path: Path, encoding: str = "") -> tuple[Any, str]:
    """The record, and the encoding in which it was read."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadRecord(f"The file cannot be read: {error.strerror}.") from error
    if len(content) > LARGEST_FILE:
        raise BadRecord(f"A record can be at most {LARGEST_FILE // 1_000_000} MB.")
    encoding = encoding or _encoding_of(content)
    try:
        return json.loads(content.decode(encoding), parse_float=_number), encoding
    except UnicodeError as error:
        raise BadRecord(f"The file is not {encoding} text, so it is not a game record.") from error
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadRecord(f"The file is not JSON ({where}: {error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise BadRecord("The file is not a game record.") from error


def encoding_argument(name: str) -> str:
    """The type of a command's --encoding."""
    try:
        b"text".decode(name or "ascii", errors="replace")
    except (LookupError, UnicodeError) as error:
        raise ArgumentTypeError(f"{name} is not a known encoding") from error
    return name and codecs.lookup(name).name


def _encoding_of(content: bytes) -> str:
    found = chardet.detect(
        content, include_encodings=[*UNICODE, "cp1252"], max_bytes=LARGEST_FILE, compat_names=False
    )
    if found["encoding"] is None:
        raise BadRecord("The file is not text, so it is not a game record.")
    return found["encoding"]


def _number(text: str) -> int | float:
    """Some programs write 7 as 7.0, which JSON counts as the same number."""
    number = float(text)
    return int(number) if number.is_integer() else number
