"""A course's students: reading the roster, matching it to a class list, and their launches."""

from copy import deepcopy

import pytest
from django.test import Client
from django.urls import reverse

from classroom import access
from classroom.classes.actions import lists, membership
from classroom.integrations.lti import roster
from classroom.integrations.lti.claims import placeholder_for
from classroom.lessons.actions.set_up import choose_game
from classroom.models import Student, UnmatchedMember
from classroom.roster.names import Name, split_name
from classroom.year_end.actions import Ending, end_year
from games.engine.catalog import GAMES
from tests.support.lti import ADA, BEN, CLEO, DEV, RIVERA, names_in, press, refusal_in
from tests.support.lti_platform import LEARNER, MENTOR, ROSTER, TEST_USER, person
from tests.support.room import soup, words
from tests.support.school import logged_in
from tests.support.sign_in import PASSWORD, said, signed_in_on, teacher_on, with_password
from tests.support.staff import Desk


def start_lesson(school_class, **settings):
    return choose_game(school_class, GAMES["mystic"], {}, **settings)


def read_again(desk, school_class):
    return desk.told("read-roster", school_class.courses.get().pk)


@pytest.fixture
def link_class(campus, teacher):
    def with_students(*names):
        school_class = lists.create_class(teacher, "Room 12", list(map(split_name, names)))
        with_password(teacher)
        page = press(campus.launch(RIVERA), "Link my account", username="owner", password=PASSWORD)
        campus.last_page = press(page, "Room 12")
        start_lesson(school_class)
        return school_class

    return with_students


def test_a_roster_of_several_pages_gives_only_its_active_students(campus):
    campus.course.members += [
        person("gone", "Gus Gone", status="Inactive"),
        person("test", "Test Student", LEARNER, TEST_USER),
        person("parent", "Pat Byron", MENTOR),
        person("short", "Mo Odle", "Learner", status="Active"),
        {"user_id": 17, "roles": [LEARNER], "name": "Edie X Unsplit"},
        {"roles": [LEARNER], "name": "No Id"},
        ADA,
    ]
    school_class = campus.make_class()
    assert names_in(school_class)[4:] == ["Edie X Unsplit", "Mo Odle"]
    assert campus.platform.calls == ["keys", "token", *["members"] * 4]


def test_absence_erases_nobody_and_an_archived_student_stays_archived(campus, math, rivera):
    membership.archive_student(math.students.get(given="Ben"))
    campus.course.members = [BEN, person("s-9", "Zoe Quill")]
    assert read_again(rivera, math) == "The class list is up to date."
    assert names_in(math) == ["Ada Byron", "Cleo Marsh", "Dev Patel", "Zoe Quill"]
    assert "no longer on this class’s list" in refusal_in(campus.enter(BEN))


def test_a_student_with_no_name_gets_a_number_until_the_platform_gives_one(campus):
    nameless = [
        person("s-1"),
        person("s-2", name="$Person.name.full", email=""),
        person("s-3", "cleo@school.example"),
    ]
    campus.course.members = nameless
    school_class = campus.make_class()
    assert names_in(school_class) == sorted(placeholder_for(f"s-{n}").full for n in (1, 2, 3))
    lists.rename_student(school_class.students.earliest("pk"), Name("Addie"), "")
    start_lesson(school_class)
    assert [signed_in_on(campus.enter(each).client).given for each in (ADA, BEN)] == [
        "Addie",
        "Ben",
    ]


def test_a_teacher_gets_in_and_is_told_why_when_the_roster_cannot_be_read(campus, platform):
    platform.faults["members"] = lambda call: (503, "<html>Down</html>", [])
    school_class = campus.make_class()
    assert "could not be read. The platform is busy" in said(campus.last_page)
    assert press(campus.last_page, "Open").url == reverse("class", args=[school_class.pk])
    del platform.faults["members"]
    campus.launch(RIVERA)
    assert len(names_in(school_class)) == 4


