"""Students' pages: the join code, then their own code, then play."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from classroom import access, codes
from classroom.actions import sign_ins
from games.engine.catalog import GAMES


@login_not_required
def home(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if session := access.session_by_join_code(typed):
        return redirect("join", session.join_code)
    return _join_code_page(request, typed)


@login_not_required
def join(request: HttpRequest, join_code: str) -> HttpResponse:
    session = access.session_by_join_code(join_code)
    if session is None:
        return _join_code_page(request, join_code)
    typed = request.POST.get("code", "")
    if student := access.student_by_login_code(session, typed):
        sign_ins.sign_in(request, session, student)
        return redirect("play")
    context = {
        "typed": typed,
        "is_wrong": request.method == "POST",
        "is_join_code": codes.normalized(typed) == session.join_code,
    }
    return render(request, "classroom/student/login_code.html", context)


@login_not_required
def play(request: HttpRequest) -> HttpResponse:
    current = access.sign_in(request.session)
    if current is None:
        return redirect("home")
    context = {"student": current.student, "games": GAMES.values()}
    return render(request, "classroom/student/play.html", context)


@login_not_required
@require_POST
def sign_out(request: HttpRequest) -> HttpResponse:
    sign_ins.sign_out(request)
    return redirect("home")


def _join_code_page(request: HttpRequest, typed: str) -> HttpResponse:
    current = access.sign_in(request.session)
    is_in_lesson = current is not None and current.class_session.ended_at is None
    context = {
        "typed": typed,
        "is_login_code": len(codes.normalized(typed)) == codes.LOGIN_CODE_LENGTH,
        "student": current.student if current and is_in_lesson else None,
    }
    return render(request, "classroom/student/join_code.html", context)
