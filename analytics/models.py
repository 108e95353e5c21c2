"""Everything here derives from the moves and exercises, and can be made again from them."""

from typing import Self

from django.db import models

from analytics.stored_words import WordsField
from classroom.models import ClassSession, Exercise, Student
from games.models import Move, Table


class Progress(models.Model):
    """How far a table has been reviewed. The queue can lose a task; this cannot."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="progress")
    reviewed_through = models.PositiveIntegerField(default=0)
    # Some of its reviews lack a language. A migration that adds one sets this.
    needs_rewording = models.BooleanField(default=False)
    # Each seat's latest slips in a row, as insights.py keeps them, and whether they are many.
    slips = models.JSONField(default=dict)
    has_struggle = models.BooleanField(default=False)
    # Students' own first tries at a sum or a deduction. Only an assignment's score reads them.
    first_tries = models.PositiveIntegerField(default=0)
    right_first_tries = models.PositiveIntegerField(default=0)


class Review(models.Model):
    """The referee's verdict on one decision."""

    move = models.OneToOneField(Move, models.CASCADE, primary_key=True, related_name="review")
    class_session = models.ForeignKey(
        ClassSession, models.CASCADE, null=True, related_name="reviews"
    )
    # Null unless the decision counts as one student's own work.
    student = models.ForeignKey(
        Student, models.SET_NULL, null=True, related_name="reviews", db_index=False
    )
    kind = models.CharField(max_length=20)
    facts = models.JSONField()
    action = WordsField()
    sentence = WordsField()
    # The rest is as analytics.learning.evidence.Assessment has it. It stays empty unless a
    # student made the decision unaided.
    evidence = models.JSONField(default=dict)
    strand = models.CharField(max_length=20, blank=True)
    is_slip = models.BooleanField(default=False)
    note = WordsField(blank=True)
    merit = models.FloatField(default=0)

    class Meta:
        indexes = [models.Index(fields=["student", "class_session"], name="reviews_of_student")]


class ExerciseReview(models.Model):
    """What a side guess, a practice answer or a hint shows. The fields are as a review's."""

    exercise = models.OneToOneField(
        Exercise, models.CASCADE, primary_key=True, related_name="review"
    )
    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="+")
    student = models.ForeignKey(
        Student, models.SET_NULL, null=True, related_name="+", db_index=False
    )
    # It is made with its exercise, and waits for the worker to fill in the rest.
    is_pending = models.BooleanField(default=True)
    action = WordsField(blank=True)
    sentence = WordsField(blank=True)
    note = WordsField(blank=True)
    evidence = models.JSONField(default=dict)

    class Meta:
        indexes = [
            models.Index(fields=["student", "class_session"], name="exercises_of_student"),
            models.Index(
                fields=["class_session"],
                condition=models.Q(is_pending=True),
                name="pending_exercises",
            ),
        ]


class SummaryQuerySet(models.QuerySet["Summary"]):
    def resting_on_later_work_elsewhere(self) -> Self:
        """Levels follow the order in which sessions began, and home practice lasts a week.

        So a student who moves can add work in the new class that counts as earlier.
        """
        overlapping = Summary.objects.filter(
            student=models.OuterRef("student"),
            held_at__lt=models.OuterRef("held_at"),
            through__gt=models.OuterRef("held_at"),
        ).exclude(class_session__school_class=models.OuterRef("class_session__school_class"))
        return self.filter(models.Exists(overlapping))


class Summary(models.Model):
    """One student in one class session, as analytics.learning.tracking.LessonResult has it."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="summaries", db_index=False)
    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="summaries")
    held_at = models.DateTimeField()
    counts = models.JSONField()
    loads = models.JSONField()
    levels = models.JSONField()
    patterns = models.JSONField()
    # Where the next lesson's summary starts from.
    tracker = models.JSONField()
    # The time of its last evidence, after which more can be added without starting over.
    through = models.DateTimeField(null=True)

    objects = SummaryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["student", "class_session"], name="one_summary")
        ]


class StaleMark(models.Model):
    """A student's summaries are out of date, from this class session on."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="+")
    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="+")
    # The time of the earliest evidence that changed. Null if that is not known.
    since = models.DateTimeField(null=True)
