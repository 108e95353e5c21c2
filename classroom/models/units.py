from django.db import models
from django.utils import timezone

from classroom.models.classes import SchoolClass
from games.engine.arithmetic.topics import TOPICS
from games.engine.arithmetic.topics.topic import Topic


class Unit(models.Model):
    """A class's own copy of a run of lessons on one topic. It follows the one that it took last."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="units")
    topic_key = models.CharField(max_length=40)
    # Each has an `activity` and a `level`. The checks at both ends are not listed.
    lessons = models.JSONField()
    # How many of its steps, the checks included, come before the next one.
    steps_done = models.PositiveSmallIntegerField(default=0)
    begun_at = models.DateTimeField(default=timezone.now)

    @property
    def topic(self) -> Topic:
        return TOPICS[self.topic_key]
