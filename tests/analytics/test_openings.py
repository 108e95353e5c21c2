"""What a report says first, the groups that it suggests, and classes side by side."""

import pytest
from django.urls import reverse

from classroom.common import insights
from classroom.models import ClassSession
from tests.support.room import Room, words
from tests.support.summaries import SetClass, answers, mix_ups

NAMES = ["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eli Stone", "Fay Wong", "Gus Berg"]
# Labels of two words, as namesakes have.
THIRTY = [f"Mary {family}" for family in [*"ABCDEFGHIJKLMNOPQRSTUVWXYZ", "Aa", "Bb", "Cc", "Dd"]]
MOST_WORDS, MOST_LINKS = 300, 60
FRACTIONS = "teams:unlike_denominators:2"


def weak(skill):
    return answers(skill, 2, 12)


def strong(skill):
    return answers(skill, 20)


def groups_of(room):
    return [
        (words(each.h3), words(each.p), sorted(name.text for name in each.select("bdi")))
        for each in room.page("groups/").select(".groups > li")
    ]


def test_class_progress_stays_short_for_a_class_of_thirty_with_many_needs(teacher):
    room = SetClass(teacher, THIRTY, grade=5)
    skills = ["adding_decimals", "signed_fractions", "percent_of", "regrouping", "codes", "order"]
    many = [each for skill in skills for each in weak(skill)]
    many += [each for key in ("across", "misaligned", "dropped_carry") for each in mix_ups(key)]
    room.hold(FRACTIONS, *[many + weak("arithmetic")] * 20, *[weak("times_facts")] * 5)
    room.hold(FRACTIONS, *[strong("arithmetic")] * 30)
    room.hold(FRACTIONS, *[many] * 20, is_home_practice=True)
    page = room.page()
    assert len(page.select(".planned li")) == 3
    assert len(page.select(".cases bdi")) > 15
    assert len(page.body.get_text(" ").split()) <= MOST_WORDS
    assert len(page.select("a")) <= MOST_LINKS


@pytest.fixture
def mixed(teacher):
    """Four are weak at a game, and only Eli at math."""
    room = SetClass(teacher, NAMES, grade=7)
    room.lesson = room.hold("mystic:short", *[weak("codes")] * 4, weak("crossing_ten"))
    return room


def test_one_childs_math_comes_before_a_game_skill_that_many_lack(mixed):
    for page in (mixed.page(), mixed.page(reverse("report", args=[mixed.lesson.pk]))):
        assert words(page.select_one("#top-need h3")) == "Crossing ten"
        assert [each.text for each in page.select("#top-need > .cases bdi")] == ["Eli"]
        assert "8 + 5" in words(page.select_one("#tomorrow"))
        assert page.select_one("#tomorrow #start-all button")


def test_a_lessons_report_leads_with_what_that_lesson_tested(teacher):
    room = SetClass(teacher, NAMES, grade=5)
    room.hold("teams:times_tables", *[weak("times_facts")] * 3)
    some = answers("unlike_denominators", 1)
    lesson = room.hold(FRACTIONS, weak("unlike_denominators"), some, some)
    report = room.page(reverse("report", args=[lesson.pk]))
    assert words(report.select_one("#top-need h3")) == "Unlike denominators"
    assert words(room.page().select_one("#top-need h3")) == "Times tables"


def test_the_teachers_home_is_told_the_need_that_class_progress_opens_with(
    teacher, mixed, django_assert_num_queries
):
    mixed.hold("teams:sums", mix_ups("dropped_carry"), mix_ups("dropped_carry"))
    mixed.hold("davinci:small", *[strong("order")] * 5, is_home_practice=True)
    untroubled = SetClass(teacher, NAMES[:2], name="Room 13")
    untroubled.hold(FRACTIONS, strong("unlike_denominators"))
    with django_assert_num_queries(2):
        found = insights.provider.needs_help([mixed.school_class, untroubled.school_class])
    assert found == {mixed.school_class.pk: insights.TopNeed("A dropped carry", ["Ada", "Ben"])}
    assert words(mixed.page().select_one("#top-need h3")) == "A dropped carry"


