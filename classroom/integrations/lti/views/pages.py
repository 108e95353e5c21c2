"""What the pages of a launch share. They are the only ones that another site may frame."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.views.decorators.clickjacking import xframe_options_exempt
from django.views.decorators.csrf import csrf_exempt

from classroom.common.errors import CannotDo
from classroom.integrations.addresses import own_site
from classroom.integrations.lti import launches
from classroom.integrations.lti.claims import Launch
from classroom.models import Language
from classroom.pages.middleware import content_policy

View = Callable[..., HttpResponse]


def from_platform(view: View) -> View:
    """It can count on no cookie of ours, and says why if it refuses."""

    @login_not_required
    @csrf_exempt
    @wraps(view)
    def explained(request: HttpRequest, **arguments: str) -> HttpResponse:
        try:
            return view(request, **arguments)
        except CannotDo as problem:
            return page(request, "refused", {"problem": problem}, HTTPStatus.FORBIDDEN)

    return explained


def framable(view: View) -> View:
    """By any site, since a school's Canvas can be at any address. No such page uses a login."""

    @xframe_options_exempt
    @wraps(view)
    def framed(request: HttpRequest, **arguments: str) -> HttpResponse:
        response = view(request, **arguments)
        response.setdefault("Content-Security-Policy", content_policy(request, frame_ancestors="*"))
        # Django's usual policy would cut a new tab from the platform that opened it.
        response["Cross-Origin-Opener-Policy"] = "unsafe-none"
        return response

    return framed


def page(
    request: HttpRequest, name: str, context: dict[str, Any], status: int = HTTPStatus.OK
) -> HttpResponse:
    return render(request, f"classroom/lti/{name}.html", context, status=status)


def is_from_our_page(request: HttpRequest) -> bool:
    """In place of a CSRF token. Or a page elsewhere could post its own launch in this browser."""
    return request.method == "POST" and request.headers.get("Origin") == own_site(request)


def posted_launch(request: HttpRequest) -> Launch:
    if not is_from_our_page(request):
        raise launches.too_old()
    launch = launches.launch_of(request.POST.get("ticket", ""))
    use_language(launch.language)
    return launch


def use_language(language: str) -> None:
    if language in Language.values:
        translation.activate(language)
