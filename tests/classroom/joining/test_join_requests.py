"""Getting in by the join code and a first name."""

import pytest
from django.test import Client

from classroom.joining import actions as joining_actions
from classroom.lessons.join_requests import applicants
from classroom.models import JoinRequest
from tests.support.room import Room, words
from tests.support.school import make_session

CLASS = ["Zoë Fox", "Sam Lee", "Sam Ortiz", "Ben Okafor"]


@pytest.fixture
def room(teacher):
    return Room(make_session(teacher, CLASS))


def knock(room, name):
    device = Client()
    device.page = device.post(f"/join/{room.session.join_code}/", {"name": name}, follow=True).text
    return device


def answer(room, **fields):
    shown = [field["value"] for field in room.page().select("[name=knock]")]
    return room.press("answer-join-requests", knock=shown, **fields)


def who_is_on(device):
    device.get("/waiting/")
    page = device.get("/play/")
    return page.context["name"] if page.status_code == 200 else None


def test_a_typed_name_is_seen_by_the_teacher_alone_and_gives_no_seat(room):
    device = knock(room, "<b>Rude</b> word")
    assert who_is_on(device) is None
    assert words(room.page().select_one("#applicants bdi")) == "<b>Rude</b> word"
    assert "Rude" not in room.page("projector").text


def test_the_page_never_tells_whether_a_name_is_on_the_list(room):
    known, unknown = (knock(room, name).page for name in ("Ben", "Bob"))
    assert known.count("\n") == unknown.count("\n")
    assert "Your teacher will let you in" in known
    assert "Okafor" not in known


def test_one_click_admits_exact_matches_and_leaves_doubtful_ones(room):
    devices = [knock(room, name) for name in ("zoe", "Sam", "Ben", "ben ", "Max")]
    answer(room, admit_matches="")
    assert [who_is_on(device) for device in devices] == ["Zoë", None, None, None, None]
    assert len(room.page().select("#applicants li")) == 4


def test_a_surname_or_initial_tells_namesakes_apart(room):
    devices = [knock(room, name) for name in ("Sam O", "sam lee")]
    answer(room, admit_matches="")
    assert [who_is_on(device) for device in devices] == ["Sam O.", "Sam L."]


def test_typing_a_classmates_name_does_not_take_their_seat_in_one_click(room):
    (ben,) = room.arrive(room.students[3:])
    impostor = knock(room, "Ben")
    answer(room, admit_matches="")
    assert (who_is_on(ben), who_is_on(impostor)) == ("Ben", None)


def test_the_teacher_ties_a_name_to_the_list_and_the_typed_name_is_not_kept(room):
    device = knock(room, "Sammy")
    its_id = JoinRequest.objects.get().pk
    assert "choose who it is" in answer(room, admit=its_id)
    answer(room, admit=its_id, **{f"student-{its_id}": room.students[2].pk})
    assert who_is_on(device) == "Sam O."
    assert not JoinRequest.objects.exists()


def test_a_class_with_no_list_is_built_on_the_spot(teacher):
    room = Room(make_session(teacher, []))
    devices = [knock(room, name) for name in ("Mia", "Mia", "Omar Aziz")]
    answer(room, admit_new="")
    assert [who_is_on(device) for device in devices] == ["Mia (1)", "Mia (2)", "Omar"]


def test_a_name_that_came_after_the_teacher_looked_is_not_added(teacher):
    room = Room(make_session(teacher, []))
    knock(room, "Mia")
    seen = JoinRequest.objects.get().pk
    late = knock(room, "Rude word")
    room.press("answer-join-requests", knock=[seen], admit_new="")
    assert [student.given for student in room.session.school_class.students.all()] == ["Mia"]
    assert who_is_on(late) is None


def test_a_student_who_is_turned_away_is_told(room):
    device = knock(room, "Max")
    assert device.get("/waiting/status/").json() == {"waiting": True}
    answer(room)
    assert device.get("/waiting/status/").json() == {"waiting": False}
    assert "not let in" in device.get("/waiting/").text


@pytest.mark.parametrize("name", ["", "  ", "123", "x" * 41, "\x00\u200b"])
def test_what_is_no_name_is_refused(room, name):
    assert "Type your first name, in at most" in knock(room, name).page
    assert not JoinRequest.objects.exists()


def test_nobody_can_knock_at_a_locked_lesson(room):
    room.press("lock")
    assert "has locked this lesson" in knock(room, "Ben").page


def test_a_student_with_no_card_and_a_dead_device_can_knock_at_a_locked_lesson(room):
    room.arrive(room.students[3:])
    room.press("lock")
    room.drop(room.students[3])
    ben, newcomer = knock(room, "Ben"), knock(room, "Zoë")
    answer(room, admit_matches="")
    assert (who_is_on(ben), who_is_on(newcomer)) == ("Ben", None)


def test_a_knock_whose_answer_was_lost_and_is_sent_again_waits_once(room):
    device = knock(room, "Ben")
    del device.cookies["sumsleuth_session"]
    device.post(f"/join/{room.session.join_code}/", {"name": "Ben"})
    answer(room, admit_matches="")
    assert who_is_on(device) == "Ben"


def test_going_back_while_waiting_leads_to_the_waiting_page_again(room):
    device = knock(room, "Ben")
    assert device.get(f"/join/{room.session.join_code}/").url == device.get("/").url == "/waiting/"


def test_a_name_matches_across_apostrophes_hyphens_accents_and_two_word_first_names(teacher):
    listed = ["De'Shawn Cole", "Anne-Marie Roy", "Łukasz Nowak", "Søren Holm", "Mary Jane Watson"]
    room = Room(make_session(teacher, listed))
    devices = [
        knock(room, name) for name in ("De’Shawn", "Anne Marie", "Lukasz", "Soren", "Mary Jane")
    ]
    answer(room, admit_new="")
    answer(room, admit_matches="")
    assert [who_is_on(device) for device in devices] == [each.given for each in room.students]
    assert room.session.school_class.students.count() == len(listed)


def test_a_name_that_is_only_like_one_on_the_list_is_left_to_the_teacher(teacher):
    room = Room(make_session(teacher, ["Anne-Marie Roy", "Mia"]))
    for name in ("Anne", "Mia Lopez"):
        knock(room, name)
    answer(room, admit_new="")
    answer(room, admit_matches="")
    assert [words(tag) for tag in room.page().select("#applicants .tag")] == ["check who it is"] * 2


def test_the_buttons_for_all_leave_a_name_that_the_teacher_has_tied_to_somebody_else(room):
    devices = [knock(room, name) for name in ("Benny", "Zoe", "Max")]
    benny, zoe, _ = JoinRequest.objects.order_by("pk")
    choices = {f"student-{benny.pk}": room.students[3].pk, f"student-{zoe.pk}": "new"}
    answer(room, admit_new="", **choices)
    answer(room, admit_matches="", **choices)
    assert [who_is_on(device) for device in devices] == [None, None, "Max"]


def test_a_note_that_a_student_types_after_their_name_is_not_stored(room):
    known, new = knock(room, "Ben (shy)"), knock(room, "Tobias - nut allergy")
    assert [each.is_new for each in applicants(room.session)] == [False, True]
    joining_actions.admit_exact_matches(
        room.session, list(room.session.join_requests.values_list("pk", flat=True))
    )
    joining_actions.admit_as_new(
        room.session, list(room.session.join_requests.values_list("pk", flat=True))
    )
    assert who_is_on(known) is not None
    assert who_is_on(new) is not None
    assert room.session.school_class.students.get(given="Tobias").family == ""
