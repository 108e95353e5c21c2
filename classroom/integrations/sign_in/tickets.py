"""What a child's page carries from the provider's answer to their next tap.

It is signed and kept in the form, so the server stores nothing about an account that is nobody's.
It works once, for a few minutes, in the browser that it was made for.
"""

import secrets
from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest

from classroom.school.accounts import Identity

SESSION_KEY = "school_sign_in_ticket"
LASTS_SECONDS = 5 * 60


class Ticket(NamedTuple):
    signed: str
    identity: Identity
    name: str


def issue(request: HttpRequest, identity: Identity, name: str) -> Ticket:
    salt = request.session[SESSION_KEY] = secrets.token_urlsafe()
    return Ticket(signing.dumps([*identity, name], salt=salt), identity, name)


def posted(request: HttpRequest) -> Ticket | None:
    signed, salt = request.POST.get("ticket", ""), request.session.get(SESSION_KEY)
    if salt is None:
        return None
    try:
        issuer, subject, name = signing.loads(signed, salt=salt, max_age=LASTS_SECONDS)
    except signing.BadSignature:
        return None
    return Ticket(signed, Identity(issuer, subject), name)


def spend(request: HttpRequest) -> None:
    request.session.pop(SESSION_KEY, None)
