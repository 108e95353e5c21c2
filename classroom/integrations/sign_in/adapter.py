"""Authlib's calls to the provider, held to its addresses and to small answers in JSON."""

from http import HTTPStatus
from typing import Any

import orjson
import requests
from django.utils.translation import gettext as _

from classroom.integrations.addresses import may_call
from classroom.integrations.sign_in.errors import SignInFailed
from classroom.integrations.transport import LimitedAdapter, NoAnswer

MOST_BYTES = 256 * 1024
# OAuth explains a refusal in JSON, under one of the last two.
_STATUSES_WITH_JSON = (HTTPStatus.OK, HTTPStatus.BAD_REQUEST, HTTPStatus.UNAUTHORIZED)


class ProviderAdapter(LimitedAdapter):
    """It gives only a JSON object, so no redirect is ever followed."""

    def __init__(self, issuer: str) -> None:
        super().__init__(MOST_BYTES)
        self._issuer = issuer

    def send(
        self, request: requests.PreparedRequest, *args: Any, **options: Any
    ) -> requests.Response:
        check_address(request.url, self._issuer)
        try:
            response = super().send(request, **options)
        except NoAnswer as error:
            raise _no_answer(str(error), request) from error
        if response.status_code not in _STATUSES_WITH_JSON:
            why = _("It answered with status {code}.").format(code=response.status_code)
            raise _no_answer(why, request)
        if not _is_json_object(response.content):
            raise _no_answer(_("Its answer is not a JSON object."), request)
        return response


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


def _is_json_object(body: bytes) -> bool:
    try:
        return isinstance(orjson.loads(body), dict)
    except ValueError:
        return False
