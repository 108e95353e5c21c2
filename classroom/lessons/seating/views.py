"""The seating plan."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom import access
from classroom.common import attendance
from classroom.common.errors import CannotDo
from classroom.lessons.seating import plans
from classroom.lessons.seating.actions import tables
from classroom.lessons.seating.forms import PlanForm
from classroom.models import SeatingMethod

DRAFTS = [method for method in SeatingMethod if method != SeatingMethod.PLAN]


def plan(request: HttpRequest, session_id: int) -> HttpResponse:
    session = access.lesson(request, session_id)
    everyone = attendance.people(session, access.teacher(request))
    people = [person for person in everyone if person.plays_with is None]
    shown = plans.saved_plan(session, people)
    if request.GET.get("draft") in DRAFTS:
        present = [person for person in people if person.has_joined]
        shown = plans.draw_up(session, present or people, request.GET["draft"])
    form = PlanForm(request.POST if request.method == "POST" else None, session, people, shown)
    if form.is_valid():
        try:
            tables.save_plan(session, form.cleaned_data["tables"])
            if "seat_now" in request.POST:
                tables.seat_students(session)
        except CannotDo as error:
            messages.error(request, str(error))
        return redirect("session", session.pk)
    context = {
        "session": session,
        "form": form,
        "drafts": DRAFTS,
        "apart": plans.pairs_kept_apart(session, people),
    }
    return render(request, "classroom/lessons/plan.html", context)
