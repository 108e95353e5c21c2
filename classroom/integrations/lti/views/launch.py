"""A launch's way in: the platform's login request, its signed message, and the step into a tab."""

from datetime import timedelta
from http.cookies import Morsel
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET

from classroom import access
from classroom.accounts.views import log_in_and_redirect
from classroom.common.errors import CannotDo
from classroom.common.locks import read
from classroom.integrations.addresses import own_site
from classroom.integrations.lti import keys, launches
from classroom.integrations.lti.actions import links, students, teachers
from classroom.integrations.lti.claims import Launch, Role
from classroom.integrations.lti.launches import State
from classroom.integrations.lti.views import first_steps
from classroom.integrations.lti.views.pages import (
    framable,
    from_platform,
    is_from_our_page,
    page,
    posted_launch,
    use_language,
)
from classroom.joining import actions as joining
from classroom.models import Assignment, Course, Platform, School, Student


@login_not_required
@require_GET
def keyset(request: HttpRequest) -> HttpResponse:
    return JsonResponse(keys.keyset())


@framable
@from_platform
def login(request: HttpRequest) -> HttpResponse:
    """A page, not a redirect, since only a script can tell whether the frame keeps our secret."""
    asked = request.POST or request.GET
    platform = access.launching_platform(asked.get("iss", ""), asked.get("client_id", ""))
    if platform is None or not asked.get("login_hint"):
        raise CannotDo(_("This platform is not registered with Sumsleuth. Ask an administrator."))
    state, secret, url = launches.begin(platform, asked, own_site(request) + reverse("lti-launch"))
    context = {"secret": secret, "url": url, "again": f"{request.path}?{asked.urlencode()}"}
    response = page(request, "login", context | _storage(platform, state))
    _set_cookie(response, state, secret, launches.STATE_LASTS)
    return response


def _storage(platform: Platform, state: State) -> dict[str, object]:
    parts = urlsplit(platform.authorization_url)
    return {"state": state, "platform_origin": f"{parts.scheme}://{parts.netloc}"}


class _PartitionedCookie(Morsel[str]):
    """Where other sites' cookies are blocked, only such a one reaches a frame. Django has none."""

    def OutputString(self, attrs: object = None) -> str:
        return f"{super().OutputString()}; Partitioned"


def _set_cookie(response: HttpResponse, state: State, secret: str, lasts: timedelta) -> None:
    cookie = _PartitionedCookie()
    cookie.set(state.storage_key, secret, secret)
    cookie.update({"path": "/lti/", "samesite": "None", "max-age": str(int(lasts.total_seconds()))})
    cookie["secure"] = True
    response.cookies[state.storage_key] = cookie


@framable
@from_platform
def launch(request: HttpRequest) -> HttpResponse:
    if "error" in request.POST:
        raise CannotDo(_("The platform did not sign you in. Log in to it again."))
    state = launches.state_in(request.POST.get("state", ""))
    platform = read(Platform, state.platform_id)
    is_read_back = "secret" in request.POST and is_from_our_page(request)
    secret = request.POST["secret"] if is_read_back else request.COOKIES.get(state.storage_key, "")
    if not state.goes_with(secret):
        if state.storage_target and not is_read_back:
            return page(request, "read_storage", _storage(platform, state))
        raise CannotDo(_("That launch was begun in another browser, or has been used already."))
    accepted = launches.accept(platform, state, request.POST.get("id_token", ""))
    use_language(accepted.language)
    response = _first_page(request, accepted)
    _set_cookie(response, state, "", timedelta())
    return response


def _first_page(request: HttpRequest, launch: Launch) -> HttpResponse:
    ticket = launches.ticket_for(launch)
    if launch.member.role == Role.TEACHER:
        return first_steps.next_page(request, launch, ticket)
    if launch.member.role == Role.TEST_STUDENT:
        raise CannotDo(
            _("The link works. A test student is not put on the class list, and goes no further.")
        )
    if launch.member.role != Role.STUDENT:
        raise CannotDo(_("Only the students and teachers of this course can open Sumsleuth."))
    return page(request, "open", {"ticket": ticket, "name": launch.member.given})


@from_platform
def enter(request: HttpRequest) -> HttpResponse:
    """Always in a tab of its own, where our cookies work."""
    launch = posted_launch(request)
    # The picker's teacher may step out to set an assignment, and then goes on picking.
    if not launch.return_url:
        launches.spend_ticket(launch)
    # Before anything can be refused, so that the last person is gone from this device either way.
    joining.sign_out(request.session)
    if launch.member.role == Role.TEACHER:
        return _enter_as_teacher(request, launch)
    logout(request)
    return _enter_as_student(request, launch)


def _enter_as_student(request: HttpRequest, launch: Launch) -> HttpResponse:
    course = access.platform_course(launches.deployment_of(launch), launch.course_id)
    if course is None:
        raise CannotDo(_("Your teacher has not set up this class yet. They open this link first."))
    use_language(course.school_class.language)
    if course.school_class.archived_at is not None:
        raise CannotDo(_("This class has ended. Open Sumsleuth from this year’s course."))
    teachers.note_services(course, launch)
    student = students.student_for(course, launch.member)
    use_language(student.language)
    assignment = links.assignment_for(course, launch)
    if assignment and not course.school_class.sessions.open().lessons().exists():
        _check_open_at_home(assignment, student)
    joining.hand_to_device(
        request.session, joining.sign_in_by_card(student, course.school_class_id)
    )
    return redirect(reverse("play") + (f"#assignment={assignment.link_code}" if assignment else ""))


def _check_open_at_home(assignment: Assignment, student: Student) -> None:
    own = assignment.works.filter(student=student)
    work = own.first()
    if work is None or work.is_excused:
        raise CannotDo(_("You do not have to do this one."))
    if assignment.is_check and work.answers >= assignment.amount:
        raise CannotDo(_("You have finished this check."))
    if not own.open_on(School.current().today).exists():
        raise CannotDo(_("That assignment is not open now."))
    if assignment.is_check:
        raise CannotDo(_("You take this check in class, when your teacher has started the lesson."))


def _enter_as_teacher(request: HttpRequest, launch: Launch) -> HttpResponse:
    deployment = launches.deployment_of(launch)
    teacher = first_steps.teacher_of(deployment, launch)
    course = access.platform_course(deployment, launch.course_id)
    if teacher is None or course is None:
        raise launches.too_old()
    if request.user != teacher:
        logout(request)
    teachers.join_class(course, teacher)
    return log_in_and_redirect(request, teacher, _teachers_page(request, course, launch))


def _teachers_page(request: HttpRequest, course: Course, launch: Launch) -> str:
    if course.school_class.archived_at is not None:
        return reverse("class", args=[course.school_class_id])
    if launch.return_url:
        return reverse("assignments", args=[course.school_class_id])
    assignment = None
    try:
        assignment = links.assignment_for(course, launch)
    except CannotDo as problem:
        messages.error(request, str(problem))
    if course.unmatched.exists():
        return reverse("course", args=[course.pk])
    if assignment:
        return reverse("assignment", args=[assignment.pk])
    if students.spare_entries(course):
        return reverse("course", args=[course.pk])
    return reverse("class", args=[course.school_class_id])
