"""Uploading a class list, and the preview that comes before any change."""

from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.classes.actions.lists import MOST_STUDENTS, changing_students
from classroom.classes.forms import ListForm
from classroom.classes.importing.actions import (
    apply_changes,
    changes_for,
    create_class_from,
    members_of,
)
from classroom.classes.importing.forms import ColumnsForm, Draft, Ticks
from classroom.common.errors import CannotDo
from classroom.models import SchoolClass
from classroom.roster.errors import BadRoster
from classroom.roster.matching import summary
from classroom.roster.reading import ClassList, choose_table, read_list


def upload(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class = access.school_class(request, class_id)
    form = ListForm(request.POST, request.FILES) if request.method == "POST" else ListForm()
    if form.is_valid():
        if form.tables:
            return show_preview(request, school_class, Draft(form.tables))
        form.add_error(None, _("Paste the names, or choose a file."))
    context = {"school_class": school_class, "form": form}
    return render(request, "classroom/classes/importing/upload_list.html", context)


def preview(request: HttpRequest, class_id: int | None = None) -> HttpResponse:
    school_class = None if class_id is None else access.school_class(request, class_id)
    draft = Draft.unpack(request.POST.get("draft", ""))
    if draft is None or bool(draft.new_class) != (school_class is None):
        messages.error(request, _("That preview is gone. Give the list again."))
        return redirect("classes") if class_id is None else redirect("upload-list", class_id)
    return show_preview(request, school_class, draft)


def show_preview(
    request: HttpRequest, school_class: SchoolClass | None, draft: Draft
) -> HttpResponse:
    """Show what a list would change, or save that if the teacher has seen it and said so."""
    context: dict[str, Any] = {
        "school_class": school_class,
        "draft": draft,
        "most_students": MOST_STUDENTS,
        "sheets": draft.sheets_beside(draft.tables[0]),
    }
    try:
        sheet, encoding = request.POST.get("sheet", ""), request.POST.get("encoding", "")
        table = choose_table(draft.tables, sheet, encoding)
        form = ColumnsForm(table, request.POST, prefix=f"sheet{draft.tables.index(table)}")
        context |= {"table": table, "form": form, "encodings": draft.encodings_of(table)}
        context["sheets"] = draft.sheets_beside(table)
        class_list = read_list(table, form.answers())
    except BadRoster as error:
        context["question"] = str(error)
        return render(request, "classroom/classes/importing/preview_list.html", context)

    if "save" in request.POST:
        try:
            saved = _save(request, school_class, draft, class_list)
            return redirect("class-students" if school_class else "class", saved.pk)
        except CannotDo as error:
            context["refusal"] = str(error)
    context |= {"class_list": class_list, "ticks": _ticks(request, school_class, draft, class_list)}
    return render(request, "classroom/classes/importing/preview_list.html", context)


def _ticks(
    request: HttpRequest, school_class: SchoolClass | None, draft: Draft, class_list: ClassList
) -> Ticks:
    own = access.classes(request)
    changes = changes_for(school_class, class_list, own, only_adds=draft.only_adds)
    return Ticks(changes, members_of(school_class), request.POST)


def _save(
    request: HttpRequest, school_class: SchoolClass | None, draft: Draft, class_list: ClassList
) -> SchoolClass:
    # Compared under the lock, so that a double click cannot add everyone twice.
    with changing_students(school_class) if school_class else nullcontext():
        ticks = _ticks(request, school_class, draft, class_list)
        if (ticks.has_changes or school_class is None) and not ticks.were_seen:
            raise CannotDo(
                _("The class or the columns have changed. Look this over and save again.")
            )
        changes = ticks.wanted()
        if school_class is None:
            school_class = create_class_from(access.teacher(request), draft.new_class, changes)
        else:
            apply_changes(school_class, changes)
    messages.success(request, _("The list is saved: {summary}.").format(summary=summary(changes)))
    return school_class
