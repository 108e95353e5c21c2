"""The real settings with an https public address, in a process of their own."""

import json
import os
import shutil
import subprocess
import sys

import pytest
from django.test import Client

SITE = "https://games.school.example"
VISITS = """
import json, django
from django.core.management import call_command
from django.test import Client

django.setup()
call_command("check", "--deploy", "--fail-level", "DEBUG")

def visit(path, **meta):
    answer = Client(HTTP_HOST="games.school.example", **meta).get(path)
    cookies = {name: bool(each["secure"]) for name, each in answer.cookies.items()}
    return {"status": answer.status_code, "cookies": cookies, **answer.headers}

far = {"REMOTE_ADDR": "192.0.2.7"}
print(json.dumps({
    "proxied": visit("/teach/login/", HTTP_X_FORWARDED_PROTO="https", **far),
    "loopback": visit("/teach/login/"),
    "silent proxy": visit("/teach/login/", HTTP_X_FORWARDED_FOR="192.0.2.8", **far),
    "proxied plainly": visit("/teach/login/", HTTP_X_FORWARDED_PROTO="http"),
    "direct": visit("/teach/login/", **far),
    "monitor": visit("/healthz", **far),
}))
"""


def test_behind_https_the_deploy_check_is_clean_and_only_plain_visitors_are_redirected(
    tmp_path, migrated_home
):
    shutil.copytree(migrated_home, tmp_path, dirs_exist_ok=True)
    settings = {
        "DJANGO_SETTINGS_MODULE": "classroom.project.settings",
        "SUMSLEUTH_HOME": str(tmp_path),
        "SUMSLEUTH_PUBLIC_URL": SITE,
        "DATABASE_URL": "",
    }
    run = subprocess.run(
        [sys.executable, "-c", VISITS], env=os.environ | settings, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    check, visits = run.stdout.splitlines()
    assert check == "System check identified no issues (0 silenced)."
    visits = json.loads(visits)
    for way in ("proxied", "loopback", "silent proxy"):
        assert (visits[way]["status"], visits[way]["cookies"]) == (200, {"sumsleuth_csrf": True})
        assert visits[way]["Strict-Transport-Security"].startswith("max-age=31536000")
    for way in ("proxied plainly", "direct"):
        assert (visits[way]["status"], visits[way]["Location"]) == (301, f"{SITE}/teach/login/")
    assert visits["monitor"]["status"] == 200


@pytest.mark.django_db
def test_on_a_school_network_a_header_cannot_make_a_page_claim_https(client):
    page = client.get("/teach/login/", HTTP_X_FORWARDED_PROTO="https")
    assert page.status_code == 200
    assert "Strict-Transport-Security" not in page
    assert not page.cookies["sumsleuth_csrf"]["secure"]


def refusal(origin, host="games.school.example"):
    page = Client(enforce_csrf_checks=True, HTTP_HOST=host).post(
        "/teach/login/", HTTP_ORIGIN=origin
    )
    assert page.status_code == 403
    return page.text


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("host", "cause"),
    [("games.school.example", "X-Forwarded-Proto"), ("127.0.0.1:8000", "<code>Host</code>")],
)
def test_a_login_that_fails_because_of_the_proxy_says_the_cause_and_the_cure(host, cause):
    page = refusal(SITE, host)
    assert cause in page
    assert "SUMSLEUTH_PUBLIC_URL" in page
    assert "That page was too old" not in page


@pytest.mark.django_db
def test_a_login_at_another_address_than_the_public_one_leads_there(settings):
    settings.PUBLIC_URL = SITE
    assert f'<a href="{SITE}">' in refusal("https://localhost", host="localhost")


@pytest.mark.django_db
def test_the_address_of_a_strangers_form_is_never_shown():
    assert "stranger.example" not in refusal("https://stranger.example")


@pytest.mark.django_db
def test_a_page_that_really_is_too_old_still_says_so():
    assert "That page was too old" in refusal("http://games.school.example")
