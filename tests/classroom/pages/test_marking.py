"""Every word on the classroom's pages is marked for translation."""

from zoneinfo import available_timezones

import pytest
from django.template.loader import render_to_string
from django.test import Client
from django.urls import reverse

from classroom.accounts.actions import invite_teacher
from classroom.models import ClassSession
from tests.support.pages import busy_room, open_pages, pages_with_boards, teacher_pages
from tests.support.room import soup
from tests.support.school import logged_in
from tests.support.unmarked import unmarked_in

pytestmark = pytest.mark.usefixtures("pseudo_language")
LISTS = [
    "First name,Last name,Student id,Status\nAda,Byron,7,\nZed,Lux,8,\nGus,Roy,9,\nFay,Wu,3,left",
    "Zed\tLux\nBen\tOkafor",
    "Zed, Lux, Ben",
]


@pytest.fixture
def room(teacher):
    return busy_room(teacher)


def unmarked(responses, allowed=()):
    found = {
        (response.request["PATH_INFO"], text)
        for response in responses
        for text in unmarked_in(response.text, allowed)
    }
    return "\n".join(f"{path} {text}" for path, text in sorted(found))


def latest_session_url():
    return reverse("session", args=[ClassSession.objects.latest("pk").pk])


def test_the_check_finds_words_in_text_templates_and_attributes(db):
    page = '<p title="One">Two</p><template><i aria-label="Three">Four {gap}</i></template>'
    assert sorted(unmarked_in(page)) == ["Four {gap}", "One", "Three", "Two"]


def test_a_teachers_pages_are_marked_from_the_lessons_start_to_its_end(room):
    def look():
        pages = [room.teacher.get(url) for url in teacher_pages(room)]
        assert {page.status_code for page in pages} == {200}
        return [*pages, room.teacher.get(reverse("seat-list", args=[room.session.tables.get().pk]))]

    seen = look()
    for button in ("lock", "pause", "suspend", "end-session"):
        room.press(button)
        seen += look()
    room.post("class-settings", room.session.school_class_id, allows_home_practice="True")
    room.try_card(room.students[0])
    seen.append(room.teacher.get(latest_session_url()))
    room.post("repeat", room.session.school_class_id)
    seen.append(room.teacher.get(latest_session_url()))
    assert unmarked(seen, allowed=["Zoe", "4.NF.B.3", "CSV", "Excel", *available_timezones()]) == ""


def test_what_a_teacher_is_told_after_a_post_is_marked(room, outsider):
    class_id, student = room.session.school_class_id, room.students[0]
    posts = [
        (reverse("classes"), {"name": " "}),
        (reverse("account"), {"old_password": "", "new_password1": "1", "new_password2": "1"}),
        (reverse("invite-colleague"), {}),
        (reverse("invite-co-teacher", args=[class_id]), {}),
        (reverse("add-co-teacher", args=[class_id]), {"colleague": "colleague"}),
        (reverse("reissue-code", args=[student.pk]), {}),
        (reverse("archive-students", args=[class_id]), {"student": room.students[4].pk}),
        *((reverse("upload-list", args=[class_id]), {"names": names}) for names in LISTS),
    ]
    seen = [room.teacher.post(url, fields, follow=True) for url, fields in posts]
    seen.append(logged_in(outsider).get(reverse("classes")))
    assert any(soup(page).select("#archive") for page in seen)
    assert unmarked(seen, allowed=["Zed Lux First Last name Student id"]) == ""


def test_the_pages_that_need_no_login_are_marked(room):
    seen = [Client().get(url) for url in open_pages(room)]
    join = reverse("join", args=[room.session.join_code])
    seen += [
        Client().post(join, {"name": "Zoe"}, follow=True),
        Client().post(join, {"code": room.session.join_code}),
        Client().post(reverse("login"), {"username": "owner", "password": "wrong"}),
        Client().post(reverse("welcome", args=[invite_teacher()]), {"username": "owner"}),
        Client(enforce_csrf_checks=True).post(join),
        room.devices[0].get("/"),
        room.devices[0].post(reverse("sign-out"), follow=True),
    ]
    assert unmarked(seen) == ""
    assert unmarked_in(render_to_string("500.html")) == []
    assert unmarked_in(render_to_string("503.html", {"reloads": True})) == []


def test_the_pages_with_boards_are_marked(room):
    seen = [room.teacher.get(url) for url in pages_with_boards(room)]
    assert unmarked([*seen, room.devices[0].get(reverse("play"))]) == ""
