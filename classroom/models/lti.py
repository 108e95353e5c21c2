"""What is kept of the learning platforms that launch Sumsleuth. docs/lti.md describes it."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from classroom.models.assignments import AssignedWork, Assignment
from classroom.models.classes import SchoolClass, Student
from classroom.models.school_accounts import LONGEST_ID
from classroom.models.teachers import Teacher
from classroom.roster.names import LONGEST_NAME, Name

LONGEST_URL = 1000
LONGEST_DETAIL = 200


class Fault(models.TextChoices):
    """Why a call to a platform failed. The worker stores it, and a teacher reads it later."""

    NO_ANSWER = "no_answer", gettext_lazy("The platform is not answering.")
    BUSY = "busy", gettext_lazy("The platform is busy, or has a fault of its own.")
    NOT_ALLOWED = (
        "not_allowed",
        gettext_lazy(
            "The platform does not allow Sumsleuth to do this. Its administrator can check "
            "that Sumsleuth is turned on there, with class lists and grades."
        ),
    )
    FORBIDDEN = (
        "forbidden",
        gettext_lazy(
            "The platform does not allow this in this course. "
            "The course may have ended, or Sumsleuth may have been taken out of it."
        ),
    )
    ADDRESS = (
        "address",
        gettext_lazy(
            "The platform gave an address that is not registered. "
            "An administrator can add it to the platform’s settings in Sumsleuth."
        ),
    )
    UNREADABLE = "unreadable", gettext_lazy("The platform’s answer could not be read.")
    NOT_FOUND = "not_found", gettext_lazy("The platform no longer has that course or grade column.")
    NO_COLUMN = (
        "no_column",
        gettext_lazy(
            "The platform has no grade column for this link. "
            "Make it a graded activity there, and open it once."
        ),
    )
    NOT_GRADABLE = (
        "not_gradable",
        gettext_lazy(
            "The platform takes no score for this student. The assignment may be unpublished, "
            "or they may have left the course or have no attempts left."
        ),
    )
    REFUSED = "refused", gettext_lazy("The platform refused it.")


# These are about one course, column or student. Any other holds for the whole platform.
FAULTS_OF_ONE_THING = (
    Fault.FORBIDDEN,
    Fault.ADDRESS,
    Fault.NOT_FOUND,
    Fault.NO_COLUMN,
    Fault.NOT_GRADABLE,
    Fault.REFUSED,
)


class ToolKey(models.Model):
    """One of our signing keys. They are in the database so that a backup has them."""

    # A private JSON Web Key, with its `kid`.
    private = models.JSONField()
    made_at = models.DateTimeField(default=timezone.now)


class PlatformInvitation(models.Model):
    """An address with which one platform can register itself."""

    token_hash = models.CharField(max_length=64, unique=True)
    invited_by = models.ForeignKey(Teacher, models.CASCADE, related_name="platform_invitations")
    # Our own address, as the administrator saw it. A visitor's request has no say in it.
    site = models.CharField(max_length=LONGEST_ID)
    expires_at = models.DateTimeField()


class Platform(models.Model):
    """One registration. Many schools can share an issuer, and even a client id."""

    name = models.CharField(max_length=80)
    issuer = models.CharField(max_length=LONGEST_ID)
    client_id = models.CharField(max_length=LONGEST_ID)
    authorization_url = models.CharField(max_length=LONGEST_URL)
    token_url = models.CharField(max_length=LONGEST_URL)
    keyset_url = models.CharField(max_length=LONGEST_URL)
    # Empty for the token URL.
    token_audience = models.CharField(max_length=LONGEST_URL, blank=True)
    # The hosts of its rosters and grades, with spaces between, if they are none of the above.
    service_hosts = models.CharField(max_length=LONGEST_URL, blank=True)

    # No scores go to it until then: it is down, or a worker is sending to it now.
    next_send_at = models.DateTimeField(default=timezone.now)
    # How often in a row it has failed as a whole, and the last reason.
    failures = models.PositiveSmallIntegerField(default=0)
    fault = models.CharField(max_length=16, choices=Fault, blank=True)
    fault_detail = models.CharField(max_length=LONGEST_DETAIL, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["issuer", "client_id"], name="one_a_client")]


class Deployment(models.Model):
    """One install of a registration."""

    platform = models.ForeignKey(Platform, models.CASCADE, related_name="deployments")
    lti_id = models.CharField(max_length=LONGEST_ID)
    # False for one that a launch has named, until an administrator allows it.
    is_allowed = models.BooleanField(default=False)
    # The course of that launch, by which the administrator can tell whose it is.
    seen_in = models.CharField(max_length=80, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["platform", "lti_id"], name="one_install")]


class PlatformAccount(models.Model):
    """Who a platform's user is. One who teaches a course and takes another has two of these."""

    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="accounts")
    subject = models.CharField(max_length=LONGEST_ID)
    teacher = models.ForeignKey(
        Teacher, models.CASCADE, null=True, related_name="platform_accounts"
    )
    student = models.ForeignKey(
        Student, models.CASCADE, null=True, related_name="platform_accounts"
    )
    linked_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "deployment"],
                condition=models.Q(student=None),
                name="one_teacher_a_user",
            ),
            models.UniqueConstraint(
                fields=["subject", "deployment"],
                condition=models.Q(teacher=None),
                name="one_student_a_user",
            ),
            models.UniqueConstraint(fields=["student", "deployment"], name="one_user_a_student"),
            models.CheckConstraint(
                condition=models.Q(teacher=None, student__isnull=False)
                | models.Q(student=None, teacher__isnull=False),
                name="a_user_is_a_teacher_or_a_student",
            ),
        ]


