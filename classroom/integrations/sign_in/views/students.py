"""A student's school account stands in for their card, once the two have been linked."""

from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.common.errors import CannotDo
from classroom.integrations.sign_in import actions, tickets
from classroom.integrations.sign_in.attempts import Proof, Purpose
from classroom.integrations.sign_in.tickets import Ticket
from classroom.integrations.sign_in.views import pages
from classroom.joining import actions as joining_actions
from classroom.joining import views as joining
from classroom.joining.throttle import TooManyTries
from classroom.models import ClassSession, Student, Teacher
from classroom.pages.languages import activate_visitors_language, redirect_in_language

# What a first page's address can say about where its student is going.
CARRIED = ("assignment", "join", "language")


@login_not_required
@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    provider = access.provider_in_use()
    try:
        activate_visitors_language(request, _lesson(request))
    except CannotDo as problem:
        return _failed(request, problem)
    # Whatever happens at the provider, whoever came before is gone from this device.
    joining_actions.sign_out(request.session)
    logout(request)
    tickets.spend(request)
    return pages.to_provider(request, provider, Purpose.STUDENT, _carried(request))


def ask_who_it_is(request: HttpRequest, proof: Proof, query: dict[str, str]) -> HttpResponse:
    """Nobody is signed in yet, since the account may be that of the child who sat here before."""
    holder = access.account_holder(*proof.identity)
    if isinstance(holder, Teacher):
        raise CannotDo(_("That is a teacher’s account."))
    ticket = tickets.issue(request, proof.identity, proof.name)
    return _question(request, ticket, query, {"student": holder})


@login_not_required
@require_POST
def enter(request: HttpRequest) -> HttpResponse:
    access.provider_in_use()
    activate_visitors_language(request)
    ticket = tickets.posted(request)
    if ticket is None:
        return _failed(request, CannotDo(_("That sign-in is too old, or has been used already.")))
    holder = access.account_holder(*ticket.identity)
    if holder is None and request.POST.keys() & {"code", "name"}:
        return _link(request, ticket)
    tickets.spend(request)
    if "not_me" in request.POST or not isinstance(holder, Student):
        return _failed(request, CannotDo(_("Nobody has been signed in.")))
    try:
        return _enter_as(request, holder)
    except CannotDo as problem:
        return _failed(request, problem)


def _enter_as(request: HttpRequest, student: Student) -> HttpResponse:
    """By their own card, so that every rule and limit on cards holds here too."""
    lesson = _lesson(request)
    try:
        student = joining.card_holder(request, student.login_code, lesson)
    except TooManyTries:
        raise
    except CannotDo as error:
        if lesson:
            raise CannotDo(_("That join code is not for your class.")) from error
        raise CannotDo(_("Your class has no lesson right now.")) from error
    return joining.let_in(request, student, lesson)


def _link(request: HttpRequest, ticket: Ticket) -> HttpResponse:
    """By the student's card at once, or else when the teacher admits them."""
    field = "name" if "name" in request.POST else "code"
    try:
        if field == "name":
            lesson = joining.lesson_by_code(request, request.POST.get("join_code", ""))
            joining.ask_to_join(request, lesson, ticket.identity)
            response = redirect_in_language(request, "waiting")
        else:
            door = _lesson(request)
            student = joining.card_holder(request, request.POST["code"], door)
            actions.link_student(student, ticket.identity)
            response = joining.let_in(request, student, door)
    except CannotDo as problem:
        return _question(request, ticket, _carried(request), {f"{field}_problem": problem})
    tickets.spend(request)
    return response


def _question(
    request: HttpRequest, ticket: Ticket, query: dict[str, str], more: dict[str, object]
) -> HttpResponse:
    page = "confirm" if more.get("student") else "first_time"
    context = {
        "ticket": ticket,
        "action": reverse("enter-by-school-account", query=query),
        "join_code": request.POST.get("join_code") or query.get("join", ""),
    }
    return render(request, f"classroom/sign_in/{page}.html", context | more)


def _lesson(request: HttpRequest) -> ClassSession | None:
    """The one on whose own page they began."""
    return joining.lesson_by_code(request, request.GET["join"]) if "join" in request.GET else None


def _carried(request: HttpRequest) -> dict[str, str]:
    return {name: request.GET.get(name, "")[:40] for name in CARRIED if name in request.GET}


def _failed(request: HttpRequest, problem: CannotDo) -> HttpResponse:
    return pages.failed(request, problem, Purpose.STUDENT, _carried(request))
