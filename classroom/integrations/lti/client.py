"""Calls to a platform: only to its registered hosts, and to its services with an access token."""

import re
import time
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import parse_qs, urlencode, urljoin, urlsplit

import orjson

from classroom.integrations.addresses import host_of, may_call
from classroom.integrations.lti import keys
from classroom.integrations.lti.claims import text_of
from classroom.integrations.lti.errors import CallFailed
from classroom.models import Fault, Platform

ROSTER_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
LINE_ITEM_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem"
RESULT_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/result.readonly"
SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
SCOPES = (ROSTER_SCOPE, LINE_ITEM_SCOPE, RESULT_SCOPE, SCORE_SCOPE)

MOST_BYTES = 2 * 1024 * 1024
JSON = "application/json"
# Canvas refuses a request that has none.
_USER_AGENT = "Sumsleuth"
# Less than any platform gives. A token that has run out sooner is renewed when it is refused.
_TOKEN_KEPT_SECONDS = 50 * 60
_LONGEST_TOKEN = 16_000
_JSON_MARKUP = re.compile(r'"\w{1,40}":|[{}\[\]"]')
_FAULTS: dict[int, Fault] = {
    HTTPStatus.UNAUTHORIZED: Fault.NOT_ALLOWED,
    HTTPStatus.FORBIDDEN: Fault.NOT_ALLOWED,
    HTTPStatus.NOT_FOUND: Fault.NOT_FOUND,
    HTTPStatus.GONE: Fault.NOT_FOUND,
    HTTPStatus.REQUEST_TIMEOUT: Fault.BUSY,
    HTTPStatus.TOO_MANY_REQUESTS: Fault.BUSY,
    HTTPStatus.UNPROCESSABLE_ENTITY: Fault.NOT_GRADABLE,
}


class Answer(NamedTuple):
    body: bytes
    # Empty on the last page.
    next_page: str

    def as_object(self) -> dict[str, Any]:
        content = self._content()
        if not isinstance(content, dict):
            raise CallFailed(Fault.UNREADABLE)
        return content

    def as_list(self) -> list[dict[str, Any]]:
        return objects_in(self._content())

    def _content(self) -> object:
        try:
            return orjson.loads(self.body)
        except ValueError as error:
            raise CallFailed(Fault.UNREADABLE) from error


class _Token(NamedTuple):
    value: str
    kept_until: float


# By token URL, client id and scope. Schools that share an issuer must not share a token.
_tokens: dict[tuple[str, str, str], _Token] = {}


def objects_in(content: object) -> list[dict[str, Any]]:
    if not isinstance(content, list):
        raise CallFailed(Fault.UNREADABLE)
    return [each for each in content if isinstance(each, dict)]


def check_address(platform: Platform, url: str) -> None:
    """A launch or an answer can name any address, and our token must go to none but these."""
    registered = (platform.issuer, platform.authorization_url, platform.token_url)
    hosts = {host_of(each) for each in (*registered, platform.keyset_url)}
    if not may_call(url, platform.issuer):
        raise CallFailed(Fault.ADDRESS, url.partition("?")[0])
    if host_of(url) not in hosts.union(platform.service_hosts.split()):
        raise CallFailed(Fault.ADDRESS, host_of(url))


def with_query(url: str, path: str = "", **query: object) -> str:
    """Moodle's addresses have a query already, and a path has to go before it."""
    parts = urlsplit(url)
    added = {name: value for name, value in query.items() if name not in parse_qs(parts.query)}
    longer = parts.path.rstrip("/") + path if path else parts.path
    joined = "&".join(filter(None, [parts.query, urlencode(added)]))
    return parts._replace(path=longer, query=joined).geturl()


