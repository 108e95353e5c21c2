from collections.abc import Collection
from typing import TYPE_CHECKING, Any, Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from classroom.models import codes
from classroom.models.teachers import Language, Teacher
from classroom.roster.names import LONGEST_CLASS_NAME, LONGEST_NAME, Name, alphabetical, name_key
from games.prepared import prepared

if TYPE_CHECKING:
    from classroom.models.seats import Seat


class SchoolClassQuerySet(models.QuerySet["SchoolClass"]):
    def taught_by(self, teacher: Teacher) -> Self:
        """Their own classes, and those shared with them."""
        if teacher.substitute_for_id is not None:
            return self.filter(pk=teacher.substitute_for_id)
        shared = teacher.shared_classes.values("pk")
        return self.filter(models.Q(owner=teacher) | models.Q(pk__in=shared))

    def current(self) -> Self:
        return self.filter(archived_at=None)

    def by_name(self) -> list["SchoolClass"]:
        return sorted(self, key=lambda each: (alphabetical(each.name), each.pk))

    def named_like(self, name: str) -> "SchoolClass | None":
        return next((each for each in self if name_key(each.name) == name_key(name)), None)


GRADES = range(2, 9)


class DecimalMark(models.TextChoices):
    POINT = ".", gettext_lazy("A point, as in 0.5")
    COMMA = ",", gettext_lazy("A comma, as in 0,5")


class SchoolClass(models.Model):
    owner = models.ForeignKey(Teacher, models.CASCADE, related_name="classes")
    co_teachers = models.ManyToManyField(Teacher, related_name="shared_classes")
    name = models.CharField(max_length=LONGEST_CLASS_NAME)
    # What its students read, unless they have a language of their own.
    language = models.CharField(max_length=8, choices=Language, default=Language.ENGLISH)
    # Empty for the language's.
    decimal_mark = models.CharField(max_length=1, choices=DecimalMark, blank=True)
    # As in the United States. Null until a lesson has been set up by topic.
    grade = models.PositiveSmallIntegerField(null=True)
    # Whether its cards also work between lessons, for puzzles and games against the computer.
    allows_home_practice = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # An archived class keeps its reports, but has no lessons or homework.
    archived_at = models.DateTimeField(null=True)

    objects = SchoolClassQuerySet.as_manager()

    @property
    def teachers(self) -> set[Teacher]:
        return {self.owner, *self.co_teachers.all()}

    @property
    def current_students(self) -> "models.QuerySet[Student]":
        return self.listed_students.filter(archived_at=None)

    @property
    def listed_students(self) -> "StudentQuerySet":
        """With the archived ones. `students` has only those whose first class this is."""
        return Student.objects.in_classes([self.pk]).select_related("school_class")

    def listed_among(self, students: "Collection[Student]") -> "set[Student]":
        """It makes no query if this is the first class of them all."""
        first = {each for each in students if each.school_class_id == self.pk}
        if len(first) == len(students):
            return first
        return first | set(self.other_students.all()).intersection(students)

    @property
    def decimal_sign(self) -> str:
        """The one that its cards are written with."""
        usual = DecimalMark.COMMA if self.language == Language.SPANISH else DecimalMark.POINT
        return self.decimal_mark or usual.value


class LevelShift(models.IntegerChoices):
    """How many levels above the lesson's a student plays, in any topic."""

    TWO_EASIER = -2, gettext_lazy("Two levels easier than the lesson’s")
    EASIER = -1, gettext_lazy("One level easier than the lesson’s")
    SAME = 0, gettext_lazy("Always the lesson’s level")
    HARDER = 1, gettext_lazy("One level harder than the lesson’s")
    TWO_HARDER = 2, gettext_lazy("Two levels harder than the lesson’s")


class ExtraTime(models.IntegerChoices):
    """A student's share of the turn timer, in percent."""

    NONE = 100, gettext_lazy("No extra time")
    HALF_AGAIN = 150, gettext_lazy("Half as much again")
    DOUBLE = 200, gettext_lazy("Twice the time")
    UNTIMED = 0, gettext_lazy("Never timed")


