"""OpenID Connect's code flow, through Authlib. It is imported only when somebody signs in."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from threading import Lock
from typing import Any

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.base_client.errors import InvalidIDTokenError, MismatchingIssuerError
from authlib.integrations.django_client import DjangoIntegration, DjangoOAuth2App
from authlib.integrations.requests_client import OAuth2Session
from authlib.oidc.core import CodeIDToken
from cachetools import TTLCache
from django.utils.translation import gettext as _
from joserfc.errors import JoseError

from classroom.integrations.sign_in import vendors
from classroom.integrations.sign_in.adapter import ProviderAdapter, check_address
from classroom.integrations.sign_in.errors import SignInFailed, not_trusted
from classroom.models import SignInProvider

# Long enough for a class to arrive. After it, a provider that is down is noticed before a child
# is sent there.
DISCOVERY_LASTS_SECONDS = 60
LONGEST_DETAIL = 400

_discovered: TTLCache[datetime, DjangoOAuth2App] = TTLCache(1, DISCOVERY_LASTS_SECONDS)
_discovered_lock = Lock()


def authorization(provider: SignInProvider, redirect_uri: str, *, afresh: bool) -> dict[str, str]:
    """The `url` to send the browser to, and the `state`, `nonce` and `code_verifier` to keep."""
    with _explained(provider):
        app = _app(provider, afresh=afresh)
        return app.create_authorization_url(redirect_uri, **vendors.request_options(provider))


def claims_for(
    provider: SignInProvider, answer: Mapping[str, Any], redirect_uri: str, kept: Mapping[str, str]
) -> Mapping[str, Any]:
    """Those of an ID token whose signature, issuer, audience, expiry and nonce are right."""
    if "code" not in answer:
        said = f"{answer.get('error', '')} {answer.get('error_description', '')}"
        raise _refused(provider, said)
    with _explained(provider):
        app = _app(provider)
        token = app.fetch_access_token(
            redirect_uri, code=answer["code"], code_verifier=kept["code_verifier"]
        )
        claims = app.parse_id_token(
            token,
            kept["nonce"],
            claims_options={"iss": {"values": vendors.issuer_spellings(provider)}},
            claims_cls=CodeIDToken,
        )
    if claims is None:
        raise not_trusted(_("The provider sent no ID token."))
    return claims


def _app(provider: SignInProvider, *, afresh: bool = False) -> DjangoOAuth2App:
    with _discovered_lock:
        app = _discovered.get(provider.saved_at)
    if app is None or afresh:
        app = _discover(provider)
        with _discovered_lock:
            _discovered[provider.saved_at] = app
    return app


def _discover(provider: SignInProvider) -> DjangoOAuth2App:
    app = DjangoOAuth2App(
        DjangoIntegration("school"),
        client_id=provider.client_id,
        client_secret=provider.client_secret,
        client_kwargs={"code_challenge_method": "S256"},
        server_metadata_url=f"{provider.issuer.rstrip('/')}/.well-known/openid-configuration",
        issuer=provider.issuer,
    )
    app.client_cls = partial(_limited_session, provider.issuer)  # type: ignore[assignment]
    found = app.load_server_metadata()
    for name in ("authorization_endpoint", "token_endpoint", "jwks_uri"):
        check_address(found.get(name), provider.issuer)
    methods = found.get("token_endpoint_auth_methods_supported")
    if methods and "client_secret_basic" not in methods:
        app.client_kwargs["token_endpoint_auth_method"] = "client_secret_post"
    return app


def _limited_session(registered_issuer: str, /, **options: Any) -> OAuth2Session:
    session = OAuth2Session(**options)
    for scheme in ("http://", "https://"):
        session.mount(scheme, ProviderAdapter(registered_issuer))
    return session


@contextmanager
def _explained(provider: SignInProvider) -> Iterator[None]:
    try:
        yield
    except MismatchingIssuerError as error:
        raise SignInFailed(
            _("The school’s sign-in is not set up correctly."),
            _("The issuer must be exactly as the provider spells it. {reason}").format(
                reason=str(error.description).partition(". If")[0]
            ),
        ) from error
    except (InvalidIDTokenError, JoseError) as error:
        raise not_trusted(_("The ID token was refused: {reason}").format(reason=error)) from error
    except (AuthlibBaseError, requests.RequestException) as error:
        raise _refused(provider, str(error)) from error
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        # Authlib takes it on trust that a provider's documents have the right shape.
        raise not_trusted(_("The provider’s keys or token could not be read.")) from error


def _refused(provider: SignInProvider, said: str) -> SignInFailed:
    said = said.replace(provider.client_secret, "…")[:LONGEST_DETAIL].strip()
    detail = _("The provider said: {reason}").format(reason=said)
    if "invalid_client" in said:
        detail = _("The client ID or the client secret is wrong.") + " " + detail
    return SignInFailed(_("The school’s sign-in was canceled or refused."), detail)
