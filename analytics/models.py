"""Everything here derives from the moves, and can be made again from them."""

from django.db import models

from classroom.models import ClassSession, Student
from games.models import Move, Table


class Progress(models.Model):
    """How far a table has been reviewed. The queue can lose a task; this cannot."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="progress")
    reviewed_through = models.PositiveIntegerField(default=0)


class Review(models.Model):
    """The referee's verdict on one decision."""

    move = models.OneToOneField(Move, models.CASCADE, primary_key=True, related_name="review")
    class_session = models.ForeignKey(
        ClassSession, models.CASCADE, null=True, related_name="reviews"
    )
    # Null unless the decision counts as one student's own work.
    student = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="reviews")
    kind = models.CharField(max_length=20)
    facts = models.JSONField()
    action = models.TextField()
    sentence = models.TextField()
    # The kind of thing that a student tried, if it was one that can go wrong, and whether it did.
    strand = models.CharField(max_length=20, blank=True)
    is_slip = models.BooleanField(default=False)


class Evidence(models.Model):
    """What a student's decision shows on one measure. Its review says whose it is."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="evidence", db_index=False)
    measure = models.CharField(max_length=30)
    outcome = models.CharField(max_length=30)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["review", "measure"], name="one_outcome_per_measure")
        ]
