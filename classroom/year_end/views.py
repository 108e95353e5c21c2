from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from classroom import access
from classroom.common.errors import CannotDo
from classroom.models import SchoolClassQuerySet, Student, Teacher
from classroom.pages.buttons import button
from classroom.year_end import actions
from classroom.year_end.forms import EndingForm


def own_classes(request: HttpRequest) -> HttpResponse:
    owned = access.classes(request).filter(owner=access.teacher(request))
    return _page(request, owned, None, "classes")


def whole_school(request: HttpRequest) -> HttpResponse:
    teachers = access.all_accounts(request).filter(is_active=True)
    return _page(request, access.all_classes(request), teachers, "school-classes")


def _page(
    request: HttpRequest,
    classes: SchoolClassQuerySet,
    teachers: QuerySet[Teacher] | None,
    came_from: str,
) -> HttpResponse:
    in_order = sorted(classes.current().by_name(), key=lambda each: each.grade or 0)
    for_all = request.GET.get("all", "")
    rows = [EndingForm(each, teachers, for_all, request.POST or None) for each in in_order]
    if request.POST and all(row.is_valid() for row in rows):
        endings = [row.ending for row in rows if row.ending]
        try:
            actions.end_year(access.teacher(request), endings)
        except CannotDo as error:
            messages.error(request, str(error))
            return redirect(request.path)
        done = _("Classes archived: {archived}. New classes for their students: {made}.")
        made = sum(bool(each.next_name) for each in endings)
        messages.success(request, done.format(archived=len(endings), made=made))
        return redirect(came_from)
    context = {
        "rows": rows,
        "has_errors": any(row.errors for row in rows),
        "has_shared": Student.objects.in_classes(in_order).exclude(other_classes=None).exists(),
        "is_whole_school": teachers is not None,
    }
    return render(request, "classroom/year_end/year_end.html", context)


@button
def restore(request: HttpRequest, class_id: int) -> None:
    actions.restore(access.owned_class(request, class_id))
