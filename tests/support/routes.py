"""A school in which every route has something to show, and a way to visit them all."""

import json
from contextlib import contextmanager
from copy import deepcopy

from django.db import connection, transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from analytics.tasks import review_backlog
from classroom.accounts.actions import add_co_teacher, remove_co_teacher
from classroom.administration.actions import deactivate
from classroom.classes.actions.lists import add_students
from classroom.classes.actions.membership import move_students
from classroom.lessons.seating.actions.seats import end_table
from classroom.models import SignInProvider, Teacher
from classroom.roster.names import Name
from classroom.substitutes.actions import cancel
from classroom.units.actions import follow
from classroom.units.steps import READY_UNITS
from tests.support.assignments import Homework, set_check, set_homework
from tests.support.coached_games import TILES
from tests.support.exercises import Practice, Seats
from tests.support.games import call, draw, then
from tests.support.lti import link_to_course
from tests.support.room import Room
from tests.support.school import (
    NAMES,
    logged_in,
    make_session,
    set_table,
    store_moves,
    students_of,
    substitute_for,
)


def routes_in(patterns, prefix="", parameters=()):
    """Each route's name, or its path if it has none, and its parameters."""
    for each in patterns:
        path = prefix + str(each.pattern)
        so_far = (*parameters, *each.pattern.regex.groupindex)
        if isinstance(each, URLResolver):
            yield from routes_in(each.url_patterns, path, so_far)
        else:
            yield each.name or path, so_far


ROUTES = dict(routes_in(get_resolver().url_patterns))


def as_form(fields):
    return {
        name: each if isinstance(each, str) and each.isprintable() else json.dumps(each)
        for name, each in fields.items()
    }


class School:
    """The first student has an ended game, a game in play, a solved puzzle and an open one."""

    def __init__(self, names=NAMES, usernames=("ms.owner", "mx.colleague")):
        self.owner, self.colleague = (Teacher.objects.create(username=name) for name in usernames)
        self.session = make_session(
            self.owner, names, "davinci", seats_itself=False, allows_hints=True
        )
        self.school_class = self.session.school_class
        self.school_class.co_teachers.add(self.colleague)
        self.students = students_of(self.session)
        self.seats = Seats(self.session, TILES)
        end_table(self.seats.table.in_session)
        self.practice = Practice(self.seats.devices[0])
        assert self.practice.open() is None
        follow([self.school_class], READY_UNITS[0].topic.key, READY_UNITS[0].lessons)
        check = set_check(self.school_class)
        homework = Homework(
            self.seats.devices[0], self.students[0], set_homework(self.school_class)
        )
        homework.open().answer(is_right=False)
        self.problem = homework.open().problem
        assert self.practice.answer(self.practice.solution()) is None
        answered = self.practice.exercise
        review_backlog()
        assert self.practice.open() is None
        self.live_table = set_table(self.session, TILES)
        store_moves(self.live_table, then(TILES, draw("black")).entries)

        outsider = Teacher.objects.create(username="outsider")
        self.next_door = next_door = Room(make_session(outsider, ["Zed Quill"]))
        outsider.classes.update(name="Annex")
        (leaver,) = add_students(self.school_class, [Name("Yan", "Moves")])
        (old_device,) = Room(self.session).arrive([leaver])
        move_students([leaver], next_door.session.school_class)
        former = Teacher.objects.create(username="former")
        add_co_teacher(self.school_class, former)
        formers_device = logged_in(former)
        remove_co_teacher(self.school_class, former)
        # Its issuer is no address, so nothing is ever called.
        SignInProvider.objects.create(kind="other", issuer="nowhere", client_secret="?", is_on=True)
        link = link_to_course(homework.work)
        self._cookies = {
            **self._cookies_of_roles(),
            "owner": logged_in(self.owner).cookies,
            "co-teacher": logged_in(self.colleague).cookies,
            "other teacher": next_door.teacher.cookies,
            "former co-teacher": formers_device.cookies,
            "student": self.seats.devices[0].cookies,
            "student of another class": next_door.arrive(next_door.students)[0].cookies,
            "student who has left the class": next_door.arrive([leaver])[0].cookies,
            "old device of a student who has left": old_device.cookies,
            "anonymous": Client().cookies,
        }
        self.values = {
            "class_id": self.school_class.pk,
            "session_id": self.session.pk,
            "student_id": self.students[0].pk,
            "teacher_id": self.colleague.pk,
            "account_id": self.owner.pk,
            "table_id": self.seats.table.pk,
            "seat_id": self.seats.table.seats.get(number=0).pk,
            "puzzle_id": self.practice.exercise.pk,
            "assignment_id": homework.work.assignment_id,
            "check_id": check.pk,
            "work_id": homework.work.pk,
            "link_code": check.link_code,
            "provider_kind": "google",
            "platform_id": link.course.deployment.platform_id,
            "deployment_id": link.course.deployment_id,
            "course_id": link.course_id,
            "link_id": link.pk,
            "layout": "canvas",
            "page_name": "teaching",
            "picture_name": "report",
            "exercise_id": answered.pk,
            "part": "skills",
            "join_code": self.session.join_code,
            "number": 1,
            "content": "summary",
            "extension": "csv",
            "game": "davinci",
            "token": "no-such-token",
        }
        table = {"table": self.live_table.pk}
        slip = self.seats.table.moves.get(number=4)
        # Most routes are sent an empty form, but these name their object in it.
        self.forms = {
            "hint": table | {"version": self.live_table.version, "step": 1},
            "side-guess": table | {"version": 5, "move": call(1, 0, 0)},
            "practice-retry": {"move": slip.pk},
            "practice-answer": {"give_up": ""},
            "assigned-answer": {"give_up": "", "problem": self.problem.pk},
            "start-step": {"step": 1},
        }

    def _cookies_of_roles(self):
        administrator = Teacher.objects.create(username="principal", is_administrator=True)
        coach = Teacher.objects.create(username="coach", is_coach=True)
        leaver = Teacher.objects.create(username="leaver")
        add_co_teacher(self.school_class, leaver)
        devices = {
            "administrator": logged_in(administrator),
            "math coach": logged_in(coach),
            "deactivated co-teacher": logged_in(leaver),
            "substitute whose link was canceled": substitute_for(self.school_class),
        }
        deactivate(administrator, leaver)
        cancel(self.school_class.substitutes.all())
        devices["substitute"] = substitute_for(self.school_class)
        devices["substitute of another class"] = substitute_for(self.next_door.session.school_class)
        return {role: device.cookies for role, device in devices.items()}

    def visit(self, visitor, method, route):
        form = as_form(self.forms.get(route, {})) if method == "post" else None
        return getattr(self.device(visitor), method)(self.url(route), form)

    def url(self, route, **values):
        values = self.values | values
        return reverse(route, kwargs={key: values[key] for key in ROUTES[route]})

    def device(self, visitor, **options):
        client = Client(**options)
        client.cookies = deepcopy(self._cookies[visitor])
        return client


@contextmanager
def undone():
    """Rolls the database back afterwards. Gives the list of the statements that wrote to it."""
    writes = []

    def note(execute, sql, *details):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")):
            writes.append(sql)
        return execute(sql, *details)

    with transaction.atomic(), connection.execute_wrapper(note):
        yield writes
        transaction.set_rollback(True)
