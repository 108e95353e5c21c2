"""Following a unit, changing it, and using it again."""

import pytest
from django.urls import reverse

from classroom.classes.actions.lists import create_class
from classroom.lessons.actions.clock import end_session
from classroom.models import GRADES, ClassSession
from classroom.roster.names import Name
from classroom.units.steps import READY_UNITS
from tests.support.assignments import let_days_pass, today
from tests.support.room import soup, words


class Following:
    def __init__(self, client, school_class):
        self.client, self.school_class = client, school_class

    def page(self, route):
        return soup(self.client.get(reverse(route, args=[self.school_class.pk])))

    def post(self, route, **fields):
        url = reverse(route, args=[self.school_class.pk])
        return soup(self.client.post(url, fields, follow=True))

    def next_lesson(self):
        self.post("start-step", step=self.page("class").select_one("#unit button")["value"])
        session = ClassSession.objects.open().get(school_class=self.school_class)
        end_session(session)
        return session

    def steps(self):
        return [words(each) for each in self.page("unit").select("#steps strong")]

    def change(self, *lessons, **fields):
        for number in range(1, len(self.page("unit").select(".unit-lessons li")) + 1):
            activity, level = lessons[number - 1] if number <= len(lessons) else ("", 1)
            fields |= {f"activity-{number}": activity, f"level-{number}": level}
        return self.post("unit", **fields)


@pytest.fixture
def following(teacher, teachers_client):
    def of(name):
        return Following(teachers_client, create_class(teacher, name, [Name("Ada")]))

    return of


@pytest.fixture
def fifth(following):
    fifth = following("5A")
    fifth.post("choose-unit", ready="5:unlike_denominators")
    return fifth


def test_every_grade_has_ready_units_on_its_own_topics_and_levels():
    assert {each.grade for each in READY_UNITS} == set(GRADES)
    for unit in READY_UNITS:
        assert unit.topic.suits(unit.grade)
        assert max(each["level"] for each in unit.lessons) <= len(unit.topic.levels)


def test_next_lesson_goes_from_the_first_check_through_six_lessons_to_the_second(fifth):
    sessions = [fifth.next_lesson() for _ in range(8)]
    assert [each.options["level"] for each in sessions] == [1, 1, 2, 3, 3, 4, 4, 4]
    assert {each.game for each in sessions} == {"teams", "mystic"}
    assert [each.first_seated_at is not None for each in sessions[:3]] == [False, False, True]
    assert [each.form for each in fifth.school_class.assignments.order_by("pk")] == ["A", "B"]
    today_page = fifth.page("class")
    assert "finished this unit" in words(today_page.select_one("#unit"))
    assert "Teams: Fractions with unlike denominators" in words(today_page.select_one("#past"))


def test_a_second_click_starts_nothing_more(fifth):
    for _ in range(2):
        fifth.post("start-step", step=0)
    assert (fifth.school_class.sessions.count(), fifth.school_class.assignments.count()) == (1, 1)


def test_starting_a_check_again_reopens_it_for_those_who_missed_it(fifth):
    fifth.next_lesson()
    let_days_pass(2)
    fifth.post("start-step", step=0)
    assert fifth.school_class.assignments.get().works.get().closes_on == today()


def test_a_changed_unit_keeps_its_place_and_serves_other_classes_now_or_later(fifth, following):
    now, later = following("5B"), following("5C")
    fifth.next_lesson()
    fifth.change(("mystic", 3), ("warm_up", 4), classes=now.school_class.pk)
    later.post("choose-unit", own=later.page("choose-unit").select_one("[name=own]")["value"])
    changed = ["Check A", "Lesson 1 · Mystic Codes", "Lesson 2 · Warm-up", "Check B"]
    assert fifth.steps() == now.steps() == later.steps() == changed
    assert (fifth.next_lesson().options["level"], now.next_lesson().game) == (3, "teams")


def test_cutting_a_unit_short_never_skips_its_last_check(fifth):
    for _ in range(4):
        fifth.next_lesson()
    fifth.change(("teams", 1))
    assert "Check B" in words(fifth.page("class").select_one("#unit"))


def test_a_unit_needs_a_lesson(fifth):
    assert "at least one lesson" in words(fifth.change().select_one("form [role=alert]"))
    assert len(fifth.steps()) == 8


def test_another_teachers_unit_is_not_to_be_had(fifth, outsider):
    theirs = outsider.classes.create(name="Annex").units.create(topic_key="sums", lessons=[])
    url = reverse("choose-unit", args=[fifth.school_class.pk])
    assert fifth.client.post(url, {"own": theirs.pk}).status_code == 404
