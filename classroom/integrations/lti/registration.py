"""Dynamic Registration: a platform gives its settings, and is given ours."""

from typing import Any
from urllib.parse import urlsplit

from django.urls import reverse
from django.utils.translation import gettext as _

from classroom.common.errors import CannotDo
from classroom.integrations import addresses
from classroom.integrations.lti import client
from classroom.integrations.lti.actions import platforms
from classroom.integrations.lti.claims import (
    HISTORY_PARAMETER,
    OPEN_A_LINK,
    PICK_A_LINK,
    part_of,
    text_of,
    words_of,
)
from classroom.integrations.lti.errors import CallFailed
from classroom.models import Fault, Platform, PlatformInvitation
from classroom.models.lti import LONGEST_URL

_TOOL = "https://purl.imsglobal.org/spec/lti-tool-configuration"
_PLATFORM = "https://purl.imsglobal.org/spec/lti-platform-configuration"
_CANVAS = "https://canvas.instructure.com/lti/"
_PLACEMENTS = {
    OPEN_A_LINK: ["course_navigation"],
    PICK_A_LINK: ["assignment_selection", "link_selection", "ContentArea"],
}
_NAMES = {"desire2learn": "Brightspace"}


def own_urls(site: str) -> dict[str, str]:
    return {name: site + reverse(f"lti-{name}") for name in ("login", "launch", "keys")}


def register(invitation: PlatformInvitation, configuration_url: str, token: str) -> Platform:
    _check_public(configuration_url, invitation)
    # Canvas wants the token for this call too.
    said = client.call(configuration_url, token).as_object()
    endpoints = ("authorization_endpoint", "token_endpoint", "jwks_uri", "registration_endpoint")
    urls = {name: text_of(said, name, LONGEST_URL) for name in endpoints}
    for url in urls.values():
        _check_public(url, invitation)
    issuer = text_of(said, "issuer")
    if not addresses.may_call(issuer, invitation.site):
        raise CallFailed(Fault.UNREADABLE)
    ours = _own_settings(invitation.site, said)
    answer = client.call(urls["registration_endpoint"], token, content=ours).as_object()
    if not text_of(answer, "client_id"):
        raise CallFailed(Fault.UNREADABLE)
    family = words_of(part_of(said, _PLATFORM), "product_family_code", 80)
    host = addresses.host_of(configuration_url)
    platform = Platform(
        name=_NAMES.get(family) or family.capitalize() or host[:80],
        issuer=issuer,
        client_id=text_of(answer, "client_id"),
        authorization_url=urls["authorization_endpoint"],
        token_url=urls["token_endpoint"],
        keyset_url=urls["jwks_uri"],
        token_audience=text_of(said, "authorization_server", LONGEST_URL),
        service_hosts=host,
    )
    deployment = text_of(part_of(answer, _TOOL), "deployment_id") or text_of(
        answer, "deployment_id"
    )
    platforms.accept_invitation(invitation, platform, [deployment] if deployment else [])
    return platform


def _check_public(url: str, invitation: PlatformInvitation) -> None:
    """A server that is itself known only on this machine may be tried with a platform on it."""
    if not addresses.may_call(url, invitation.site):
        raise not_public()
    if not (addresses.is_loopback(url) or addresses.is_public(url)):
        raise not_public()


def not_public() -> CannotDo:
    return CannotDo(
        _(
            "A platform can register itself only from a public https address. "
            "An administrator can register any other by hand."
        )
    )


def _own_settings(site: str, said: dict[str, Any]) -> dict[str, Any]:
    urls, offered = own_urls(site), said.get("scopes_supported")
    scopes = [each for each in client.SCOPES if not isinstance(offered, list) or each in offered]
    messages = [
        {
            "type": kind,
            "target_link_uri": urls["launch"],
            "label": "Sumsleuth",
            "placements": _placements(kind, said),
        }
        for kind in _PLACEMENTS
    ]
    return {
        "application_type": "web",
        "response_types": ["id_token"],
        "grant_types": ["client_credentials", "implicit"],
        "client_name": "Sumsleuth",
        "initiate_login_uri": urls["login"],
        "redirect_uris": [urls["launch"]],
        "jwks_uri": urls["keys"],
        "token_endpoint_auth_method": "private_key_jwt",
        "scope": " ".join(scopes),
        _TOOL: {
            "domain": urlsplit(site).netloc,
            "target_link_uri": urls["launch"],
            "custom_parameters": HISTORY_PARAMETER,
            "claims": ["iss", "sub", "name", "given_name", "family_name"],
            "messages": messages,
            # Or Canvas shares no names.
            _CANVAS + "privacy_level": "name_only",
        },
    }


def _placements(kind: str, said: dict[str, Any]) -> list[str]:
    """Those of ours that the platform offers, by its own names for them."""
    supported = part_of(said, _PLATFORM).get("messages_supported")
    offered = []
    for message in supported if isinstance(supported, list) else []:
        if isinstance(message, dict) and message.get("type") == kind:
            placements = message.get("placements")
            offered += placements if isinstance(placements, list) else []
    return [each for each in offered if str(each).removeprefix(_CANVAS) in _PLACEMENTS[kind]]
