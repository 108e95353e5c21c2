"""A teacher's choice of first or last names first, wherever students are listed."""

import csv

import pytest
from django.urls import reverse

from tests.support.room import soup
from tests.support.school import logged_in, make_session

NAMES = ["Zed Abel", "Ana Muñoz", "Łukasz Munz", "Madonna", "Émile Łada", "Ben Zola"]
BY_FIRST_NAME = ["Ana Muñoz", "Ben Zola", "Émile Łada", "Łukasz Munz", "Madonna", "Zed Abel"]
BY_LAST_NAME = ["Zed Abel", "Émile Łada", "Madonna", "Łukasz Munz", "Ana Muñoz", "Ben Zola"]


@pytest.fixture
def session(teacher):
    return make_session(teacher, NAMES)


def order_on(client, url):
    text = client.get(url).text
    return sorted(NAMES, key=text.index)


def sort_by(client, words, url):
    form = soup(client.get(url)).select_one(f"[action='{reverse('name-order')}']")
    assert form.button.text == words
    fields = {each["name"]: each["value"] for each in form.select("[name]")}
    assert client.post(form["action"], fields).url == url


@pytest.mark.parametrize("route", ["class-students", "login-cards", "class-letters"])
def test_a_page_is_sorted_by_its_own_button(teachers_client, session, route):
    url = reverse(route, args=[session.school_class_id]) + "?game=mystic"
    assert order_on(teachers_client, url) == BY_FIRST_NAME
    sort_by(teachers_client, "Sort by last name", url)
    assert order_on(teachers_client, url) == BY_LAST_NAME
    sort_by(teachers_client, "Sort by first name", url)
    assert order_on(teachers_client, url) == BY_FIRST_NAME


def test_a_report_and_its_export_follow_the_teachers_order(teachers_client, session):
    url = reverse("report", args=[session.pk])
    sort_by(teachers_client, "Sort by last name", url)
    profiles = teachers_client.get(url).context["profiles"]
    rows = csv.DictReader(teachers_client.get(f"{url}summary.csv").text.splitlines())
    assert [each.student.full_label for each in profiles] == BY_LAST_NAME
    assert [row["Student"] for row in rows] == BY_LAST_NAME


def test_the_seating_plans_menus_follow_the_teachers_order(teachers_client, session):
    url = reverse("plan", args=[session.pk])
    assert order_on(teachers_client, url) == BY_FIRST_NAME
    sort_by(
        teachers_client,
        "Sort by last name",
        reverse("class-students", args=[session.school_class_id]),
    )
    assert order_on(teachers_client, url) == BY_LAST_NAME


def test_each_teacher_of_a_class_has_their_own_order(teachers_client, session, co_teacher):
    url = reverse("class-students", args=[session.school_class_id])
    sort_by(teachers_client, "Sort by last name", url)
    assert order_on(logged_in(co_teacher), url) == BY_FIRST_NAME


def test_classes_are_listed_in_the_alphabets_order(teacher, teachers_client):
    for name in ("Zebras", "Room 12", "álamos", "Room 9"):
        teacher.classes.create(name=name)
    listed = soup(teachers_client.get("/teach/")).select(".class-card h2 bdi")
    assert [each.text for each in listed] == ["álamos", "Room 9", "Room 12", "Zebras"]
