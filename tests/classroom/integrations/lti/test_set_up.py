"""Registering a platform, our keys, and the guard on what the server calls."""

import gzip
import socket
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from classroom.integrations.lti import client, keys
from classroom.integrations.lti.errors import CallFailed
from classroom.models import Deployment, Platform, PlatformInvitation, Teacher, ToolKey
from classroom.tasks import tidy_up
from tests.support.assignments import set_homework
from tests.support.lti import ADA, RIVERA, names_in, press, refusal_in
from tests.support.lti_platform import CANVAS, CORE, REGISTRATION_TOKEN, TOOL
from tests.support.room import words
from tests.support.sign_in import said
from tests.support.staff import link_on


def invitation(school):
    return link_on(school.office.post("invite-platform"))


def opened(school, link, **changes):
    query = {
        "openid_configuration": f"{school.platform.url}/configuration",
        "registration_token": REGISTRATION_TOKEN,
    }
    return Client().get(link, query | changes)


def test_registering_by_hand_is_checked_and_logged(school, owner):
    wrong = {
        "begins with https": {"token_url": "http://platform.example/token"},
        "with https://": {"issuer": "https://platform.example"},
        "with no path": {"service_hosts": "platform.example/api"},
        "too long": {"deployment_ids": "9" * 300},
    }
    for reason, changes in wrong.items():
        assert reason in words(school.register(**changes)), reason
    assert not Platform.objects.exists()
    assert "Deployment 8" in words(school.register(deployment_ids="7:main, 8"))
    assert "registered already" in words(school.register())
    entry = f"principal registered the platform Campus ({school.platform.issuer})."
    assert school.office.log() == owner.log("own-log") == [entry]


def test_an_issuer_never_changes_and_an_unlisted_deployment_is_turned_off(campus, math):
    stored = Platform.objects.get()
    changes = {"issuer": "https://other.example", "deployment_ids": ""}
    campus.office.post("platform-settings", stored.pk, **campus.platform.settings | changes)
    assert Platform.objects.get().issuer == stored.issuer
    assert "has not been allowed" in refusal_in(campus.launch(RIVERA))
    assert math.courses.exists()


def test_removing_a_platform_leaves_its_classes(campus, math):
    campus.office.post("remove-platform", Platform.objects.get().pk)
    assert (len(names_in(math)), math.courses.count()) == (4, 0)
    assert "removed the platform Campus" in campus.office.log()[-1]


def test_a_platform_registers_itself_with_an_invitation_that_then_ends(school, platform):
    link = invitation(school)
    question = opened(school, link)
    assert platform.calls == []
    assert "Sumsleuth is registered" in said(press(question, "Register"))
    (tool,) = platform.registrations
    assert tool["jwks_uri"] == "http://127.0.0.1/lti/keys/"
    assert tool[TOOL][CANVAS + "privacy_level"] == "name_only"
    assert "email" not in tool[TOOL]["claims"]
    placements = [each["placements"] for each in tool[TOOL]["messages"]]
    assert placements == [["course_navigation"], [CANVAS + "assignment_selection"]]
    school.read_keys()
    assert len(names_in(school.make_class())) == 4
    assert "principal registered the platform Campus" in school.office.log()[1]
    assert "has been used" in refusal_in(press(question, "Register"))


def test_a_deployment_that_registration_did_not_name_waits_for_an_administrator(school, platform):
    platform.tells_deployment = False
    assert "allow that deployment" in said(press(opened(school, invitation(school)), "Register"))
    assert "has not been allowed" in refusal_in(school.launch(RIVERA))
    assert "It was opened from Math 5" in words(school.office.page("platforms"))
    school.office.post("allow-deployment", Deployment.objects.get().pk)
    assert "Welcome to Sumsleuth" in said(school.launch(RIVERA))


def test_other_schools_that_share_our_client_cannot_fill_the_list(campus, monkeypatch):
    monkeypatch.setattr("classroom.integrations.lti.actions.platforms.MOST_WAITING_DEPLOYMENTS", 2)
    for number in range(4):
        campus.launch(ADA, changes={CORE + "deployment_id": number + 1})
    assert sorted(Deployment.objects.values_list("lti_id", flat=True)) == ["3", "4", "7:main"]


def test_without_a_good_invitation_nothing_is_called(school, platform):
    replaced, link = invitation(school), invitation(school)
    question = opened(school, link)
    assert "Paste this link" in refusal_in(Client().get(link))
    assert "too old" in refusal_in(opened(school, replaced))
    url = question.wsgi_request.get_full_path()
    assert "will be able" in said(Client().post(url, headers={"Origin": platform.url}))
    Teacher.objects.update(is_administrator=False)
    assert "too old" in refusal_in(press(question, "Register"))
    Teacher.objects.update(is_administrator=True)
    PlatformInvitation.objects.update(expires_at=F("expires_at") - timedelta(days=8))
    assert "too old" in refusal_in(press(question, "Register"))
    assert platform.calls == []