def use_service(
    platform: Platform, scope: str, url: str, media_type: str, content: object = None
) -> Answer:
    """A POST if there is content, and else a GET."""
    check_address(platform, url)
    name = (platform.token_url, platform.client_id, scope)
    kept = _tokens.get(name)
    if kept and time.monotonic() < kept.kept_until:
        try:
            return call(url, kept.value, media_type, content)
        except CallFailed as failure:
            # Open edX answers a stale token with 403, and the others with 401.
            if failure.fault != Fault.NOT_ALLOWED:
                raise
    _tokens.pop(name, None)
    token = _new_token(platform, scope)
    _tokens[name] = _Token(token, time.monotonic() + _TOKEN_KEPT_SECONDS)
    try:
        return call(url, token, media_type, content)
    except CallFailed as failure:
        if failure.fault != Fault.NOT_ALLOWED:
            raise
        # The platform has just given us this token, so it refuses only this course.
        raise CallFailed(Fault.FORBIDDEN, failure.detail) from failure


def _new_token(platform: Platform, scope: str) -> str:
    check_address(platform, platform.token_url)
    # Brightspace wants an audience of its own, and refuses a list.
    audience = platform.token_audience or platform.token_url
    assertion = keys.signed({"iss": platform.client_id, "sub": platform.client_id, "aud": audience})
    form = {
        "grant_type": "client_credentials",
        "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
        "client_assertion": assertion,
        "scope": scope,
    }
    try:
        answer = _send(platform.token_url, {"Accept": JSON}, form, secret=assertion)
    except CallFailed as failure:
        if failure.is_platform_wide:
            raise
        # A school may allow scores, say, and not the making of columns.
        fault = Fault.FORBIDDEN if "invalid_scope" in failure.detail else Fault.NOT_ALLOWED
        raise CallFailed(fault, failure.detail) from failure
    token = text_of(answer.as_object(), "access_token", _LONGEST_TOKEN)
    if not token:
        raise CallFailed(Fault.UNREADABLE)
    return token


def call(url: str, token: str = "", media_type: str = JSON, content: object = None) -> Answer:
    """Whoever calls this has checked the address."""
    if not (token.isascii() and token.isprintable()):
        raise CallFailed(Fault.UNREADABLE)
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if content is None:
        return _send(url, headers | {"Accept": media_type}, None, secret=token)
    return _send(url, headers | {"Content-Type": media_type}, orjson.dumps(content), secret=token)


def _send(
    url: str, headers: dict[str, str], body: bytes | dict[str, str] | None, *, secret: str
) -> Answer:
    # These take long to import, and most servers never need them.
    import requests

    from classroom.integrations.transport import LimitedAdapter, NoAnswer

    with requests.Session() as session:
        for scheme in ("http://", "https://"):
            session.mount(scheme, LimitedAdapter(MOST_BYTES))
        method, headers = "POST" if body else "GET", headers | {"User-Agent": _USER_AGENT}
        try:
            response = session.request(method, url, None, body, headers, allow_redirects=False)
            following = response.links.get("next", {}).get("url")
            answer = Answer(response.content, urljoin(url, following) if following else "")
        except NoAnswer as error:
            raise CallFailed(Fault.NO_ANSWER, str(error)) from error
        except (requests.RequestException, ValueError) as error:
            raise CallFailed(Fault.UNREADABLE) from error
    if response.status_code >= HTTPStatus.MULTIPLE_CHOICES:
        said = answer.body.decode(errors="replace")
        said = said.replace(secret, "…") if secret else said
        raise _failure(response.status_code, said, response.headers.get("Retry-After", ""))
    return answer


def _failure(status: int, said: str, retry_after: str) -> CallFailed:
    is_theirs = status >= HTTPStatus.INTERNAL_SERVER_ERROR
    fault = _FAULTS.get(status, Fault.BUSY if is_theirs else Fault.REFUSED)
    if "Rate Limit Exceeded" in said:
        # Older Canvas says so with a 403.
        fault = Fault.BUSY
    # A teacher reads it. A whole error page tells them nothing, and nor do JSON's names and marks.
    detail = f"{status} {'' if said.lstrip().startswith('<') else _JSON_MARKUP.sub(' ', said)}"
    is_seconds = retry_after.isdecimal() and len(retry_after) < 7
    return CallFailed(fault, detail, int(retry_after) if is_seconds else 0)
