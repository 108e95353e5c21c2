"""The school's log of who did what. Teachers read the entries that concern them."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom.common.locks import with_neighbors
from classroom.models import LogEntry, SchoolClass, Teacher
from games.engine.phrases import isolated

# Not the retention period, or an administrator could empty the log by shortening that.
KEPT_DAYS = 400
NEWS_DAYS = 14
ENTRIES_A_PAGE = 50

# The keys are stored, so they never change.
SENTENCES = {
    "invited": gettext_noop("{actor} made an invitation link."),
    "invited_many": gettext_noop("{actor} made an invitation link for {value} teachers."),
    "canceled_links": gettext_noop("{actor} canceled every unused invitation link."),
    "joined": gettext_noop("{teacher} made an account."),
    "reset": gettext_noop("{actor} made a password reset link for {teacher}."),
    "first_link": gettext_noop("{actor} made a link with which {teacher} chooses a password."),
    "deactivated": gettext_noop("{actor} deactivated the account of {teacher}."),
    "reactivated": gettext_noop("{actor} reactivated the account of {teacher}."),
    "made_administrator": gettext_noop("{actor} made {teacher} an administrator."),
    "unmade_administrator": gettext_noop("{actor} took the administrator’s role from {teacher}."),
    "made_coach": gettext_noop("{actor} made {teacher} a math coach."),
    "unmade_coach": gettext_noop("{actor} took the math coach’s role from {teacher}."),
    "handed_over": gettext_noop("{actor} handed {school_class} from {teacher} to {receiver}."),
    "archived": gettext_noop("{actor} archived {school_class}, a class of {teacher}."),
    "moved_up": gettext_noop(
        "{actor} moved the students of {school_class} up, from {teacher} to {receiver}."
    ),
    "substitute": gettext_noop(
        "{actor} made a substitute’s link for {school_class}, a class of {teacher}."
    ),
    "imported": gettext_noop("{actor} imported a list of the whole school."),
    "imported_account": gettext_noop("{actor} made the account of {teacher} from a list."),
    "imported_new_class": gettext_noop("{actor} made {school_class} for {teacher} from a list."),
    "imported_class": gettext_noop(
        "{actor} imported the students of {school_class}, a class of {teacher}."
    ),
    "shared": gettext_noop(
        "{actor} gave {receiver} a class with students of {school_class}, a class of {teacher}."
    ),
    "named": gettext_noop("{actor} changed the school’s name to “{value}”."),
    "time_zone": gettext_noop("{actor} set the time zone to {value}."),
    "retention": gettext_noop("{actor} set the days for which work is kept to {value}."),
    "no_retention": gettext_noop("{actor} chose to keep work until somebody erases it."),
    "backup": gettext_noop("{actor} downloaded a backup of the whole school."),
    "sign_in_saved": gettext_noop("{actor} saved settings for school sign-in with {value}."),
    "sign_in_on": gettext_noop("{actor} turned school sign-in on."),
    "sign_in_off": gettext_noop("{actor} turned school sign-in off."),
    "sign_in_removed": gettext_noop("{actor} removed school sign-in, and unlinked every account."),
    "linked": gettext_noop("{teacher} linked a school account."),
    "unlinked": gettext_noop("{teacher} unlinked their school account."),
    "lti_invited": gettext_noop("{actor} made a link with which a platform can register."),
    "lti_registered": gettext_noop("{actor} registered the platform {value}."),
    "lti_changed": gettext_noop("{actor} changed the settings of the platform {value}."),
    "lti_allowed": gettext_noop("{actor} allowed another deployment of the platform {value}."),
    "lti_removed": gettext_noop("{actor} removed the platform {value}."),
    "lti_key_rotated": gettext_noop("{actor} made a new key for platforms."),
    "lti_keys_replaced": gettext_noop("{actor} replaced every key for platforms at once."),
    "lti_joined": gettext_noop("{teacher} made an account from {value}."),
    "lti_linked": gettext_noop("{teacher} linked their account to {value}."),
    "lti_unlinked": gettext_noop("{teacher} unlinked their account from every platform."),
    "lti_co_teacher": gettext_noop(
        "{actor} became a co-teacher of {school_class}, as an instructor of its course."
    ),
}
# These reach the students of every class.
_FOR_EVERY_TEACHER = (
    "backup",
    "retention",
    "no_retention",
    "made_coach",
    "unmade_coach",
    "lti_registered",
    "lti_changed",
    "lti_allowed",
)
# These can open a teacher's classes to somebody else, or take them away.
_NEWS = (
    "reset",
    "handed_over",
    "archived",
    "moved_up",
    "substitute",
    "imported_class",
    "shared",
    "lti_co_teacher",
)


def note(
    actor: Teacher | None,
    action: str,
    *,
    teacher: Teacher | None = None,
    receiver: Teacher | None = None,
    school_class: SchoolClass | None = None,
    value: str = "",
) -> None:
    """The actor is None for a command on the server."""
    assert action in SENTENCES
    LogEntry.objects.create(
        action=action,
        actor=actor,
        is_by_command=actor is None,
        teacher=teacher,
        receiver=receiver,
        school_class=school_class,
        value=value,
    )


def note_sharing(actor: Teacher, class_ids: Iterable[int], receivers: Iterable[Teacher]) -> None:
    """Whoever gets a class sees its students' work in these other classes too."""
    for school_class in SchoolClass.objects.filter(pk__in=class_ids).order_by("pk"):
        for receiver in set(receivers) - school_class.teachers:
            owner = school_class.owner
            note(actor, "shared", teacher=owner, receiver=receiver, school_class=school_class)


def note_sharing_through(actor: Teacher, school_class: SchoolClass, receiver: Teacher) -> None:
    """For a teacher who is about to get all the students of this class."""
    if receiver not in school_class.teachers:
        note_sharing(actor, with_neighbors(school_class.pk) - {school_class.pk}, [receiver])


def imported_class_ids() -> set[int]:
    imported = LogEntry.objects.filter(action__in=["imported_class", "imported_new_class"])
    return set(imported.exclude(school_class=None).values_list("school_class", flat=True))


def entries() -> QuerySet[LogEntry]:
    named = ("actor", "teacher", "receiver", "school_class")
    return LogEntry.objects.select_related(*named).order_by("-pk")


def concerning(teacher: Teacher) -> QuerySet[LogEntry]:
    own = Q(actor=teacher) | Q(teacher=teacher) | Q(receiver=teacher)
    return entries().filter(own | Q(action__in=_FOR_EVERY_TEACHER))


def news_for(teacher: Teacher) -> QuerySet[LogEntry]:
    """It cannot be dismissed, or whoever had used a reset link would dismiss it."""
    recent = concerning(teacher).filter(made_at__gt=timezone.now() - timedelta(days=NEWS_DAYS))
    news = recent.filter(action__in=_NEWS).exclude(actor=teacher)
    return news.exclude(action="shared", receiver=teacher)


def forget_old_entries() -> None:
    LogEntry.objects.filter(made_at__lte=timezone.now() - timedelta(days=KEPT_DAYS)).delete()


def sentence_of(entry: LogEntry) -> str:
    actor = _("A command on the server") if entry.is_by_command else _name_of(entry.actor)
    school_class = isolated(entry.school_class.name) if entry.school_class else _("(erased class)")
    return _(SENTENCES[entry.action]).format(
        actor=actor,
        teacher=_name_of(entry.teacher),
        receiver=_name_of(entry.receiver),
        school_class=school_class,
        value=isolated(entry.value),
    )


def _name_of(teacher: Teacher | None) -> str:
    return isolated(teacher.username) if teacher else _("(erased account)")
