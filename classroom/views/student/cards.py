"""Checking the code from a card, wherever it is typed."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from classroom import access, codes
from classroom.actions.errors import CannotDo
from classroom.actions.throttle import Throttle, TooManyTries
from classroom.models import ClassSession, Student


def card_holder(request: HttpRequest, typed: str, session: ClassSession | None = None) -> Student:
    """Given a session, only the cards of its class will do."""
    throttle = Throttle(request, session)
    if throttle.stops_device:
        raise TooManyTries
    if throttle.stops_address:
        raise TooManyTries(_way_around(session))
    found = access.card_holder(typed, at_home_too=not (session or throttle.stops_home_practice))
    if found is not None and (session is None or session.school_class_id == found.school_class_id):
        return found
    throttle.count_try()
    if session is None:
        raise CannotDo(
            _(
                "That code does not work right now. "
                "Check your card, or wait for your teacher to start."
            )
        )
    if codes.normalized(typed) == session.join_code:
        raise CannotDo(
            _(
                "That is the join code again. Your own code is on your card, and has "
                "{length} letters and numbers."
            ).format(length=codes.LOGIN_CODE_LENGTH)
        )
    raise CannotDo(_("That code is not one from this class. Check your card, or ask your teacher."))


def _way_around(session: ClassSession | None) -> str:
    if session:
        return _("Cards do not work here just now. Use your first name, or wait a minute.")
    return _(
        "Cards do not work here just now. "
        "Use the join code that your teacher is showing, or wait a minute."
    )
