"""Answers that must not be trusted, and a provider that is down."""

import gzip
import json
import time
from base64 import urlsafe_b64encode
from contextlib import suppress

import pytest
from django.test import Client
from django.urls import reverse
from joserfc.jwk import OctKey

from classroom.integrations import transport
from classroom.integrations.addresses import may_call
from classroom.integrations.sign_in import attempts
from tests.support.provider import CLIENT_ID, CLIENT_SECRET, key, signed
from tests.support.sign_in import PASSWORD, said, teacher_on

DISCOVERY = "openid-configuration"
LONG_AGO = int(time.time()) - 3600


@pytest.fixture
def linked(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    assert teacher_on(sign_in.as_teacher("t-1").client) == teacher
    return sign_in


def refusal(page):
    assert teacher_on(page.client) is None
    return said(page)


def unsigned(claims):
    parts = (json.dumps(each).encode() for each in ({"alg": "none"}, claims))
    return "".join(urlsafe_b64encode(each).decode().rstrip("=") + "." for each in parts)


@pytest.mark.parametrize(
    ("claims", "detail"),
    [
        ({"iss": "https://elsewhere.example"}, "'iss'"),
        ({"aud": "another-app"}, "'aud'"),
        ({"aud": [CLIENT_ID, "another-app"], "azp": "another-app"}, "'azp'"),
        ({"nonce": "another-trip"}, "'nonce'"),
        ({"nonce": None}, "'nonce'"),
        ({"exp": LONG_AGO}, "expired"),
        ({"sub": ""}, "could not be"),
        ({"hd": "elsewhere.example"}, "“hd” is “elsewhere.example”"),
        ({"hd": "school"}, "“hd” is “school”"),
        ({"hd": None}, "“hd” is “”"),
    ],
)
def test_a_wrong_claim_is_refused_and_the_test_names_it(linked, claims, detail):
    linked.provider.claims = claims
    assert "That did not work" in refusal(linked.as_teacher("t-1"))
    assert detail in said(linked.test())


@pytest.mark.parametrize(
    "sign",
    [
        lambda claims: signed(claims, key("forged"), "first"),
        lambda claims: signed(claims, OctKey.import_key(CLIENT_SECRET), "first", "HS256"),
        unsigned,
        lambda claims: "no token",
        lambda claims: 7,
    ],
    ids=["another key", "the client secret", "none", "text", "a number"],
)
def test_a_token_without_the_providers_signature_is_refused(linked, sign):
    linked.provider.sign = sign
    assert "could not be trusted" in refusal(linked.as_teacher("t-1"))


def test_a_provider_may_change_its_key(linked, teacher):
    linked.provider.key_name = "second"
    assert teacher_on(linked.as_teacher("t-1").client) == teacher


def test_an_answer_works_once_with_its_own_state_in_its_own_browser(linked):
    device = Client()
    way_back = linked.way_back(device.post(reverse("teacher-to-provider")), "t-1")
    assert "too old" in refusal(Client().get(way_back))
    assert "too old" in refusal(device.get(way_back + "x"))
    assert device.get(way_back).url == "/teach/"
    device.post(reverse("logout"))
    assert "too old" in refusal(device.get(way_back))


def test_a_code_from_another_trip_fails_its_proof_key(linked):
    one, other = Client(), Client()
    stolen, own = (linked.way_back(each.post("/sign-in/teacher/"), "t-1") for each in (one, other))
    mixed = f"{stolen.partition('&')[0]}&{own.partition('&')[2]}"
    assert "canceled or refused" in refusal(other.get(mixed))


def test_a_trip_that_took_too_long_is_refused(linked, monkeypatch):
    monkeypatch.setattr(attempts, "LASTS_SECONDS", -1)
    assert "too old" in refusal(linked.as_teacher("t-1"))


@pytest.mark.parametrize("auth_time", [LONG_AGO, None], ids=["an hour ago", "not given"])
def test_a_provider_that_asked_for_passwords_must_go_on_asking(linked, auth_time):
    assert linked.provider.authorizations[-1]["prompt"] == "login"
    linked.provider.claims = {"auth_time": auth_time}
    assert "did not ask for a password" in refusal(linked.as_teacher("t-1"))
    assert "did not ask for a password" in said(linked.as_student("s-1"))


def test_cards_and_passwords_work_while_the_provider_is_down(linked, room, ada, client, caplog):
    linked.provider.stop()
    assert "is not answering" in refusal(linked.as_teacher("t-1"))
    assert "could not connect" in said(linked.test())
    room.arrive([ada])
    client.post(reverse("login"), {"username": "principal", "password": PASSWORD})
    assert teacher_on(client) == linked.administrator
    assert "did not answer" in caplog.text


def trickle(start):
    def answer(call):
        with suppress(OSError):
            call.wfile.write(start)
            while not call.server.provider.stopping.wait(0.02):
                call.wfile.write(b" ")

    return answer


@pytest.mark.parametrize("start", [b"HTTP/1.0 200 OK\r\nSlow:", b"HTTP/1.0 200 OK\r\n\r\n"])
def test_an_answer_that_trickles_in_is_given_up_on(school, monkeypatch, start):
    school.save()
    monkeypatch.setattr(transport, "MOST_SECONDS", 0.2)
    school.provider.faults[DISCOVERY] = trickle(start)
    assert "more than 0.2 seconds" in said(school.test())


@pytest.mark.parametrize(
    ("reply", "detail"),
    [
        ((503, b"{}"), "status 503"),
        ((302, b"", [("Location", "/moved")]), "status 302"),
        ((200, b"<html>"), "not a JSON object"),
        ((200, gzip.compress(b" " * 5_000_000), [("Content-Encoding", "gzip")]), "too large"),
        ((200, b"{}"), "The test failed"),
    ],
    ids=["an error", "a redirect", "a page", "too much", "nothing"],
)
def test_every_call_is_held_to_a_small_json_answer(school, reply, detail):
    school.save()
    for call in (DISCOVERY, "token", "keys"):
        school.provider.faults = {call: lambda handler: handler.reply(*reply)}
        assert detail in said(school.test()), call
    assert "moved" not in school.provider.calls


@pytest.mark.parametrize("endpoint", ["authorization_endpoint", "token_endpoint", "jwks_uri"])
def test_discovery_that_names_an_address_without_https_is_refused(school, endpoint):
    school.save()
    address = school.provider.url.replace("http:", "ftp:")
    school.provider.discovery = {endpoint: address}
    assert f"only HTTPS addresses, and the provider gave “{address}”" in said(school.test())
    assert school.provider.calls == [DISCOVERY]


@pytest.mark.parametrize(
    ("url", "for_a_public_issuer", "for_a_loopback_issuer"),
    [
        ("https://keys.example/jwks", True, True),
        ("http://login.example/token", False, False),
        ("http://localhost.example/token", False, False),
        ("http://127.0.0.1:9000/token", False, True),
        ("http://[::1]:9000/token", False, True),
        ("https://localhost/token", False, True),
        ("http://login.example\\@127.0.0.1/", False, False),
        ("https://login.example:port/", False, False),
        ("https:///token", False, False),
        ("javascript:alert(1)", False, False),
        (None, False, False),
    ],
)
def test_the_server_may_call_only_https_and_itself_only_for_its_own_issuer(
    url, for_a_public_issuer, for_a_loopback_issuer
):
    assert may_call(url, "https://login.example") == for_a_public_issuer
    assert may_call(url, "http://127.0.0.1:9000") == for_a_loopback_issuer
