"""Checking a launch's ID token. It needs joserfc, so it is imported only at the first launch."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from threading import Lock
from typing import Any

from django.utils.translation import gettext as _
from joserfc import jws, jwt
from joserfc.errors import ExpiredTokenError, JoseError
from joserfc.jwk import RSAKey

from classroom.common.errors import CannotDo
from classroom.integrations.lti import client
from classroom.integrations.lti.errors import CallFailed
from classroom.integrations.lti.keys import ALGORITHM
from classroom.models import Platform

KEYSET_KEPT_SECONDS = 60 * 60
# Anybody can send an unknown `kid`, and must not make us call the platform each time.
REFETCH_AFTER_SECONDS = 10
CLOCK_SLACK_SECONDS = 60
# Platforms put members of their own in a token's header.
_REGISTRY = jws.JWSRegistry(algorithms=[ALGORITHM], strict_check_header=False)


@dataclass
class _Keyset:
    keys: list[dict[str, Any]] = field(default_factory=list)
    fetched_at: float = float("-inf")
    tried_at: float = float("-inf")
    failure: CallFailed | None = None
    # A class arrives at once, and all but the first wait for the first one's fetch.
    lock: Lock = field(default_factory=Lock)

    def named(self, kid: object) -> list[dict[str, Any]]:
        is_fresh = time.monotonic() < self.fetched_at + KEYSET_KEPT_SECONDS
        return [each for each in self.keys if is_fresh and kid in (None, each.get("kid"))]


_keysets: defaultdict[str, _Keyset] = defaultdict(_Keyset)


def claims_in(id_token: str, platform: Platform, nonce: str) -> dict[str, Any]:
    claims = _signed_claims(id_token, platform)
    if claims.get("iss") != platform.issuer:
        raise CannotDo(_("The launch came from another platform than the one that began it."))
    audience = claims.get("aud")
    audiences = audience if isinstance(audience, list) else [audience]
    # With several audiences, `azp` has to say which of them the token is for.
    party = claims.get("azp", audiences[0] if len(audiences) == 1 else None)
    if platform.client_id not in audiences or party != platform.client_id:
        raise CannotDo(_("The launch was meant for another tool."))
    if claims.get("nonce") != nonce:
        raise CannotDo(_("That launch is too old, or has been used already."))
    times = jwt.JWTClaimsRegistry(
        leeway=CLOCK_SLACK_SECONDS, exp={"essential": True}, iat={"essential": True}
    )
    try:
        times.validate(claims)
    except ExpiredTokenError as error:
        raise CannotDo(_("That launch is too old, or has been used already.")) from error
    except JoseError as error:
        reason = _("The launch has the wrong time. The platform’s clock or this server’s is off.")
        raise CannotDo(reason) from error
    return claims


def _signed_claims(id_token: str, platform: Platform) -> dict[str, Any]:
    refusal = CannotDo(_("The launch was not signed by the platform."))
    try:
        header = jws.extract_compact(id_token.encode(), registry=_REGISTRY).headers()
        for public in _keys_named(header.get("kid"), platform)[:1]:
            # Only the numbers, since a platform's key may lack `alg`, or have an odd one.
            key = RSAKey.import_key({name: public[name] for name in ("kty", "n", "e")})
            return dict(jwt.decode(id_token, key, registry=_REGISTRY).claims)
    except (JoseError, AttributeError, KeyError, TypeError, ValueError) as error:
        raise refusal from error
    raise refusal


def _keys_named(kid: object, platform: Platform) -> list[dict[str, Any]]:
    keyset = _keysets[platform.keyset_url]
    with keyset.lock:
        if not keyset.named(kid) and time.monotonic() > keyset.tried_at + REFETCH_AFTER_SECONDS:
            _fetch(keyset, platform)
        if keyset.failure and not keyset.named(kid):
            raise CallFailed(keyset.failure.fault, keyset.failure.detail)
        return keyset.named(kid)


def _fetch(keyset: _Keyset, platform: Platform) -> None:
    try:
        client.check_address(platform, platform.keyset_url)
        keyset.keys = client.objects_in(client.call(platform.keyset_url).as_object().get("keys"))
    except CallFailed as failure:
        keyset.failure = failure
    else:
        keyset.failure, keyset.fetched_at = None, time.monotonic()
    keyset.tried_at = time.monotonic()