class Course(models.Model):
    """A platform's course, and the class that it opens."""

    deployment = models.ForeignKey(Deployment, models.CASCADE, related_name="courses")
    lti_id = models.CharField(max_length=LONGEST_ID)
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="courses")
    title = models.CharField(max_length=80, blank=True)
    # Each is empty until a launch has offered that service.
    roster_url = models.CharField(max_length=LONGEST_URL, blank=True)
    line_items_url = models.CharField(max_length=LONGEST_URL, blank=True)
    roster_read_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deployment", "lti_id"], name="one_course")]


class UnmatchedMember(models.Model):
    """A course's student who may be on the class list already. The teacher says who it is."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="unmatched")
    subject = models.CharField(max_length=LONGEST_ID)
    given = models.CharField(max_length=LONGEST_NAME)
    family = models.CharField(max_length=LONGEST_NAME, blank=True)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "subject"], name="one_unmatched")]

    @property
    def name(self) -> Name:
        return Name(self.given, self.family)


class CourseLink(models.Model):
    """A link in a course that opens an assignment, and its column in the platform's gradebook."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="links")
    # Empty from when the assignment is picked until the link is first opened.
    lti_id = models.CharField(max_length=LONGEST_ID, blank=True)
    # The link code of the assignment that was picked. In a copied course, that is the original's.
    activity = models.CharField(max_length=16)
    # Null once it is deleted, so that the next launch does not set it again.
    assignment = models.ForeignKey(
        Assignment, models.SET_NULL, null=True, related_name="course_links"
    )
    line_item_url = models.CharField(max_length=LONGEST_URL, blank=True)
    # When the worker next looks for new scores.
    next_look_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "activity", "lti_id"], name="one_link")
        ]

    @property
    def tally(self) -> dict[str, int]:
        unsent = models.Q(sent_at=None)
        is_refused = models.Q(fault__in=FAULTS_OF_ONE_THING)
        return self.scores.aggregate(
            sent=models.Count("pk", filter=~unsent),
            waiting=models.Count("pk", filter=unsent & ~is_refused),
            failed=models.Count("pk", filter=unsent & is_refused),
        )


class SentScore(models.Model):
    """The latest score of one student for one link, and how far it has got."""

    link = models.ForeignKey(CourseLink, models.CASCADE, related_name="scores")
    work = models.ForeignKey(AssignedWork, models.CASCADE, related_name="sent_scores")
    account = models.ForeignKey(PlatformAccount, models.CASCADE, related_name="scores")
    # Out of 100.
    value = models.FloatField()
    # What the platform is told. A retry keeps it, and a new value gets a later one.
    stamped_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)
    # Null once it has been sent, or given up on.
    next_try_at = models.DateTimeField(null=True, db_index=True)
    sent_at = models.DateTimeField(null=True)
    # Whether an earlier value reached the platform.
    is_correction = models.BooleanField(default=False)
    fault = models.CharField(max_length=16, choices=Fault, blank=True)
    fault_detail = models.CharField(max_length=LONGEST_DETAIL, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["link", "work"], name="one_score_each")]

    @property
    def has_failed(self) -> bool:
        return self.fault in FAULTS_OF_ONE_THING


class SpentNonce(models.Model):
    """Something of a launch that works only once, and has."""

    value = models.CharField(max_length=100, unique=True)
    spent_at = models.DateTimeField(default=timezone.now)
