"""How a course's instructor gets an account, and the course a class."""

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from classroom.accounts.actions import reset_link
from classroom.administration.actions import deactivate
from classroom.classes.actions.lists import create_class
from classroom.models import Course, SchoolClass, Teacher
from classroom.year_end.actions import Ending, end_year
from tests.support.lti import ADA, RIVERA, SITE, names_in, press, refusal_in
from tests.support.lti_platform import CORE, INSTRUCTOR, person
from tests.support.room import soup, words
from tests.support.sign_in import PASSWORD, said, teacher_on, with_password
from tests.support.staff import Desk
from tests.support.unmarked import unmarked_in


def link(campus, teacher, password=PASSWORD):
    with_password(teacher)
    page = campus.launch(RIVERA)
    return press(page, "Link my account", username=teacher.username, password=password)


def test_a_first_launch_makes_an_account_with_no_password_and_a_full_class(campus, math):
    assert (math.name, math.owner.username) == ("Math 5", "maria.rivera")
    assert names_in(math) == ["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel"]
    assert not math.owner.has_usable_password()
    entered = press(campus.last_page, "Open Sumsleuth")
    assert entered.url == reverse("class", args=[math.pk])
    assert teacher_on(entered.client) == math.owner
    assert entered.client.get(reverse("school")).status_code == 404
    assert campus.office.log()[-1] == "maria.rivera made an account from Campus."


def test_a_later_launch_goes_straight_to_the_class(campus, math):
    assert campus.enter(RIVERA).url == reverse("class", args=[math.pk])
    assert campus.platform.calls.count("members") == 2


def test_forms_that_arrive_twice_make_one_account_and_one_class(campus):
    welcome = campus.launch(RIVERA)
    choice, _again = press(welcome, "I am new"), press(welcome, "I am new")
    assert "Give the class a name." in said(press(choice, "Make a new class", name=" "))
    for _ in range(2):
        press(choice, "Make a new class")
    assert (Teacher.objects.count(), SchoolClass.objects.count()) == (2, 1)


def test_the_platforms_own_post_answers_none_of_our_forms(campus):
    device, form = campus.begin(RIVERA)
    page = device.post(reverse("lti-launch"), form | {"step": "account"})
    assert "Welcome to Sumsleuth" in said(page)


def test_a_name_never_opens_somebody_elses_account(campus, math):
    for number, name in enumerate(["Maria Rivera", "Principal", ""]):
        press(campus.launch(person(f"other-{number}", name, INSTRUCTOR)), "I am new")
    added = sorted(each.username for each in math.co_teachers.all())
    assert added == ["maria.rivera2", "principal2", "teacher"]


def test_a_teacher_links_the_account_that_they_have_with_its_password(campus, teacher):
    assert "correct username and password" in said(link(campus, teacher, "wrong"))
    entered = press(press(link(campus, teacher), "Make a new class"), "Open Sumsleuth")
    assert teacher_on(entered.client) == teacher
    desk = Desk(teacher)
    assert "Your courses in Campus open this account." in words(desk.page("account"))
    desk.post("unlink-platforms")
    assert "Welcome to Sumsleuth" in said(campus.launch(RIVERA))


def test_guessing_passwords_at_a_launch_is_limited_as_at_the_login_page(campus, teacher):
    for _ in range(5):
        link(campus, teacher, "wrong")
    assert "A class for this course" not in said(link(campus, teacher))


def test_a_deactivated_teacher_is_refused_even_with_a_page_open(campus, math):
    page = campus.launch(RIVERA)
    deactivate(campus.office.teacher, math.owner)
    for response in (press(page, "Open"), campus.launch(RIVERA)):
        assert "Your account is deactivated" in refusal_in(response)
        assert teacher_on(response.client) is None


def test_the_schools_pages_need_an_account_that_was_linked_with_its_password(campus, math):
    me = math.owner
    told = campus.office.told("set-roles", me.pk, is_administrator="on")
    assert "has no password" in told
    with pytest.raises(CommandError, match="has no password"):
        call_command("make_administrator", me.username)
    Client().post(reset_link(None, me), {"new_password1": PASSWORD, "new_password2": PASSWORD})
    campus.office.post("set-roles", me.pk, is_administrator="on")
    welcome = campus.launch(RIVERA)
    assert "Welcome to Sumsleuth" in said(welcome)
    linked = press(welcome, "Link my account", username=me.username, password=PASSWORD)
    assert press(linked, "Open").client.get(reverse("school")).status_code == 200


def test_another_install_of_the_same_site_knows_a_teacher_but_no_administrator(campus, math):
    campus.platform.client_id = "another-component"
    campus.register()
    entered = press(press(campus.launch(RIVERA), "Math 5"), "Open Sumsleuth")
    assert teacher_on(entered.client) == math.owner
    assert (len(names_in(math)), math.courses.count()) == (4, 2)
    Teacher.objects.update(is_administrator=True)
    assert "Welcome to Sumsleuth" in said(campus.launch(RIVERA))


