"""Launches that must not get in."""

import time
from datetime import timedelta

from django.test import Client
from django.urls import reverse
from joserfc.jwk import OctKey

from classroom.integrations.lti import id_tokens, launches
from classroom.models import Deployment, Platform
from tests.support.lti import ADA, RIVERA, SITE, press, refusal_in
from tests.support.lti_platform import (
    CLIENT_ID,
    CORE,
    DEEP_LINKING,
    LEARNER,
    MENTOR,
    TEST_USER,
    person,
)
from tests.support.provider import key, signed
from tests.support.room import soup
from tests.support.sign_in import said, teacher_on

USED = "That launch is too old, or has been used already."
OTHER_BROWSER = "That launch was begun in another browser, or has been used already."
NOT_SIGNED = "The launch was not signed by the platform."
FOR_TEACHERS = "That page is for the teachers of this course."
LAUNCH = reverse("lti-launch")


def test_a_launch_with_a_wrong_claim_is_refused_with_its_reason(campus):
    now = int(time.time())
    cases = [
        ({"iss": "https://elsewhere.example"}, "came from another platform"),
        ({"aud": "another-tool"}, "meant for another tool"),
        ({"aud": [CLIENT_ID, "another-tool"]}, "meant for another tool"),
        ({"azp": "another-tool"}, "meant for another tool"),
        ({"exp": now - 120}, USED),
        ({"exp": None}, "wrong time"),
        ({"iat": now + 3600}, "wrong time"),
        ({"nonce": "another"}, USED),
        ({CORE + "deployment_id": "another"}, "has not been allowed"),
        ({CORE + "deployment_id": None}, "has not been allowed"),
        ({CORE + "version": "1.1"}, "kind of message"),
        ({CORE + "message_type": "LtiStartProctoring"}, "kind of message"),
        ({CORE + "resource_link": "no object"}, "kind of message"),
        ({"sub": None}, "did not say who you are"),
        ({"sub": "a\0b"}, "did not say who you are"),
        ({CORE + "context": None}, "only from inside a course"),
        ({CORE + "roles": 7}, "Only the students and teachers"),
    ]
    for changes, reason in cases:
        assert reason in refusal_in(campus.launch(ADA, changes=changes)), changes
    several = {"aud": [CLIENT_ID, "another-tool"], "azp": CLIENT_ID}
    assert "Hello, Ada" in said(campus.launch(ADA, changes=several))


def test_a_launch_that_the_platform_did_not_sign_is_refused(campus, platform):
    forgeries = [
        lambda claims: signed(claims, key("second"), "first"),
        lambda claims: signed(claims, key("second"), "unknown"),
        lambda claims: signed(claims, OctKey.import_key("k" * 32), "first", "HS256"),
        lambda claims: (
            "eyJhbGciOiJub25lIn0." + signed(claims, key("first"), "").split(".")[1] + "."
        ),
        lambda claims: "no token at all",
    ]
    for platform.sign in forgeries:
        assert refusal_in(campus.launch(ADA)) == NOT_SIGNED
    assert platform.calls == ["keys"]


def test_the_platforms_new_key_is_fetched_when_a_launch_names_it(campus, platform, monkeypatch):
    monkeypatch.setattr(id_tokens, "REFETCH_AFTER_SECONDS", 0)
    for platform.key_name in ("first", "first", "second", "second"):
        assert campus.launch(ADA).status_code == 200
    assert platform.calls == ["keys", "keys"]


def test_a_platform_whose_keys_cannot_be_fetched_is_said_to_be_down(campus, platform):
    platform.faults["keys"] = lambda call: None
    for _ in range(2):
        assert "The platform is not answering." in refusal_in(campus.launch(ADA))
    assert platform.calls == ["keys"]


def test_a_launch_works_once_even_for_a_browser_that_keeps_its_cookie(campus):
    device, form = campus.begin(ADA)
    cookies = {name: each.value for name, each in device.cookies.items()}
    assert device.post(LAUNCH, form).status_code == 200
    assert refusal_in(device.post(LAUNCH, form)) == OTHER_BROWSER
    device.cookies.load(cookies)
    assert refusal_in(device.post(LAUNCH, form)) == USED


def test_a_launch_works_only_in_the_browser_that_began_it_and_not_for_long(campus, monkeypatch):
    device, form = campus.begin(ADA)
    other, _ = campus.begin(ADA)
    assert refusal_in(other.post(LAUNCH, form)) == OTHER_BROWSER
    assert refusal_in(device.post(LAUNCH, form | {"state": "made up"})) == USED
    monkeypatch.setattr(launches, "STATE_LASTS", timedelta(seconds=-1))
    assert refusal_in(device.post(LAUNCH, form)) == USED


def test_two_launches_on_one_page_each_have_a_partitioned_cookie(campus):
    device, first = campus.begin(ADA)
    _, second = campus.begin(ADA, device=device)
    for cookie in device.cookies.values():
        assert cookie.OutputString().endswith("Path=/lti/; SameSite=None; Secure; Partitioned")
    assert [device.post(LAUNCH, each).status_code for each in (first, second)] == [200, 200]


