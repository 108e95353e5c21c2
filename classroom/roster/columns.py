"""Which column holds what."""

import re
from collections.abc import Sequence
from enum import StrEnum

from classroom.roster import looks, vocabulary
from classroom.roster.headings import KNOWN_HEADINGS, columns_headed, heading_key
from classroom.roster.names import folded, leading_capitals
from classroom.roster.sheets import Row, values_in, width_of


class Use(StrEnum):
    NONE = "none"
    FULL = "name"
    FAMILY_FIRST = "family-first"
    GIVEN = "given"
    FAMILY = "family"
    SECOND_FAMILY = "second-family"
    PREFERRED_GIVEN = "preferred-given"
    PREFERRED_FAMILY = "preferred-family"
    ID = "id"


_HEADINGS = {
    Use.GIVEN: vocabulary.GIVEN,
    Use.FAMILY: vocabulary.FAMILY,
    Use.SECOND_FAMILY: vocabulary.SECOND_FAMILY,
    Use.PREFERRED_GIVEN: vocabulary.PREFERRED_GIVEN,
    Use.PREFERRED_FAMILY: vocabulary.PREFERRED_FAMILY,
    Use.FULL: vocabulary.FULL + vocabulary.ANY_NAME,
    Use.FAMILY_FIRST: vocabulary.FAMILY_FIRST,
}
_WITH_A_FIRST_NAME = (Use.GIVEN, Use.FULL, Use.FAMILY_FIRST)
_MAY_HEAD_IDS = re.compile(r"(?i)(\b|_)(id|no|nr|num|number|n[º°]|n[uú]m[eé]ro|c[oó]d\w+)\b")
_PRIVATE = re.compile(r"(?i)pass|contrase|kennwort|secret|\bpin\b|phone|tel[eé]?f|mobil|\bsen\b")


def uses_by_heading(header: Row, rows: Sequence[Row]) -> dict[int, Use]:
    """A use goes to two columns only where one heading stands over different names."""
    found = {use: _name_columns(header, rows, words) for use, words in _HEADINGS.items()}
    found = _without_spare_names({use: each for use, each in found.items() if each}, rows)
    if Use.FULL in found and starts_with_capitals(values_in(rows, found[Use.FULL][0])):
        found[Use.FAMILY_FIRST] = found.pop(Use.FULL)
    uses = {column: use for use, columns in found.items() for column in columns}
    for column in columns_headed(header, vocabulary.ID):
        if _tells_people_apart(values_in(rows, column)):
            return uses | {column: Use.ID}
    return uses


def starts_with_capitals(names: Sequence[str]) -> bool:
    """Whether names are written as "DUPONT Marie". One "JJ Smith" does not make it so."""
    return len(names) > 1 and looks.most(names, leading_capitals)


def likely_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that could hold names or ids, by their looks alone."""
    columns = range(width_of(rows))
    return [each for each in columns if could_be_names(rows, each) or _could_be_ids(rows, each)]


def could_be_names(rows: Sequence[Row], column: int) -> bool:
    values = values_in(rows, column)
    is_varied = len(set(values)) > len(rows) / 2
    return is_varied and looks.most(values, lambda value: looks.like_name(value) and value[1:])


def other_columns(header: Row, rows: Sequence[Row], with_names: bool) -> list[int]:
    """Columns that the teacher might prefer. The rest go no further, as they may be private."""
    offered = []
    for column, heading in enumerate(header.cells):
        key = heading_key(heading)
        if key in vocabulary.ID or (_MAY_HEAD_IDS.search(heading) and not _PRIVATE.search(heading)):
            is_offered = _could_be_ids(rows, column)
        elif any(key in words for words in _HEADINGS.values()):
            is_offered = bool(values_in(rows, column))
        else:
            is_offered = with_names and could_hold_unknown_names(header, rows, column)
        if is_offered:
            offered.append(column)
    return offered


def could_hold_unknown_names(header: Row, rows: Sequence[Row], column: int) -> bool:
    heading = header[column]
    is_unknown = heading_key(heading) not in KNOWN_HEADINGS and not _PRIVATE.search(heading)
    is_capitalized = looks.most(values_in(rows, column), str.istitle)
    return is_unknown and is_capitalized and could_be_names(rows, column)


def _name_columns(header: Row, rows: Sequence[Row], words: Sequence[str]) -> list[int]:
    headed = columns_headed(header, words)
    usable = [column for column in headed if _holds_words(values_in(rows, column))]
    if not usable:
        return []
    # "Student" can also head the students' numbers.
    best, *others = sorted(usable, key=lambda column: _could_be_ids(rows, column))
    rivals = [
        column
        for column in others
        if heading_key(header[column]) == heading_key(header[best])
        and values_in(rows, column) != values_in(rows, best)
    ]
    return [best, *rivals]


def _without_spare_names(found: dict[Use, list[int]], rows: Sequence[Row]) -> dict[Use, list[int]]:
    """Settle what a column of whole names is for, beside columns of first or last names."""
    found = dict(found)
    if Use.PREFERRED_GIVEN in found and found.keys().isdisjoint(_WITH_A_FIRST_NAME):
        found[Use.GIVEN] = found.pop(Use.PREFERRED_GIVEN)
    if Use.FAMILY_FIRST in found:
        found.pop(Use.FULL, None)
    whole = Use.FAMILY_FIRST if Use.FAMILY_FIRST in found else Use.FULL
    halves = {Use.GIVEN, Use.FAMILY} & set(found)
    if whole not in found or not halves:
        return found
    if len(halves) == 2:
        del found[whole]
        return found
    half = halves.pop()
    if _repeats(rows, found[whole][0], found[half][0]):
        del found[half]
    else:
        # "Nom" beside "Prénom" is the last name, and "Nombre" beside "Apellidos" the first.
        found[Use.FAMILY if half is Use.GIVEN else Use.GIVEN] = found.pop(whole)
    return found


def _repeats(rows: Sequence[Row], whole: int, half: int) -> bool:
    both = [row for row in rows if row[whole] and row[half]]
    repeated = [row for row in both if folded(row[half]) in folded(row[whole])]
    return len(repeated) > len(both) / 2


def _holds_words(values: Sequence[str]) -> bool:
    # In a short list, the sums at its foot can outnumber the names.
    return looks.most(values[:1], _is_words) or looks.most(values, _is_words)


def _is_words(text: str) -> bool:
    return looks.has_letters(text) and not looks.like_email(text) and ":" not in text


def _could_be_ids(rows: Sequence[Row], column: int) -> bool:
    values = values_in(rows, column)
    return len(set(values)) > len(rows) / 2 and looks.most(values, looks.like_id)


def _tells_people_apart(ids: Sequence[str]) -> bool:
    # "School id" can be the school's own, on every row.
    is_constant = len(ids) > 1 and len(set(ids)) == 1
    return bool(ids) and not is_constant and not looks.most(ids, looks.like_email)
