"""Teachers who link a school account, and log in with it."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.accounts.actions import invite_teacher, reset_link
from classroom.models import SchoolAccount
from tests.support.room import soup
from tests.support.school import substitute_for
from tests.support.sign_in import PASSWORD, said, signed_in_on, teacher_on, with_password

LINK = "/teach/account/link/"


def test_a_school_account_alone_makes_nobody_a_teacher(sign_in, teacher, ada):
    sign_in.link_student(ada, "s-1")
    for subject in (teacher.username, "s-1"):
        page = sign_in.as_teacher(subject)
        assert "No teacher has linked that school account" in said(page)
        assert teacher_on(page.client) is None


def test_a_teacher_links_an_account_logs_in_with_it_and_unlinks_it(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    back = sign_in.as_teacher("t-1", next="/teach/account/")
    assert (back.url, teacher_on(back.client)) == ("/teach/account/", teacher)
    back.client.post(reverse("unlink-school-account"))
    assert teacher_on(sign_in.as_teacher("t-1").client) is None


def test_a_login_leads_to_no_other_site_and_keeps_no_student(sign_in, teacher, ada):
    sign_in.link_teacher(teacher, "t-1")
    device = sign_in.link_student(ada, "s-1")
    assert sign_in.as_teacher("t-1", device, next="//elsewhere.example/").url == "/teach/"
    assert signed_in_on(device) is None


def test_a_passer_by_cannot_link_an_account_without_the_password(sign_in, teacher):
    for form in ({}, {"password": "a guess"}):
        assert not soup(with_password(teacher).post(LINK, form)).select("#to-provider")


def test_an_invited_teacher_is_offered_the_link_at_once(sign_in, client):
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(reverse("welcome", args=[invite_teacher()]), form).url == LINK
    sign_in.go(client.post(LINK), "t-2")
    assert teacher_on(sign_in.as_teacher("t-2").client).username == "newcomer"


def test_a_link_that_one_teacher_began_is_void_once_they_log_out(sign_in, teacher):
    device = with_password(teacher)
    way_back = sign_in.way_back(device.post(LINK, {"password": PASSWORD}), "t-1")
    device.post(reverse("logout"))
    assert "too old" in said(device.get(way_back))
    assert not SchoolAccount.objects.exists()


@pytest.mark.parametrize("subject", ["s-1", "t-1"])
def test_an_account_is_never_two_peoples(sign_in, teacher, outsider, ada, subject):
    sign_in.link_student(ada, "s-1")
    sign_in.link_teacher(teacher, "t-1")
    assert "linked to somebody else" in said(sign_in.link_teacher(outsider, subject))
    assert not outsider.school_accounts.exists()


def test_a_deactivated_teacher_is_refused(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    sign_in.office.post(reverse("deactivate", args=[teacher.pk]))
    page = sign_in.as_teacher("t-1")
    assert "deactivated" in said(page)
    assert teacher_on(page.client) is None


def test_a_substitute_cannot_link_an_account(sign_in, session):
    assert substitute_for(session.school_class).post(LINK).status_code == 403


def test_a_password_reset_unlinks_whatever_account_was_linked(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    teacher.refresh_from_db()
    new = dict.fromkeys(["new_password1", "new_password2"], "another long phrase")
    Client().post(reset_link(None, teacher), new)
    assert teacher_on(sign_in.as_teacher("t-1").client) is None
