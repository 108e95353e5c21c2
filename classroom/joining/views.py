"""Getting in: by card, or by the join code and a first name that the teacher admits."""

from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom import access
from classroom.classes.actions.preferences import switch_language
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.joining import actions
from classroom.joining.throttle import Throttle, TooManyTries, device_of
from classroom.lessons import join_requests
from classroom.models import ClassSession, Ending, Student, codes
from classroom.pages.buttons import button, posted_id, posted_ids
from classroom.pages.languages import (
    activate_visitors_language,
    picked_language,
    redirect_in_language,
)
from classroom.roster.names import tidy
from classroom.school.accounts import Identity

LONGEST_TYPED_NAME = 40


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    """A link can carry a join code, but only a post can carry a card's code."""
    activate_visitors_language(request)
    typed = request.POST.get("code") or request.GET.get("code", "")
    if not codes.normalized(typed):
        is_waiting = access.join_request(request.session) is not None
        return redirect_in_language(request, "waiting") if is_waiting else _first_page(request)
    try:
        if request.method == "POST" and len(codes.normalized(typed)) > codes.JOIN_CODE_LENGTH + 1:
            return let_in(request, card_holder(request, typed))
        return redirect_in_language(request, "join", lesson_by_code(request, typed).join_code)
    except CannotDo as problem:
        return _first_page(request, typed, problem)


@login_not_required
def assignment_link(request: HttpRequest, link_code: str) -> HttpResponse:
    """It tells nothing, not even whether there is such an assignment, until a card is typed."""
    return redirect(reverse("home", query={"assignment": link_code}))


@login_not_required
def join(request: HttpRequest, join_code: str) -> HttpResponse:
    activate_visitors_language(request)
    try:
        session = lesson_by_code(request, join_code)
    except CannotDo as problem:
        return _first_page(request, join_code, problem)
    activate_visitors_language(request, session)
    if request.method != "POST":
        if access.join_request(request.session):
            return redirect_in_language(request, "waiting")
        return render(request, "classroom/joining/join.html", _signed_in(request))
    try:
        if "name" in request.POST:
            ask_to_join(request, session)
            return redirect_in_language(request, "waiting")
        student = card_holder(request, request.POST.get("code", ""), session)
        return let_in(request, student, session)
    except CannotDo as problem:
        field = "name" if "name" in request.POST else "code"
        context = {f"{field}_problem": problem, "typed": request.POST.get("code", "")}
        return render(request, "classroom/joining/join.html", context, status=_status(problem))


@login_not_required
def waiting(request: HttpRequest) -> HttpResponse:
    join_request = access.join_request(request.session)
    activate_visitors_language(request, join_request.class_session if join_request else None)
    if join_request is not None and join_request.sign_in is not None:
        actions.hand_to_device(request.session, join_request.sign_in)
    if access.sign_in(request.session):
        return _enter_play(request)
    if join_request is None:
        return _first_page(
            request, "", CannotDo(_("You were not let in. Ask your teacher, and try again."))
        )
    return render(request, "classroom/joining/waiting.html", {"name": join_request.name})


@login_not_required
def waiting_status(request: HttpRequest) -> HttpResponse:
    join_request = access.join_request(request.session)
    return JsonResponse({"waiting": join_request is not None and join_request.sign_in_id is None})


def lesson_by_code(request: HttpRequest, typed: str) -> ClassSession:
    """The address's ceiling never refuses a right join code, which gives nothing by itself."""
    throttle = Throttle(request)
    if throttle.stops_device:
        raise TooManyTries
    if session := access.session_by_join_code(typed):
        return session
    throttle.count_try()
    raise CannotDo(_("No class has that join code right now. Check it and try again."))


def ask_to_join(
    request: HttpRequest, session: ClassSession, identity: Identity | None = None
) -> None:
    name = tidy(request.POST["name"])
    if not any(letter.isalpha() for letter in name) or len(name) > LONGEST_TYPED_NAME:
        raise CannotDo(
            _("Type your first name, in at most {most} letters.").format(most=LONGEST_TYPED_NAME)
        )
    Throttle(request, session).count_try()
    actions.sign_out(request.session)
    join_request = actions.ask_to_join(session, name, device_of(request), identity)
    request.session[access.JOIN_REQUEST_KEY] = join_request.pk


def _first_page(
    request: HttpRequest, typed: str = "", problem: CannotDo | None = None
) -> HttpResponse:
    context = {"typed": typed, "problem": problem, **_signed_in(request)}
    last = access.last_sign_in(request.session)
    if last is not None and context["student"] is None:
        # Said once, and without the name, since the next child may be reading.
        context["farewell"] = Ending(last.ending or Ending.OVER).label
        actions.sign_out(request.session)
    return render(request, "classroom/joining/home.html", context, status=_status(problem))


