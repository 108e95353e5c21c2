from datetime import date, timedelta
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from classroom.models.classes import SchoolClass, Student
from games.engine.api import AnyGame
from games.engine.arithmetic.topics.choice import TopicChoice
from games.engine.catalog import GAMES

LATE_WORK_LASTS = timedelta(days=14)
LONGEST_TITLE = 80


class Task(models.TextChoices):
    PROBLEMS = "problems"
    # Alone, in a game that has a clock.
    MINUTES = "minutes"
    # Against the computer.
    GAMES = "games"
    CHECK = "check"


class Scoring(models.TextChoices):
    COMPLETION = "completion", gettext_lazy("How much is done")
    ACCURACY = "accuracy", gettext_lazy("How much is right on the first try")


class Assignment(models.Model):
    """Work that is set for students of one class, or a check. Its days are the school's."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="assignments")
    # Those that were set for several classes at once share it, and so have one link.
    link_code = models.CharField(max_length=16)
    # Empty to go by what it asks for.
    title = models.CharField(max_length=LONGEST_TITLE, blank=True)
    task = models.CharField(max_length=10, choices=Task)
    # So many problems, minutes or games.
    amount = models.PositiveSmallIntegerField()
    # Empty for problems and checks.
    game = models.CharField(max_length=20, blank=True)
    # As `TopicChoice.as_options` writes them. Empty for a game that has no topics.
    options = models.JSONField()
    # Which of its topic's two forms a check is.
    form = models.CharField(max_length=1, blank=True)
    scoring = models.CharField(max_length=10, choices=Scoring)
    # Then a student who joins the class before it is due gets it too.
    is_for_whole_class = models.BooleanField()
    starts_on = models.DateField()
    due_on = models.DateField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "link_code"], name="one_per_link")
        ]

    @property
    def rules(self) -> AnyGame:
        return GAMES[self.game]

    @property
    def choice(self) -> TopicChoice | None:
        return TopicChoice.in_options(self.options)

    @property
    def is_check(self) -> bool:
        return self.task == Task.CHECK

    @property
    def is_played(self) -> bool:
        return self.task in (Task.MINUTES, Task.GAMES)

    @property
    def name(self) -> str:
        """Students see it, so it names no level."""
        if self.title:
            return self.title
        choice = self.choice
        return f"{choice.topic.title}: {self.asks_for}" if choice else self.asks_for

    @property
    def asks_for(self) -> str:
        count = self.amount
        if self.is_check:
            return _("check {form}").format(form=self.form)
        if self.task == Task.PROBLEMS:
            return ngettext("{count} problem", "{count} problems", count).format(count=count)
        if self.task == Task.MINUTES:
            words = ngettext("{count} minute of {game}", "{count} minutes of {game}", count)
        else:
            words = ngettext("{count} game of {game}", "{count} games of {game}", count)
        return words.format(count=count, game=self.rules.title)


def is_still_in_class() -> models.Q:
    """For assigned work whose student is in the assignment's class."""
    other = Student.other_classes.through.objects.filter(
        student=models.OuterRef("student"), schoolclass=models.OuterRef("assignment__school_class")
    )
    is_first_class = models.Q(assignment__school_class=models.F("student__school_class"))
    return is_first_class | models.Q(models.Exists(other))


class AssignedWorkQuerySet(models.QuerySet["AssignedWork"]):
    def open_on(self, day: date) -> Self:
        return self.filter(
            is_still_in_class(),
            closes_on__gte=day,
            is_excused=False,
            assignment__starts_on__lte=day,
        )

    def for_home(self) -> Self:
        """A check is taken in a lesson, where the teacher can see who answers."""
        return self.exclude(assignment__task=Task.CHECK)


class AssignedWork(models.Model):
    """One student's part in an assignment."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="works")
    student = models.ForeignKey(Student, models.CASCADE, related_name="assigned_work")
    # The assignment's, unless the teacher has extended it.
    due_on = models.DateField()
    # The last day on which it can be worked on.
    closes_on = models.DateField(db_index=True)
    is_excused = models.BooleanField(default=False)

    # For problems and checks. They are written with each answer, or else entered from paper.
    answers = models.PositiveSmallIntegerField(default=0)
    right_answers = models.PositiveSmallIntegerField(default=0)
    last_answer_at = models.DateTimeField(null=True)
    is_on_paper = models.BooleanField(default=False)
    # Some of it was done outside a lesson.
    was_at_home = models.BooleanField(default=False)

    objects = AssignedWorkQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_work_each")
        ]

    @property
    def is_finished_on_screen(self) -> bool:
        return self.answers >= self.assignment.amount and not self.is_on_paper

    def set_due(self, day: date) -> None:
        """A check is not taken late, since it shows what a student could do on a certain day."""
        self.due_on = day
        self.closes_on = day if self.assignment.is_check else day + LATE_WORK_LASTS
