from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from classroom.models.classes import Student
from classroom.models.school_accounts import LONGEST_ID
from classroom.models.sessions import ClassSession
from classroom.roster.names import LONGEST_NAME


class SeatRequest(models.TextChoices):
    """Why a student waits for a table."""

    FIRST_GAME = "first_game"
    REMATCH = "rematch"
    REGROUP = "regroup"


class Attendance(models.Model):
    """A student who has been in a class session."""

    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="attendances")
    student = models.ForeignKey(Student, models.CASCADE, related_name="attendances")
    is_removed = models.BooleanField(default=False)
    # The classmate whose device and seat this student shares.
    plays_with = models.ForeignKey(Student, models.SET_NULL, null=True, related_name="+")
    wish = models.CharField(max_length=10, choices=SeatRequest, blank=True)
    wished_at = models.DateTimeField(null=True, db_index=True)
    # Slips before this no longer call the teacher.
    helped_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["class_session", "student"], name="one_attendance")
        ]


class Ending(models.TextChoices):
    """Why a sign-in ended, in the words that its device is shown."""

    OVER = "over", gettext_lazy("The lesson is over, so you have been signed out.")
    SIGNED_OUT = "signed_out", gettext_lazy("You have signed out.")
    OTHER_DEVICE = "other_device", gettext_lazy("Your seat has moved to another device.")
    PAIRED = "paired", gettext_lazy("You are now playing on your partner’s device.")
    BY_TEACHER = "by_teacher", gettext_lazy("Your teacher has signed you out.")


class SignIn(models.Model):
    """One student in one class session, on one device."""

    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="sign_ins")
    student = models.ForeignKey(Student, models.CASCADE, related_name="sign_ins")
    started_at = models.DateTimeField(default=timezone.now)
    # The web process that serves the device keeps this a little ahead of the clock.
    online_until = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    ending = models.CharField(max_length=15, choices=Ending, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["class_session", "student"],
                condition=models.Q(ended_at=None),
                name="one_device_at_a_time",
            )
        ]


class JoinRequest(models.Model):
    """A first name that came with the join code. Only the teacher sees it."""

    class_session = models.ForeignKey(ClassSession, models.CASCADE, related_name="join_requests")
    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    # A keyed hash, so that a device whose answer was lost does not wait twice.
    device = models.CharField(max_length=64)
    # The school account that came with the name, if any. Admitting links it to the student.
    account_issuer = models.CharField(max_length=LONGEST_ID, blank=True)
    account_subject = models.CharField(max_length=LONGEST_ID, blank=True)
    # Set when the teacher admits it, for the device to pick up.
    sign_in = models.OneToOneField(SignIn, models.CASCADE, null=True, related_name="+")
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        # Backups know it by this name.
        db_table = "classroom_knock"


class Try(models.Model):
    """A wrong code or a join request, kept for a minute. Device and address are salted hashes."""

    device = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(default=timezone.now)