def _signed_in(request: HttpRequest) -> dict[str, Any]:
    current = access.sign_in(request.session)
    if current is None:
        return {"student": None}
    seat = attendance.person(current.class_session, current.student).live_seat
    return {
        "student": current.student,
        "is_playing": seat is not None,
        "play_url": _play_url(request),
    }


def _status(problem: CannotDo | None) -> HTTPStatus:
    return HTTPStatus.TOO_MANY_REQUESTS if isinstance(problem, TooManyTries) else HTTPStatus.OK


def card_holder(request: HttpRequest, typed: str, session: ClassSession | None = None) -> Student:
    """Given a session, only the cards of its class will do."""
    throttle = Throttle(request, session)
    if throttle.stops_device:
        raise TooManyTries
    if throttle.stops_address:
        raise TooManyTries(_way_around(session))
    found = access.card_holder(typed, at_home_too=not (session or throttle.stops_home_practice))
    if found is not None and (session is None or found.is_in(session.school_class_id)):
        return found
    throttle.count_try()
    if session is None:
        raise CannotDo(
            _(
                "That code does not work right now. "
                "Check your card, or wait for your teacher to start."
            )
        )
    if codes.normalized(typed) == session.join_code:
        raise CannotDo(
            _(
                "That is the join code again. Your own code is on your card, and has "
                "{length} letters and numbers."
            ).format(length=codes.LOGIN_CODE_LENGTH)
        )
    raise CannotDo(_("That code is not one from this class. Check your card, or ask your teacher."))


def _way_around(session: ClassSession | None) -> str:
    if session:
        return _("Cards do not work here just now. Use your first name, or wait a minute.")
    return _(
        "Cards do not work here just now. "
        "Use the join code that your teacher is showing, or wait a minute."
    )


def let_in(
    request: HttpRequest, student: Student, session: ClassSession | None = None
) -> HttpResponse:
    """To that lesson, or else to wherever their card leads now."""
    if session:
        record = actions.sign_in(session, student)
    else:
        record = actions.sign_in_by_card(student, _class_of_link(request, student))
    actions.hand_to_device(request.session, record)
    return _enter_play(request)


def _class_of_link(request: HttpRequest, student: Student) -> int | None:
    """An assignment's link leads a student of several classes to the one that set it."""
    link_code = codes.normalized(request.GET.get("assignment", ""))
    if not link_code:
        return None
    linked = access.open_homework(student).filter(assignment__link_code=link_code)
    return linked.values_list("assignment__school_class", flat=True).first()


def _enter_play(request: HttpRequest) -> HttpResponse:
    """Now that it is known who picked the language, it becomes theirs."""
    picked = picked_language(request)
    if picked and (current := access.sign_in(request.session)):
        switch_language(current.student, picked)
    return redirect(_play_url(request))


def _play_url(request: HttpRequest) -> str:
    """An assignment's link opens that assignment."""
    wanted = codes.normalized(request.GET.get("assignment", ""))
    return reverse("play") + (f"#assignment={quote(wanted)}" if wanted else "")


@button
def answer_join_requests(request: HttpRequest, session_id: int) -> None:
    session = access.lesson(request, session_id)
    shown = posted_ids(request, "knock")
    if access.teacher(request).is_substitute:
        actions.forget_school_accounts(session)
    if one := posted_id(request, "admit"):
        actions.admit(session, one, _chosen_student(request, session, f"student-{one}"))
    elif "admit_matches" in request.POST:
        actions.admit_exact_matches(session, _not_overruled(request, session, shown))
    elif "admit_new" in request.POST:
        actions.admit_as_new(session, _not_overruled(request, session, shown))
    else:
        actions.turn_away(session, posted_ids(request, "turn_away") or shown)


def _not_overruled(request: HttpRequest, session: ClassSession, shown_ids: list[int]) -> list[int]:
    """A name for which the teacher has chosen somebody else waits for its own button."""
    agreed = []
    for applicant in join_requests.applicants(session):
        suggested = str(applicant.match.pk) if applicant.match else "new"
        chosen = request.POST.get(f"student-{applicant.join_request.pk}") or suggested
        if applicant.join_request.pk in shown_ids and chosen == suggested:
            agreed.append(applicant.join_request.pk)
    return agreed


def _chosen_student(request: HttpRequest, session: ClassSession, field: str) -> Student | None:
    if request.POST.get(field) == "new":
        return None
    student_id = posted_id(request, field)
    if student_id is None:
        raise CannotDo(_("First choose who it is."))
    return access.current_student(request, session, student_id)
