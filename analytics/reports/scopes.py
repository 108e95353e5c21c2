"""Which decisions a report is about, and the address of the moves behind any of its numbers."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from urllib.parse import urlencode

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from analytics.learning.catalog import SUBJECTS, Subject
from analytics.models import ExerciseReview, Review, Summary, SummaryQuerySet
from classroom.common import attendance
from classroom.models import (
    AssignedWork,
    Assignment,
    ClassSession,
    School,
    SchoolClass,
    SessionTable,
    Student,
    Teacher,
)
from games.models import Move


@dataclass(frozen=True)
class Scope:
    """A class session, an assignment or a span of days. One student, or else all of the class."""

    school_class: SchoolClass
    session: ClassSession | None = None
    student: Student | None = None
    first_day: date | None = None
    last_day: date | None = None
    # A subject's key, or empty for all.
    game: str = ""
    # The teacher whom it is shown to, if it is shown to one.
    reader: Teacher | None = None
    assignment: Assignment | None = None

    @cached_property
    def students(self) -> list[Student]:
        if self.student:
            return [self.student]
        if self.session:
            return attendance.by_name(attendance.students_of_session(self.session), self.reader)
        students = self.school_class.current_students
        if self.assignment:
            students = students.filter(assigned_work__assignment=self.assignment)
        return attendance.by_name(students, self.reader)

    @cached_property
    def moved_away(self) -> set[int]:
        """The ids of those who are in no class that the reader teaches.

        Their work in this class is shown, and nothing else about them.
        """
        left = {each.pk for each in self.students if each.school_class_id != self.school_class.pk}
        if left:
            open_to_reader = (
                SchoolClass.objects.taught_by(self.reader) if self.reader else [self.school_class]
            )
            left -= set(Student.objects.in_classes(open_to_reader).values_list("pk", flat=True))
        return left

    @property
    def subjects(self) -> dict[str, Subject]:
        return {game: each for game, each in SUBJECTS.items() if self.game in ("", game)}

    @property
    def games(self) -> list[str]:
        return [game for each in self.subjects.values() for game in each.assess]

    @cached_property
    def query(self) -> str:
        given = {"from": self.first_day, "to": self.last_day, "game": self.game}
        return urlencode({name: value for name, value in given.items() if value})

    @cached_property
    def moves_url(self) -> str:
        """Ends in `?` or `&`, ready for an indicator."""
        if self.assignment and self.student:
            path = reverse("assignment-student-moves", args=[self.assignment.pk, self.student.pk])
        elif self.assignment:
            path = reverse("assignment-moves", args=[self.assignment.pk])
        elif self.session and self.student:
            path = reverse("student-moves", args=[self.session.pk, self.student.pk])
        elif self.session:
            path = reverse("class-moves", args=[self.session.pk])
        elif self.student:
            path = reverse("student-history", args=[self.student.pk])
        else:
            path = reverse("class-history", args=[self.school_class.pk])
        return f"{path}?{self.query}&" if self.query else f"{path}?"

    def part_url(self, part: str) -> str:
        """Of a page such as "needs" or "groups", for the whole class in this scope."""
        if self.assignment:
            # Its report is one page.
            page = reverse("assignment-report", args=[self.assignment.pk])
            return f"{page}#groups" if part == "groups" else page
        if self.session:
            return reverse("report-part", args=[self.session.pk, part])
        path = reverse("class-progress-part", args=[self.school_class.pk, part])
        return f"{path}?{self.query}" if self.query else path

    def of(self, student: Student) -> "Scope":
        return replace(self, student=student)

    def until_its_end(self) -> "Scope":
        """With all earlier lessons too, as a level rests on them."""
        if self.moved_away:
            return self
        last_day = timezone.localdate(self.session.started_at) if self.session else self.last_day
        return replace(self, session=None, assignment=None, first_day=None, last_day=last_day)

    def summaries(self) -> SummaryQuerySet:
        return Summary.objects.filter(self._condition("held_at"))

    def reviews(self) -> QuerySet[Review]:
        reviews = Review.objects.filter(self._condition("class_session__started_at"))
        if self.assignment:
            tables = SessionTable.objects.filter(work__assignment=self.assignment)
            reviews = reviews.filter(move__in=Move.objects.filter(table__in=tables.values("pk")))
        return reviews.filter(move__table__game__in=self.games) if self.game else reviews

    def exercise_reviews(self) -> QuerySet[ExerciseReview]:
        reviews = ExerciseReview.objects.filter(self._condition("class_session__started_at"))
        if self.assignment:
            reviews = reviews.filter(exercise__work__assignment=self.assignment)
        return reviews.filter(exercise__game=self.game) if self.game else reviews

    def assigned_work(self) -> QuerySet[AssignedWork]:
        """What has begun within the span of days, in whichever class."""
        today = School.current().today
        span = (self.first_day or date.min, min(self.last_day or today, today))
        return AssignedWork.objects.filter(
            student__in=self.students, assignment__starts_on__range=span
        )

    def _condition(self, time_field: str) -> Q:
        condition = Q(student__in=self.students)
        if self.session:
            condition &= Q(class_session=self.session)
        if self.first_day:
            condition &= Q(**{f"{time_field}__gte": _moment(self.first_day, time.min)})
        if self.last_day:
            condition &= Q(**{f"{time_field}__lte": _moment(self.last_day, time.max)})
        return condition


def _moment(day: date, at: time) -> datetime:
    return timezone.make_aware(datetime.combine(day, at))
