"""Ada is in Room 12 and in another teacher's Math Club."""

import io
import json
import zipfile
from random import Random

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from analytics.tasks import review_backlog
from classroom.classes.actions import lists, membership
from classroom.demo.simulated import add_game, past_session
from classroom.lessons.actions.set_up import choose_game
from classroom.models import SchoolClass, Student
from classroom.privacy.actions.erasing import erase_class
from classroom.roster.names import Name, split_name
from classroom.year_end.actions import Ending, end_year
from games.engine.catalog import GAMES
from games.simulation import playing
from games.simulation.children import Child
from tests.support.assignments import Homework, rows_of, set_check, set_homework, to_do, today
from tests.support.room import Room, words
from tests.support.staff import Desk


def new_class(owner, name, *names):
    return lists.create_class(owner, name, [split_name(each) for each in names])


@pytest.fixture
def homeroom(teacher):
    return new_class(teacher, "Room 12", "Ada Byron", "Ben Okafor")


@pytest.fixture
def club(outsider):
    return new_class(outsider, "Math Club", "Yan Li", "Zoe Hart")


@pytest.fixture
def ada(homeroom, club):
    student = homeroom.students.get(given="Ada")
    membership.add_to_class(student, club)
    return Student.objects.get(pk=student.pk)


def names_in(school_class):
    return sorted(each.given for each in school_class.current_students)


def lesson_in(school_class):
    return Room(choose_game(school_class, GAMES["davinci"], {}))


def type_card(student, address="/"):
    device = Client()
    device.post(address, {"code": student.login_code})
    return device


def class_signed_in_to(student):
    return student.sign_ins.order_by("pk").last().class_session.school_class


def play_a_game(school_class):
    session = past_session(school_class, "davinci", {}, timezone.now())
    history = playing.play(GAMES["davinci"], {}, [Child(1, 1, 1)] * 2, Random(1))
    add_game(session, history, list(school_class.current_students.order_by("given"))[:2])
    review_backlog()
    return session


def test_a_teacher_puts_ticked_students_in_a_second_class(owner, homeroom):
    group = new_class(owner.teacher, "Fractions group")
    ada = homeroom.students.get(given="Ada")
    for _twice in range(2):
        told = owner.told("add-to-class", homeroom.pk, student=ada.pk, target=group.pk)
    assert "too, with the same card" in told
    assert (names_in(homeroom), names_in(group)) == (["Ada", "Ben"], ["Ada"])
    assert ada.spaced_login_code in owner.page("login-cards", group.pk).text
    assert "1 student" in owner.page("class-students", group.pk).h1.text


def test_nobody_is_put_in_a_class_that_the_teacher_does_not_teach(owner, homeroom, club):
    ben = homeroom.students.get(given="Ben")
    owner.post("add-to-class", homeroom.pk, student=ben.pk, target=club.pk)
    assert names_in(club) == ["Yan", "Zoe"]


def test_the_one_card_opens_the_lesson_of_either_class_and_she_is_seated(ada, club):
    room = lesson_in(club)
    room.start([ada, *room.students[:1]])
    assert room.groups() == [["Ada", "Yan"]]
    assert "Ada" in room.page().text


def test_with_two_lessons_open_the_card_takes_the_later_and_a_join_code_takes_its_own(
    ada, homeroom, club
):
    left_open = lesson_in(homeroom)
    lesson_in(club)
    type_card(ada)
    assert class_signed_in_to(ada) == club
    type_card(ada, reverse("join", args=[left_open.session.join_code]))
    assert class_signed_in_to(ada) == homeroom


def test_signing_in_to_one_classs_lesson_signs_her_out_of_the_others(ada, homeroom, club):
    (first,) = lesson_in(homeroom).arrive([ada])
    (second,) = lesson_in(club).arrive([ada])
    assert [each.get("/play/").status_code for each in (first, second)] == [302, 200]


@pytest.mark.parametrize("moves_up", [True, False])
def test_her_other_teacher_is_told_when_an_administrator_takes_one_of_her_classes(
    principal, ada, homeroom, club, moves_up
):
    if moves_up:
        end_year(principal.teacher, [Ending(club, "Club 2", principal.teacher)])
    else:
        principal.post("school-classes", classes=club.pk, receiver=principal.teacher.pk)
    assert Desk(homeroom.owner).news() == [
        "principal gave principal a class with students of Room 12, a class of owner."
    ]


def test_a_lesson_offers_only_the_work_of_its_own_class(ada, homeroom, club):
    set_check(homeroom)
    set_homework(club, title="For the club")
    (device,) = lesson_in(club).arrive([ada])
    (only,) = to_do(device)
    assert only.startswith("For the club")


def test_at_home_she_starts_with_what_is_due_first_and_can_go_on_to_the_other_class(
    ada, homeroom, club
):
    later = set_homework(homeroom, title="Later")
    sooner = set_homework(club, title="Sooner", due_on=today(), amount=1)
    device = type_card(ada)
    assert [each.split()[0] for each in to_do(device)] == ["Sooner", "Room"]
    Homework(device, ada, sooner).do(True)

    assert device.post(reverse("switch-class"), {"class": homeroom.pk}).status_code == 200
    assert [each.split()[0] for each in to_do(device)] == ["Later"]
    Homework(device, ada, later).do(True)
    assert rows_of(Desk(club.owner).client, sooner)["Ada"][2] == "100%"
    assert rows_of(Desk(homeroom.owner).client, later)["Ada"][1] == "1 of 4"
    done_in = ada.exercises.values_list("work__assignment", "class_session__school_class")
    assert set(done_in) == {(sooner.pk, club.pk), (later.pk, homeroom.pk)}


