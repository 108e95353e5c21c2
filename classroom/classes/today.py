"""What a teacher needs to know of a class before its lesson."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from classroom.assignments.progress import Overview, outstanding_in
from classroom.common import insights
from classroom.common.insights import TopNeed
from classroom.models import ClassSession, SchoolClass, Student, Unit
from classroom.units.steps import Step, next_step


@dataclass(frozen=True)
class Day:
    school_class: SchoolClass
    size: int
    due: list[Overview]
    need: TopNeed | None
    unit: Unit | None
    open_session: ClassSession | None

    @property
    def next_step(self) -> Step | None:
        return next_step(self.unit)


def sizes_of(classes: Sequence[SchoolClass]) -> Counter[int]:
    """By the class's id."""
    listed = Student.objects.filter(archived_at=None).by_class(classes)
    return Counter(class_id for class_id, _student in listed)


def days_of(classes: Sequence[SchoolClass]) -> list[Day]:
    """In as many queries for ten classes as for one."""
    sizes = sizes_of(classes)
    due = outstanding_in([each.pk for each in classes])
    needs = insights.provider.needs_help(classes)
    units = Unit.objects.filter(school_class__in=classes).order_by("pk")
    latest_units = {each.school_class_id: each for each in units}
    lessons = ClassSession.objects.open().lessons().filter(school_class__in=classes)
    open_lessons = {each.school_class_id: each for each in lessons}
    return [
        Day(
            each,
            sizes[each.pk],
            [overview for overview in due if overview.assignment.school_class_id == each.pk],
            needs.get(each.pk),
            latest_units.get(each.pk),
            open_lessons.get(each.pk),
        )
        for each in classes
    ]
