"""Deep Linking, what a link opens, and links in a copied course."""

from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

from django.urls import reverse

from classroom.assignments import actions as assignments
from classroom.classes.actions.preferences import set_class_preferences
from classroom.lessons.actions.set_up import choose_game
from classroom.privacy.actions.erasing import erase_class
from games.engine.catalog import GAMES
from tests.support.assignments import set_check, set_homework, to_do, today
from tests.support.lti import ADA, RIVERA, names_in, press, refusal_in
from tests.support.lti_platform import person
from tests.support.room import soup, words
from tests.support.sign_in import said

ZOE = person("s-9", "Zoe Quill")
DESCRIBING = ("task", "amount", "game", "options", "form", "scoring", "title")


def copy_of(campus, *history):
    return campus.platform.add_course("Math 5 again", [ZOE], history)


def test_a_picked_assignment_opens_for_a_student_at_home_and_for_its_teacher(campus, math):
    homework = set_homework(math, title="Fractions")
    link = campus.pick(homework)
    entered = campus.enter(ADA, link)
    assert entered.url == f"/play/#assignment={homework.link_code}"
    assert "Fractions" in to_do(entered.client)[0]
    assert campus.enter(RIVERA, link).url == reverse("assignment", args=[homework.pk])
    (column,) = campus.platform.columns.values()
    assert (column["label"], column["scoreMaximum"]) == ("Fractions", 100)


def test_a_check_waits_for_the_lesson(campus, math):
    check = set_check(math)
    assert "only during a lesson" in said(campus.launch(RIVERA, picking=True))
    link = campus.pick(check)
    assert "You take this check in class" in refusal_in(campus.enter(ADA, link))
    choose_game(math, GAMES["mystic"], {})
    assert campus.enter(ADA, link).url == f"/play/#assignment={check.link_code}"


def test_a_child_is_told_when_the_work_is_not_theirs_or_their_check_is_done(campus, math):
    ada, ben = math.students.order_by("pk")[:2]
    bens, check = set_homework(math, [ben]), set_check(math)
    assert refusal_in(campus.enter(ADA, campus.pick(bens))) == "You do not have to do this one."
    assignments.enter_paper_scores(check, {ada.pk: 9})
    assert refusal_in(campus.enter(ADA, campus.pick(check))) == "You have finished this check."


def test_a_link_says_when_its_assignment_is_not_open_or_has_been_deleted(campus, math):
    later = set_homework(math, starts_on=today() + timedelta(days=1))
    link = campus.pick(later)
    assert refusal_in(campus.enter(ADA, link)) == "That assignment is not open now."
    assignments.delete(later)
    for each in (link, campus.platform.add_link(campus.course, link.custom)):
        assert "has been deleted" in refusal_in(campus.enter(ADA, each))
    entered = campus.enter(RIVERA, link)
    assert "has been deleted" in said(entered.client.get(entered.url))
    assert not math.assignments.exists()


def test_a_first_launch_can_be_the_picker_and_step_out_to_set_an_assignment(campus):
    school_class = campus.make_class(picking=True)
    picker = campus.last_page
    assert press(picker, "Set one").url == reverse("assignments", args=[school_class.pk])
    set_homework(school_class, title="Fractions")
    picker = press(picker, "Update the list")
    reply = press(picker, "Fractions")
    assert soup(reply).form["action"] == f"{campus.platform.url}/picked"
    assert "form-action http: https:;" in reply["Content-Security-Policy"]
    assert "used already" in refusal_in(press(picker, "Fractions"))


def test_a_link_to_the_whole_class_has_no_grade_column(campus, math):
    reply = press(campus.launch(RIVERA, picking=True), "Whatever the class is doing")
    link = campus.platform.take_reply(soup(reply).select_one("[name=JWT]")["value"])
    choose_game(math, GAMES["mystic"], {})
    assert (link.column, campus.enter(ADA, link).url) == (None, "/play/")


def test_the_picker_takes_no_assignment_of_another_class(campus, math, session):
    theirs = set_homework(session.school_class)
    picker = campus.launch(RIVERA, picking=True)
    assert "deleted" in refusal_in(press(picker, "Whatever", assignment=theirs.pk))


def test_a_copied_course_gets_a_class_of_its_own_with_its_nearest_originals_settings(campus, math):
    middle = copy_of(campus, campus.course)
    set_class_preferences(campus.make_class(middle), "en", True, ",")
    page = campus.launch(RIVERA, copy_of(campus, copy_of(campus), middle, campus.course))
    assert "This course is a copy" in said(page)
    assert not soup(page).select("[name=school_class]")
    press(page, "Make a new class")
    copy = math.owner.classes.latest("pk")
    assert (copy.decimal_mark, names_in(copy)) == (",", ["Zoe Quill"])


def test_every_kind_of_copied_link_sets_its_work_once_though_the_original_is_erased(campus, math):
    originals = [
        set_homework(math, title="Problems", scoring="accuracy"),
        set_homework(math, title="Minutes", task="minutes", game="teams", amount=5),
        set_homework(math, title="Games", task="games", game="davinci", amount=2, options={}),
        set_check(math, "B"),
    ]
    links = [campus.pick(each) for each in originals]
    erase_class(math)
    course = copy_of(campus, campus.course)
    copy = campus.make_class(course)
    for link in links:
        copied = campus.platform.add_link(course, link.custom)
        campus.enter(ZOE, copied)
        campus.enter(RIVERA, copied)
    for original, again in zip(originals, copy.assignments.order_by("pk"), strict=True):
        for name in DESCRIBING:
            assert getattr(again, name) == getattr(original, name), name
        assert again.link_code != original.link_code
        assert again.due_on >= today() + timedelta(days=7)


def test_a_copied_link_takes_the_platforms_due_date_and_is_checked_like_a_form(campus, math):
    custom, course = campus.pick(set_homework(math)).custom, copy_of(campus)
    copy = campus.make_class(course)
    for damage in ({"sumsleuth_amount": "9999"}, {"sumsleuth_task": "due_on"}):
        link = campus.platform.add_link(course, custom | damage)
        assert "This link is damaged." in refusal_in(campus.enter(ZOE, link))
    due_on = today() + timedelta(days=30)
    link = campus.platform.add_link(course, custom | {"sumsleuth_due": f"{due_on}T23:59:59Z"})
    assert campus.enter(ZOE, link).status_code == 302
    assert (copy.assignments.get().due_on, math.assignments.count()) == (due_on, 1)


def test_an_assignment_has_a_plain_link_to_google_classroom_and_nothing_of_lti(session, owner):
    homework = set_homework(session.school_class, title="Halves & thirds")
    page = owner.page("assignment", homework.pk)
    address = urlsplit(page.find("a", string="Share to Classroom")["href"])
    assert address[:3] == ("https", "classroom.google.com", "/share")
    own_link = words(page.select_one("[data-part=link]"))
    assert parse_qs(address.query) == {"url": [own_link], "title": ["Halves & thirds"]}
    others = [owner.page("account"), owner.page("class-settings", session.school_class_id)]
    assert not any("course" in words(each) or "platform" in words(each) for each in [page, *others])