def test_a_roster_that_is_endless_odd_or_too_large_adds_nobody(campus, math, rivera, monkeypatch):
    platform, zoe = campus.platform, person("s-9", "Zoe Quill")
    monkeypatch.setattr(roster, "MOST_PAGES", 3)
    crowd = [person(f"n-{number}", f"Child {number}") for number in range(200)]
    elsewhere = platform.url.replace("localhost", "127.0.0.1")
    answers = {
        "too long": ({"members": [zoe]}, [("Link", '<members?again>; rel="next"')]),
        "not registered": ({"members": [zoe]}, [("Link", f'<{elsewhere}/stolen>; rel="next"')]),
        "could not be read": ({"members": "none"}, []),
        "at most 200 students": ({"members": crowd}, []),
    }
    for reason, answer in answers.items():
        platform.faults["members"] = lambda call, answer=answer: (200, *answer)
        assert reason in read_again(rivera, math)
    assert len(names_in(math)) == 4
    assert "stolen" not in platform.calls


def test_without_a_roster_each_student_is_added_by_their_own_launch(campus):
    school_class = campus.make_class(changes={ROSTER: None})
    assert "has not shared" in read_again(Desk(school_class.owner), school_class)
    start_lesson(school_class)
    for each in (ADA, BEN, ADA):
        campus.enter(each, changes={ROSTER: None})
    assert names_in(school_class) == ["Ada Byron", "Ben Okafor"]


def test_a_class_that_exists_keeps_its_students_and_gains_only_the_new_ones(campus, link_class):
    school_class = link_class("Ada", "BEN OKAFOR", "Marsh, Cleo")
    assert names_in(school_class) == ["Ada", "BEN OKAFOR", "Cleo Marsh", "Dev Patel"]
    assert signed_in_on(campus.enter(ADA).client) == school_class.students.earliest("pk")


def test_the_teacher_says_who_is_who_when_names_leave_a_doubt(campus, link_class, teacher):
    school_class = link_class("Ada Byron", "Ada Byron", "Benny O", "Cleo Marsh")
    first_ada, second_ada, benny, _cleo = school_class.students.order_by("pk")
    course, desk = school_class.courses.get(), Desk(teacher)
    assert press(campus.last_page, "Open").url == reverse("course", args=[course.pk])
    assert "Tell them you are Ada Byron." in refusal_in(campus.enter(ADA))
    labels = desk.page("course", course.pk).select("#unmatched label")
    assert [words(each) for each in labels] == ["Ada Byron", "Ben Okafor", "Dev Patel"]
    ada, ben, dev = (each["for"] for each in labels)

    assert "only once" in desk.told("match-members", course.pk, **{ada: benny.pk, ben: benny.pk})
    desk.post("match-members", course.pk, **{ada: second_ada.pk, ben: benny.pk, dev: "new"})
    entered = [signed_in_on(campus.enter(each).client) for each in (ADA, BEN, DEV)]
    assert entered == [second_ada, benny, school_class.students.get(given="Dev")]
    unlinked = f"Not found in the course: {first_ada.full_label}"
    assert unlinked in words(desk.page("course", course.pk))


def test_unlinking_a_wrong_match_signs_out_and_asks_the_teacher_again(campus, math, rivera):
    start_lesson(math)
    device = campus.enter(ADA).client
    rivera.post("unlink-member", math.courses.get().pk, signed_in_on(device).pk)
    assert signed_in_on(device) is None
    assert "find you on the class list" in refusal_in(campus.enter(ADA))
    assert UnmatchedMember.objects.get().name.full == "Ada Byron"


def test_a_wrong_match_is_asked_again_by_name_or_by_number_if_the_platform_is_down(
    math, rivera, platform
):
    course, (ada, ben, *_others) = math.courses.get(), math.students.order_by("pk")
    rivera.post("unlink-member", course.pk, ada.pk)
    platform.faults["members"] = lambda call: (503, "Down", [])
    rivera.post("unlink-member", course.pk, ben.pk)
    asked = {words(each) for each in rivera.page("course", course.pk).select("#unmatched label")}
    assert asked == {"Ada Byron", placeholder_for("s-2").full}


