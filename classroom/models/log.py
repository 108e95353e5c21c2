from django.db import models
from django.utils import timezone

from classroom.models.classes import SchoolClass
from classroom.models.teachers import Teacher


class LogEntry(models.Model):
    """One use of an administrator's powers. It holds no names, so erasing has none to miss."""

    made_at = models.DateTimeField(default=timezone.now)
    # A key of `SENTENCES` in classroom/school/log.py.
    action = models.CharField(max_length=32)
    # Null once that account is erased, and for a command on the server.
    actor = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="+")
    is_by_command = models.BooleanField(default=False)
    # Whose account or class it was, and who was given the class.
    teacher = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="+")
    receiver = models.ForeignKey(Teacher, models.SET_NULL, null=True, related_name="+")
    school_class = models.ForeignKey(SchoolClass, models.SET_NULL, null=True, related_name="+")
    # A setting's new value.
    value = models.CharField(max_length=200, blank=True)
