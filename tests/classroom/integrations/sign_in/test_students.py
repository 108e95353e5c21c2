"""Students who sign in with a school account."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.classes.actions.membership import archive_student
from classroom.integrations.sign_in import tickets
from classroom.models import JoinRequest, SchoolAccount
from tests.support.assignments import set_homework
from tests.support.room import Room, soup
from tests.support.school import logged_in, make_session, substitute_for
from tests.support.sign_in import said, signed_in_on, submit


def ask(sign_in, room, subject, name):
    page = sign_in.as_student(subject)
    assert submit(page, join_code=room.session.join_code, name=name).url == "/waiting/"
    return page.client, JoinRequest.objects.latest("pk").pk


def test_a_card_links_an_account_once_and_then_the_account_is_enough(sign_in, ada):
    sign_in.link_student(ada, "s-1")
    question = sign_in.as_student("s-1")
    assert "Are you Ada?" in said(question)
    assert signed_in_on(question.client) is None
    assert submit(question).url == "/play/"
    assert signed_in_on(question.client) == ada


def test_people_are_known_by_subject_and_never_by_email(sign_in, ada):
    sign_in.provider.claims = {"email": "ada@school.example"}
    sign_in.link_student(ada, "s-1")
    assert "One more step" in said(sign_in.as_student("s-2"))
    sign_in.provider.claims = {"email": "renamed@school.example"}
    assert "Are you Ada?" in said(sign_in.as_student("s-1"))


def test_an_unknown_account_gets_nothing_by_saying_yes_or_with_a_wrong_card(sign_in, ada):
    page = submit(sign_in.as_student("s-1"), code="AAA AAA AAA")
    assert "That code does not work" in said(page)
    assert "Nobody has been signed in" in said(submit(page))
    assert signed_in_on(page.client) is None
    assert not SchoolAccount.objects.exists()


def test_a_card_that_has_an_account_links_no_second_one(sign_in, ada):
    sign_in.link_student(ada, "s-1")
    page = submit(sign_in.as_student("s-2"), code=ada.login_code)
    assert "goes with another school account" in said(page)
    assert signed_in_on(page.client) is None


def test_the_teacher_links_an_account_by_saying_who_is_asking(sign_in, room, ada):
    device, asking = ask(sign_in, room, "s-1", "Addie")
    assert "new school account" in room.page().text
    assert not SchoolAccount.objects.exists()
    room.press("answer-join-requests", admit=asking, **{f"student-{asking}": ada.pk})
    assert device.get("/waiting/").url == "/play/"
    assert "Are you Ada?" in said(sign_in.as_student("s-1"))


def test_a_substitute_admits_for_the_lesson_and_links_nothing(sign_in, room, ada):
    room.teacher = substitute_for(ada.school_class)
    device, asking = ask(sign_in, room, "s-1", "Ada")
    room.press("answer-join-requests", admit=asking, **{f"student-{asking}": ada.pk})
    assert device.get("/waiting/").url == "/play/"
    assert not SchoolAccount.objects.exists()


def test_admitting_a_second_account_leaves_the_student_their_first(sign_in, room, ada):
    sign_in.link_student(ada, "s-1")
    device, asking = ask(sign_in, room, "s-2", "Ada")
    room.press("answer-join-requests", admit=asking, **{f"student-{asking}": ada.pk})
    assert device.get("/waiting/").url == "/play/"
    assert SchoolAccount.objects.get().subject == "s-1"


@pytest.mark.parametrize("button", ["unlink-student", "reissue-code"])
def test_a_teacher_unlinks_an_account_and_its_user_is_signed_out(sign_in, room, ada, button):
    device = sign_in.link_student(ada, "s-1")
    assert "A school account was linked" in room.teacher.get(reverse("student", args=[ada.pk])).text
    room.post(button, ada.pk)
    assert signed_in_on(device) is None
    assert "One more step" in said(sign_in.as_student("s-1"))


def test_a_student_who_signs_in_logs_out_the_teacher_who_used_the_device(sign_in, ada, teacher):
    sign_in.link_student(ada, "s-1")
    device = submit(sign_in.as_student("s-1", logged_in(teacher))).client
    assert (signed_in_on(device), device.get("/teach/").status_code) == (ada, 302)


def test_a_teachers_account_is_no_students(sign_in, teacher):
    sign_in.link_teacher(teacher, "t-1")
    assert "That is a teacher’s account." in said(sign_in.as_student("t-1"))


def test_an_account_opens_homework_and_an_assignments_link_as_a_card_does(sign_in, room, ada):
    sign_in.link_student(ada, "s-1")
    room.press("end-session")
    assert "no lesson right now" in said(submit(sign_in.as_student("s-1")))
    code = set_homework(ada.school_class).link_code
    entered = submit(sign_in.as_student("s-1", page=f"/assignment/{code}/"))
    assert entered.url == f"/play/#assignment={code}"
    assert ada.sign_ins.get(ended_at=None, class_session__is_home_practice=True)


def test_a_lessons_own_page_lets_in_only_that_class(sign_in, room, ada, outsider):
    sign_in.link_student(ada, "s-1")
    other = Room(make_session(outsider))
    refused = submit(sign_in.as_student("s-1", page=f"/join/{other.session.join_code}/"))
    assert "not for your class" in said(refused)
    assert (
        submit(sign_in.as_student("s-1", page=f"/join/{room.session.join_code}/")).url == "/play/"
    )


@pytest.mark.parametrize("how", ["removed", "archived"])
def test_whoever_is_shut_out_by_card_is_shut_out_by_account(sign_in, room, ada, how):
    sign_in.link_student(ada, "s-1")
    room.press("remove", ada.pk) if how == "removed" else archive_student(ada)
    page = submit(sign_in.as_student("s-1"))
    assert "That did not work" in said(page)
    assert signed_in_on(page.client) is None


def test_guessing_cards_to_link_is_throttled_and_then_stops_an_account_too(sign_in, room, ada):
    sign_in.link_student(ada, "s-1")
    page = sign_in.as_student("s-2")
    for _ in range(10):
        page = submit(page, code="AAA AAA AAA")
    assert "Too many tries" in said(submit(page, code=room.students[1].login_code))
    assert "Too many tries" in said(submit(sign_in.as_student("s-1", page.client)))


def test_the_language_picked_on_the_first_page_lasts_through_the_trip(sign_in, ada):
    page = sign_in.as_student("s-1", page="/?language=es")
    assert "Un paso más" in said(page)
    submit(page, code=ada.login_code)
    ada.refresh_from_db()
    assert ada.language == "es"


def test_the_next_child_at_a_device_is_not_left_in_the_last_ones_account(sign_in, ada):
    chromebook = sign_in.link_student(ada, "s-1")
    question = sign_in.as_student("s-1", chromebook)
    assert signed_in_on(chromebook) is None
    submit(question, not_me="")
    assert "too old" in said(submit(question))
    assert signed_in_on(chromebook) is None


def test_each_sign_in_has_a_fresh_session_and_its_yes_works_once(sign_in, ada):
    chromebook = sign_in.link_student(ada, "s-1")
    question = sign_in.as_student("s-1", chromebook)
    before = chromebook.session.session_key
    submit(question)
    assert chromebook.session.session_key != before
    chromebook.post(reverse("sign-out"))
    assert "too old" in said(submit(question))


def test_a_question_left_open_goes_stale_and_works_in_no_other_browser(sign_in, ada, monkeypatch):
    sign_in.link_student(ada, "s-1")
    question, elsewhere = sign_in.as_student("s-1"), sign_in.as_student("s-2").client
    ticket = {"ticket": soup(question).select_one("[name=ticket]")["value"]}
    for device in (elsewhere, Client()):
        assert "too old" in said(device.post(reverse("enter-by-school-account"), ticket))
    monkeypatch.setattr(tickets, "LASTS_SECONDS", -1)
    assert "too old" in said(submit(question))