def test_a_child_in_two_courses_is_one_student_who_lands_in_each_courses_lesson(campus, math):
    other_course = campus.platform.add_course("Club", [ADA, person("s-9", "Zoe Quill")])
    club = campus.make_class(other_course)
    assert names_in(club) == ["Ada Byron", "Zoe Quill"]
    assert Student.objects.count() == 5
    lessons = {campus.course.id: start_lesson(math), other_course.id: start_lesson(club)}
    for course in (campus.course, other_course):
        entered = campus.enter(ADA, course)
        assert entered.url == "/play/"
        assert access.sign_in(entered.client.session).class_session == lessons[course.id]


@pytest.mark.parametrize("is_last_years", [False, True])
def test_a_class_keeps_its_own_students_when_the_course_had_another_class_before(
    campus, math, rivera, is_last_years
):
    room = lists.create_class(math.owner, "Room 12", [Name("Ada", "Byron"), Name("Ben")])
    own, cleo = list(room.students.order_by("pk")), math.students.get(given="Cleo")
    if is_last_years:
        end_year(math.owner, [Ending(math)])
    else:
        rivera.post("unlink-course", math.courses.get().pk)
    press(campus.launch(RIVERA), "Room 12")
    assert names_in(room) == ["Ada Byron", "Ben", "Cleo Marsh", "Dev Patel"]
    start_lesson(room)
    assert [signed_in_on(campus.enter(each).client) for each in (ADA, BEN, CLEO)] == [*own, cleo]


def test_a_child_who_changes_course_is_the_entry_that_their_new_teacher_typed(campus, math, rivera):
    club_course = campus.platform.add_course("Club", [])
    club = campus.make_class(club_course)
    membership.archive_student(math.students.get(given="Ben"))
    typed = lists.add_students(club, [Name("Ben", "Okafor")])
    start_lesson(club)
    assert [signed_in_on(campus.enter(BEN, club_course).client)] == typed


def test_a_teacher_is_shown_the_entries_that_another_course_has_made_spare(campus, math, rivera):
    room = lists.create_class(math.owner, "Room 12", [Name("Ada", "Byron"), Name("Zoe")])
    spare, club = room.students.get(given="Ada"), campus.platform.add_course("Club", [ADA])
    entered = press(press(campus.launch(RIVERA, club), "Room 12"), "Open")
    shown = soup(entered.client.get(entered.url)).select("#spares li")
    assert [words(each) for each in shown] == [Student.objects.get(pk=spare.pk).full_label]
    membership.archive_student(spare)
    assert campus.enter(RIVERA, club).url == reverse("class", args=[room.pk])


def test_a_locked_lesson_keeps_a_launch_out_as_it_does_a_card(campus, math):
    start_lesson(math)
    math.sessions.update(is_locked=True)
    assert "locked this lesson" in refusal_in(campus.enter(ADA))


def test_on_a_shared_device_nobody_lands_in_the_last_persons_account(campus, math):
    start_lesson(math)
    device = logged_in(math.owner)
    for who in (ADA, BEN):
        campus.enter(who, device=device)
        assert (signed_in_on(device).given, teacher_on(device)) == (who["given_name"], None)
    membership.archive_student(math.students.get(given="Cleo"))
    refusal_in(campus.enter(CLEO, device=device))
    assert signed_in_on(device) is None
    campus.enter(ADA, device=device)
    campus.enter(RIVERA, device=device)
    assert (signed_in_on(device), teacher_on(device)) == (None, math.owner)


def test_a_late_answer_to_the_last_childs_tab_leaves_the_next_childs_cookie(campus, math):
    start_lesson(math)
    device, old_tab = campus.enter(ADA).client, Client()
    old_tab.cookies = deepcopy(device.cookies)
    campus.enter(BEN, device=device)
    assert "sumsleuth_session" not in old_tab.get("/").cookies


def test_a_student_whom_the_roster_gave_can_use_their_card_too(math):
    start_lesson(math)
    ada, device = math.students.get(given="Ada"), Client()
    device.post("/", {"code": ada.login_code})
    assert signed_in_on(device) == ada
