"""What is kept of a platform's people, where it goes, and where no secret appears."""

import json
import logging
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.urls import reverse

from classroom.assignments.actions import enter_paper_scores
from classroom.backups import backups
from classroom.models import (
    Course,
    PlatformAccount,
    PlatformInvitation,
    SentScore,
    SpentNonce,
    ToolKey,
    UnmatchedMember,
)
from classroom.privacy.actions.erasing import erase_class, erase_student
from classroom.tasks import tidy_up
from tests.support.assignments import let_days_pass, set_check
from tests.support.backups import manage, rows_of
from tests.support.lti import ADA, work
from tests.support.room import words
from tests.support.sign_in import said, unzipped
from tests.support.staff import Desk, link_on


@pytest.fixture
def ada(campus, math):
    """Her score has been sent, and somebody of her name waits to be matched."""
    student, check = math.students.get(given="Ada"), set_check(math)
    campus.enter(ADA, campus.pick(check))
    enter_paper_scores(check, {student.pk: 6})
    work()
    math.courses.get().unmatched.create(subject="s-7", given="Ada", family="Byron")
    return student


def test_exports_have_each_account_course_and_sent_score(campus, ada, rivera):
    own = rivera.client.get(reverse("student-data", args=[ada.pk])).json()
    (account,) = own["student"]["platform_accounts"]
    assert (account["issuer"], account["subject"]) == (campus.platform.issuer, "s-1")
    assert own["assignments"][0]["sent_scores"][0]["value"] == 50
    everything = unzipped(rivera.client.get(reverse("account-data")))
    assert all(f'"{each}"' in everything for each in ("t-1", "course-1", "s-7"))


def test_the_page_for_erasing_says_that_a_course_would_bring_the_student_back(math, ada):
    page = Desk(math.owner).page("erase-student", ada.pk)
    assert "out of the course" in page.select_one("#in-a-course").text


def test_erasing_a_student_or_a_class_leaves_nothing_of_them(math, ada):
    erase_student(ada)
    assert not PlatformAccount.objects.filter(subject="s-1").exists()
    assert not SentScore.objects.exists()
    assert not UnmatchedMember.objects.exists()
    erase_class(math)
    assert (PlatformAccount.objects.get().subject, Course.objects.count()) == ("t-1", 0)


def test_retention_takes_sent_scores_and_what_has_served_its_purpose(campus, ada, settings):
    campus.office.post("invite-platform")
    moments = {SpentNonce: "spent_at", UnmatchedMember: "made_at", PlatformInvitation: "expires_at"}
    tidy_up()
    assert all(model.objects.exists() for model in (*moments, SentScore))
    for model, name in moments.items():
        model.objects.update(**{name: F(name) - timedelta(days=31)})
    settings.RETENTION_DAYS = 30
    let_days_pass(31)
    tidy_up()
    assert not any(model.objects.exists() for model in (*moments, SentScore))


def test_no_key_or_token_is_in_a_page_export_or_log_even_if_the_platform_quotes_it(
    campus, math, ada, rivera, caplog
):
    caplog.set_level(logging.INFO)
    platform, office = campus.platform, campus.office
    platform.faults["scores"] = lambda call: (422, {"error": call.bearer}, [])
    enter_paper_scores(math.assignments.get(), {ada.pk: 9})
    work()
    link = link_on(office.post("invite-platform"))
    pages = [office.page("platforms"), office.page("school-log")]
    pages.append(rivera.page("sent-scores", SentScore.objects.get().link_id))
    assert "Failed" in words(pages[-1])
    exports = [unzipped(each.client.get(reverse("account-data"))) for each in (office, rivera)]
    shown = "".join([*map(str, pages), *exports, caplog.text])
    secrets = [ToolKey.objects.get().private["d"], *platform.tokens, link.split("/")[-2]]
    assert [each for each in secrets if each in shown] == []


def test_the_privacy_page_tells_of_the_platform(campus, client):
    page = said(client.get("/privacy/"))
    assert "each student’s score on them" in page
    assert "or to anyone else" not in page


@pytest.mark.slow
def test_a_backup_restores_our_key_and_the_links_and_holds_no_email(
    transactional_db, ada, tmp_path
):
    backups.back_up(backup := tmp_path / "school.zip")
    stored = str([rows_of(backup), *(each.get_decoded() for each in Session.objects.all())])
    assert "@school.example" not in stored
    manage(tmp_path, "restore", backup)
    query = "SELECT private, value FROM classroom_toolkey, classroom_sentscore"
    with closing(sqlite3.connect(tmp_path / "sumsleuth.sqlite3")) as restored:
        ((private, value),) = restored.execute(query).fetchall()
    assert (json.loads(private), value) == (ToolKey.objects.get().private, 50)
