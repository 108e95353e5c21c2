"""One trip to the provider and back. A browser has one at a time, and can finish it once."""

import time
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from classroom.integrations.addresses import own_site
from classroom.integrations.sign_in.errors import SignInFailed, not_trusted
from classroom.models import Language, SignInProvider
from classroom.models.school_accounts import LONGEST_ID
from classroom.school.accounts import Identity

SESSION_KEY = "school_sign_in"
LASTS_SECONDS = 10 * 60
# A token's times are whole seconds, and may come from two of the provider's machines.
SLACK_SECONDS = 5


class Purpose(StrEnum):
    STUDENT = "student"
    TEACHER = "teacher"
    LINK = "link"
    TEST = "test"


@dataclass(frozen=True)
class Attempt:
    purpose: str
    # Where the person was going, such as an assignment.
    query: dict[str, str]
    language: str
    # Who was logged in when it began.
    teacher_id: int | None
    began_at: float
    settings_saved_at: str
    secrets: dict[str, str]


@dataclass(frozen=True)
class Proof:
    identity: Identity
    # Such as an email address. It is shown once, and never stored or matched.
    name: str
    has_typed_password: bool


def redirect_uri(request: HttpRequest) -> str:
    return own_site(request) + reverse("back-from-provider")


def begin(
    request: HttpRequest, provider: SignInProvider, purpose: Purpose, query: dict[str, str]
) -> str:
    """The provider's address to which the browser goes next."""
    # Authlib takes long to import, and most servers never need it.
    from classroom.integrations.sign_in import client

    secrets = client.authorization(provider, redirect_uri(request), afresh=purpose == Purpose.TEST)
    url = secrets.pop("url")
    attempt = Attempt(
        purpose=purpose,
        query=query,
        language=get_language() or Language.ENGLISH,
        teacher_id=request.user.pk,
        began_at=time.time(),
        settings_saved_at=provider.saved_at.isoformat(),
        secrets=secrets,
    )
    request.session[SESSION_KEY] = asdict(attempt)
    return url


def take(request: HttpRequest) -> Attempt | None:
    """The one that the provider is answering, if this browser began it."""
    if SESSION_KEY not in request.session:
        return None
    attempt = Attempt(**request.session[SESSION_KEY])
    if not constant_time_compare(attempt.secrets["state"], request.GET.get("state", "")):
        return None
    del request.session[SESSION_KEY]
    return attempt


def finish(request: HttpRequest, provider: SignInProvider, attempt: Attempt) -> Proof:
    from classroom.integrations.sign_in import client

    is_overdue = time.time() > attempt.began_at + LASTS_SECONDS
    if is_overdue or attempt.settings_saved_at != provider.saved_at.isoformat():
        raise SignInFailed(_("That sign-in is too old, or has been used already."))
    claims = client.claims_for(provider, request.GET, redirect_uri(request), attempt.secrets)
    subject = claims["sub"]
    if not (isinstance(subject, str) and subject.isprintable() and 0 < len(subject) <= LONGEST_ID):
        raise not_trusted(_("The provider’s keys or token could not be read."))
    _check_school(provider, claims)
    has_typed_password = _has_typed_password(claims, attempt)
    if provider.asks_again and not has_typed_password and attempt.purpose != Purpose.TEST:
        raise SignInFailed(_("The school’s sign-in did not ask for a password this time."))
    names = (claims.get(each) for each in ("email", "preferred_username", "name"))
    name = str(next(filter(None, names), ""))[:LONGEST_ID]
    # The registered issuer, since Google's tokens spell it in two ways.
    return Proof(Identity(provider.issuer, subject), name, has_typed_password)


def _check_school(provider: SignInProvider, claims: Mapping[str, Any]) -> None:
    if not provider.school_claim:
        return
    given = str(claims.get(provider.school_claim, ""))
    if given not in provider.allowed_values:
        raise SignInFailed(
            _("That account does not belong to this school."),
            _("Its claim “{claim}” is “{given}”, and the settings allow “{allowed}”.").format(
                claim=provider.school_claim, given=given, allowed=provider.school_values
            ),
        )


def _has_typed_password(claims: Mapping[str, Any], attempt: Attempt) -> bool:
    """Since the attempt began. It compares two spans, so the two clocks need not agree."""
    if not claims.get("auth_time"):
        return False
    age: float = claims["iat"] - claims["auth_time"]
    return age <= time.time() - attempt.began_at + SLACK_SECONDS
