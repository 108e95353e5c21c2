"""An administrator registers platforms, and looks after our keys."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.accounts.actions import INVITATION_DAYS
from classroom.common.errors import CannotDo
from classroom.integrations.addresses import host_of, may_call, own_site
from classroom.integrations.lti import keys, registration
from classroom.integrations.lti.actions import platforms
from classroom.integrations.lti.forms import PlatformForm
from classroom.integrations.lti.views.pages import framable, from_platform, is_from_our_page, page
from classroom.models import ToolKey
from classroom.pages.buttons import button


def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "platforms": access.all_platforms(request).prefetch_related("deployments"),
        "is_https": own_site(request).startswith("https:"),
        "newest_key_at": ToolKey.objects.order_by("pk").values_list("made_at", flat=True).last(),
    }
    return render(request, "classroom/lti/overview.html", context)


def settings(request: HttpRequest, platform_id: int | None = None) -> HttpResponse:
    me = access.administrator(request)
    stored = None if platform_id is None else access.any_platform(request, platform_id)
    # The platform may ask for our keyset as soon as it is given the address.
    keys.make_first()
    form = PlatformForm(stored, request.POST or None)
    if form.is_valid():
        try:
            platforms.save(me, form.save(commit=False), form.cleaned_data["deployment_ids"])
        except CannotDo as problem:
            form.add_error(None, str(problem))
        else:
            messages.success(request, _("The platform is saved."))
            return redirect("platforms")
    context = {"form": form, "stored": stored, "urls": registration.own_urls(own_site(request))}
    return render(request, "classroom/lti/settings.html", context)


@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    site = own_site(request)
    token = platforms.invite(access.administrator(request), site)
    context = {"link": site + reverse("lti-register", args=[token]), "days": INVITATION_DAYS}
    return render(request, "classroom/lti/invitation.html", context)


@framable
@from_platform
def register(request: HttpRequest, token: str) -> HttpResponse:
    """The platform opens this, for an administrator of its own who may have no account here."""
    invitation = access.platform_invitation(token)
    if invitation is None:
        raise CannotDo(
            _("This link has been used, or is too old. Ask an administrator for another.")
        )
    configuration_url = request.GET.get("openid_configuration", "")
    if not configuration_url:
        raise CannotDo(_("Paste this link into the platform’s form for registering a tool."))
    if not may_call(configuration_url, invitation.site):
        raise registration.not_public()
    if not is_from_our_page(request):
        return page(request, "register", {"host": host_of(configuration_url)})
    their_token = request.GET.get("registration_token", "")
    platform = registration.register(invitation, configuration_url, their_token)
    return page(request, "registered", {"has_deployment": platform.deployments.exists()})


@button
def allow(request: HttpRequest, deployment_id: int) -> None:
    platforms.allow(access.administrator(request), access.any_deployment(request, deployment_id))


@button
def remove(request: HttpRequest, platform_id: int) -> None:
    platforms.remove(access.administrator(request), access.any_platform(request, platform_id))


@button
def rotate_key(request: HttpRequest) -> None:
    keys.rotate(access.administrator(request), at_once="at_once" in request.POST)
    messages.success(request, _("The new key is published."))
