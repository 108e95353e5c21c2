"""A whole school's list, cut down to its classes, their teachers, and students' names and ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from classroom.roster.entries import Entry

# A request holds 1,000 fields, and the preview has one for each of these.
MOST_CLASSES = 500
MOST_TEACHERS = 300
MOST_ROWS_TO_TICK = 150


@dataclass(frozen=True)
class ListedTeacher:
    # Empty for the unknown teacher of a class that names none.
    name: str
    # Those that their account could have. A new account gets the first.
    usernames: Sequence[str]


@dataclass(frozen=True)
class ListedClass:
    name: str
    grade: int | None
    is_other_subject: bool
    # Positions in the school's lists. The first teacher is the owner.
    teachers: Sequence[int]
    students: Sequence[int]


@dataclass(frozen=True)
class SchoolList:
    classes: Sequence[ListedClass]
    teachers: Sequence[ListedTeacher]
    # Each child once, with those whose row has a reason against it.
    students: Sequence[Entry]
    notes: Sequence[str]
    # A second id for students who have one, by the id in their entry.
    other_ids: Mapping[str, str] = field(default_factory=dict)
