"""Teachers' actions, chosen at random, while two classes play over real sockets."""

import gc
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from analytics.tasks import review_backlog
from classroom.common import attendance
from classroom.models import ClassSession, Student
from clients.waiting import wait_until
from games import store
from games.models import MadeBy, Move, Table
from tests.support.busy_lesson import RandomTeacher, keep_playing, keep_reviewing
from tests.support.results import rebuilt, stored_results
from tests.support.school import make_session
from tests.support.site import running_site

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("transactional_db", "already_migrated")]
SEED = 1
TEACHERS = 3
BUTTONS_EACH = 40


def test_no_request_fails_no_move_is_lost_and_the_seats_stay_sound(teacher, caplog):
    for game in ("mystic", "davinci"):
        names = [f"{game.title()}{number}" for number in range(6)]
        make_session(teacher, names, game, table_size=2, allows_hints=True)
    with running_site() as site:
        acknowledged = run_lessons(site, teacher)

    # A task that failed is reported only when it is collected.
    gc.collect()
    # A deadlock is caught and logged, and so is a review that fails.
    refusals = ("Not Found:", "Bad Request:", "Too Many Requests:")
    assert [each for each in caplog.messages if not each.startswith(refusals)] == []
    # A table is erased with its last student.
    left = set(Table.objects.values_list("pk", flat=True))
    expected = {move for move in acknowledged if move[0] in left}
    assert expected
    assert expected <= set(Move.objects.values_list("table", "number", "request_id"))
    for table in Table.objects.all():
        check_table(table)
    for session in ClassSession.objects.all():
        check_people(session)
    review_backlog()
    assert stored_results() == rebuilt()


def run_lessons(site, teacher):
    students, stop = list(Student.objects.all()), threading.Event()
    teachers = [RandomTeacher(teacher, f"{SEED}:{number}") for number in range(TEACHERS)]
    with ThreadPoolExecutor(len(students) + TEACHERS + 1) as pool:
        try:
            worker = pool.submit(keep_reviewing, stop)
            playing = [
                pool.submit(keep_playing, site, student, f"{SEED}:{student.label}", stop)
                for student in students
            ]
            wait_until(
                lambda: (
                    attendance.online_sign_ins(attendance.online_after()).count() == len(students)
                ),
                "everyone",
            )
            for session in ClassSession.objects.all():
                teachers[0].post("seat-students", session.pk)
            for pressing in [pool.submit(each.press_buttons, BUTTONS_EACH) for each in teachers]:
                pressing.result()
        finally:
            stop.set()
    worker.result()
    return [move for each in playing for move in each.result()]


def check_table(table):
    moves, seats = store.moves_of(table), list(table.seats.order_by("pk"))
    assert [move.number for move in moves] == list(range(1, table.version + 1))
    assert store.history_of(table, moves).latest().has_ended == (table.ended_at is not None)
    for number in range(table.seat_count):
        for earlier, later in pairwise(seat for seat in seats if seat.number == number):
            assert earlier.last_move < later.first_move
    for move in moves:
        if move.made_by == MadeBy.STUDENT:
            assert any(seat.number == move.seat and seat.includes(move.number) for seat in seats)
    seen = {(each, seat.number) for seat in seats for each in (seat.student, seat.partner) if each}
    assert len(seen) == len({student for student, _ in seen}), "somebody has seen two seats"
    if table.ended_at is None:
        holders = enumerate(attendance.holders(table))
        assert table.computer_seats == [n for n, seat in holders if seat is None or seat.cover]


def check_people(session):
    people = {person.student: person for person in attendance.people(session)}
    present = {student for student, person in people.items() if not person.is_removed}
    live = attendance.seats_in(session).filter(last_move=None, table__ended_at=None)
    seated = [each for seat in live for each in (seat.student, seat.partner) if each]
    assert len(seated) == len(set(seated)), "somebody has two seats"
    assert set(seated) <= present
    assert {each.student for each in session.sign_ins.filter(ended_at=None)} <= present
    for seat in live:
        assert people[seat.student].live_seat == seat
        assert people[seat.student].partner == seat.partner
