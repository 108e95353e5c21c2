"""A substitute gets only the routes that are listed here, so a new route is closed to them."""

from collections.abc import Callable
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from classroom.models import Teacher

_STARTING = """
    substitute choose-game presets own-options choose-topic topic-offer warm-up repeat start-step
    print-cards
"""
_RUNNING = """
    session room finished-games session-settings seat-students pause resume set-bell end-session
    suspend reopen lock change-join-code answer-join-requests check-count
    attendee remove let-back-in helped pair-up split-up
    watch table-view seat-list end-table skip-turn cover give-back swap
"""
_PROJECTING = """
    projector projector-room demo talk tournament start-round finish-tournament
    class-game class-game-count start-class-game class-game-step stop-class-game
"""
_OTHERS = "guide guide-page guide-picture connection-check connection-findings logout"
_ROUTES = frozenset((_STARTING + _RUNNING + _PROJECTING + _OTHERS).split())
# Many pages lead back to these.
_HOME_PAGES = ("classes", "class")


class SubstitutesLimits(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Callable[..., HttpResponse], *arguments: object
    ) -> HttpResponse | None:
        if not getattr(view, "login_required", True):
            return None
        if not (isinstance(request.user, Teacher) and request.user.is_substitute):
            return None
        assert request.resolver_match is not None
        route = request.resolver_match.url_name
        if route in _ROUTES:
            return None
        if route in _HOME_PAGES:
            return redirect("substitute")
        return render(request, "classroom/substitutes/refused.html", status=HTTPStatus.FORBIDDEN)