def test_a_platform_that_only_shares_the_issuer_knows_nobody(campus, math):
    campus.platform.client_id = "self-hosted"
    campus.register(keyset_url=campus.platform.keyset_url.replace("localhost", "127.0.0.1"))
    assert "Welcome to Sumsleuth" in said(campus.launch(RIVERA))


def test_a_courses_other_instructor_becomes_a_co_teacher_and_the_owner_is_told(campus, rivera):
    assistant = "http://purl.imsglobal.org/vocab/lis/v2/membership/Instructor#TeachingAssistant"
    page = press(campus.launch(person("t-2", "Sam Lee", INSTRUCTOR, assistant)), "I am new")
    entered = press(page, "Open Sumsleuth")
    assert entered.client.get(entered.url).status_code == 200
    assert rivera.news() == [
        "sam.lee became a co-teacher of Math 5, as an instructor of its course."
    ]


def test_only_a_teachers_own_free_classes_can_be_given_to_a_course(campus, math, outsider):
    shared, own = create_class(outsider, "Shared", []), create_class(math.owner, "Own", [])
    shared.co_teachers.add(math.owner)
    page = campus.launch(RIVERA, campus.platform.add_course("Science", []))
    assert [words(each) for each in soup(page).select("[name=school_class]")] == ["Own"]
    for taken in (shared, math):
        assert "no longer on the list" in said(press(page, "Own", school_class=taken.pk))
    press(page, "Own")
    assert own.courses.get().title == "Science"


def test_a_co_teacher_is_told_how_a_shared_class_gets_its_course(campus, math, outsider):
    science = campus.platform.add_course("Science", [])
    assert "shared with you" not in said(campus.launch(RIVERA, science))
    create_class(outsider, "Room 9", []).co_teachers.add(math.owner)
    assert "ask its owner to open this link first: Room 9" in said(campus.launch(RIVERA, science))


def test_after_the_year_has_ended_a_launch_says_so_and_the_course_can_start_again(campus, math):
    students = set(math.current_students)
    end_year(math.owner, [Ending(math, "Grade 6")])
    assert "This class has ended." in refusal_in(campus.enter(ADA))
    page = campus.launch(RIVERA)
    assert "Math 5, is archived" in said(page).replace(" ,", ",")
    press(page, "Grade 6")
    assert set(Course.objects.get().school_class.current_students) == students


def test_an_archived_class_opens_for_its_own_teachers_and_for_no_later_instructor(campus, math):
    end_year(campus.office.teacher, [Ending(math)])
    entered = press(campus.launch(RIVERA), "Open the archived class")
    assert (entered.url, teacher_on(entered.client)) == (f"/teach/classes/{math.pk}/", math.owner)
    page = press(campus.launch(person("t-2", "Sam Lee", INSTRUCTOR)), "I am new")
    assert "Open the archived class" not in said(page)
    ticket = {"ticket": soup(page).select_one("[name=ticket]")["value"]}
    refusal = page.client.post(reverse("lti-enter"), ticket, headers={"Origin": SITE})
    assert "archived" in refusal_in(refusal)
    assert not math.co_teachers.exists()


def test_an_owner_unlinks_a_course_and_keeps_the_class(campus, math, rivera):
    assert "The course is unlinked." in rivera.told("unlink-course", math.courses.get().pk)
    assert "has not set up this class" in refusal_in(campus.enter(ADA))
    assert len(names_in(math)) == 4


def test_a_teacher_with_no_password_cannot_lock_themselves_out_but_can_erase_all(math, rivera):
    assert "You have no password" in words(rivera.page("account"))
    assert "could not get in again" in rivera.told("unlink-platforms")
    page = rivera.post("erase-account", password="someone", told_of=math.pk)
    assert "That is not your username." in words(page)
    rivera.post("erase-account", password="Maria.Rivera", told_of=math.pk)
    assert not Course.objects.exists()


def test_a_launch_is_in_the_platforms_language_and_so_is_its_new_class(campus):
    spanish = {CORE + "launch_presentation": {"locale": "es-MX"}}
    page = press(campus.launch(RIVERA, changes=spanish), "Es mi primera vez")
    press(page, "Crear una clase nueva")
    assert SchoolClass.objects.get().language == "es"


def test_every_word_of_a_launchs_pages_is_marked_for_translation(campus, pseudo_language):
    def step(page, which, **fields):
        fields |= {"ticket": soup(page).select_one("[name=ticket]")["value"], "step": which}
        return page.client.post(reverse("lti-step"), fields, headers={"Origin": SITE})

    welcome = campus.launch(RIVERA, picking=True)
    choice = step(welcome, "account")
    picker = step(choice, "class", name="Math 5")
    device, form = campus.begin(ADA, lti_storage_target="keeper")
    pages = [
        *(welcome, choice, picker, step(picker, "pick")),
        *(campus.launch(who) for who in (RIVERA, ADA, ADA | {"roles": []})),
        device.get(reverse("lti-login"), campus.platform.login_request(ADA, campus.course)),
        Client().post(reverse("lti-launch"), form),
    ]
    assert [text for each in pages for text in unmarked_in(each.text, ["Campus"])] == []
