"""Teachers at their browsers, and an administrator among them."""

import pytest
from django.urls import reverse

from classroom.models import Teacher
from tests.support.room import soup, words
from tests.support.school import logged_in

NOTICES = "main p.notice[role]:not([hidden])"


class Desk:
    def __init__(self, teacher):
        self.teacher = teacher
        self.client = logged_in(teacher)

    def status(self, route, *arguments):
        return self.client.get(reverse(route, args=arguments)).status_code

    def page(self, route, *arguments, **query):
        response = self.client.get(reverse(route, args=arguments), query)
        assert response.status_code == 200
        return soup(response)

    def post(self, route, *arguments, **fields):
        """Gives the page that it leads to."""
        return soup(self.client.post(reverse(route, args=arguments), fields, follow=True))

    def told(self, route, *arguments, **fields):
        return " ".join(map(words, self.post(route, *arguments, **fields).select(NOTICES)))

    def log(self, route="school-log"):
        """The oldest first."""
        return [words(row.span) for row in self.page(route).select("#log div")][::-1]

    def news(self):
        return [words(row).partition(": ")[2] for row in self.page("classes").select("#news li")]


def link_on(page):
    return "/" + words(page.select_one("[data-part=link]")).split("/", 3)[3]


@pytest.fixture
def principal(db):
    return Desk(Teacher.objects.create(username="principal", is_administrator=True))


@pytest.fixture
def owner(teacher):
    return Desk(teacher)
