"""A class list that a teacher typed or pasted, one name a line."""

import re

from classroom.roster.names import LONGEST_NAME, Name, split_name, tidy

_LIST_MARK = re.compile(r"^(?:[0-9]+(?:[.):] ?| |$)|[•*–-] )")


class BadRoster(Exception):
    """Its message is for the teacher."""


def read_pasted(text: str) -> list[Name]:
    names = []
    for number, raw_line in enumerate(text.splitlines(), start=1):
        line = _LIST_MARK.sub("", tidy(raw_line)).strip(" ,;")
        if not line:
            continue
        if len(line) > LONGEST_NAME:
            raise BadRoster(
                f"Line {number} has over {LONGEST_NAME} characters. Put one name on each line."
            )
        if line.count(",") > 1 or ";" in line:
            raise BadRoster(f"Line {number} looks like several names. Put one name on each line.")
        if "@" in line:
            raise BadRoster(f"Line {number} has an email address. Paste only the names.")
        names.append(split_name(line))
    return names
