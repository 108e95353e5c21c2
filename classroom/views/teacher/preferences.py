"""A teacher's own language, and a class's settings."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.actions import preferences
from classroom.forms.preferences import ClassPreferencesForm, TeacherLanguageForm


@require_POST
def own_language(request: HttpRequest) -> HttpResponse:
    form = TeacherLanguageForm(request.POST)
    if form.is_valid():
        preferences.set_teacher_language(access.teacher(request), form.cleaned_data["language"])
    else:
        messages.error(request, _("Choose a language from the list."))
    return redirect("account")


def class_settings(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    current = {name: getattr(school_class, name) for name in ClassPreferencesForm.base_fields}
    form = ClassPreferencesForm(request.POST or None, initial=current)
    if form.is_valid():
        said = {name: value for name, value in form.cleaned_data.items() if value not in (None, "")}
        preferences.set_class_preferences(school_class, **current | said)
        messages.success(request, _("The class’s settings are saved."))
        return redirect("class", school_class.pk)
    context = {"school_class": school_class, "form": form}
    return render(request, "classroom/teacher/class_settings.html", context)
