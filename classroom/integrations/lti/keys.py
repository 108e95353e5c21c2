"""Our signing keys. joserfc takes long to import, so each function that needs it imports it."""

import secrets
import time
from datetime import timedelta
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import orjson
from django.db import transaction
from django.utils import timezone

from classroom.models import Teacher, ToolKey
from classroom.school import log

if TYPE_CHECKING:
    from joserfc.jwk import RSAKey

ALGORITHM = "RS256"
# Platforms keep our keyset for a while, so a new key is published well before it signs.
SIGNS_AFTER = timedelta(days=1)
OVERLAP = timedelta(days=7)
MESSAGE_LASTS_SECONDS = 5 * 60
_PUBLIC_PARTS = ("kty", "n", "e", "kid", "alg", "use")


def make_first() -> None:
    if not ToolKey.objects.exists():
        ToolKey.objects.create(private=new_key())


def new_key() -> dict[str, Any]:
    from joserfc.jwk import RSAKey

    # Some platforms pass over a key that has no `alg` or `use`.
    key = RSAKey.generate_key(2048, {"alg": ALGORITHM, "use": "sig"}, auto_kid=True)
    return dict(key.as_dict(private=True))


def rotate(actor: Teacher, *, at_once: bool) -> None:
    """At once is for a key that somebody else may have: the old ones are gone from now on."""
    private = new_key()
    with transaction.atomic():
        if at_once:
            ToolKey.objects.all().delete()
        ToolKey.objects.create(private=private)
        log.note(actor, "lti_keys_replaced" if at_once else "lti_key_rotated")


def forget_replaced() -> None:
    settled = ToolKey.objects.filter(made_at__lte=timezone.now() - OVERLAP).order_by("pk").last()
    if settled:
        ToolKey.objects.filter(pk__lt=settled.pk).delete()


def keyset() -> dict[str, Any]:
    stored = ToolKey.objects.order_by("pk").values_list("private", flat=True)
    return {"keys": [{name: each[name] for name in _PUBLIC_PARTS} for each in stored]}


def signing_key() -> ToolKey:
    make_first()
    oldest_first = ToolKey.objects.order_by("pk")
    return oldest_first.filter(made_at__lte=timezone.now() - SIGNS_AFTER).last() or oldest_first[0]


def signed(claims: dict[str, Any]) -> str:
    from joserfc import jwt

    key, now = _loaded(orjson.dumps(signing_key().private)), int(time.time())
    once = {"iat": now, "exp": now + MESSAGE_LASTS_SECONDS, "jti": secrets.token_urlsafe()}
    return jwt.encode({"alg": ALGORITHM, "kid": key.kid}, claims | once, key)


@lru_cache(maxsize=2)
def _loaded(private: bytes) -> "RSAKey":
    """Loading a private key checks it, which takes far longer than signing."""
    from joserfc.jwk import RSAKey

    return RSAKey.import_key(orjson.loads(private))
