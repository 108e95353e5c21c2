"""A launch, from the platform's first request to the ticket that its pages carry.

A frame may have no cookies, so nothing here uses the session, and nothing is stored about a
launch but that its nonce is spent.
"""

import hashlib
import secrets
from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.core import signing
from django.http import QueryDict
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.integrations.addresses import may_call
from classroom.integrations.lti import claims, client
from classroom.integrations.lti.actions import platforms
from classroom.integrations.lti.claims import CORE, Launch, Member, Role
from classroom.models import Deployment, Platform, SpentNonce

STATE_LASTS = timedelta(minutes=5)
# A child's ticket waits for one tap. A teacher's lasts while they make a class and pick a link.
STUDENTS_TICKET_LASTS = timedelta(minutes=5)
TEACHERS_TICKET_LASTS = timedelta(minutes=30)
_STATE_SALT, _TICKET_SALT = "lti state", "lti ticket"


@dataclass(frozen=True)
class State:
    platform_id: int
    # The hash of a secret that only the browser which began the launch has.
    nonce: str
    # The platform's frame that keeps the secret, if it offered one.
    storage_target: str

    @property
    def storage_key(self) -> str:
        """The name of the secret's cookie too. Each launch has its own, for a page with several."""
        return f"sumsleuth_lti_{self.nonce[:16]}"

    def goes_with(self, secret: str) -> bool:
        return constant_time_compare(_hash_of(secret), self.nonce)


class Login(NamedTuple):
    state: State
    secret: str
    # Where the browser goes next.
    url: str


def _hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def too_old() -> CannotDo:
    return CannotDo(_("That launch is too old, or has been used already."))


def begin(platform: Platform, asked: QueryDict, launch_url: str) -> Login:
    secret = secrets.token_urlsafe()
    state = State(platform.pk, _hash_of(secret), asked.get("lti_storage_target", "")[:100])
    hints = {name: asked[name] for name in ("login_hint", "lti_message_hint") if name in asked}
    query = {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": platform.client_id,
        "redirect_uri": launch_url,
        "state": signing.dumps(asdict(state), salt=_STATE_SALT),
        "nonce": state.nonce,
    }
    return Login(state, secret, client.with_query(platform.authorization_url, "", **query, **hints))


def state_in(signed: str) -> State:
    try:
        return State(**signing.loads(signed, salt=_STATE_SALT, max_age=STATE_LASTS))
    except signing.BadSignature as error:
        raise too_old() from error


def accept(platform: Platform, state: State, id_token: str) -> Launch:
    """Whoever calls this has made sure that this browser began the launch."""
    from classroom.integrations.lti import id_tokens

    said = id_tokens.claims_in(id_token, platform, state.nonce)
    _spend(state.nonce)
    lti_id = claims.text_of(said, CORE + "deployment_id")
    deployment = platform.deployments.filter(lti_id=lti_id, is_allowed=True).first()
    if deployment is None:
        platforms.note_deployment(platform, lti_id, claims.course_title_in(said))
        raise not_allowed_yet()
    launch = claims.launch_in(said, deployment.pk)
    if launch.return_url and not may_call(launch.return_url, platform.issuer):
        raise CannotDo(_("The platform sent a kind of message that Sumsleuth does not know."))
    if launch.return_url or _is_teachers_page(claims.text_of(said, CORE + "target_link_uri")):
        check_is_teacher(launch)
    return launch


def _is_teachers_page(target: str) -> bool:
    """A launch never goes to the page that it names, but a student who names this is told why."""
    try:
        return urlsplit(target).path.startswith("/teach/")
    except ValueError:
        return False


def not_allowed_yet() -> CannotDo:
    return CannotDo(
        _(
            "This deployment of Sumsleuth has not been allowed. "
            "An administrator can allow it on the school’s pages, under Platforms."
        )
    )


def check_is_teacher(launch: Launch) -> None:
    if launch.member.role != Role.TEACHER:
        raise CannotDo(_("That page is for the teachers of this course."))


def deployment_of(launch: Launch) -> Deployment:
    allowed = Deployment.objects.filter(is_allowed=True).select_related("platform")
    deployment = allowed.filter(pk=launch.deployment_id).first()
    if deployment is None:
        raise not_allowed_yet()
    return deployment


def ticket_for(launch: Launch) -> str:
    return signing.dumps(asdict(launch), salt=_TICKET_SALT, compress=True)


def launch_of(ticket: str) -> Launch:
    try:
        fields = signing.loads(ticket, salt=_TICKET_SALT, max_age=TEACHERS_TICKET_LASTS)
        if fields["member"]["role"] != Role.TEACHER:
            signing.loads(ticket, salt=_TICKET_SALT, max_age=STUDENTS_TICKET_LASTS)
    except signing.BadSignature as error:
        raise too_old() from error
    launch = Launch(**fields | {"member": Member(**fields["member"])})
    if SpentNonce.objects.filter(value=f"ticket {launch.nonce}").exists():
        raise too_old()
    return launch


def spend_ticket(launch: Launch) -> None:
    _spend(f"ticket {launch.nonce}")


def _spend(value: str) -> None:
    if not SpentNonce.objects.get_or_create(value=value)[1]:
        raise too_old()
