import io

import pytest
from django.core.management import call_command
from django.urls import reverse

from classroom.accounts.actions import add_co_teacher
from classroom.classes.actions.lists import create_class, rename_class
from classroom.classes.actions.membership import archive_student
from classroom.classes.actions.preferences import set_class_preferences
from classroom.lessons.actions import clock
from classroom.lessons.actions.set_up import choose_game, remember_grade
from classroom.models import SchoolClass
from games.engine.catalog import GAMES
from tests.support.assignments import set_homework
from tests.support.room import Room, words
from tests.support.school import NAMES, make_session, substitute_for
from tests.support.staff import Desk
from tests.support.summaries import SetClass, answers


@pytest.fixture
def school_class(session):
    clock.end_session(session)
    rename_class(session.school_class, "5B")
    remember_grade(session.school_class, 5)
    set_class_preferences(session.school_class, "es", True, "")
    return SchoolClass.objects.get()


def row(school_class, choice, **fields):
    return {
        f"class-{school_class.pk}-{name}": value
        for name, value in {"choice": choice, **fields}.items()
    }


def test_students_move_up_with_their_cards_and_teachers_even_if_the_form_is_sent_twice(
    owner, outsider, school_class, session
):
    add_co_teacher(school_class, outsider)
    *staying, leaver = school_class.students.order_by("pk")
    archive_student(leaver)
    assert owner.page("year-end").select_one("input[name$=next_name]")["value"] == "6B"
    for _ in range(2):
        owner.post("year-end", **row(school_class, "move_up", next_name="6B"))

    moved = SchoolClass.objects.current().get()
    assert (moved.name, moved.grade, moved.language) == ("6B", 6, "es")
    assert list(moved.students.order_by("pk")) == staying
    home = Desk(outsider).page("classes")
    assert [words(each) for each in home.select(".class-card h2, #archived a")] == ["6B", "5B"]
    Room(choose_game(moved, GAMES["mystic"], {})).arrive(staying[:1])
    assert owner.status("report", session.pk) == 200


def test_one_click_chooses_the_same_ending_for_every_class(owner, school_class):
    create_class(owner.teacher, "Club", [])
    page = owner.page("year-end", all="archive")
    assert [each["value"] for each in page.select("option[selected]")] == ["archive"] * 2


def test_next_years_teacher_gets_the_history_and_last_years_keeps_the_grades(
    principal, owner, outsider
):
    held = SetClass(owner.teacher, ["Ada Byron", "Ben Okafor"], grade=5, name="5B")
    held.hold("teams:sums:2", answers("crossing_ten", 2, 12))
    held.school_class.students.update(external_id="")
    held.school_class.students.filter(given="Ada").update(external_id="S-1")
    homework = set_homework(held.school_class)
    homework.works.update(answers=homework.amount)

    ending = row(held.school_class, "move_up", next_name="6B", next_owner=outsider.pk)
    principal.post("school-year-end", **ending)

    assert "Ada" in words(Desk(outsider).page("classes").select_one(".class-card"))
    assert owner.status("student-progress", held.students[0].pk) == 404
    export = owner.client.get(reverse("grades-export", args=[held.school_class.pk, "csv"]))
    assert export.text.splitlines()[1:] == ["Byron,Ada,,100.0", "Okafor,Ben,,100.0"]
    assert len(owner.page("assignment", homework.pk).select("[data-work]")) == 2
    assert owner.news() == ["principal moved the students of 5B up, from owner to outsider."]


def test_an_archived_class_has_no_lessons_homework_or_links_until_it_is_brought_back(
    owner, school_class, session
):
    room, substitute = Room(session), substitute_for(school_class)
    set_homework(school_class)
    (at_home,) = room.arrive(room.students[:1])
    owner.post("year-end", **row(school_class, "archive"))

    assert at_home.get(reverse("play")).status_code == 302
    assert room.try_card(room.students[1]).request["PATH_INFO"] == "/"
    assert substitute.get(reverse("substitute")).status_code == 302
    page = owner.post("repeat", school_class.pk)
    assert words(page.h1) == "This class is archived"
    assert "nothing was changed" in page.text
    assert not school_class.sessions.open().exists()

    owner.post("restore-class", school_class.pk)
    room.arrive(room.students[1:2])
    assert owner.log("own-log") == []


def test_games_that_were_kept_for_another_day_end_with_the_year(owner, room):
    room.start(room.students)
    room.press("suspend")
    owner.post("year-end", **row(room.session.school_class, "archive"))
    assert room.session.ended_at is not None
    assert room.groups() == []


def test_one_faulty_row_changes_no_class_and_keeps_what_was_typed(owner, school_class):
    busy = make_session(owner.teacher).school_class
    rows = row(school_class, "move_up", next_name="Owls") | row(busy, "archive")
    page = owner.post("year-end", **rows)
    assert "This class is in a lesson" in page.text
    assert page.select_one("input[value=Owls]")
    assert "Give the class a name" in owner.told("year-end", **row(school_class, "move_up"))
    assert SchoolClass.objects.current().count() == SchoolClass.objects.count() == 2


def test_a_teacher_cannot_end_the_year_of_a_class_that_is_only_shared_with_them(
    outsider, school_class
):
    add_co_teacher(school_class, outsider)
    Desk(outsider).post("year-end", **row(school_class, "archive"))
    assert SchoolClass.objects.current().get() == school_class


@pytest.mark.django_db(transaction=True)
def test_a_list_imported_by_name_goes_to_the_new_class_and_not_the_archived_one(
    owner, school_class, tmp_path
):
    owner.post("year-end", **row(school_class, "move_up", next_name="5B"))
    (tmp_path / "list.txt").write_text("\n".join([*NAMES, "Zoe Quill"]))
    call_command("import_roster", tmp_path / "list.txt", "--class", "5B", stdout=io.StringIO())
    assert [each.students.count() for each in SchoolClass.objects.order_by("pk")] == [0, 6]
