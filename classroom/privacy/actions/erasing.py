"""Deleting for good. docs/privacy.md says what goes with what."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom import access
from classroom.classes.actions.lists import changing_students
from classroom.classes.actions.membership import leave_class
from classroom.common import attendance
from classroom.common.locks import (
    check_still_there,
    classes_of,
    locking,
    locking_teacher,
    mark_changed,
    with_neighbors,
)
from classroom.lessons import join_requests
from classroom.lessons.actions import sign_ins
from classroom.lessons.seating.actions import seats
from classroom.models import (
    ClassSession,
    Exercise,
    JoinRequest,
    SchoolClass,
    Seat,
    SeatRequest,
    Student,
    Teacher,
    UnmatchedMember,
)
from classroom.privacy.actions import traces
from classroom.signals import credit_changed, erasing_session
from games import controls
from games.models import Table

EXERCISES_A_STEP = 200


def erase_student(student: Student) -> None:
    """Their moves stay in classmates' games, as those of "a former student"."""
    delete_student(student, if_among=Student.objects.all())
    traces.wipe()


def delete_student(student: Student, *, if_among: QuerySet[Student]) -> None:
    """Whoever calls this wipes the traces afterward."""
    planning = {session.school_class_id for session in _sessions_that_plan_for(student)}
    with _small_step(*with_neighbors(*student.class_ids), *classes_of([student.pk]), *planning):
        if not if_among.filter(pk=student.pk).exists():
            return
        check_still_there(student)
        with changing_students(*student.classes):
            _leave_lessons(student)
            _leave_plans(student)
            _delete_join_requests(student)
            _delete_unmatched(student)
            _leave_credited_exercises(student)
            _games_of_nobody_else(student).delete()
            Student.objects.filter(pk=student.pk).delete()
        traces.note_erasure()


def _leave_lessons(student: Student) -> None:
    attended = ClassSession.objects.filter(attendances__student=student)
    for session in attended.filter(ended_at=None):
        _leave_device_to_partner(session, student)
    sign_ins.withdraw(student, *student.class_ids)
    # Pages still show the standings of these, with names.
    for session in attended.exclude(ended_at__lte=timezone.now() - access.FAREWELL):
        mark_changed(session.pk)


def _leave_device_to_partner(session: ClassSession, student: Student) -> None:
    host = attendance.person(session, student)
    if host.partner is None:
        return
    session.attendances.filter(student=host.partner).update(plays_with=None)
    session.sign_ins.filter(student=student, ended_at=None).update(student=host.partner)
    seats.set_seat_request(
        session, host.partner, SeatRequest(host.seat_request) if host.seat_request else None
    )
    if seat := host.live_seat:
        partner = attendance.person(session, host.partner)
        seats.hand_over(session, seat.table_id, seat.number, partner, seat.cover)


def _leave_plans(student: Student) -> None:
    for session in _sessions_that_plan_for(student):
        for table in session.plan:
            table["students"] = [each for each in table["students"] if each != student.pk]
        session.save(update_fields=["plan"])


def _sessions_that_plan_for(student: Student) -> list[ClassSession]:
    """A class that they have left can have them in its plans, though they never came."""
    perhaps = ClassSession.objects.filter(plan__icontains=str(student.pk))
    return [
        session
        for session in perhaps.only("school_class", "plan")
        if any(student.pk in table["students"] for table in session.plan)
    ]


def _delete_join_requests(student: Student) -> None:
    """A name that fits a classmate too may be that classmate's request."""
    theirs = Q(class_session__school_class__in=student.class_ids) | Q(
        class_session__in=student.attendances.values("class_session")
    )
    for join_request in JoinRequest.objects.filter(theirs):
        if join_requests.could_be(join_request.name, student):
            others = join_request.class_session.school_class.current_students.exclude(pk=student.pk)
            if not any(join_requests.could_be(join_request.name, other) for other in others):
                join_request.delete()


def _delete_unmatched(student: Student) -> None:
    """A course's member who waits to be matched, under a name that could be theirs."""
    for member in UnmatchedMember.objects.filter(course__school_class__in=student.class_ids):
        if student.name.resembles(member.name.full):
            member.delete()


def _leave_credited_exercises(student: Student) -> None:
    """What the teacher has credited to a classmate is that classmate's work, and stays."""
    credited = student.exercises.exclude(seat__credited_to=None).exclude(seat__credited_to=student)
    table_ids = set()
    for exercise in credited.select_related("seat"):
        assert exercise.seat is not None
        assert exercise.seat.credited_to_id is not None
        exercise.student_id = exercise.seat.credited_to_id
        # The classmate may have one of their own from the same turn.
        exercise.occasion = f"inherited:{exercise.pk}"
        exercise.save(update_fields=["student", "occasion"])
        table_ids.add(exercise.seat.table_id)
    for table_id in sorted(table_ids):
        credit_changed.send(Seat, table_id=table_id)


