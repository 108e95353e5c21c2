"""Every call to the provider goes through here, and is held to an address, a time and a size."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any

import orjson
import requests
import urllib3
from django.utils.translation import gettext as _
from requests.adapters import HTTPAdapter

from classroom.integrations.sign_in.addresses import may_call
from classroom.integrations.sign_in.errors import SignInFailed

logger = logging.getLogger(__name__)

MOST_SECONDS = 5.0
MOST_BYTES = 256 * 1024
# OAuth explains a refusal in JSON, under one of the last two.
_STATUSES_WITH_JSON = (HTTPStatus.OK, HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED)
# A socket's timeout covers neither looking up a name nor headers that trickle in. Waiting for
# another thread covers all.
_callers = ThreadPoolExecutor(8, thread_name_prefix="provider")


class LimitedAdapter(HTTPAdapter):
    """It gives only a JSON object, so no redirect is ever followed."""

    def __init__(self, issuer: str) -> None:
        super().__init__()
        self._issuer = issuer

    def send(
        self, request: requests.PreparedRequest, *args: Any, **options: Any
    ) -> requests.Response:
        check_address(request.url, self._issuer)
        call = _callers.submit(self._fetch, request, options)
        try:
            response, body = call.result(MOST_SECONDS)
        except (OSError, urllib3.exceptions.HTTPError) as error:
            call.cancel()
            logger.warning("The school's sign-in provider did not answer: %s", error)
            raise _no_answer(_why_not(error), request) from error
        refusal = partial(_no_answer, request=request)
        if response.status_code not in _STATUSES_WITH_JSON:
            raise refusal(_("It answered with status {code}.").format(code=response.status_code))
        if len(body) > MOST_BYTES:
            raise refusal(_("Its answer is too large."))
        if not _is_json_object(body):
            raise refusal(_("Its answer is not a JSON object."))
        response.raw = BytesIO(body)
        return response

    def _fetch(
        self, request: requests.PreparedRequest, options: dict[str, Any]
    ) -> tuple[requests.Response, bytes]:
        deadline, body = time.monotonic() + MOST_SECONDS, b""
        options["timeout"] = MOST_SECONDS
        with super().send(request, **options) as response:
            read = partial(response.raw.read1, MOST_BYTES, decode_content=True)
            while len(body) <= MOST_BYTES and (part := read()):
                if time.monotonic() > deadline:
                    raise TimeoutError
                body += part
        return response, body


def check_address(url: object, issuer: str) -> None:
    if not may_call(url, issuer):
        raise SignInFailed(
            _("The school’s sign-in is not set up correctly."),
            _("Sumsleuth uses only HTTPS addresses, and the provider gave “{url}”.").format(
                url=url or ""
            ),
        )


def _no_answer(why: str, request: requests.PreparedRequest) -> SignInFailed:
    return SignInFailed(_("The school’s sign-in is not answering."), f"{request.url}: {why}")


def _why_not(error: Exception) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return _("This server does not trust its certificate.")
    if isinstance(error, TimeoutError | requests.Timeout | urllib3.exceptions.TimeoutError):
        return _("It took more than {seconds} seconds.").format(seconds=f"{MOST_SECONDS:g}")
    return _("This server could not connect to it.")


def _is_json_object(body: bytes) -> bool:
    try:
        return isinstance(orjson.loads(body), dict)
    except ValueError:
        return False
