"""A student has moved to a class that the old class's teachers do not teach.

Every route of the old class must show the same whatever the student does next, and must change
nothing of what their new teacher sees.
"""

import io
import json
import re
import zipfile
from datetime import timedelta
from random import Random

import pytest
from django.urls import reverse
from django.utils import timezone

from analytics.models import StaleMark
from analytics.tasks import review_backlog
from classroom.classes.actions import lists, membership, preferences
from classroom.demo.simulated import add_game, past_session
from classroom.lessons.seating.actions import seats
from classroom.models import Student
from classroom.privacy.exports import student_file
from games.engine.catalog import GAMES
from games.simulation import playing
from games.simulation.children import Child
from tests.support.access_matrix import MATRIX, STILL_OPEN_ABOUT_A_MOVED_STUDENT
from tests.support.access_rules import WRONG_METHOD
from tests.support.coached_games import TILES
from tests.support.room import soup
from tests.support.routes import ROUTES, School, undone
from tests.support.school import set_table

OLD_TEACHERS = ("owner", "co-teacher")
CLASS_ROUTES = [route for route, rule in MATRIX.items() if "other teacher" in rule.refused]
# Tokens, and the clock's readings.
EVER_CHANGING = re.compile(
    r'\w{64}|"link_code" value="\w+"|"exported_at": "[^"]+"|seconds="[^"]*"|\d+:\d\d'
)


@pytest.fixture
def school(db):
    """Ada, whom every route's address names, has moved after playing."""
    school = School()
    school.ada = school.students[0]
    school.new_class = school.next_door.session.school_class
    seats.end_table(school.live_table.in_session)
    membership.move_students([school.ada], school.new_class)
    school.live_table = set_table(school.session, TILES)
    review_backlog()
    return school


def text_of(response):
    content = response.content
    if response.get("Content-Type") == "application/zip":
        archive = zipfile.ZipFile(io.BytesIO(content))
        content = b"".join(archive.read(name) for name in archive.namelist())
    return EVER_CHANGING.sub("", content.decode())


def everything_shown(school, visitor):
    urls = [school.url(route) for route in CLASS_ROUTES]
    urls += [school.url("session-export", content="decisions"), school.url("account-data")]
    device = school.device(visitor)
    return {url: text_of(device.get(url)) for url in urls}


def play_in_new_class(school, began):
    session = past_session(school.new_class, "davinci", {}, timezone.now())
    history = playing.play(GAMES["davinci"], {}, [Child(1, 1, 1)] * 2, Random(1))
    add_game(session, history, [school.ada, *school.next_door.students])
    school.new_class.sessions.filter(pk=session.pk).update(started_at=began)


@pytest.mark.parametrize("visitor", OLD_TEACHERS)
def test_only_the_old_lessons_work_is_left_of_the_routes_about_the_student(school, visitor):
    for route in (each for each in ROUTES if "student_id" in ROUTES[each]):
        for method, usual in zip(("get", "post"), MATRIX[route].answers[visitor], strict=True):
            with undone() as writes:
                status = school.visit(visitor, method, route).status_code
            is_as_usual = route in STILL_OPEN_ABOUT_A_MOVED_STUDENT or usual == WRONG_METHOD
            assert (route, status, writes) == (route, usual if is_as_usual else 404, [])


def test_the_old_class_shows_the_same_whatever_happens_in_the_new_one(school):
    before = everything_shown(school, "co-teacher")
    assert school.ada.spaced_login_code not in "".join(before.values())

    lists.reissue_login_code(school.ada)
    lists.rename_student(school.ada, school.ada.name, "new-id-77")
    preferences.set_lesson_needs(school.ada, 200, school.next_door.students)
    preferences.set_student_language(school.ada, "es")
    lists.rename_class(school.new_class, "Learning support")
    school.next_door.try_card(school.ada)
    play_in_new_class(school, timezone.now())
    review_backlog()
    # Analysis is behind with her new work.
    StaleMark.objects.create(student=school.ada, class_session=school.next_door.session)

    after = everything_shown(school, "co-teacher")
    for url, shown in before.items():
        assert after[url].splitlines() == shown.splitlines(), url


def test_new_work_in_a_lesson_that_began_before_the_old_one_is_not_in_its_levels(school):
    play_in_new_class(school, school.session.started_at - timedelta(days=1))
    review_backlog()
    (summary,) = student_file(school.ada)["lessons"][-1:]
    assert summary["id"] == school.session.pk
    device = school.device("owner")
    report = device.get(school.url("report"))
    (ada,) = (each for each in report.context["profiles"] if each.student == school.ada)
    assert ada.skills
    assert [each.level.weight for each in ada.skills.values()] == [0] * len(ada.skills)
    archive = zipfile.ZipFile(io.BytesIO(device.get(school.url("class-data")).content))
    (lesson,) = json.loads(archive.read(f"former-students/{school.ada.pk}.json"))["lessons"]
    assert lesson["summary"] == {
        "counts": summary["summary"]["counts"],
        "levels": {},
        "patterns": {},
    }


def test_no_button_of_the_old_class_changes_what_the_new_teacher_sees(school):
    school.next_door.arrive([school.ada])
    asking = school.session.join_requests.create(name="Ada", device="tablet")
    ada, ben = school.ada.pk, school.students[1].pk
    bens_seat = school.seats.table.seats.get(number=1).pk
    naming_ada = dict.fromkeys(["student", "partner", "student-1", f"student-{asking.pk}"], ada)
    naming_ada |= {"admit": asking.pk, "kept_apart_from": ada, "given": "Ben", "extra_time": 100}
    naming_ada |= {"group": f"davinci:printed={ada},{ben}", "target": school.school_class.pk}
    bens = {"student_id": ben, "seat_id": bens_seat, "table_id": school.live_table.pk}

    def her_state():
        review_backlog()
        now = Student.objects.get(pk=ada)
        file = student_file(now)
        # When the old lesson ends is the old class's own business.
        lessons = [each | {"ended_at": None} for each in file["lessons"]]
        return now.login_code, file["student"], lessons

    before = her_state()
    # Its own assignments are the old class's business too.
    for route in (each for each in CLASS_ROUTES if each != "delete-assignment"):
        for ids, form in [({}, {}), ({}, {"student": ben}), (bens, naming_ada)]:
            with undone() as writes:
                school.device("owner").post(school.url(route, **ids), form)
                assert not writes or her_state() == before, (route, form)


def test_the_old_report_has_no_link_to_a_page_that_is_refused(school):
    device = school.device("owner")
    for route in ("report", "report-part", "student-moves", "attendee"):
        links = {each["href"] for each in soup(device.get(school.url(route))).select("a[href]")}
        assert not [each for each in links if f"/teach/students/{school.ada.pk}/" in each]


def test_a_teacher_of_both_classes_can_still_correct_whose_work_it_was(school):
    school.new_class.co_teachers.add(school.owner)
    device = school.device("owner")
    assert (
        reverse("student-progress", args=[school.ada.pk])
        in device.get(school.url("report-part")).text
    )
    device.post(school.url("credit"), {"student": ""})
    assert not school.ada.credited_seats.filter(pk=school.values["seat_id"]).exists()
    device.post(school.url("credit"), {"student": school.ada.pk})
    assert school.ada.credited_seats.filter(pk=school.values["seat_id"]).exists()
