"""A teacher's own language and order of names, and a class's settings."""

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import classes, preferences, teachers
from classroom.forms.preferences import ClassSettingsForm, TeacherLanguageForm
from classroom.views.teacher.acting import button


@require_POST
def own_language(request: HttpRequest) -> HttpResponse:
    form = TeacherLanguageForm(request.POST)
    if form.is_valid():
        preferences.set_teacher_language(access.teacher(request), form.cleaned_data["language"])
    else:
        messages.error(request, _("Choose a language from the list."))
    return redirect("account")


@button
def name_order(request: HttpRequest) -> None:
    by_last_name = request.POST.get("by") == "last_name"
    teachers.set_name_order(access.teacher(request), by_last_name=by_last_name)


def class_settings(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    current = model_to_dict(school_class, ["name", "language", "allows_home_practice"])
    # What a post leaves out stays as it is.
    posted = {"name": school_class.name} | request.POST.dict() if request.POST else None
    others = access.classes(request).exclude(pk=school_class.pk)
    form = ClassSettingsForm(posted, initial=current, other_classes=others)
    if form.is_valid():
        said = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
        wanted = current | said
        classes.rename_class(school_class, wanted["name"])
        preferences.set_class_preferences(
            school_class, wanted["language"], wanted["allows_home_practice"]
        )
        messages.success(request, _("The class’s settings are saved."))
        return redirect("class", school_class.pk)
    context = {"school_class": school_class, "form": form}
    return render(request, "classroom/teacher/class_settings.html", context)