def test_an_assignments_link_leads_to_the_class_that_set_it(ada, homeroom, club):
    set_homework(homeroom, due_on=today())
    linked = set_homework(club)
    type_card(ada, f"/?assignment={linked.link_code}")
    assert class_signed_in_to(ada) == club


def test_nobody_switches_out_of_a_lesson_or_into_a_class_that_is_not_theirs(ada, homeroom, club):
    set_homework(homeroom)
    set_homework(club)
    ben = homeroom.students.get(given="Ben")
    assert type_card(ben).post(reverse("switch-class"), {"class": club.pk}).status_code == 400
    (device,) = lesson_in(club).arrive([ada])
    assert device.post(reverse("switch-class"), {"class": homeroom.pk}).status_code == 400
    assert (class_signed_in_to(ben), class_signed_in_to(ada)) == (homeroom, club)


def test_both_teachers_read_one_history_and_every_link_on_her_pages_opens(ada, homeroom, club):
    lessons = {play_a_game(homeroom).pk, play_a_game(club).pk}
    assert set(ada.summaries.values_list("class_session", flat=True)) == lessons
    for school_class in (homeroom, club):
        desk = Desk(school_class.owner)
        assert "2 lessons" in words(desk.page("student-progress", ada.pk))
        pages = [desk.page(route, ada.pk) for route in ("student", "student-progress")]
        pages.append(desk.page("class-progress", school_class.pk))
        links = {each["href"] for page in pages for each in page.select("main a[href^='/']")}
        refused = [each for each in links if desk.client.get(each).status_code != 200]
        assert refused == []


def test_labels_tell_her_apart_in_both_classes(ada, homeroom, club):
    lists.add_students(club, [Name("Ada", "Lovelace")])
    lists.add_students(homeroom, [Name("Cleo", "Marsh")])
    assert Student.objects.get(pk=ada.pk).label == "Ada B."


@pytest.mark.parametrize("seed", range(5))
def test_however_students_come_and_go_no_class_has_two_with_one_label(teacher, seed):
    rng = Random(seed)
    names = [Name("Sam", "Fox"), Name("Sam", "Fox"), Name("Sam", "Fry"), Name("Sam", "Lee")]
    classes = [lists.create_class(teacher, name, rng.sample(names, 2)) for name in "ABC"]
    for _step in range(15):
        source, target = rng.sample(classes, 2)
        (student,) = rng.sample(list(source.current_students), 1)
        choice = rng.random()
        if choice < 0.5:
            membership.add_to_class(student, target)
        elif choice < 0.7:
            lists.rename_student(student, rng.choice(names), "")
        else:
            membership.move_students([student], target, source)
            lists.add_students(source, [rng.choice(names)])
        for each in classes:
            labels = [one.label for one in each.listed_students]
            assert len(set(labels)) == len(labels), labels


def test_each_teacher_keeps_her_apart_from_their_own_students(ada, homeroom, club):
    for school_class, other in ((homeroom, "Ben"), (club, "Zoe")):
        apart = school_class.students.get(given=other).pk
        Desk(school_class.owner).post(
            "student", ada.pk, given="Ada", family="Byron", extra_time=100, kept_apart_from=apart
        )
    assert sorted(each.given for each in ada.kept_apart_from.all()) == ["Ben", "Zoe"]


@pytest.mark.parametrize("leaves_first_class", [True, False])
def test_archiving_takes_her_out_of_that_class_and_from_its_teachers_sight(
    ada, homeroom, club, leaves_first_class
):
    left, kept = (homeroom, club) if leaves_first_class else (club, homeroom)
    lesson_in(left).arrive([ada])
    desk = Desk(left.owner)
    assert "stays in another" in desk.told("archive-students", left.pk, student=ada.pk)
    assert ("Ada" in names_in(left), "Ada" in names_in(kept)) == (False, True)
    assert not ada.sign_ins.filter(ended_at=None).exists()
    assert desk.status("student-progress", ada.pk) == 404
    lesson_in(kept).arrive([ada])


def test_a_teacher_of_one_of_her_classes_cannot_erase_her(ada, club):
    page = Desk(club.owner).post("erase-student", ada.pk, understood="on")
    assert "in another teacher’s class too" in page.h1.text
    assert Student.objects.filter(pk=ada.pk).exists()


@pytest.mark.parametrize("erases_first_class", [True, False])
def test_erasing_one_class_leaves_her_the_other_with_its_work(
    ada, homeroom, club, erases_first_class
):
    erased, kept = (homeroom, club) if erases_first_class else (club, homeroom)
    play_a_game(erased)
    lesson = play_a_game(kept)
    erase_class(erased)
    review_backlog()
    assert list(SchoolClass.objects.all()) == [kept]
    assert Student.objects.get(pk=ada.pk).class_ids == [kept.pk]
    assert list(ada.summaries.values_list("class_session", flat=True)) == [lesson.pk]


def test_at_the_end_of_the_year_she_moves_up_with_each_class_and_leaves_one_that_ends(
    ada, homeroom, club
):
    end_year(club.owner, [Ending(club, "Club 2")])
    assert [each.name for each in Student.objects.get(pk=ada.pk).classes] == ["Room 12", "Club 2"]
    end_year(homeroom.owner, [Ending(homeroom)])
    assert [each.name for each in Student.objects.get(pk=ada.pk).classes] == ["Club 2"]
    assert names_in(homeroom) == ["Ben"]


def test_the_export_of_either_class_has_her_and_names_both(ada, club):
    response = Desk(club.owner).client.get(reverse("class-data", args=[club.pk]))
    own = json.loads(zipfile.ZipFile(io.BytesIO(response.content)).read(f"students/{ada.pk}.json"))
    assert (own["student"]["class"], own["student"]["other_classes"]) == ("Room 12", ["Math Club"])
