"""Cards that work between lessons."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from classroom.common import attendance
from classroom.joining import views as joining_views
from classroom.joining.throttle import MOST_BY_ADDRESS_FOR_HOME
from classroom.lessons.actions import set_up
from classroom.live.actions import keep_up
from classroom.models import ClassSession, SchoolClass
from tests.support.room import Room, let_pass, soup, words
from tests.support.solo import start_solo


def allow(is_allowed=True):
    SchoolClass.objects.update(allows_home_practice=is_allowed)


def is_in(device):
    return device.get("/play/").status_code == 200


def gets_in(room, student):
    return room.try_card(student).request["PATH_INFO"] == "/play/"


def open_session():
    return ClassSession.objects.open().get()


def start_lesson(room):
    room.post("repeat", room.session.school_class_id)
    return Room(open_session())


@pytest.fixture
def evening(room):
    """The room of a lesson that has ended, in a class that may practice at home."""
    set_up.change_settings(room.session, {"age": 9, "allows_hints": True, "allows_chart": False})
    room.press("end-session")
    allow()
    return room


def test_a_card_opens_nothing_between_lessons_by_default(room):
    room.press("end-session")
    assert not gets_in(room, room.students[0])


def test_classmates_share_one_session_that_follows_the_last_lesson(evening):
    evening.arrive(evening.students[:2])
    home = open_session()
    assert home.is_home_practice
    assert home.sign_ins.count() == 2
    assert (home.game, home.age, home.allows_hints, home.allows_chart) == (
        "davinci",
        9,
        True,
        False,
    )


def test_a_class_can_practice_before_its_first_lesson(evening):
    ClassSession.objects.all().delete()
    assert start_solo(evening.arrive(evening.students[:1])[0], "mystic") == ""


def test_students_never_meet_there(evening):
    ada, ben, cleo = evening.students[:3]
    devices = evening.arrive([ada, ben])
    home = Room(open_session())
    for device in devices:
        device.post(reverse("play-again"), {"wish": "regroup"})
    let_pass(60)
    assert devices[0].post(reverse("add-partner"), {"code": cleo.login_code}).status_code == 400
    assert "alone" in home.press("pair-up", ada.pk, partner=cleo.pk)
    assert home.groups() == []


@pytest.mark.parametrize(
    "route", ["seat-students", "pause", "set-bell", "suspend", "lock", "change-join-code", "plan"]
)
def test_it_has_no_room_to_run(evening, route):
    evening.arrive(evening.students[:1])
    assert evening.teacher.post(reverse(route, args=[open_session().pk])).status_code == 404


def test_it_has_no_join_code(evening):
    evening.arrive(evening.students[:1])
    assert "No class has that join code" in Client().get(f"/join/{open_session().join_code}/").text


def test_the_teacher_sees_it_as_practice_and_not_as_a_lesson(evening):
    start_solo(evening.arrive(evening.students[:1])[0], "mystic")
    home = Room(open_session())
    page = soup(evening.teacher.get(reverse("class", args=[home.session.school_class_id])))
    assert "A class session is open" not in page.text
    past = soup(evening.teacher.get(page.select("#past a")[-1]["href"]))
    assert words(past.find("a", href=home.url)) == "Practice at home"
    assert words(home.page().select_one("#solo-games tbody a")) == "Ada"
    assert "Practice at home" in home.page("report").text
    assert start_lesson(evening).session.seats_itself


def test_a_lesson_takes_in_those_who_are_online_and_ends_the_rest(evening):
    ada, ben = evening.students[:2]
    devices = evening.arrive([ada, ben])
    for device in devices:
        start_solo(device)
    evening.drop(ben)
    home = open_session()
    lesson = start_lesson(evening)
    assert [is_in(device) for device in devices] == [True, False]
    assert not attendance.live_tables_in(home).exists()
    assert lesson.person(ada).is_waiting


def test_a_reopened_lesson_gives_those_who_are_online_their_seats(room):
    ada = room.students[0]
    room.start(room.students[:2])
    room.press("suspend")
    allow()
    (device,) = room.arrive([ada])
    assert room.press("reopen", minutes=30) == ""
    keep_up()
    assert open_session() == room.session
    assert is_in(device)
    assert room.person(ada).live_seat.cover == ""


def test_a_card_typed_just_as_the_lesson_starts_opens_the_lesson(evening, monkeypatch):
    evening.arrive(evening.students[1:2])
    check_card = joining_views.card_holder

    def check_card_and_lose_the_race(*arguments):
        student = check_card(*arguments)
        start_lesson(evening)
        return student

    monkeypatch.setattr(joining_views, "card_holder", check_card_and_lose_the_race)
    assert gets_in(evening, evening.students[0])
    assert not evening.students[0].sign_ins.get().class_session.is_home_practice


def test_switching_it_off_signs_everybody_out(evening):
    (device,) = evening.arrive(evening.students[:1])
    allow(False)
    keep_up()
    assert not is_in(device)
    assert not gets_in(evening, evening.students[0])


def next_day():
    ClassSession.objects.update(started_at=F("started_at") - timedelta(days=1))
    keep_up()


def test_each_day_has_its_own_and_a_page_that_is_open_at_midnight_stays_in(evening):
    ada, ben = evening.students[:2]
    devices = evening.arrive([ada, ben])
    evening.drop(ben)
    yesterday = open_session()
    next_day()
    assert open_session() != yesterday
    assert [is_in(device) for device in devices] == [True, False]


def test_midnight_waits_for_a_game_that_is_being_played(evening):
    start_solo(evening.arrive(evening.students[:1])[0])
    yesterday = open_session()
    next_day()
    assert open_session() == yesterday
    let_pass(11 * 60)
    assert open_session() != yesterday


def test_a_guesser_is_stopped_sooner_and_learns_nothing_from_a_right_card(evening):
    wrong = [Client().post("/", {"code": "CCCCCCCCC"}) for _ in range(MOST_BY_ADDRESS_FOR_HOME)]
    right = evening.try_card(evening.students[0])
    assert soup(right).select("[role=alert]") == soup(wrong[-1]).select("[role=alert]") != []
    let_pass(60)
    assert gets_in(evening, evening.students[0])
