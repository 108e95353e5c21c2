"""A walk through the classroom's pages, in the states that show their different words."""

from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import reverse

from classroom.accounts import actions as account_actions
from classroom.assignments.actions import enter_paper_scores
from classroom.classes.actions import membership, preferences
from classroom.models import School, Teacher
from classroom.substitutes.actions import make_link
from classroom.units.actions import follow
from classroom.units.steps import READY_UNITS
from games.engine.catalog import GAMES, TURN_BASED
from tests.support.assignments import set_check, set_homework
from tests.support.lti import link_to_course
from tests.support.room import Room, let_pass
from tests.support.school import make_session

NAMES = ["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eli Stone", "Fay Wu", "Gus Roy"]


def busy_room(teacher):
    """A table in play, a pair, somebody offline, somebody waiting and two at the door."""
    room = Room(make_session(teacher, NAMES, "davinci", minutes=45, seats_itself=False))
    ada, ben, cleo, dev, eli, fay, gus = room.students
    room.session.school_class.co_teachers.add(
        Teacher.objects.get_or_create(username="colleague")[0]
    )
    preferences.set_lesson_needs(ada, 150, [fay])
    membership.archive_student(gus)
    room.devices = room.start([ada, ben, cleo])
    room.press("pair-up", ben.pk, partner=dev.pk)
    room.drop(cleo)
    room.arrive([eli])
    for name in ("Fay", "Zoe"):
        Client().post(reverse("join", args=[room.session.join_code]), {"name": name})
    school_class = room.session.school_class
    follow([school_class], READY_UNITS[0].topic.key, READY_UNITS[0].lessons)
    for form in "AB":
        enter_paper_scores(set_check(school_class, form), {ada.pk: 5, ben.pk: 7})
    room.link = link_to_course(set_homework(school_class).works.get(student=ada))
    Teacher.objects.filter(pk=teacher.pk).update(is_administrator=True, is_coach=True)
    make_link(Teacher.objects.get(username="colleague"), school_class, School.current().today)
    account_actions.reset_link(None, teacher)
    let_pass(100)
    return room


def teacher_pages(room):
    session, student = room.session, room.students[0]
    class_id = session.school_class_id
    of_class = ["class", "class-settings", "upload-list", "login-cards", "sharing", "erase-class"]
    of_class += ["choose-topic", "warm-up", "print-sheet", "print-cards"]
    of_class += ["class-students", "past-lessons", "unit", "choose-unit", "assignments", "grades"]
    of_class += ["new-assignment", "new-check", "check-results", "substitutes"]
    of_school = ["school", "school-classes", "school-settings", "school-backup", "school-log"]
    of_school += ["school-year-end", "import-school", "by-grade", "platforms", "new-platform"]
    check, *_, homework = session.school_class.assignments.order_by("pk")
    of_session = ["session", "finished-games", "session-settings", "plan", "projector"]
    of_session += ["class-game", "tournament"]
    return [
        *(reverse(name) for name in ("classes", "account", "erase-account", "connection-check")),
        *(reverse(name) for name in of_school),
        reverse("school-account", args=[session.school_class.co_teachers.get().pk]),
        *(reverse(name, args=[class_id]) for name in of_class),
        *(reverse(name, args=[session.pk]) for name in of_session),
        *(reverse(name, args=[check.pk]) for name in ("assignment", "paper-scores", "print-check")),
        reverse("assignment", args=[homework.pk]),
        reverse("course", args=[room.link.course_id]),
        reverse("sent-scores", args=[room.link.pk]),
        *(reverse("choose-game", args=[class_id, game]) for game in TURN_BASED),
        *(reverse(name, args=[student.pk]) for name in ("student", "erase-student")),
        reverse("attendee", args=[session.pk, student.pk]),
    ]


def pages_with_boards(room):
    session = room.session
    demos = [reverse("demo", args=[session.pk, game]) for game in GAMES]
    return [reverse("watch", args=[session.tables.first().pk]), *demos]


def open_pages(room):
    """What needs no login."""
    owner = room.session.school_class.owner
    owner.refresh_from_db()
    return [
        reverse("home"),
        reverse("join", args=[room.session.join_code]),
        reverse("join", args=["WRONG"]),
        reverse("device-check"),
        reverse("privacy"),
        reverse("login"),
        reverse("welcome", args=[account_actions.invite_teacher(owner, room.session.school_class)]),
        reverse("welcome", args=["used"]),
        reverse("reset-password", args=[owner.pk, default_token_generator.make_token(owner)]),
        reverse("reset-password", args=[owner.pk, "used"]),
        "/no-such-page/",
    ]
