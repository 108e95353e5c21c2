"""An administrator saves the provider's settings, tests them, and turns them on."""

from django.contrib import messages
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom import access
from classroom.integrations.sign_in import actions
from classroom.integrations.sign_in.attempts import Proof, Purpose, redirect_uri
from classroom.integrations.sign_in.forms import FORMS
from classroom.integrations.sign_in.views import pages
from classroom.models import ProviderKind, SchoolAccount, SignInProvider
from classroom.pages.buttons import button


def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "provider": access.provider_to_set_up(request),
        "kinds": ProviderKind.choices,
        "linked": SchoolAccount.objects.aggregate(
            teachers=Count("teacher"), students=Count("student")
        ),
        "redirect_uri": redirect_uri(request),
    }
    return render(request, "classroom/sign_in/overview.html", context)


def settings(request: HttpRequest, provider_kind: str) -> HttpResponse:
    stored = access.provider_to_set_up(request)
    if provider_kind not in FORMS:
        raise Http404
    form = FORMS[provider_kind](stored, request.POST or None)
    if form.is_valid():
        actions.save_provider(access.administrator(request), form.provider())
        messages.success(request, _("The settings are saved. Now test them."))
        return redirect("school-sign-in")
    context = {"form": form, "stored": stored, "redirect_uri": redirect_uri(request)}
    return render(request, "classroom/sign_in/settings.html", context)


@require_POST
def test(request: HttpRequest) -> HttpResponse:
    return pages.to_provider(request, _saved(request), Purpose.TEST, {})


def passed(request: HttpRequest, provider: SignInProvider, proof: Proof) -> HttpResponse:
    # Google's time of the password is recent only by chance.
    asks_again = proof.has_typed_password and provider.kind != ProviderKind.GOOGLE
    actions.note_test(provider, asks_again=asks_again)
    context = {"provider": provider, "proof": proof, "asks_again": asks_again}
    return render(request, "classroom/sign_in/test_passed.html", context)


@button
def turn_on(request: HttpRequest) -> None:
    actions.turn_on(access.administrator(request), _saved(request))


@button
def turn_off(request: HttpRequest) -> None:
    actions.turn_off(access.administrator(request))


@button
def remove(request: HttpRequest) -> None:
    actions.remove_provider(access.administrator(request))


def _saved(request: HttpRequest) -> SignInProvider:
    provider = access.provider_to_set_up(request)
    if provider is None:
        raise Http404
    return provider