class StudentQuerySet(models.QuerySet["Student"]):
    def in_classes(self, classes: Any) -> Self:
        """`classes` is whatever an `__in` takes."""
        first = Student.objects.filter(school_class__in=classes).values("pk")
        other = Student.other_classes.through.objects.filter(schoolclass__in=classes)
        # With an OR in its place, PostgreSQL would read every student of the school.
        return self.filter(pk__in=first.union(other.values("student"), all=True))

    def by_class(self, classes: Any) -> list[tuple[int, "Student"]]:
        """A class's id and a student, once for each of these classes that the student is in."""
        first, other = (
            self.filter(**{f"{path}__in": classes}).annotate(listed_in=models.F(path))
            for path in ("school_class", "other_classes")
        )
        return [(each.listed_in, each) for each in first.union(other, all=True).order_by("pk")]


class Student(models.Model):
    """One child, with one card and one history, in however many classes they are."""

    # Their first class, whose language they read unless they have their own.
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="students")
    # Whoever has any is not archived, and is in no archived class.
    other_classes = models.ManyToManyField(SchoolClass, related_name="other_students")
    given = models.CharField(max_length=LONGEST_NAME)
    family = models.CharField(max_length=LONGEST_NAME, blank=True)
    # The school's own id, as text. Empty if the class list had none.
    external_id = models.CharField(max_length=LONGEST_NAME, blank=True)
    # What classmates see: as little of the name as tells this student apart.
    label = models.CharField(max_length=LONGEST_NAME + 10)
    # Tells apart students of one class with the same full name; 0 for a name that is unique.
    namesake = models.PositiveSmallIntegerField(default=0)
    # Kept readable, because the teacher has to be able to look it up for a child.
    login_code = models.CharField(max_length=16, unique=True)
    extra_time = models.PositiveSmallIntegerField(choices=ExtraTime, default=ExtraTime.NONE)
    # Null leaves it to the reports.
    level_shift = models.SmallIntegerField(choices=LevelShift, null=True)
    # Empty for the class's language.
    language = models.CharField(max_length=8, choices=Language, blank=True)
    # The parts that they chose, as static/site/avatar.js reads them. Empty to go by their name.
    avatar = models.CharField(max_length=16, blank=True)
    kept_apart_from = models.ManyToManyField("self")
    # When they were last added to a class, moved or restored. Until they play, the retention
    # period counts from here.
    listed_at = models.DateTimeField(default=timezone.now)
    # An archived student keeps their history, but cannot sign in.
    archived_at = models.DateTimeField(null=True)

    objects = StudentQuerySet.as_manager()

    @property
    def class_ids(self) -> list[int]:
        """Their first class comes first."""
        return [self.school_class_id, *_other_class_ids(self.pk)]

    @property
    def classes(self) -> list[SchoolClass]:
        """In the order of `class_ids`."""
        others = _other_class_ids(self.pk)
        found = SchoolClass.objects.in_bulk(others)
        return [self.school_class, *(found[each] for each in others if each in found)]

    def is_in(self, class_id: int) -> bool:
        return class_id == self.school_class_id or class_id in self.class_ids

    @property
    def name(self) -> Name:
        return Name(self.given, self.family)

    @property
    def full_label(self) -> str:
        return f"{self.name.full} ({self.namesake})" if self.namesake else self.name.full

    @property
    def every_seat(self) -> "models.QuerySet[Seat]":
        """Those that they held, shared or were credited with."""
        return self.seats.all() | self.shared_seats.all() | self.credited_seats.all()

    @property
    def reading_language(self) -> str:
        return self.language or self.school_class.language

    @property
    def spaced_login_code(self) -> str:
        return codes.spaced(self.login_code)


@prepared
def _other_class_ids(student_id: int) -> models.QuerySet[Any, int]:
    others = Student.other_classes.through.objects.filter(student=student_id)
    return others.order_by("pk").values_list("schoolclass", flat=True)
