"""An instructor's pages inside the platform: getting an account and a class, and the picker."""

from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from classroom import access
from classroom.accounts.forms import LoginForm
from classroom.common.errors import CannotDo
from classroom.integrations.addresses import is_loopback, own_site
from classroom.integrations.lti import launches
from classroom.integrations.lti.actions import links, students, teachers
from classroom.integrations.lti.claims import Launch
from classroom.integrations.lti.forms import ClassForm
from classroom.integrations.lti.views.pages import (
    framable,
    from_platform,
    is_from_our_page,
    page,
    posted_launch,
    use_language,
)
from classroom.models import Course, Deployment, Teacher
from classroom.pages.buttons import posted_id
from classroom.pages.middleware import content_policy

ROSTER_STALE_AFTER = timedelta(hours=1)
MOST_TO_PICK_FROM = 100


def teacher_of(deployment: Deployment, launch: Launch) -> Teacher | None:
    launches.check_is_teacher(launch)
    teacher = access.platform_teacher(deployment, launch.member.subject)
    if teacher is None:
        return None
    use_language(teacher.language)
    if not teacher.is_active:
        raise CannotDo(_("Your account is deactivated. Ask your school’s administrator."))
    return teacher


@framable
@from_platform
def step(request: HttpRequest) -> HttpResponse:
    return next_page(request, posted_launch(request), request.POST["ticket"])


def next_page(request: HttpRequest, launch: Launch, ticket: str) -> HttpResponse:
    """The first step that is still to do."""
    deployment = launches.deployment_of(launch)
    context: dict[str, Any] = {"ticket": ticket, "launch": launch, "platform": deployment.platform}
    teacher = teacher_of(deployment, launch)
    if teacher is None:
        return _account_step(request, deployment, launch, context)
    course = access.platform_course(deployment, launch.course_id)
    if course is None or course.school_class.archived_at is not None:
        context |= {"ended": course, "may_look": course and teachers.teaches(teacher, course)}
        return _class_step(request, deployment, launch, teacher, context)
    teachers.join_class(course, teacher)
    teachers.note_services(course, launch)
    if _answers(request, "pick") and launch.return_url:
        return _reply(request, course, launch)
    context |= {"course": course, "problem": _read_roster_if_stale(course)}
    if not launch.return_url:
        return page(request, "open", context | {"name": teacher.username})
    latest = course.school_class.assignments.order_by("-due_on", "-pk")[:MOST_TO_PICK_FROM]
    return page(request, "pick", context | {"assignments": latest})


def _answers(request: HttpRequest, step_name: str) -> QueryDict | None:
    """The platform's own post comes from another site, and so answers no form of ours."""
    is_answered = is_from_our_page(request) and request.POST.get("step") == step_name
    return request.POST if is_answered else None


def _account_step(
    request: HttpRequest, deployment: Deployment, launch: Launch, context: dict[str, Any]
) -> HttpResponse:
    form = LoginForm(request, _answers(request, "link"))
    if _answers(request, "account"):
        teachers.make_account(deployment, launch.member)
    elif form.is_valid():
        teachers.link_account(deployment, launch.member, form.get_user())
    else:
        form.fields["username"].widget.attrs["autofocus"] = form.is_bound
        return page(request, "account", context | {"form": form})
    return next_page(request, launch, context["ticket"])


def _class_step(
    request: HttpRequest,
    deployment: Deployment,
    launch: Launch,
    teacher: Teacher,
    context: dict[str, Any],
) -> HttpResponse:
    classes = access.classes_for_course(teacher, deployment)
    form = ClassForm(classes, launch.course_title, _answers(request, "class"))
    if not form.is_valid():
        original = teachers.original_of(deployment, launch)
        shared = teacher.shared_classes.current().exclude(courses__deployment=deployment)
        context |= {"form": form, "original": original, "shared": shared.by_name()}
        return page(request, "class", context)
    if chosen := form.cleaned_data["school_class"]:
        teachers.link_class(deployment, launch, chosen)
    else:
        teachers.make_class(deployment, launch, teacher, form.cleaned_data["name"])
    return next_page(request, launch, context["ticket"])


def _read_roster_if_stale(course: Course) -> CannotDo | None:
    """A teacher gets in even if it cannot be read."""
    read_at = course.roster_read_at
    if not course.roster_url or (read_at and read_at > timezone.now() - ROSTER_STALE_AFTER):
        return None
    try:
        students.read_roster(course)
    except CannotDo as problem:
        return problem
    return None


def _reply(request: HttpRequest, course: Course, launch: Launch) -> HttpResponse:
    chosen_id = posted_id(request, "assignment")
    chosen = course.school_class.assignments.filter(pk=chosen_id).first() if chosen_id else None
    if chosen_id and chosen is None:
        raise CannotDo(_("This link’s assignment has been deleted."))
    launches.spend_ticket(launch)
    reply = links.pick(course, launch, chosen, own_site(request) + reverse("lti-launch"))
    response = page(request, "reply", {"reply": reply, "return_url": launch.return_url})
    # The policy also covers wherever the platform then redirects to.
    anywhere = "http: https:" if is_loopback(launch.return_url) else "https:"
    policy = content_policy(request, form_action=anywhere, frame_ancestors="*")
    response["Content-Security-Policy"] = policy
    return response
