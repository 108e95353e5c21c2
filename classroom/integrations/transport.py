"""Every call to another system goes through here, and is held to a time and a size."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any

import requests
import urllib3
from django.utils.translation import gettext as _
from requests.adapters import HTTPAdapter

logger = logging.getLogger(__name__)

MOST_SECONDS = 5.0
# A socket's timeout covers neither looking up a name nor headers that trickle in. Waiting for
# another thread covers all.
_callers = ThreadPoolExecutor(8, thread_name_prefix="caller")


class NoAnswer(Exception):
    """Its message says why, for an administrator."""


class LimitedAdapter(HTTPAdapter):
    def __init__(self, most_bytes: int) -> None:
        super().__init__()
        self._most_bytes = most_bytes

    def send(
        self, request: requests.PreparedRequest, *args: Any, **options: Any
    ) -> requests.Response:
        call = _callers.submit(self._fetch, request, options)
        try:
            response, body = call.result(MOST_SECONDS)
        except (OSError, urllib3.exceptions.HTTPError) as error:
            call.cancel()
            # The error's own text can hold the address, and that can hold a token.
            logger.warning("One of the school's systems did not answer: %s", type(error).__name__)
            raise NoAnswer(_why_not(error)) from error
        if len(body) > self._most_bytes:
            raise NoAnswer(_("Its answer is too large."))
        response.raw = BytesIO(body)
        return response

    def _fetch(
        self, request: requests.PreparedRequest, options: dict[str, Any]
    ) -> tuple[requests.Response, bytes]:
        deadline, body = time.monotonic() + MOST_SECONDS, b""
        options["timeout"] = MOST_SECONDS
        with super().send(request, **options) as response:
            read = partial(response.raw.read1, self._most_bytes, decode_content=True)
            while len(body) <= self._most_bytes and (part := read()):
                if time.monotonic() > deadline:
                    raise TimeoutError
                body += part
        return response, body


def _why_not(error: Exception) -> str:
    if isinstance(error, requests.exceptions.SSLError):
        return _("This server does not trust its certificate.")
    if isinstance(error, TimeoutError | requests.Timeout | urllib3.exceptions.TimeoutError):
        return _("It took more than {seconds} seconds.").format(seconds=f"{MOST_SECONDS:g}")
    return _("This server could not connect to it.")