def test_without_a_cookie_the_secret_is_taken_from_platform_storage_by_our_own_page(campus):
    _, form = campus.begin(ADA, lti_storage_target="keeper")
    reading = soup(Client().post(LAUNCH, form)).select_one("#read-secret")
    assert (reading["data-target"], reading["data-origin"]) == ("keeper", campus.platform.url)

    def read_back(secret, origin):
        return Client().post(LAUNCH, form | {"secret": secret}, headers={"Origin": origin})

    assert refusal_in(read_back("", SITE)) == OTHER_BROWSER
    assert "Hello" not in said(read_back(campus.secret, "https://elsewhere.example"))
    assert "Hello, Ada" in said(read_back(campus.secret, SITE))


def test_a_login_request_must_name_one_registration(campus, platform):
    def login(**changes):
        fields = platform.login_request(ADA, campus.course) | changes
        return Client().get(reverse("lti-login"), fields)

    for changes in ({"iss": "https://elsewhere.example"}, {"client_id": "\0"}, {"login_hint": ""}):
        assert "not registered" in refusal_in(login(**changes))
    assert login(client_id="").status_code == 200
    campus.register(client_id="another-school")
    assert "not registered" in refusal_in(login(client_id=""))


def test_a_platforms_own_error_is_explained(db):
    assert "did not sign you in" in refusal_in(Client().post(LAUNCH, {"error": "login_required"}))


def test_a_student_who_claims_a_teachers_page_is_refused(campus, math):
    school_wide = "http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"
    student = ADA | {"roles": [LEARNER, school_wide]}
    assert refusal_in(campus.launch(student, picking=True)) == FOR_TEACHERS
    target = {CORE + "target_link_uri": f"{SITE}/teach/school/"}
    assert refusal_in(campus.launch(student, changes=target)) == FOR_TEACHERS
    ticket = soup(campus.launch(student)).select_one("[name=ticket]")["value"]
    for step in ("account", "class", "pick"):
        fields = {"ticket": ticket, "step": step, "name": "Mine"}
        response = Client().post(reverse("lti-step"), fields, headers={"Origin": SITE})
        assert refusal_in(response) == FOR_TEACHERS


def test_a_teacher_who_is_a_student_in_another_course_is_only_a_student_there(campus, math):
    other = campus.platform.add_course("Training", [])
    campus.make_class(other, who=RIVERA | {"user_id": "t-2"})
    entered = campus.enter(RIVERA | {"roles": [LEARNER]}, other)
    assert refusal_in(entered) == "Your class has no lesson right now."
    assert teacher_on(entered.client) is None


def test_an_observer_and_a_test_student_are_told_why_they_go_no_further(campus, math):
    assert "Only the students and teachers" in refusal_in(campus.launch(person("p", "Pa", MENTOR)))
    tester = person("x", "Test Student", LEARNER, TEST_USER)
    assert "The link works." in refusal_in(campus.launch(tester))
    assert math.current_students.count() == 4


def test_a_ticket_works_once_from_our_own_page_and_not_for_long(campus, math, monkeypatch):
    page = campus.launch(RIVERA)
    ticket = {"ticket": soup(page).select_one("[name=ticket]")["value"]}
    for origin in ({}, {"Origin": "null"}, {"Origin": campus.platform.url}):
        assert refusal_in(Client().post(reverse("lti-enter"), ticket, headers=origin)) == USED
    assert refusal_in(press(page, "Open", ticket=ticket["ticket"] + "x")) == USED
    assert press(page, "Open").status_code == 302
    assert refusal_in(press(page, "Open")) == USED
    monkeypatch.setattr(launches, "STUDENTS_TICKET_LASTS", timedelta(seconds=-1))
    assert refusal_in(campus.enter(ADA)) == USED


def test_a_ticket_ends_with_its_deployment_or_platform(campus, math):
    page, (device, form) = campus.launch(RIVERA), campus.begin(RIVERA)
    Deployment.objects.update(is_allowed=False)
    assert "has not been allowed" in refusal_in(press(page, "Open"))
    Platform.objects.all().delete()
    assert "erased" in refusal_in(device.post(LAUNCH, form))


def test_a_reply_is_never_posted_to_an_address_without_https(campus, math):
    for url in ("javascript:alert(1)", "http://platform.example/picked"):
        settings = {DEEP_LINKING + "deep_linking_settings": {"deep_link_return_url": url}}
        assert "kind of message" in refusal_in(
            campus.launch(RIVERA, picking=True, changes=settings)
        )


def test_a_refusal_leads_to_no_other_page_and_keeps_the_tab_that_opened_it(db):
    response = Client().get(reverse("lti-register", args=["used"]))
    assert response["Cross-Origin-Opener-Policy"] == "unsafe-none"
    assert not soup(response).select("a")
