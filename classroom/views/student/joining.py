"""Getting in: by card, or by the join code and a first name."""

from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classroom import access, attendance, codes
from classroom.actions import home_practice, knocks, sign_ins
from classroom.actions.errors import CannotDo
from classroom.actions.throttle import Throttle, TooManyTries
from classroom.models import ClassSession, Ending
from classroom.roster.names import tidy
from classroom.views.student.cards import card_holder
from classroom.views.student.language import enter_play, go_on_to, speak_to_newcomer

LONGEST_TYPED_NAME = 40


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    """A link can carry a join code, but only a post can carry a card's code."""
    speak_to_newcomer(request)
    typed = request.POST.get("code") or request.GET.get("code", "")
    if not codes.normalized(typed):
        is_knocking = access.knock(request.session) is not None
        return go_on_to(request, "knocking") if is_knocking else _first_page(request)
    try:
        if request.method == "POST" and len(codes.normalized(typed)) > codes.JOIN_CODE_LENGTH + 1:
            home_practice.sign_in_by_card(request, card_holder(request, typed))
            return enter_play(request)
        return go_on_to(request, "join", _session(request, typed).join_code)
    except CannotDo as problem:
        return _first_page(request, typed, problem)


@login_not_required
def join(request: HttpRequest, join_code: str) -> HttpResponse:
    speak_to_newcomer(request)
    try:
        session = _session(request, join_code)
    except CannotDo as problem:
        return _first_page(request, join_code, problem)
    speak_to_newcomer(request, session)
    if request.method != "POST":
        if access.knock(request.session):
            return go_on_to(request, "knocking")
        return render(request, "classroom/student/join.html", _signed_in(request))
    try:
        if "name" in request.POST:
            _knock(request, session)
            return go_on_to(request, "knocking")
        student = card_holder(request, request.POST.get("code", ""), session)
        sign_ins.sign_in(request, session, student)
        return enter_play(request)
    except CannotDo as problem:
        field = "name" if "name" in request.POST else "code"
        context = {f"{field}_problem": problem, "typed": request.POST.get("code", "")}
        return render(request, "classroom/student/join.html", context, status=_status(problem))


@login_not_required
def knocking(request: HttpRequest) -> HttpResponse:
    knock = access.knock(request.session)
    speak_to_newcomer(request, knock.class_session if knock else None)
    if knock is not None and knock.sign_in is not None:
        sign_ins.hand_to_device(request, knock.sign_in)
    if access.sign_in(request.session):
        return enter_play(request)
    if knock is None:
        return _first_page(
            request, "", CannotDo(_("You were not let in. Ask your teacher, and try again."))
        )
    return render(request, "classroom/student/knocking.html", {"name": knock.name})


@login_not_required
def knock_status(request: HttpRequest) -> HttpResponse:
    knock = access.knock(request.session)
    return JsonResponse({"waiting": knock is not None and knock.sign_in_id is None})


def _session(request: HttpRequest, typed: str) -> ClassSession:
    """The address's ceiling never refuses a right join code, which gives nothing by itself."""
    throttle = Throttle(request)
    if throttle.stops_device:
        raise TooManyTries
    if session := access.session_by_join_code(typed):
        return session
    throttle.count_try()
    raise CannotDo(_("No class has that join code right now. Check it and try again."))


def _knock(request: HttpRequest, session: ClassSession) -> None:
    name = tidy(request.POST["name"])
    if not any(letter.isalpha() for letter in name) or len(name) > LONGEST_TYPED_NAME:
        raise CannotDo(
            _("Type your first name, in at most {most} letters.").format(most=LONGEST_TYPED_NAME)
        )
    Throttle(request, session).count_try()
    knocks.knock(request, session, name)


def _first_page(
    request: HttpRequest, typed: str = "", problem: CannotDo | None = None
) -> HttpResponse:
    context = {"typed": typed, "problem": problem, **_signed_in(request)}
    last = access.last_sign_in(request.session)
    if last is not None and context["student"] is None:
        # Said once, and without the name, since the next child may be reading.
        context["farewell"] = Ending(last.ending or Ending.OVER).label
        sign_ins.sign_out(request)
    return render(request, "classroom/student/home.html", context, status=_status(problem))


def _signed_in(request: HttpRequest) -> dict[str, Any]:
    current = access.sign_in(request.session)
    if current is None:
        return {"student": None}
    seat = attendance.person(current.class_session, current.student).live_seat
    return {"student": current.student, "is_playing": seat is not None}


def _status(problem: CannotDo | None) -> HTTPStatus:
    return HTTPStatus.TOO_MANY_REQUESTS if isinstance(problem, TooManyTries) else HTTPStatus.OK
