"""Join codes and login codes, made for children to read and type."""

import secrets
import unicodedata
from collections.abc import Callable

# No two look alike, and without vowels they spell no words.
ALPHABET = "CDFHJKMNPRTWXY234679"
JOIN_CODE_LENGTH = 6
LOGIN_CODE_LENGTH = 9
_GROUP = 3


def new_code(length: int, is_taken: Callable[[str], bool]) -> str:
    while True:
        code = "".join(secrets.choice(ALPHABET) for _ in range(length))
        if not is_taken(code):
            return code


def normalized(typed: str) -> str:
    """A code as it is stored, whatever case, spaces and dashes it was typed with."""
    plain = unicodedata.normalize("NFKC", typed).upper()
    return "".join(character for character in plain if character.isalnum())


def spaced(code: str) -> str:
    return " ".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP))
