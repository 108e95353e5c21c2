"""Erasing a student. Their moves stay in classmates' games, as those of "a former student"."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from classroom import access, attendance, knocking
from classroom.actions import holders, sign_ins
from classroom.actions.changes import mark_changed
from classroom.actions.classes import changing_students
from classroom.actions.erasing import traces
from classroom.actions.erasing.steps import small_step
from classroom.actions.locks import check_still_there, classes_of
from classroom.models import ClassSession, Knock, Seat, Student, Wish
from classroom.signals import credit_changed
from games.models import Table


def erase_student(student: Student) -> None:
    delete_student(student, if_among=Student.objects.all())
    traces.wipe()


def delete_student(student: Student, *, if_among: QuerySet[Student]) -> None:
    """Whoever calls this wipes the traces afterward."""
    planning = {session.school_class_id for session in _sessions_that_plan_for(student)}
    with small_step(student.school_class_id, *classes_of([student.pk]), *planning):
        if not if_among.filter(pk=student.pk).exists():
            return
        check_still_there(student)
        with changing_students(student.school_class):
            _leave_lessons(student)
            _leave_plans(student)
            _forget_knocks(student)
            _leave_credited_exercises(student)
            _games_of_nobody_else(student).delete()
            Student.objects.filter(pk=student.pk).delete()
        traces.note_erasure()


def _leave_lessons(student: Student) -> None:
    attended = ClassSession.objects.filter(attendances__student=student)
    for session in attended.filter(ended_at=None):
        _leave_device_to_partner(session, student)
    sign_ins.withdraw(student)
    # Pages still show the standings of these, with names.
    for session in attended.exclude(ended_at__lte=timezone.now() - access.FAREWELL):
        mark_changed(session.pk)


def _leave_device_to_partner(session: ClassSession, student: Student) -> None:
    host = attendance.person(session, student)
    if host.partner is None:
        return
    session.attendances.filter(student=host.partner).update(plays_with=None)
    session.sign_ins.filter(student=student, ended_at=None).update(student=host.partner)
    holders.set_wish(session, host.partner, Wish(host.wish) if host.wish else None)
    if seat := host.live_seat:
        partner = attendance.person(session, host.partner)
        holders.hand_over(session, seat.table_id, seat.number, partner, seat.cover)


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


def _forget_knocks(student: Student) -> None:
    """A name that fits a classmate too may be that classmate's knock."""
    theirs = Q(class_session__school_class=student.school_class_id) | Q(
        class_session__in=student.attendances.values("class_session")
    )
    for knock in Knock.objects.filter(theirs):
        if knocking.could_be(knock.name, student):
            others = knock.class_session.school_class.current_students.exclude(pk=student.pk)
            if not any(knocking.could_be(knock.name, other) for other in others):
                knock.delete()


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
