from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from classroom import access
from classroom.actions.classes import add_students, create_class
from classroom.actions.errors import CannotDo
from classroom.attendance import by_name
from classroom.forms.classes import ClassForm, StudentsForm
from games.engine.catalog import GAMES


def classes(request: HttpRequest) -> HttpResponse:
    form = ClassForm(request.POST or None)
    if form.is_valid():
        try:
            created = create_class(
                access.teacher(request), form.cleaned_data["name"], form.cleaned_data["names"]
            )
        except CannotDo as error:
            form.add_error("names", str(error))
        else:
            return redirect("class", created.pk)
    own = access.classes(request).annotate(size=Count("students")).order_by("name")
    return render(request, "classroom/teacher/classes.html", {"classes": own, "form": form})


def school_class(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = access.school_class(request, class_id)
    form = StudentsForm(request.POST or None)
    if form.is_valid():
        try:
            add_students(shown, form.cleaned_data["names"])
        except CannotDo as error:
            form.add_error("names", str(error))
        else:
            messages.success(request, f"Students added: {len(form.cleaned_data['names'])}.")
            return redirect("class", shown.pk)
    sessions = list(shown.sessions.annotate(games=Count("tables")).order_by("-started_at"))
    context = {
        "school_class": shown,
        "students": by_name(shown.students.all()),
        "open_session": next((each for each in sessions if each.ended_at is None), None),
        "past_sessions": [each for each in sessions if each.ended_at is not None],
        "games": GAMES.values(),
        "form": form,
    }
    return render(request, "classroom/teacher/class.html", context)


def login_cards(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = access.school_class(request, class_id)
    context = {"school_class": shown, "students": by_name(shown.students.all())}
    return render(request, "classroom/teacher/login_cards.html", context)