def _games_of_nobody_else(student: Student) -> QuerySet[Table]:
    somebody_else = Q()
    for role in ("student", "partner", "credited_to"):
        somebody_else |= Q(**{f"{role}__lt": student.pk}) | Q(**{f"{role}__gt": student.pk})
    shared = Seat.objects.filter(somebody_else, table=OuterRef("pk"))
    return Table.objects.filter(~Exists(shared), pk__in=student.every_seat.values("table"))


def erase_class(school_class: SchoolClass) -> None:
    _delete_class(school_class)
    traces.wipe()


def erase_teacher(teacher: Teacher) -> None:
    """With them go the classes that nobody else teaches."""
    # More than once only for a class that they made or inherited between the steps.
    while Teacher.objects.filter(pk=teacher.pk).exists():
        _give_up_classes(teacher)
        shared = teacher.shared_classes.values_list("pk", flat=True)
        with locking_teacher(teacher), locking(*shared):
            if not teacher.classes.exists():
                Teacher.objects.filter(pk=teacher.pk).delete()
                traces.note_erasure()
    traces.wipe()


def heirs_of(teacher: Teacher) -> dict[SchoolClass, Teacher | None]:
    """For each class that they own, the co-teacher who has had it longest. Active ones go first."""
    shares = SchoolClass.co_teachers.through.objects.filter(schoolclass__owner=teacher)
    first = {
        each.schoolclass_id: each.teacher for each in shares.order_by("teacher__is_active", "-pk")
    }
    return {each: first.get(each.pk) for each in teacher.classes.by_name()}


def leaves_no_administrator(teacher: Teacher) -> bool:
    others = Teacher.objects.accounts().filter(is_active=True).exclude(pk=teacher.pk)
    is_last = teacher.is_administrator and not others.filter(is_administrator=True).exists()
    return is_last and others.exists()


def _give_up_classes(teacher: Teacher) -> None:
    for school_class, heir in heirs_of(teacher).items():
        if heir is None:
            _delete_class(school_class)
        else:
            _pass_on(school_class, heir)


def _pass_on(school_class: SchoolClass, heir: Teacher) -> None:
    with locking_teacher(heir), locking(school_class.pk):
        if SchoolClass.objects.filter(pk=school_class.pk, co_teachers=heir).update(owner=heir):
            school_class.co_teachers.remove(heir)


def _delete_class(school_class: SchoolClass) -> None:
    found = SchoolClass.objects.filter(pk=school_class.pk)
    # More than once only for a lesson that began or a student who came between the steps.
    while found.exists():
        _empty(school_class)
        with locking(school_class.pk):
            if found.filter(sessions=None, students=None).delete()[0]:
                traces.note_erasure()


def _empty(school_class: SchoolClass) -> None:
    # The latest first, so that a lesson in progress stops at once.
    for session_id in list(school_class.sessions.order_by("-pk").values_list("pk", flat=True)):
        erase_lesson(session_id, if_among=school_class.sessions.all())
    for student in school_class.listed_students.exclude(other_classes=None):
        leave_class(student, school_class)
    only_here = school_class.students.filter(other_classes=None)
    for student in only_here.order_by("pk"):
        delete_student(student, if_among=only_here.all())


def erase_lesson(session_id: int, *, if_among: QuerySet[ClassSession]) -> None:
    """If it is cut off, the session stays closed, and can be erased again."""
    found = if_among.filter(pk=session_id)
    class_id = found.values_list("school_class", flat=True).first()
    if class_id is None:
        return
    with _small_step(class_id):
        session = found.first()
        if session is None:
            return
        _close(session)
    # The later reports of a student who has moved on are another class's.
    present_classes = classes_of([each.pk for each in attendance.students_of_session(session)])
    for table_id in list(attendance.tables_in(session).values_list("pk", flat=True)):
        with _small_step(class_id):
            Table.objects.filter(pk=table_id).delete()
    exercise_ids = list(session.exercises.values_list("pk", flat=True))
    for start in range(0, len(exercise_ids), EXERCISES_A_STEP):
        with _small_step(class_id):
            Exercise.objects.filter(pk__in=exercise_ids[start : start + EXERCISES_A_STEP]).delete()
    with _small_step(class_id, *present_classes):
        if emptied := ClassSession.objects.filter(pk=session_id).first():
            erasing_session.send(ClassSession, session=emptied)
            emptied.delete()


def _close(session: ClassSession) -> None:
    """Everybody is out, and nothing more is played."""
    session.sign_ins.all().delete()
    controls.pause(attendance.tables_in(session))
    # Not now, which would begin its retention period again.
    session.ended_at = session.closed_at or session.started_at
    session.save(update_fields=["ended_at"])
    mark_changed(session.pk)


@contextmanager
def _small_step(*class_ids: int) -> Iterator[None]:
    """One transaction of many. SQLite has no queue of writers, so moves need a gap after it."""
    with locking(*class_ids):
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)
