from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from classroom.models.classes import Student
from classroom.models.teachers import Teacher
from games.prepared import prepared

# OpenID Connect allows a subject no more.
LONGEST_ID = 255


class ProviderKind(models.TextChoices):
    GOOGLE = "google", "Google"
    MICROSOFT = "microsoft", "Microsoft"
    OTHER = "other", gettext_lazy("Another provider")


class SignInProvider(models.Model):
    """The school's OpenID Connect provider. There is at most one row."""

    kind = models.CharField(max_length=16, choices=ProviderKind)
    issuer = models.CharField(max_length=LONGEST_ID)
    client_id = models.CharField(max_length=LONGEST_ID)
    # Kept readable, because it is sent at every sign-in and has to survive a restore.
    client_secret = models.CharField(max_length=1000)
    # The claim that names a domain or a tenant. Empty if all of the issuer's accounts will do.
    school_claim = models.CharField(max_length=100, blank=True)
    # What that claim may be, with commas between.
    school_values = models.CharField(max_length=500, blank=True)
    saved_at = models.DateTimeField(default=timezone.now)
    # Null until a test of these settings has passed.
    tested_at = models.DateTimeField(null=True)
    # Whether the test showed that it asks for a password anew. It is then held to that.
    asks_again = models.BooleanField(default=False)
    is_on = models.BooleanField(default=False)

    @staticmethod
    def kind_in_use() -> str:
        """Empty unless school sign-in is on. Every student's first page asks."""
        return _kinds_in_use.first() or ""

    @property
    def allowed_values(self) -> list[str]:
        return [each.strip() for each in self.school_values.split(",") if each.strip()]


@prepared
def _kinds_in_use() -> models.QuerySet[SignInProvider, str]:
    return SignInProvider.objects.filter(is_on=True).values_list("kind", flat=True)


class SchoolAccount(models.Model):
    """Whose an account at the provider is. Nothing else that the provider says is kept."""

    issuer = models.CharField(max_length=LONGEST_ID)
    subject = models.CharField(max_length=LONGEST_ID)
    teacher = models.ForeignKey(Teacher, models.CASCADE, null=True, related_name="school_accounts")
    student = models.ForeignKey(Student, models.CASCADE, null=True, related_name="school_accounts")
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_person_an_account"),
            models.UniqueConstraint(fields=["teacher", "issuer"], name="one_account_a_teacher"),
            models.UniqueConstraint(fields=["student", "issuer"], name="one_account_a_student"),
            models.CheckConstraint(
                condition=models.Q(teacher=None, student__isnull=False)
                | models.Q(student=None, teacher__isnull=False),
                name="a_teacher_or_a_student",
            ),
        ]
