"""The real settings with an https public address, in a process of their own."""

import json
import os
import subprocess
import sys

import pytest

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


def test_behind_https_the_deploy_check_is_clean_and_only_plain_visitors_are_redirected(tmp_path):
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
