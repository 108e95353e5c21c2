"""Starting a class session, with one game or with a game for each group, and its settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from classroom.common import attendance
from classroom.common.locks import changing, check_not_archived, locking, mark_changed, reread
from classroom.lessons import presets
from classroom.lessons.actions import home_practice
from classroom.lessons.forms import FIT, SETTINGS
from classroom.lessons.seating import plans
from classroom.lessons.seating.actions import seats
from classroom.lessons.seating.actions.tables import save_plan
from classroom.lessons.seating.plans import PlannedTable
from classroom.models import ClassSession, SchoolClass, Seat, SeatingMethod, Student, codes
from games import controls
from games.engine.api import AnyGame, JsonObject


def choose_game(
    school_class: SchoolClass, game: AnyGame, options: JsonObject, **settings: Any
) -> ClassSession:
    """Start a class session with this game, or set the next game of the one that is open."""
    options = presets.in_class(game, options, school_class)
    with locking(school_class.pk):
        session = open_lesson_of(school_class)
        if session is None:
            return _start(school_class, game=game.key, options=options, **settings)
        change_settings(session, {"game": game.key, "options": options, **settings})
        return session


def start_warm_up(
    school_class: SchoolClass, game: AnyGame, options: JsonObject, age: int
) -> ClassSession:
    """A lesson that is under way at once, so that each student is seated on arriving."""
    with locking(school_class.pk):
        if session := open_lesson_of(school_class):
            return session
        return choose_game(school_class, game, options, age=age, first_seated_at=timezone.now())


def repeat_set_up(school_class: SchoolClass, last: ClassSession) -> ClassSession:
    """A second click finds the session open, and changes nothing."""
    with locking(school_class.pk):
        if session := open_lesson_of(school_class):
            return session
        settings = settings_of(last, school_class)
        options = presets.in_class(last.rules, last.options, school_class)
        return _start(school_class, game=last.game, options=options, **settings)


def fit_of(last: ClassSession | None) -> dict[str, Any]:
    return {name: getattr(last, name) for name in FIT} if last else {}


def settings_of(last: ClassSession, for_class: SchoolClass) -> dict[str, Any]:
    settings = {name: getattr(last, name) for name in SETTINGS}
    if last.school_class_id != for_class.pk and last.seating == SeatingMethod.PLAN:
        settings["seating"] = SeatingMethod.RANDOM
    return settings


def change_settings(session: ClassSession, settings: Mapping[str, Any]) -> None:
    with changing(session) as current:
        timer = current.turn_seconds
        for name, value in settings.items():
            setattr(current, name, value)
        if not current.allows_solo_games:
            seats.end_solo_games(attendance.people(current))
        if current.turn_seconds != timer:
            for table in attendance.live_tables_in(current):
                seats.update_players(current, table.pk)
                controls.give_full_time(table.pk)


def update_timer_of(student: Student) -> None:
    """Extra time counts at once, in the game that the student is playing."""
    for seat in _update_seats_of(student):
        controls.give_full_time(seat.table_id, seat.number)


def update_level_of(student: Student) -> None:
    """A new level counts from the student's next hand."""
    _update_seats_of(student)


def _update_seats_of(student: Student) -> list[Seat]:
    """The student must be locked."""
    in_play = []
    for session in ClassSession.objects.open().filter(school_class__in=student.class_ids):
        host = attendance.person(session, student).plays_with or student
        if seat := attendance.person(session, host).live_seat:
            seats.update_players(session, seat.table_id)
            mark_changed(session.pk)
            in_play.append(seat)
    return in_play


def remember_grade(school_class: SchoolClass, grade: int) -> None:
    with locking(school_class.pk):
        SchoolClass.objects.filter(pk=school_class.pk).update(grade=grade)


def change_join_code(session: ClassSession) -> None:
    with changing(session) as current:
        current.join_code = new_join_code()


def open_lesson_of(school_class: SchoolClass) -> ClassSession | None:
    """The class must be locked, so that no other can be opened meanwhile."""
    current = reread(school_class)
    check_not_archived(current)
    return current.sessions.open().lessons().first()


def new_join_code() -> str:
    in_use = ClassSession.objects.open()
    return codes.new_code(
        codes.JOIN_CODE_LENGTH, lambda code: in_use.filter(join_code=code).exists()
    )


def _start(school_class: SchoolClass, **set_up: Any) -> ClassSession:
    session = ClassSession(school_class=school_class, join_code=new_join_code(), **set_up)
    if last := school_class.sessions.lessons().order_by("pk").last():
        session.plan = last.plan
    if session.minutes is not None:
        session.bell_at = session.started_at + timedelta(minutes=session.minutes)
    practicing = home_practice.close(school_class)
    session.save()
    home_practice.carry_into(session, practicing)
    return session


@dataclass(frozen=True)
class Group:
    game: AnyGame
    options: JsonObject
    student_ids: set[int]


def start_groups(
    school_class: SchoolClass, groups: Sequence[Group], last: ClassSession | None
) -> ClassSession:
    """The groups' tables become the seating plan. In an open session they are added to it."""
    with locking(school_class.pk):
        session = open_lesson_of(school_class)
        if session is None:
            largest = max(groups, key=lambda group: len(group.student_ids))
            session = choose_game(school_class, largest.game, largest.options, **fit_of(last))
            tables = []
        else:
            tables = _tables_of_the_rest(session, groups)
        save_plan(session, tables + _tables_of(session, groups))
    return session


def _tables_of(session: ClassSession, groups: Sequence[Group]) -> list[PlannedTable]:
    people, clash = attendance.people(session), plans.clashes_in(session)
    tables = []
    for group in groups:
        members = [person for person in people if person.student.pk in group.student_ids]
        options = presets.in_class(group.game, group.options, session.school_class)
        for table in plans.kept_apart(plans.in_runs(members, session.table_size), clash):
            tables.append(PlannedTable(table, (group.game.key, options)))
    return tables


def _tables_of_the_rest(session: ClassSession, groups: Sequence[Group]) -> list[PlannedTable]:
    grouped = {student_id for group in groups for student_id in group.student_ids}
    rest = [each for each in attendance.people(session) if each.student.pk not in grouped]
    return [table for table in plans.saved_plan(session, rest) if table.people]
