"""Home practice and solo games, over a real socket."""

from random import Random

from analytics.models import Review, Summary
from analytics.tasks import review_backlog
from classroom.lessons.actions.clock import end_session
from classroom.lessons.actions.set_up import repeat_set_up
from classroom.lessons.seating.actions.tables import seat_students
from classroom.models import SchoolClass
from clients.student import Student
from tests.support.school import students_of


def test_a_student_plays_at_home_and_their_socket_follows_them_into_the_lesson(site, session):
    end_session(session)
    SchoolClass.objects.update(allows_home_practice=True)
    ada = students_of(session)[0]
    device = Student(site.url)
    assert device.type_card(ada.login_code)
    socket = site.connect(device)
    assert socket.latest["is_home_practice"]

    device.submit("/play/solo/start/", {"game": "davinci", "level": "expert"}, page="/play/")
    end = socket.play_to_the_end(Random(1))
    assert (end["is_solo"], end["computer_level"]) == (True, "expert")
    assert end["computers"] == [1 - end["seat"]]
    review_backlog()
    assert Review.objects.filter(student=ada).exists()
    assert Summary.objects.get(student=ada).class_session.is_home_practice

    lesson = repeat_set_up(session.school_class, session)
    assert socket.wait_for(lambda latest: not latest["is_home_practice"])["type"] == "lobby"
    seat_students(lesson)
    assert socket.wait_for_version(0)["table_number"] == 1
