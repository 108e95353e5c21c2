"""An administrator's settings and their test, and what Google and Microsoft each need."""

import subprocess
import sys

import pytest
from django.urls import reverse

from classroom.integrations.sign_in import vendors
from classroom.models import SchoolAccount, SignInProvider
from tests.support.provider import CLIENT_SECRET, TENANT
from tests.support.sign_in import said, teacher_on


@pytest.fixture
def google(school):
    school.provider.issuer = vendors.GOOGLE_ISSUER
    return school


@pytest.fixture
def microsoft(school):
    school.provider.issuer = vendors.MICROSOFT_ISSUER.format(tenant=TENANT)
    return school


def test_with_nothing_set_up_no_page_speaks_of_it(room, ada, client, django_assert_num_queries):
    pages = ["/", f"/join/{room.session.join_code}/", "/teach/login/", "/privacy/"]
    for page in [*pages, reverse("account"), reverse("student", args=[ada.pk])]:
        assert "school account" not in said(room.teacher.get(page)).lower()
    with django_assert_num_queries(1):
        client.get("/")


def test_the_server_starts_without_loading_authlib():
    program = (
        "import django, sys; django.setup(); import classroom.project.urls;"
        "sys.exit(bool({'authlib', 'joserfc', 'requests'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_settings_are_off_until_they_have_been_tested_and_turned_on(school, client):
    school.save()
    assert "Test these settings first" in said(school.press("turn-sign-in-on"))
    result = said(school.test())
    assert "principal-7@school.example" in result
    assert "asks for the password at every sign-in" in result
    assert not SchoolAccount.objects.exists()
    assert "Sign in with" not in said(client.get("/"))
    assert client.post("/sign-in/student/").status_code == 404
    school.press("turn-sign-in-on")
    assert "Sign in with a school account" in said(client.get("/"))
    assert "principal turned school sign-in on" in said(
        school.office.get(reverse("school-log"))
    ).replace("\u2068", "").replace("\u2069", "")


def test_a_test_of_older_settings_does_not_vouch_for_newer_ones(school):
    school.save()
    way_back = school.way_back(school.office.post(reverse("test-sign-in")), "principal-7")
    school.save(client_id="another")
    assert "The test failed" in said(school.office.get(way_back))


def test_the_test_names_a_wrong_secret_a_wrong_issuer_and_a_refusal(school):
    school.save(client_secret="mistyped")
    assert "the client secret is wrong" in said(school.test())
    school.save(issuer=school.provider.issuer + "/")
    assert "exactly as the provider spells it" in said(school.test())
    school.save()
    way_back = school.way_back(school.office.post(reverse("test-sign-in")), "principal-7")
    refused = way_back.replace("code=", "error=access_denied&unused=")
    assert "The provider said: access_denied" in said(school.office.get(refused))


def test_a_provider_that_takes_the_secret_only_in_the_form_gets_it_there(school):
    school.provider.discovery = {"token_endpoint_auth_methods_supported": ["client_secret_post"]}
    school.save()
    assert "The test passed" in said(school.test())


def test_the_saved_secret_is_kept_but_never_goes_to_another_issuer(sign_in):
    sign_in.turn_on(client_secret="")
    moved = sign_in.save(client_secret="", issuer=sign_in.provider.issuer + "/another")
    assert "Another issuer needs its own secret" in said(moved)
    assert SignInProvider.objects.get().client_secret == CLIENT_SECRET


@pytest.mark.parametrize(
    ("kind", "fields", "advice"),
    [
        ("other", {"issuer": "http://login.example"}, "begins with https://"),
        ("other", {"school_claim": "", "school_values": ""}, "Give both the claim"),
        ("other", {"school_values": ",", "is_schools_own": "on"}, "Give both the claim"),
        ("google", {"school_values": "gmail.com"}, "the school’s own domain"),
        ("google", {"school_values": "*"}, "the school’s own domain"),
        ("microsoft", {"school_values": "common"}, "the school’s own tenant"),
        ("microsoft", {"school_values": vendors.MICROSOFT_PERSONAL_TENANT}, "own tenant"),
    ],
)
def test_settings_that_would_let_in_other_schools_are_not_saved(school, kind, fields, advice):
    assert advice in said(school.save(kind, **fields))
    assert not SignInProvider.objects.exists()


def test_a_vendors_issuer_is_sent_to_its_ready_settings(google):
    assert "choose Google or Microsoft" in said(google.save("other"))


def test_a_schools_own_issuer_needs_no_claim(school):
    school.provider.claims = {"hd": None}
    school.save(school_claim="", school_values="", is_schools_own="on")
    assert "Every account of this issuer" in said(school.test())


def test_turning_it_off_keeps_the_links_and_removing_it_erases_them(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    sign_in.press("turn-sign-in-off")
    assert sign_in.office.post("/sign-in/teacher/").status_code == 404
    sign_in.press("turn-sign-in-on")
    assert teacher_on(sign_in.as_teacher("t-1").client) == teacher
    sign_in.press("remove-sign-in")
    assert not SchoolAccount.objects.exists()
    assert not SignInProvider.objects.exists()


def test_the_same_subject_at_another_issuer_is_somebody_else(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    sign_in.provider.issuer += "/another"
    sign_in.turn_on()
    assert teacher_on(sign_in.as_teacher("t-1").client) is None
    assert not SchoolAccount.objects.exists()


def test_googles_two_spellings_of_its_issuer_are_one_person(google, teacher):
    google.turn_on("google").link_teacher(teacher, "t-1")
    google.provider.claims = {"iss": google.provider.issuer.removeprefix("http://")}
    assert teacher_on(google.as_teacher("t-1").client) == teacher


def test_no_other_provider_may_spell_its_issuer_as_google_does(sign_in):
    sign_in.provider.claims = {"iss": sign_in.provider.issuer.removeprefix("http://")}
    assert "could not be trusted" in said(sign_in.as_student("s-1"))


def test_google_is_held_to_the_hd_claim_whatever_the_email_says(google):
    google.turn_on("google", school_values="School.example, @students.school.example")
    google.provider.claims = {"hd": "students.school.example"}
    assert "One more step" in said(google.as_student("s-1"))
    google.provider.claims = {"hd": None, "email": "ada@school.example"}
    assert "does not belong to this school" in said(google.as_student("s-1"))


def test_google_is_asked_for_its_account_chooser_and_the_test_warns_of_shared_devices(google):
    google.save("google")
    assert "with no password" in said(google.test())
    (asked,) = google.provider.authorizations
    assert (asked["prompt"], asked["hd"]) == ("select_account", "school.example")


def test_microsoft_is_held_to_one_tenant(microsoft):
    microsoft.turn_on("microsoft", school_values=TENANT.upper())
    microsoft.provider.claims = {"tid": TENANT.replace("1", "9")}
    assert "does not belong to this school" in said(microsoft.as_student("s-1"))


def test_microsofts_template_for_every_tenant_is_no_issuer(microsoft):
    microsoft.save("microsoft", school_values=TENANT)
    microsoft.provider.discovery = {"issuer": vendors.MICROSOFT_ISSUER.format(tenant="{tenantid}")}
    assert "exactly as the provider spells it" in said(microsoft.test())
