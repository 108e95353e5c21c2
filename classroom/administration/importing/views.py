"""Uploading a whole school's list, and the preview that comes before any change."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from classroom import access
from classroom.administration.importing.actions import import_school
from classroom.administration.importing.forms import Draft, Preview, UploadForm

_TEMPLATES = "classroom/administration/importing"


def upload(request: HttpRequest) -> HttpResponse:
    access.administrator(request)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if not form.is_valid():
        return render(request, f"{_TEMPLATES}/upload.html", {"form": form})
    draft = Draft(form.cleaned_data["file"], timezone.now())
    return _show(request, _preview_of(request, draft, QueryDict()))


def preview(request: HttpRequest) -> HttpResponse:
    me = access.administrator(request)
    draft = Draft.unpack(request.POST.get("draft", ""))
    if draft is None:
        messages.error(request, _("That preview is gone. Give the list again."))
        return redirect("import-school")
    shown = _preview_of(request, draft, request.POST)
    if "save" not in request.POST:
        return _show(request, shown)
    if shown.problem or not shown.was_seen:
        changed = _("Nothing is saved yet. Look over what your choices change, and import again.")
        return _show(request, shown, shown.problem or changed)
    problems = import_school(me, shown)
    for problem in problems:
        messages.error(request, problem)
    if count := len(shown.wanted) - len(problems):
        done = ngettext("{count} class is imported.", "{count} classes are imported.", count)
        messages.success(request, done.format(count=count))
    return redirect("school" if access.accounts_never_used(request) else "school-classes")


def _preview_of(request: HttpRequest, draft: Draft, posted: QueryDict) -> Preview:
    accounts, classes = access.all_accounts(request), access.all_classes(request).current()
    return Preview(draft, access.administrator(request), list(accounts), classes.by_name(), posted)


def _show(request: HttpRequest, shown: Preview, refusal: str = "") -> HttpResponse:
    return render(request, f"{_TEMPLATES}/preview.html", {"preview": shown, "refusal": refusal})
