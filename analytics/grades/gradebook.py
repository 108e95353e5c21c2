"""A class's scores, and the layouts in which other gradebooks import them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from analytics.exports import files
from analytics.exports.files import Row
from classroom.assignments.progress import Progress, progress_in, works_in
from classroom.common.attendance import by_name
from classroom.models import Assignment, School, SchoolClass, Student, Teacher


@dataclass(frozen=True)
class Gradebook:
    school_class: SchoolClass
    assignments: list[Assignment]
    # None where the student was not given that assignment.
    rows: list[tuple[Student, list[Progress | None]]]

    @property
    def headings(self) -> list[str]:
        """No two alike, and the same from one download to the next, as importers go by them."""
        seen: Counter[str] = Counter()
        headings = []
        for each in self.assignments:
            heading = f"{each.name}, {each.starts_on.isoformat()}"
            seen[heading] += 1
            headings.append(heading if seen[heading] == 1 else f"{heading} #{seen[heading]}")
        return headings

    @property
    def without_school_id(self) -> list[Student]:
        return [student for student, _cells in self.rows if not student.external_id]


def gradebook_of(
    school_class: SchoolClass, reader: Teacher, latest: int | None = None
) -> Gradebook:
    begun = school_class.assignments.filter(starts_on__lte=School.current().today)
    assignments = list(begun.order_by("-starts_on", "-pk")[:latest])[::-1]
    found = {
        (each.work.student_id, each.assignment.pk): each
        for each in progress_in(works_in(assignments))
    }
    rows = [
        (student, [found.get((student.pk, each.pk)) for each in assignments])
        for student in by_name(_students(school_class, found.keys(), reader), reader)
    ]
    return Gradebook(school_class, assignments, rows)


def _students(
    school_class: SchoolClass, works: Iterable[tuple[int, int]], reader: Teacher
) -> list[Student]:
    """An archived class keeps those who moved up. Their school id is for their present teachers."""
    current = list(school_class.current_students)
    moved_up = {student_id for student_id, _assignment_id in works} - {each.pk for each in current}
    former = list(Student.objects.filter(pk__in=moved_up))
    taught = Student.objects.in_classes(SchoolClass.objects.taught_by(reader))
    for student in former:
        if student not in taught:
            student.external_id = ""
    return current + former


def _score(cell: Progress | None) -> float | None:
    return cell.score if cell else None


def _plain_rows(book: Gradebook) -> Iterator[Row]:
    yield ["Last name", "First name", "School id", *book.headings]
    for student, cells in book.rows:
        who = [student.family or None, student.given, student.external_id or None]
        yield [*who, *map(_score, cells)]


def _canvas_rows(book: Gradebook) -> Iterator[Row]:
    """Canvas needs these five columns in this order. It goes by the school id, or else the name."""
    yield ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *book.headings]
    yield ["Points Possible", None, None, None, None, *[100] * len(book.assignments)]
    for student, cells in book.rows:
        name = ", ".join(filter(None, (student.family, student.given)))
        scores = ["EX" if each and each.work.is_excused else _score(each) for each in cells]
        yield [name, None, student.external_id or None, None, book.school_class.name, *scores]


def _moodle_rows(book: Gradebook) -> Iterator[Row]:
    """A dash is Moodle's blank. One student whom it cannot identify would stop its whole import."""
    yield ["First name", "Last name", "ID number", *book.headings]
    for student, cells in book.rows:
        if student.external_id:
            scores = ["-" if score is None else score for score in map(_score, cells)]
            yield [student.given, student.family, student.external_id, *scores]


class Layout(NamedTuple):
    rows: Callable[[Gradebook], Iterator[Row]]
    write: Callable[[Iterator[Row]], bytes]
    extension: str


LAYOUTS = {
    "excel": Layout(_plain_rows, files.as_xlsx, "xlsx"),
    "csv": Layout(_plain_rows, files.as_csv, "csv"),
    "semicolons": Layout(_plain_rows, files.as_csv_with_semicolons, "csv"),
    "canvas": Layout(_canvas_rows, files.as_csv, "csv"),
    "moodle": Layout(_moodle_rows, files.as_csv, "csv"),
}
