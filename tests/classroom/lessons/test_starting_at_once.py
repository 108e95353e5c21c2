"""Cards, solo games and the teacher's start, all at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test import Client

from classroom.lessons.actions import clock, set_up
from classroom.models import ClassSession, SchoolClass
from tests.support.school import students_of
from tests.support.solo import start_solo


def test_everybody_ends_up_in_the_lesson_whoever_comes_first(transactional_db, session):
    SchoolClass.objects.update(allows_home_practice=True)
    students = students_of(session)
    # The teacher starts as the first student gets in, while the others are on their way.
    first_is_in = Barrier(2, timeout=30)

    def arrive(student):
        device = Client()
        device.post("/", {"code": student.login_code})
        if student == students[0]:
            first_is_in.wait()
        start_solo(device)
        connection.close()
        return device

    for _ in range(6):
        clock.end_session(session)
        with ThreadPoolExecutor(len(students)) as pool:
            devices = pool.map(arrive, students)
            first_is_in.wait()
            session = set_up.repeat_set_up(session.school_class, session)
        assert all(device.get("/play/").status_code == 200 for device in devices)
        assert ClassSession.objects.open().get() == session
        assert session.sign_ins.filter(ended_at=None).count() == len(students)
