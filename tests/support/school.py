"""A teacher with a class, and tables whose deal a test can choose."""

import pytest
from django.test import Client
from django.urls import reverse

from classroom.classes.actions.lists import create_class
from classroom.common.locks import mark_changed
from classroom.lessons.actions.set_up import choose_game
from classroom.models import School, Teacher
from classroom.roster.names import split_name
from classroom.substitutes.actions import make_link
from games import store
from games.engine.catalog import GAMES
from games.engine.history import Entry
from games.models import MadeBy

NAMES = ["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eli Stone"]


def make_session(teacher, names=NAMES, game="mystic", **settings):
    school_class = create_class(teacher, "Room 12", [split_name(name) for name in names])
    return choose_game(school_class, GAMES[game], {}, **settings)


def students_of(session):
    return list(session.school_class.students.order_by("pk"))


def logged_in(teacher):
    client = Client()
    client.force_login(teacher)
    return client


def substitute_for(school_class):
    """The device of somebody who has followed today's link."""
    today = School.current().today
    make_link(school_class.owner, school_class, today)
    substitute, client = school_class.substitutes.get(substitute_on=today), Client()
    client.post(reverse("enter-as-substitute", args=[substitute.pk, substitute.substitutes_token]))
    return client


def set_table(session, history, computers=()):
    """A table with this history's deal, and the class's first students in its seats."""
    table = store.create_table(history.game, history.options, history.seats, computers)
    table.first_shuffle = history.first_shuffle
    table.save()
    its_round = 1 if table.is_team else None
    session.tables.create(table=table, number=session.tables.count() + 1, round=its_round)
    for number, student in enumerate(students_of(session)[: history.seats]):
        if number not in computers:
            table.seats.create(number=number, student=student, credited_to=student)
            session.attendances.update_or_create(
                student=student, defaults={"wish": "", "wished_at": None}
            )
    mark_changed(session.pk)
    return table


def store_moves(table, entries, made_by=MadeBy.STUDENT):
    position = store.history_of(table, store.moves_of(table)).latest()
    for entry in entries:
        maker = MadeBy.COMPUTER if entry.seat in table.computer_seats else made_by
        request = store.Request(f"stored-{position.version}", entry.seat, entry.move, maker)
        change = store.prepare(table, position, request)
        if entry.shuffle is not None:
            change.move.shuffle = entry.shuffle
        store.commit([change])
        position = Entry(entry.seat, change.move.body, change.move.shuffle).follow(position)
    table.refresh_from_db()


def set_table_in_play(session, history):
    """A table at which this history's moves have been made."""
    table = set_table(session, history)
    store_moves(table, history.entries)
    return table


@pytest.fixture
def teacher(db):
    return Teacher.objects.create(username="owner")


@pytest.fixture
def outsider(db):
    return Teacher.objects.create(username="outsider")


@pytest.fixture
def teachers_client(teacher):
    return logged_in(teacher)


@pytest.fixture
def session(teacher):
    return make_session(teacher)


@pytest.fixture
def co_teacher(session):
    colleague = Teacher.objects.create(username="co-teacher")
    session.school_class.co_teachers.add(colleague)
    return colleague
