import hashlib

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac


class Language(models.TextChoices):
    """Each is named in itself, so that its readers can find it."""

    ENGLISH = "en", "English"
    SPANISH = "es", "Español"


class TeacherManager(BaseUserManager["Teacher"]):
    def get_by_natural_key(self, username: str | None) -> "Teacher":
        return self.accounts().get(username=Teacher.normalize_username(username or ""))

    def accounts(self) -> models.QuerySet["Teacher"]:
        """All but the substitutes, who have only a link."""
        return self.filter(substitute_for=None)


class Teacher(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    # Empty for the browser's language.
    language = models.CharField(max_length=8, choices=Language, blank=True)
    sorts_by_last_name = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    # Django logs nobody in without this.
    is_active = models.BooleanField(default=True)
    # docs/school.md says what each role sees.
    is_administrator = models.BooleanField(default=False)
    is_coach = models.BooleanField(default=False)
    # A substitute runs this class on this day of the school's, and nothing else.
    substitute_for = models.ForeignKey(
        "classroom.SchoolClass", models.CASCADE, null=True, related_name="substitutes"
    )
    substitute_on = models.DateField(null=True)

    objects = TeacherManager()

    USERNAME_FIELD = "username"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        # Phones capitalize the first letter by themselves.
        return super().normalize_username(username).strip().lower()

    @property
    def is_substitute(self) -> bool:
        return self.substitute_for_id is not None

    @property
    def is_unused(self) -> bool:
        """An import made the account, and its teacher has yet to choose a password."""
        return self.last_login is None and not self.has_usable_password()

    @property
    def comes_only_by_launch(self) -> bool:
        """A learning platform's word is all that opens this account."""
        return not self.has_usable_password() and self.platform_accounts.exists()

    @property
    def substitutes_token(self) -> str:
        """A substitute's password is random and unusable, so nobody can work this out."""
        return salted_hmac("substitute", self.password, algorithm="sha256").hexdigest()[:32]


class Invitation(models.Model):
    """A link with which a teacher makes their account."""

    token_hash = models.CharField(max_length=64, unique=True)
    # One that was printed at start-up is void as soon as any teacher exists.
    for_first_teacher = models.BooleanField()
    expires_at = models.DateTimeField()
    # How many more teachers can use it. Only an administrator's link has more than one.
    places = models.PositiveSmallIntegerField(default=1)
    # Empty for a link that a command printed.
    invited_by = models.ForeignKey(Teacher, models.CASCADE, null=True, related_name="invitations")
    # Whoever uses the link becomes a co-teacher of this class.
    school_class = models.ForeignKey(
        "classroom.SchoolClass", models.CASCADE, null=True, related_name="invitations"
    )

    @staticmethod
    def hash_of(token: str) -> str:
        return hashlib.sha256(token.encode()).hexdigest()


class LoginTries(models.Model):
    """The passwords tried for one username, in the minute that began with the first."""

    key = models.CharField(max_length=64, unique=True)
    first_at = models.DateTimeField(default=timezone.now)
    count = models.PositiveSmallIntegerField(default=0)
