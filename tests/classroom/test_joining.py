import pytest

from classroom.actions.sessions import end_session
from classroom.attendance import joined_students
from classroom.codes import ALPHABET
from tests.support.school import NAMES, make_session, students_of


def join(client, session, login_code):
    return client.post(f"/join/{session.join_code}/", {"code": login_code}, follow=True)


@pytest.mark.parametrize("pair", ["0O", "OQ", "1I", "IL", "2Z", "5S", "6G", "8B", "UV"])
def test_no_two_characters_of_a_code_look_alike(pair):
    assert not set(pair) <= set(ALPHABET)


@pytest.mark.parametrize("typed", [str.lower, " ".join, "-".join, " {} ".format])
def test_codes_forgive_case_spaces_and_dashes(client, session, typed):
    ada = students_of(session)[0]
    second_page = client.get("/", {"code": typed(session.join_code)}).url
    assert (
        "Hello, <bdi>Ada"
        in client.post(second_page, {"code": typed(ada.login_code)}, follow=True).text
    )
    assert list(joined_students(session)) == [ada]


def test_the_join_code_alone_shows_no_names_and_gives_no_seat(client, session):
    page = client.get("/", {"code": session.join_code}, follow=True).text
    for name in [*" ".join(NAMES).split(), "Room 12", "owner"]:
        assert f">{name}" not in page
        assert f" {name}" not in page
    assert client.get("/play/").url == "/"
    assert not joined_students(session)


def test_a_login_code_works_only_for_its_own_class(client, session, outsider):
    stranger = students_of(make_session(outsider))[0]
    assert "not one from this class" in join(client, session, stranger.login_code).text
    assert "not one from this class" in join(client, session, "").text
    assert not joined_students(session)


def test_a_child_who_mixes_up_the_two_codes_is_told_so(client, session):
    login_code = students_of(session)[0].login_code
    assert "code from your card" in client.get("/", {"code": login_code}).text
    assert "join code again" in join(client, session, session.join_code).text


def test_an_ended_session_cannot_be_joined(client, session):
    end_session(session)
    assert (
        "No class has that join code"
        in join(client, session, students_of(session)[0].login_code).text
    )


def test_the_next_child_on_a_shared_device_replaces_the_last(client, session):
    ada, ben, *_ = students_of(session)
    join(client, session, ada.login_code)
    assert "Hello, <bdi>Ben" in join(client, session, ben.login_code).text
    assert list(joined_students(session)) == [ben]
    client.post("/play/sign-out/")
    assert not joined_students(session)
    assert client.get("/play/").url == "/"
