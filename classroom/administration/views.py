from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from classroom import access
from classroom.accounts import actions as accounts
from classroom.accounts.forms import OwnPasswordForm
from classroom.administration import actions
from classroom.administration.forms import HandOverForm, InviteForm, RolesForm, SettingsForm
from classroom.classes.today import sizes_of
from classroom.common.errors import CannotDo
from classroom.models import School
from classroom.pages.buttons import button
from classroom.pages.downloads import as_download
from classroom.school import log
from classroom.server import addresses
from games.engine.phrases import isolated


def teachers(request: HttpRequest) -> HttpResponse:
    return _teachers_page(request, InviteForm())


def _teachers_page(request: HttpRequest, form: InviteForm) -> HttpResponse:
    owned = Count("classes", filter=Q(classes__archived_at=None))
    context = {
        "accounts": access.all_accounts(request).annotate(class_count=owned),
        "unused_links": access.all_unused_invitations(request).count(),
        "never_used": access.accounts_never_used(request).count(),
        "form": form,
    }
    return render(request, "classroom/administration/teachers.html", context)


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    me, form = access.administrator(request), InviteForm(request.POST)
    if not form.is_valid():
        return _teachers_page(request, form)
    site, places = addresses.student_url(request), form.cleaned_data["places"]
    context = {
        "link": site + reverse("welcome", args=[accounts.invite_teacher(me, places=places)]),
        "places": places,
        "is_local_only": addresses.is_local(site),
        "days": accounts.INVITATION_DAYS,
    }
    return render(request, "classroom/administration/invitation.html", context)


@require_POST
def cancel_links(request: HttpRequest) -> HttpResponse:
    me = access.administrator(request)
    actions.cancel_invitations(me, access.all_unused_invitations(request))
    messages.success(request, _("The unused links no longer work."))
    return redirect("school")


def account(request: HttpRequest, account_id: int) -> HttpResponse:
    shown = access.any_account(request, account_id)
    context = {
        "account": shown,
        "form": RolesForm(initial=model_to_dict(shown, ["is_administrator", "is_coach"])),
        "classes": shown.classes.by_name(),
    }
    return render(request, "classroom/administration/account.html", context)


@button
def set_roles(request: HttpRequest, account_id: int) -> None:
    shown, form = access.any_account(request, account_id), RolesForm(request.POST)
    form.full_clean()
    actions.set_roles(access.administrator(request), shown, **form.cleaned_data)
    messages.success(request, _("The roles are saved."))


@button
def deactivate(request: HttpRequest, account_id: int) -> None:
    actions.deactivate(access.administrator(request), access.any_account(request, account_id))


@button
def reactivate(request: HttpRequest, account_id: int) -> None:
    actions.reactivate(access.administrator(request), access.any_account(request, account_id))


@require_POST
def reset_link(request: HttpRequest, account_id: int) -> HttpResponse:
    shown = access.any_account(request, account_id)
    try:
        path = accounts.reset_link(access.administrator(request), shown)
    except CannotDo as error:
        messages.error(request, str(error))
        return redirect("school-account", shown.pk)
    context = {
        "account": shown,
        "link": addresses.student_url(request) + path,
        "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
    }
    return render(request, "classroom/administration/reset_link.html", context)


@require_POST
def first_links(request: HttpRequest) -> HttpResponse:
    me, site = access.administrator(request), addresses.student_url(request)
    waiting = access.accounts_never_used(request)
    context = {
        "links": [(each, site + accounts.reset_link(me, each)) for each in waiting],
        "is_local_only": addresses.is_local(site),
        "hours": settings.PASSWORD_RESET_TIMEOUT // 3600,
    }
    return render(request, "classroom/administration/first_links.html", context)


def classes(request: HttpRequest) -> HttpResponse:
    me, every = access.administrator(request), access.all_classes(request)
    active = access.all_accounts(request).filter(is_active=True)
    form = HandOverForm(every, active, request.POST or None)
    if form.is_valid():
        chosen, receiver = list(form.cleaned_data["classes"]), form.cleaned_data["receiver"]
        try:
            for school_class in chosen:
                actions.hand_over(me, school_class, receiver)
        except CannotDo as error:
            messages.error(request, str(error))
        else:
            done = ngettext(
                "{name} now owns the class.", "{name} now owns the {count} classes.", len(chosen)
            )
            messages.success(
                request, done.format(name=isolated(receiver.username), count=len(chosen))
            )
        return redirect("school-classes")
    in_order = sorted(
        every.prefetch_related("co_teachers").by_name(),
        key=lambda each: (each.archived_at is not None, each.grade or 0),
    )
    sizes = sizes_of(in_order)
    context = {
        "classes": [(each, sizes[each.pk]) for each in in_order],
        "form": form,
        "ticked": request.POST.getlist("classes"),
    }
    return render(request, "classroom/administration/classes.html", context)


def school_settings(request: HttpRequest) -> HttpResponse:
    me = access.administrator(request)
    form = SettingsForm(School.current(), request.POST or None)
    if form.is_valid():
        said = form.cleaned_data
        actions.change_settings(me, said["name"], said["time_zone"], said["retention_days"])
        messages.success(request, _("The school’s settings are saved."))
        return redirect("school-settings")
    return render(request, "classroom/administration/settings.html", {"form": form})


def backup(request: HttpRequest) -> HttpResponse:
    me = access.administrator(request)
    form = OwnPasswordForm(me, request.POST or None)
    if form.is_valid():
        try:
            response = HttpResponse(actions.backup_to_download(me), "application/zip")
        except CannotDo as error:
            form.add_error(None, str(error))
        else:
            return as_download(response, f"sumsleuth-{timezone.now():%Y-%m-%d-%H%M%S}.zip")
    return render(request, "classroom/administration/backup.html", {"form": form})


def whole_log(request: HttpRequest) -> HttpResponse:
    access.administrator(request)
    page = Paginator(log.entries(), log.ENTRIES_A_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "days": log.KEPT_DAYS}
    return render(request, "classroom/administration/log.html", context)
