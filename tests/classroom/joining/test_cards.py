"""Getting in by card."""

import pytest
from django.test import Client

from classroom.models.codes import ALPHABET
from tests.support.room import Room, let_pass
from tests.support.school import NAMES, make_session


def join(device, room, login_code):
    return device.post(f"/join/{room.session.join_code}/", {"code": login_code}, follow=True)


def signed_in(room):
    return [student for student in room.students if room.person(student).sign_in]


@pytest.mark.parametrize("pair", ["0O", "OQ", "1I", "IL", "2Z", "5S", "6G", "8B", "UV"])
def test_no_two_characters_of_a_code_look_alike(pair):
    assert not set(pair) <= set(ALPHABET)


@pytest.mark.parametrize("typed", [str.lower, " ".join, "-".join, " {} ".format])
def test_codes_forgive_case_spaces_and_dashes(client, room, typed):
    ada = room.students[0]
    second_page = client.get("/", {"code": typed(room.session.join_code)}).url
    assert client.post(second_page, {"code": typed(ada.login_code)}).url == "/play/"
    assert signed_in(room) == [ada]


def test_a_card_alone_is_enough_but_not_from_a_link(client, room):
    ada = room.students[0]
    client.get("/", {"code": ada.login_code})
    assert not signed_in(room)
    assert "data-own-name>Ada<" in room.try_card(ada, client).text


def test_the_join_code_alone_shows_no_names_and_gives_no_seat(client, room):
    page = client.get("/", {"code": room.session.join_code}, follow=True).text
    for name in [*" ".join(NAMES).split(), "Room 12", "owner"]:
        assert f">{name}" not in page
        assert f" {name}" not in page
    assert client.get("/play/").url == "/"
    assert not signed_in(room)


def test_a_login_code_works_only_for_its_own_class(client, room, outsider):
    elsewhere = Room(make_session(outsider))
    assert "not one from this class" in join(client, room, elsewhere.students[0].login_code).text
    assert "not one from this class" in join(client, room, "").text
    assert not signed_in(room) + signed_in(elsewhere)


def test_a_child_who_types_the_join_code_twice_is_told_so(client, room):
    assert "join code again" in join(client, room, room.session.join_code).text


def test_no_code_works_after_the_end(client, room):
    room.press("end-session")
    assert "No class has that join code" in join(client, room, room.students[0].login_code).text
    assert "does not work right now" in room.try_card(room.students[0]).text


def test_the_next_child_on_a_shared_device_replaces_the_last(client, room):
    ada, ben, *_ = room.students
    room.try_card(ada, client)
    assert "You are <bdi>Ada</bdi>" in client.get("/").text
    room.try_card(ben, client)
    assert signed_in(room) == [ben]
    client.post("/play/sign-out/")
    assert not signed_in(room)
    assert client.get("/play/").url == "/"


def test_the_end_of_the_lesson_signs_every_device_out_and_leaves_no_name(room):
    (device,) = room.arrive(room.students[:1])
    room.press("end-session")
    page = device.get("/play/", follow=True).text
    assert "you have been signed out" in page
    assert "Ada" not in page
    assert "signed out" not in device.get("/").text


def test_a_lock_keeps_out_newcomers_but_not_a_student_whose_device_died(room):
    ada, ben, *_ = room.students
    (device,) = room.arrive([ada])
    room.press("lock")
    assert device.get("/play/").status_code == 200
    assert "has locked this lesson" in room.try_card(ben).text
    room.arrive([ada])
    room.press("lock", unlock="")
    room.arrive([ben])
    assert signed_in(room) == [ada, ben]


def test_a_new_join_code_voids_the_old_one_and_ejects_nobody(client, room):
    (device,) = room.arrive(room.students[:1])
    old = room.session.join_code
    room.press("change-join-code")
    assert "No class has that join code" in client.get(f"/join/{old}/").text
    assert "Found your class" in client.get(f"/join/{room.session.join_code}/").text
    assert device.get("/play/").status_code == 200


def test_a_removed_student_stays_out_until_the_teacher_lets_them_back_in(room):
    ada, ben, *_ = room.students
    device, _ = room.start([ada, ben])
    room.press("remove", ada.pk)
    assert room.groups() == [["Ben", "Computer"]]
    assert "Your teacher has signed you out" in device.get("/play/", follow=True).text
    assert "let you back in" in room.try_card(ada).text
    room.press("let-back-in", ada.pk)
    room.arrive([ada])
    assert signed_in(room) == [ada, ben]


def test_150_students_at_one_address_all_get_in_despite_typos_and_a_prankster(teacher):
    names = [f"Student{number}" for number in range(30)]
    rooms = [Room(make_session(teacher, names)) for _ in range(5)]
    prankster = Client()
    for room in rooms:
        for index, student in enumerate(room.students):
            device = Client()
            for _ in range(3):
                prankster.post("/", {"code": "XXXXXXXXX"})
            if index % 5 == 0:
                device.post("/", {"code": "XXXXXX"})
                device.post("/", {"code": student.login_code[:-1]})
            assert device.post("/", {"code": student.login_code}).url == "/play/"


def test_a_device_gets_ten_wrong_codes_a_minute_and_then_learns_nothing(client, room):
    wrong = [client.post("/", {"code": "XXXXXXXXX"}).status_code for _ in range(11)]
    assert wrong == [200] * 10 + [429]
    assert room.try_card(room.students[0], client).status_code == 429
    assert client.get(f"/join/{room.session.join_code}/").status_code == 429
    let_pass(60)
    room.try_card(room.students[0], client)
    assert signed_in(room) == room.students[:1]


def test_dropping_cookies_buys_300_guesses_a_minute_and_shuts_no_class_out(room):
    ada, ben, *_ = room.students
    guesser = Client()
    statuses = []
    for _ in range(301):
        guesser.cookies.clear()
        statuses.append(guesser.post("/", {"code": "XXXXXXXXX"}).status_code)
    assert statuses == [200] * 300 + [429]
    assert room.try_card(ada).status_code == 429
    join(Client(), room, ada.login_code)
    room.try_card(ben, Client(REMOTE_ADDR="127.0.0.2"))
    assert signed_in(room) == [ada, ben]


def test_a_cookie_from_before_a_sign_in_is_worth_nothing_after_it(room, settings):
    name = settings.SESSION_COOKIE_NAME
    for student, planted in zip(
        room.students, [Client().session.session_key, "a" * 32], strict=False
    ):
        device, planter = Client(), Client()
        device.cookies[name] = planter.cookies[name] = planted
        assert room.try_card(student, device).request["PATH_INFO"] == "/play/"
        assert planter.get("/play/").url == "/"
