"""Which column holds what."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum

from classroom.roster import cells, vocabulary
from classroom.roster.cells import most
from classroom.roster.headings import KNOWN_HEADINGS, NAME_HEADINGS, columns_headed, heading_key
from classroom.roster.names import leading_capitals, words_of
from classroom.roster.sheets import Row, letter_of, values_in, width_of
from games.engine.phrases import Words, isolated, phrase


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


WHOLE_NAMES = (Use.FULL, Use.FAMILY_FIRST)
_HEADINGS = {
    Use.GIVEN: vocabulary.GIVEN,
    Use.FAMILY: vocabulary.FAMILY,
    Use.SECOND_FAMILY: vocabulary.SECOND_FAMILY,
    Use.PREFERRED_GIVEN: vocabulary.PREFERRED_GIVEN,
    Use.PREFERRED_FAMILY: vocabulary.PREFERRED_FAMILY,
    Use.FULL: vocabulary.FULL + vocabulary.ANY_NAME,
    Use.FAMILY_FIRST: vocabulary.FAMILY_FIRST,
}
_MAY_HEAD_IDS = re.compile(r"(?i)(\b|_)(id|no|nr|num|number|n[º°]|n[uú]m[eé]ro|c[oó]d\w+)\b")
_PRIVATE = re.compile(
    r"(?i)pass|contrase|kennwort|secret|\bpin\b|phone|tel[eé]?f|mobil|\bsen\b|social|ssn|\bdni"
    r"|medic|health|allerg|alerg|note|comment|observ|parent|guardian|contact|mother|father|tutor"
    r"|madre|padre|address|zip|postal|ethnic|religio|lang|gender|sex"
)
_CODE = re.compile(r"[A-Z]*[a-z-]?[\d-]+\w*")
_MOST_OFFERED = 12
_SAMPLE = 200


def find_uses(header: Row, rows: Sequence[Row]) -> tuple[dict[int, Use], Words]:
    """The columns that could hold a name or an id, in order, and what to ask about them.

    The other columns go no further, as they may be private.
    """
    # Titles and footers would make a column of names look like something else.
    full_rows = [row for row in rows if len(row.filled) > 1]
    typical = (full_rows if len(full_rows) > len(rows) / 2 else rows)[:_SAMPLE]
    uses, question = _by_heading(header, typical) if header.raw else _by_looks(typical)
    for column, use in uses.items():
        names = [cells.name_in(each) for each in values_in(typical, column)]
        # As in "DUPONT Marie". One "JJ Smith" does not make it so.
        if use is Use.FULL and len(names) > 1 and most(names, leading_capitals):
            uses[column] = Use.FAMILY_FIRST
    return dict(sorted(uses.items())), question


def name_columns(uses: Mapping[int, Use]) -> list[int]:
    """In the order in which a name is said."""
    named = [column for column, use in uses.items() if use not in (Use.NONE, Use.ID)]
    return sorted(named, key=lambda column: list(Use).index(uses[column]))


def holds_ids(rows: Sequence[Row], column: int, use: Use) -> bool:
    return use is Use.ID or (use is Use.NONE and _could_be_ids(rows[:_SAMPLE], column))


def _by_heading(header: Row, rows: Sequence[Row]) -> tuple[dict[int, Use], Words]:
    uses = _names_by_heading(header, rows)
    named = name_columns(uses)
    if not named:
        return {}, ""
    headed_as_ids = columns_headed(header, vocabulary.ID)
    if ids := [each for each in headed_as_ids if _tells_people_apart(rows, each, named)]:
        uses[ids[0]] = Use.ID
    # One-word names beside a column of unknown names may be only half of each name.
    may_be_halves = len(named) == 1 and not most(values_in(rows, named[0]), cells.is_whole_name)
    question: Words = ""
    if [uses[each] for each in named].count(Use.FULL) > 1:
        question = phrase("No heading says which column holds the names.")
    for column, heading in enumerate(header.cells):
        if column in uses or _PRIVATE.search(heading) or len(uses) >= _MOST_OFFERED:
            continue
        key = heading_key(heading)
        if key in vocabulary.ID or _MAY_HEAD_IDS.search(heading):
            is_offered = _could_be_ids(rows, column)
        elif key in KNOWN_HEADINGS:
            is_offered = key in NAME_HEADINGS and bool(values_in(rows, column))
        elif is_offered := may_be_halves and _could_be_names(rows, column):
            question = question or phrase(
                "Column {letter} ({heading}) may hold names too.",
                letter=letter_of(column),
                heading=isolated(heading[:40]),
            )
        if is_offered:
            uses[column] = Use.NONE
    return uses, question


def _names_by_heading(header: Row, rows: Sequence[Row]) -> dict[int, Use]:
    found = {}
    for use, words in _HEADINGS.items():
        if usable := [each for each in columns_headed(header, words) if _holds_words(rows, each)]:
            found[use] = usable
    if Use.PREFERRED_GIVEN in found and found.keys().isdisjoint([Use.GIVEN, *WHOLE_NAMES]):
        found[Use.GIVEN] = found.pop(Use.PREFERRED_GIVEN)
    if Use.FAMILY_FIRST in found:
        found.pop(Use.FULL, None)
    whole = Use.FAMILY_FIRST if Use.FAMILY_FIRST in found else Use.FULL
    halves = [half for half in (Use.GIVEN, Use.FAMILY) if half in found]
    if whole in found and len(halves) == 2:
        del found[whole]
    elif whole in found and halves:
        # "Nom" beside "Prénom" is the last name, and "Nombre" beside "Apellidos" the first.
        half = halves[0]
        if others := [each for each in found[whole] if not _repeats(rows, each, found[half][0])]:
            found[Use.FAMILY if half is Use.GIVEN else Use.GIVEN] = others
            del found[whole]
        else:
            del found[half]
    # A use goes to two columns where one heading stands over different names, which is asked about.
    return {
        column: use
        for use, (best, *others) in found.items()
        for column in (best, *(each for each in others if _are_rivals(header, rows, best, each)))
    }


def _by_looks(rows: Sequence[Row]) -> tuple[dict[int, Use], Words]:
    every = range(width_of(rows))
    with_words = [column for column in every if _holds_words(rows, column)]
    names = [each for each in with_words if _could_be_names(rows, each)][:_MOST_OFFERED]
    if len(with_words) == 1 or (with_words and most(values_in(rows, with_words[0]), _is_whole)):
        # Words beside a whole name are notes, unless they are whole names too.
        names = [with_words[0], *(each for each in names if most(values_in(rows, each), _is_whole))]
    ids = [column for column in every if column not in names and _could_be_ids(rows, column)]
    uses = dict.fromkeys(ids[:_MOST_OFFERED], Use.NONE) | dict.fromkeys(names, Use.FULL)
    long_ids = [each for each in ids if most(values_in(rows, each), cells.id_beside)]
    long_ids = [each for each in long_ids if not cells.are_dates(values_in(rows, each))]
    if len(long_ids) == 1 and _tells_people_apart(rows, long_ids[0], names):
        uses[long_ids[0]] = Use.ID
    if len(set(names)) < 2:
        return uses, ""
    if not most(values_in(rows, names[0]), _is_whole):
        uses |= dict.fromkeys(names, Use.NONE) | {names[0]: Use.GIVEN, names[1]: Use.FAMILY}
    return uses, phrase("No heading says which column holds the names.")


def _is_whole(cell: str) -> bool:
    name = cells.name_in(cell)
    return cells.is_whole_name(name) and cells.like_name(name)


def _holds_words(rows: Sequence[Row], column: int) -> bool:
    # In a short list, the sums at its foot can outnumber the names. "9:00 AM" is no name.
    values = [each for each in values_in(rows, column) if not re.match(r"\d+:\d", each)]
    is_ids = width_of(rows) > 1 and most(values, _CODE.fullmatch)
    return not is_ids and (most(values[:1], cells.name_in) or most(values, cells.name_in))


def _could_be_names(rows: Sequence[Row], column: int) -> bool:
    names = [cells.name_in(each) for each in values_in(rows, column)]
    is_varied = len(set(names)) > len(rows) / 2
    is_capitalized = not most(names, str.islower) or "".join(rows[-1].filled).islower()
    are_notes = any(map(cells.like_note, names))
    is_spelled = most(names, lambda name: cells.like_name(name) and name[1:])
    return is_varied and is_capitalized and is_spelled and not are_notes


def _could_be_ids(rows: Sequence[Row], column: int) -> bool:
    ids = [each.lstrip("#") for each in values_in(rows, column)]
    counts_the_rows = ids == [str(number) for number in range(1, len(ids) + 1)]
    return len(set(ids)) > len(rows) / 2 and most(ids, cells.like_id) and not counts_the_rows


def _tells_people_apart(rows: Sequence[Row], column: int, named: Sequence[int]) -> bool:
    # "School id" can be the school's own, on every row.
    with_ids = [row for row in rows if cells.id_in(row[column])]
    names = {tuple(row[each] for each in named) for row in with_ids}
    ids = {row[column] for row in with_ids}
    return len(ids) > len(names) / 2 and not (len(ids) == 1 and len(with_ids) == len(rows) > 1)


def _repeats(rows: Sequence[Row], whole: int, half: int) -> bool:
    both = [(words_of(row[half]), words_of(row[whole])) for row in rows if row[half] and row[whole]]
    return sum(set(part) <= set(name) for part, name in both) > len(both) / 2


def _are_rivals(header: Row, rows: Sequence[Row], one: int, other: int) -> bool:
    is_same_heading = heading_key(header[one]) == heading_key(header[other])
    return is_same_heading and values_in(rows, one) != values_in(rows, other)
