"""What the views behind a teacher's buttons share."""

import logging
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from classroom.common.errors import CannotDo
from games.live import outage

logger = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")


def button(
    act: Callable[Concatenate[HttpRequest, Arguments], None],
) -> Callable[..., HttpResponse]:
    """A view that only posts, says why if it was refused, and goes back to its page."""

    @require_POST
    @wraps(act)
    def view(
        request: HttpRequest, /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> HttpResponse:
        try:
            act(request, *args, **kwargs)
        except CannotDo as error:
            messages.error(request, str(error))
        except outage.ERRORS as error:
            logger.warning("A teacher's change could not be stored: %s", error)
            messages.error(
                request, _("The server cannot save that right now. Try again in a moment.")
            )
        return redirect(posted_next_page(request) or "classes")

    return view


def posted_id(request: HttpRequest, name: str) -> int | None:
    return next(iter(posted_ids(request, name)), None)


def posted_ids(request: HttpRequest, name: str) -> list[int]:
    given = [text for text in request.POST.getlist(name) if text]
    if not all(text.isdecimal() and len(text) < 18 for text in given):
        raise Http404
    return [int(text) for text in given]


def posted_next_page(request: HttpRequest) -> str:
    """Empty unless it is a page of this site."""
    page = request.POST.get("next", "")
    is_ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return page if is_ours else ""