def test_a_registration_that_fails_says_why_and_keeps_its_invitation(school, platform):
    link = invitation(school)
    assert "401" in refusal_in(press(opened(school, link, registration_token="no"), "Register"))
    platform.configuration = {"token_endpoint": "ftp://localhost/token"}
    assert "public https" in refusal_in(press(opened(school, link), "Register"))
    platform.configuration = {"issuer": None}
    assert "could not be read" in refusal_in(press(opened(school, link), "Register"))
    platform.configuration = {}
    school.register()
    assert "registered already" in refusal_in(press(opened(school, link), "Register"))
    assert PlatformInvitation.objects.exists()


def test_a_visitors_address_must_be_https_and_public(school, monkeypatch):
    """Names are looked up in this table, and nothing can connect."""
    link, called = invitation(school), []
    PlatformInvitation.objects.update(site="https://games.school.example")
    table = {
        "inside.example": ["10.0.0.5"],
        "link-local.example": ["fe80::1"],
        "back-here.example": ["127.0.0.1"],
        "mixed.example": ["8.8.8.8", "192.168.0.5"],
        "public.example": ["8.8.8.8"],
    }

    def look_up(host, port):
        if host not in table:
            raise socket.gaierror
        return [(0, 0, 0, "", (each, 0)) for each in table[host]]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(
        client, "call", lambda url, token: called.append(url) or client.Answer(b"{}", "")
    )
    refused = ["http://public.example/", "https://localhost/", "https://unknown.example/"]
    for url in [*refused, *(f"https://{host}/" for host in table)]:
        page = opened(school, link, openid_configuration=url)
        page = press(page, "Register") if page.status_code == 200 else page
        assert "public https address" in refusal_in(page)
    assert called == ["https://public.example/"]


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://sso.example/api/grades", True),
        ("https://SCHOOL.example:443/api/grades", True),
        ("https://school.example:8443/", False),
        ("http://school.example/", False),
        ("https://school.example.elsewhere.example/", False),
        ("https://school.example@elsewhere.example/", False),
        ("https://localhost/", False),
        ("https://[broken/", False),
        ("", False),
    ],
)
def test_the_server_calls_only_the_hosts_that_were_registered(url, is_allowed):
    platform = Platform(
        issuer="https://platform.example",
        token_url="https://sso.example/token",
        service_hosts="school.example",
    )
    if is_allowed:
        assert client.check_address(platform, url) is None
    else:
        with pytest.raises(CallFailed, match="not registered"):
            client.check_address(platform, url)


def test_an_answer_is_held_to_a_size_and_no_redirect_is_followed(campus, math, rivera, platform):
    def too_much(call):
        call.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Encoding: gzip\r\n\r\n")
        call.wfile.write(gzip.compress(b" " * (client.MOST_BYTES + 1)))

    faults = {
        "too large": too_much,
        "(302": lambda call: (302, "", [("Location", "/moved")]),
        "could not be read": lambda call: (200, "<html>", []),
    }
    for reason, platform.faults["members"] in faults.items():
        assert reason in rivera.told("read-roster", math.courses.get().pk)
    assert "moved" not in platform.calls


def published():
    return [each["kid"] for each in Client().get(reverse("lti-keys")).json()["keys"]]


def test_a_real_key_is_published_with_its_use_and_without_its_private_parts(db):
    assert published() == []
    keys.make_first()
    (public,) = Client().get(reverse("lti-keys")).json()["keys"]
    assert public.keys() == {"kty", "n", "e", "kid", "alg", "use"}
    assert (public["alg"], public["use"]) == ("RS256", "sig")


def test_a_new_key_is_published_before_it_signs_and_the_old_one_after(campus, math):
    def let_days_pass(days):
        ToolKey.objects.update(made_at=F("made_at") - timedelta(days=days))
        tidy_up()

    homework = set_homework(math)
    campus.office.post("rotate-key")
    assert published() == ["ours-0", "ours-1"]
    # The platform has not read the keyset again.
    assert campus.pick(homework)
    let_days_pass(2)
    assert (published(), keys.signing_key().private["kid"]) == (["ours-0", "ours-1"], "ours-1")
    let_days_pass(6)
    assert published() == ["ours-1"]
    campus.read_keys()
    assert campus.pick(homework)


def test_a_key_that_may_be_lost_is_replaced_at_once(campus):
    campus.office.post("rotate-key", at_once="")
    assert published() == ["ours-1"]
    assert campus.office.log()[-1] == "principal replaced every key for platforms at once."
