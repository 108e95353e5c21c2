"""The names on a line, since some lines hold several."""

import re
from collections.abc import Sequence

from classroom.roster import cells, vocabulary
from classroom.roster.names import folded, without_suffix_comma, words_of
from classroom.roster.tables import Reason

# What can stand before a colon and then names, in a list or an email.
_LABELS = vocabulary.GROUP_LABELS | {"to", "cc", "bcc", "para"}
_BEFORE_A_NAME = re.compile(r"(\w+)(?: \d+)?(?::| [-–—]) (.+)")
_OUTSIDE_BRACKETS = r"(?![^()\[\]<>]{0,200}[)\]>])"
_ALWAYS_BETWEEN = re.compile(
    rf"(?:[;&+|•●]|(?<!\b[sdaSDA])/(?!\d)| and | AND | vs\.? | \d\d?[.)] ){_OUTSIDE_BRACKETS}"
)
_COMMA = re.compile(rf"[,、，]{_OUTSIDE_BRACKETS}")  # noqa: RUF001
# Also a part of names such as "Ortega y Gasset".
_SOMETIMES_BETWEEN = re.compile(r" (?:y|e|et|und) ")
_JOINING_WORD = re.compile(r"^\W*[a-z/]+ (?![a-z])")
_ADDRESS_IN_BRACKETS = re.compile(r"<[^<>@]{1,100}@[^<>]{1,100}>,?")


def are_last_name_first(lines: Sequence[str], *, has_heading: bool) -> bool:
    """Whether a comma in this list parts a last name from a first, however long the two are."""
    with_commas = [name for name in map(cells.name_in, lines) if "," in name]
    if len(with_commas) < len(lines) / 2:
        return False
    halves = (half for name in with_commas for half in name.split(","))
    return has_heading or not all(cells.is_whole_name(half) for half in halves)


def names_on(
    line: str, *, last_name_first: bool, is_only_line: bool
) -> list[tuple[str, Reason | None]]:
    """The part of the line for each name, and the doubt about it."""
    label, colon, rest = line.partition(":")
    if colon and cells.name_in(rest) and not _LABELS.isdisjoint(words_of(label)):
        line = rest
    elif (start := _BEFORE_A_NAME.match(line)) and _is_before_a_name(start[1], start[2]):
        line = start[2]
    addresses = len(_ADDRESS_IN_BRACKETS.findall(line))
    line = without_suffix_comma(_ADDRESS_IN_BRACKETS.sub(";", line))
    pieces = _names_among(_ALWAYS_BETWEEN.split(line))
    parts = [part for piece in pieces for part in _split_further(piece, last_name_first)]
    if len(parts) < 2 or (_ends_in_a_note(parts) and len(parts) < (3 if is_only_line else 5)):
        return [(line, None), *((name, Reason.SEVERAL_NAMES) for name in _names_in_note(line))]

    are_whole = all(cells.is_whole_name(cells.name_in(part)) for part in parts)
    if len(parts) == addresses or (len(parts) > 2 and (are_whole or is_only_line)):
        return [(part, None) for part in parts]
    found: list[tuple[str, Reason | None]] = [(part, Reason.SEVERAL_NAMES) for part in parts]
    if len(pieces) == 1 and len(parts) == 2 and "," in line:
        found.append((line, Reason.OR_ONE_NAME))
    return found


def _is_before_a_name(word: str, rest: str) -> bool:
    """As in "Seat 4: Mia Lopez" and "IEP - Mia Lopez"."""
    is_label = folded(word) in vocabulary.NAME_LABELS or (word.isupper() and cells.like_note(word))
    return is_label and cells.is_whole_name(cells.name_in(rest))


def _split_further(piece: str, last_name_first: bool) -> list[str]:
    parts = _names_among(_COMMA.split(piece))
    if len(parts) == 2 and (last_name_first or not cells.is_whole_name(cells.name_in(parts[0]))):
        return [piece]
    if len(parts) > 2:
        return [*parts[:-1], *_SOMETIMES_BETWEEN.split(parts[-1])]
    if len(parts) == 2:
        return parts
    parts = _SOMETIMES_BETWEEN.split(piece)
    are_alike = len({cells.is_whole_name(cells.name_in(part)) for part in parts}) == 1
    return parts if are_alike and "," not in piece else [piece]


def _names_among(parts: Sequence[str]) -> list[str]:
    """The first part with a name, and the later ones that are not notes on it."""
    named = [(part.strip(), name) for part in parts if (name := cells.name_in(part))]
    others = [part for part, name in named[1:] if not _is_a_note_on(named[0][1], name)]
    return [named[0][0], *others] if named else []


def _is_a_note_on(name: str, text: str) -> bool:
    is_dropped = cells.name_in(f"{name}, {text}") == name
    return is_dropped or cells.like_note(text) or text.islower() > name.islower()


def _ends_in_a_note(parts: Sequence[str]) -> bool:
    """As in "Mia Lopez - sits with Ann Lee and Ben Ode"."""
    return any(map(str.isalpha, _after_name(parts[0])))


def _names_in_note(line: str) -> list[str]:
    """What is written like the name before it, as in "Mia Lopez with Ann Lee"."""
    first, names = cells.name_in(line), []
    while line := _JOINING_WORD.sub("", _after_name(line)):
        name = cells.name_in(line)
        is_alike = cells.is_whole_name(name) >= cells.is_whole_name(first)
        if not (name and is_alike and name[0].islower() == first.islower()):
            break
        if _is_a_note_on(first, name) or any(map(str.isdigit, name)):
            break
        names.append(name)
    return names


def _after_name(text: str) -> str:
    name = cells.name_in(text)
    bare = cells.ADDRESS.sub("", cells.BRACKETS.sub("", text))
    return " ".join(bare.split()).partition(name)[2] if name else ""
