from datetime import date, timedelta

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from classroom import access
from classroom.common.errors import CannotDo
from classroom.models import School, SchoolClass, Teacher
from classroom.pages.buttons import button, posted_id
from classroom.server import addresses
from classroom.substitutes import actions
from classroom.substitutes.forms import DayForm
from classroom.units.steps import next_step, unit_of


def links(request: HttpRequest, class_id: int) -> HttpResponse:
    school_class, today = access.school_class(request, class_id), School.current().today
    form = DayForm(request.POST or None, initial={"day": today})
    if _made_link(request, school_class, form):
        return redirect("substitutes", school_class.pk)
    coming = school_class.substitutes.filter(substitute_on__gte=today)
    return _links_page(request, "links.html", school_class, form, coming)


def link_by_administrator(request: HttpRequest, class_id: int) -> HttpResponse:
    """For a teacher who is ill. It shows only the link that was just asked for, and logged."""
    school_class = get_object_or_404(access.all_classes(request), pk=class_id)
    form = DayForm(request.POST or None, initial={"day": School.current().today})
    made = school_class.substitutes.none()
    if day := _made_link(request, school_class, form):
        made = school_class.substitutes.filter(substitute_on=day)
    return _links_page(request, "by_administrator.html", school_class, form, made)


def _made_link(request: HttpRequest, school_class: SchoolClass, form: DayForm) -> date | None:
    if not form.is_valid():
        return None
    day: date = form.cleaned_data["day"]
    try:
        actions.make_link(access.teacher(request), school_class, day)
    except CannotDo as error:
        form.add_error("day", str(error))
        return None
    return day


def _links_page(
    request: HttpRequest,
    template: str,
    school_class: SchoolClass,
    form: DayForm,
    substitutes: QuerySet[Teacher],
) -> HttpResponse:
    site = addresses.student_url(request)
    context = {
        "school_class": school_class,
        "form": form,
        "links": [
            (each, site + reverse("enter-as-substitute", args=[each.pk, each.substitutes_token]))
            for each in substitutes.order_by("substitute_on")
        ],
        "is_local_only": addresses.is_local(site),
    }
    return render(request, f"classroom/substitutes/{template}", context)


@button
def cancel(request: HttpRequest, class_id: int) -> None:
    substitutes = access.school_class(request, class_id).substitutes
    actions.cancel(substitutes.filter(pk=posted_id(request, "link") or 0))
    messages.success(request, _("The link no longer works."))


@login_not_required
def enter(request: HttpRequest, account_id: int, token: str) -> HttpResponse:
    """Only a post logs in, or a teacher who tried the link would be logged out by it."""
    substitute, school = access.substitute_by_link(account_id, token), School.current()
    if substitute is None:
        return render(request, "classroom/substitutes/link_used.html", status=404)
    is_today = substitute.substitute_on == school.today
    if request.method == "POST" and is_today:
        login(request, substitute)
        tomorrow = school.today + timedelta(days=1)
        request.session.set_expiry(school.start_of(tomorrow))
        return redirect("substitute")
    context = {"substitute": substitute, "is_today": is_today}
    return render(request, "classroom/substitutes/enter.html", context)


def today(request: HttpRequest) -> HttpResponse:
    school_class = access.teacher(request).substitute_for
    if school_class is None:
        return redirect("classes")
    unit = unit_of(school_class)
    step = next_step(unit)
    context = {"school_class": school_class, "unit": unit if step else None, "next_step": step}
    return render(request, "classroom/substitutes/today.html", context)
