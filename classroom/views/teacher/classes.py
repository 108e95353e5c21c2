from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.actions.class_lists import add_if_all_new
from classroom.actions.classes import create_class_once
from classroom.actions.errors import CannotDo
from classroom.attendance import by_name
from classroom.forms.class_lists import Draft
from classroom.forms.classes import ClassForm, NamesForm
from classroom.views.teacher.class_lists import show_preview
from games.engine.phrases import isolated


def classes(request: HttpRequest) -> HttpResponse:
    own = access.classes(request)
    form = ClassForm(request.POST or None, request.FILES or None, other_classes=own)
    if form.is_valid():
        name, names = form.cleaned_data["name"], form.plain_names()
        repeats_name = form.cleaned_data.get("repeats_name", False)
        if names is None:
            if form.namesake and not repeats_name:
                warning = _("You already have a class named {name}. Saving makes a second one.")
                messages.error(request, warning.format(name=isolated(form.namesake.name)))
            return show_preview(request, None, Draft(form.tables, new_class=name))
        try:
            created = create_class_once(
                access.teacher(request), name, names, repeats_name=repeats_name
            )
        except CannotDo as error:
            form.add_error("names", str(error))
        else:
            return redirect("class", created.pk)
    size = Count("students", filter=Q(students__archived_at=None))
    context = {"classes": own.annotate(size=size).by_name(), "form": form}
    return render(request, "classroom/teacher/classes.html", context)


def school_class(request: HttpRequest, class_id: int) -> HttpResponse:
    shown = access.school_class(request, class_id)
    form = NamesForm(request.POST or None)
    if form.is_valid():
        names = form.plain_names()
        try:
            if names is None or not add_if_all_new(shown, names):
                return show_preview(request, shown, Draft(form.tables, only_adds=True))
        except CannotDo as error:
            form.add_error("names", str(error))
        else:
            messages.success(request, _("Students added: {count}.").format(count=len(names)))
            return redirect("class", shown.pk)
    context = {
        "school_class": shown,
        "students": by_name(shown.current_students, access.teacher(request)),
        "archived": by_name(shown.students.exclude(archived_at=None), access.teacher(request)),
        "other_classes": access.classes(request).exclude(pk=shown.pk).by_name(),
        "form": form,
    }
    return render(request, "classroom/teacher/class.html", context)
