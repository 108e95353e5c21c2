"""Views that the play page's script calls, so that the page and its socket stay open."""

import logging
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from classroom import access
from classroom.common.errors import CannotDo
from classroom.pages.table_views import as_plain_json
from games.engine.api import JsonObject, Refusal
from games.live import outage

logger = logging.getLogger(__name__)

LONGEST_NUMBER = 18


def for_student(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """The view is given the sign-in. What cannot be done is answered with its reason, as JSON."""

    @login_not_required
    @wraps(view)
    def guarded(request: HttpRequest, **ids: Any) -> HttpResponse:
        try:
            current = access.sign_in_on_arrival(request)
            if current is None:
                raise CannotDo(_("You are not signed in."))
            return view(request, current, **ids)
        except CannotDo as problem:
            message = str(problem)
        except Refusal as refusal:
            message = refusal.message
        except outage.ERRORS as error:
            logger.warning("A student's request could not be stored: %s", error)
            message = _("The server cannot save that right now. Try again in a moment.")
            return JsonResponse({"message": message}, status=HTTPStatus.SERVICE_UNAVAILABLE)
        return JsonResponse({"message": message}, status=HTTPStatus.BAD_REQUEST)

    return guarded


def posted_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    if not (text.isascii() and text.isdecimal() and len(text) <= LONGEST_NUMBER):
        raise CannotDo(_("That did not get through. Try again."))
    return int(text)


def activity(
    request: HttpRequest, template: str, context: dict[str, Any], board: JsonObject | None = None
) -> HttpResponse:
    """A template that extends classroom/pages/activity.html, with a board between its parts."""
    plain_board = as_plain_json(board) if board else None
    return render(request, template, context | {"board": plain_board})
