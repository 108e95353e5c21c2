"""What is kept of school accounts, and where the client secret never appears."""

import json
import logging
import sqlite3
from contextlib import closing

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse

from classroom.backups import backups
from classroom.models import SchoolAccount
from classroom.privacy.actions.erasing import delete_student
from tests.support.backups import manage, rows_of
from tests.support.provider import CLIENT_SECRET
from tests.support.sign_in import PASSWORD, said, unzipped, with_password


def test_exports_have_each_link_and_erasing_removes_it(sign_in, teacher, ada):
    sign_in.link_student(ada, "s-1")
    sign_in.link_teacher(teacher, "t-1")
    device = with_password(teacher)
    (own,) = device.get(reverse("student-data", args=[ada.pk])).json()["student"]["school_accounts"]
    assert (own["issuer"], own["subject"]) == (sign_in.provider.issuer, "s-1")
    assert '"subject": "t-1"' in unzipped(device.get(reverse("account-data")))
    delete_student(ada, if_among=ada.school_class.students.all())
    assert SchoolAccount.objects.get().subject == "t-1"
    device.post(reverse("erase-account"), {"password": PASSWORD, "told_of": ada.school_class_id})
    assert not SchoolAccount.objects.exists()


def test_the_secret_is_in_no_page_export_or_log_even_if_the_provider_quotes_it(school, caplog):
    caplog.set_level(logging.INFO)
    school.turn_on()
    quoting = json.dumps({"error": "invalid_client", "error_description": CLIENT_SECRET}).encode()
    school.provider.faults["token"] = lambda call: call.reply(401, quoting)
    pages = [school.test(), school.save(client_id="")]
    pages += [school.office.get(reverse(name)) for name in ("school-sign-in", "school-log")]
    pages.append(school.office.get(reverse("sign-in-settings", args=["other"])))
    export = unzipped(school.office.get(reverse("account-data")))
    assert CLIENT_SECRET not in "".join([*(each.text for each in pages), export, caplog.text])


def test_the_privacy_page_tells_of_the_provider(sign_in, client):
    page = said(client.get("/privacy/"))
    assert "The provider learns that you use Sumsleuth" in page
    assert "or to anyone else" not in page


@pytest.mark.slow
def test_a_backup_restores_the_secret_and_the_links_and_holds_no_email(
    transactional_db, sign_in, ada, tmp_path
):
    sign_in.link_student(ada, "s-1")
    sign_in.as_student("never-linked")
    backups.back_up(backup := tmp_path / "school.zip")
    stored = str([rows_of(backup), *(each.get_decoded() for each in Session.objects.all())])
    assert "@school.example" not in stored
    assert "never-linked" not in stored
    manage(tmp_path, "restore", backup)
    query = "SELECT client_secret, subject FROM classroom_signinprovider, classroom_schoolaccount"
    with closing(sqlite3.connect(tmp_path / "sumsleuth.sqlite3")) as restored:
        assert restored.execute(query).fetchall() == [(CLIENT_SECRET, "s-1")]