@pytest.fixture
def fifth_grade(teacher):
    room = SetClass(teacher, NAMES, grade=5)
    skill = "unlike_denominators"
    room.hold(FRACTIONS, *[weak(skill)] * 2, *[strong(skill)] * 2, *[answers(skill, 15, 5)] * 2)
    return room


def test_groups_are_levels_of_the_classs_topic_and_a_newcomer_stays_with_the_class(fifth_grade):
    topic = "Fractions with unlike denominators"
    assert groups_of(fifth_grade) == [
        ("Extra help", f"{topic}, level 1", ["Ada", "Ben"]),
        ("Keep practicing", f"{topic}, level 2", ["Eli", "Fay", "Gus"]),
        ("Ready for more", f"{topic}, level 3", ["Cleo", "Dev"]),
    ]


def test_the_button_seats_each_group_at_its_level_and_saving_the_plan_keeps_them(fifth_grade):
    form = fifth_grade.page().select_one("#start-all")
    chosen = [each["value"] for each in form.select("[name=group]")]
    fifth_grade.teacher.post(form["action"], {"group": chosen})
    room = Room(ClassSession.objects.open().get())
    menus = room.page("plan").select("select")
    plan = {each["name"]: each.select_one("[selected]")["value"] for each in menus}
    room.press("plan", **plan)
    room.start(room.students)
    assert [room.table_of(each).options["level"] for each in room.students] == [1, 1, 3, 3, 2, 2, 2]


@pytest.mark.parametrize("key", ["teams:sums:0", "teams:sums:6", "mystic:short:1", "teams:sums:"])
def test_a_group_at_a_level_that_does_not_exist_is_refused(fifth_grade, key):
    url = reverse("start-groups", args=[fifth_grade.school_class.pk])
    assert fifth_grade.teacher.post(url, {"group": f"{key}=1"}).status_code == 404


def test_twelve_year_olds_get_at_most_three_groups_and_none_on_a_small_childs_work(teacher):
    room = SetClass(teacher, THIRTY, grade=7)
    skills = ["two_addends", "noticing", "regrouping", "negatives", "percent_of", "codes", "order"]
    room.hold("mystic:integers", *[weak(skills[number % 7]) for number in range(28)])
    groups = groups_of(room)
    assert len(groups) == 3
    assert sum(len(names) for *_, names in groups) == 30
    topics = {activity.split(", level")[0] for _, activity, _ in groups}
    assert topics <= {"Positive and negative numbers", "Fractions, decimals and percents"}


def test_a_class_with_no_grade_gets_games_for_its_age(teacher):
    room = SetClass(teacher, NAMES[:4])
    room.hold("mystic:integers", *[weak("two_addends")] * 2, strong("negatives"), age=12)
    assert [activity for _, activity, _ in groups_of(room)] == [
        "Mystic Codes: As printed",
        "Mystic Codes: Negative numbers",
    ]


def test_a_teachers_own_classes_stand_side_by_side_by_skill(teacher, outsider, fifth_grade):
    other = SetClass(teacher, NAMES[:3], grade=5, name="Room 13")
    other.hold(FRACTIONS, *[strong("unlike_denominators")] * 2, answers("unlike_denominators", 1))
    SetClass(outsider, NAMES, name="Annex").hold("teams:percents", strong("percent_of"))
    page = other.page("/teach/compare/")
    assert [each.text for each in page.select("thead bdi")] == ["Room 12", "Room 13"]
    (row,) = page.select("tbody tr")
    assert [words(each) for each in row.select("th, td")] == [
        "Unlike denominators",
        "2 of 6 secure, 2 need help",
        "2 of 2 secure",
    ]
