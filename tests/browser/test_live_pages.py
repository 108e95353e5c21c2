"""What a page that refreshes itself keeps, and what it does when its teacher is shut out."""

import pytest
from django.test import Client
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.logins import signed_in
from tests.browser.people import CHROMEBOOK, Devices
from tests.support.room import Room
from tests.support.school import logged_in

pytestmark = pytest.mark.slow


class Lesson:
    """Everything that needs the database, which is out of reach once the browser runs."""

    def __init__(self, session, co_teacher):
        room = Room(session)
        room.start(room.students[:2])
        self.owner, self.co_teacher = room.teacher, logged_in(co_teacher)
        self.class_id = session.school_class_id
        self.board_url = room.url
        self.live_urls = [
            room.url,
            reverse("projector", args=[session.pk]),
            reverse("watch", args=[session.tables.get().pk]),
            reverse("report", args=[session.pk]),
        ]
        for name in ("Clo", "Davy", "Elijah", "Cleo", "Cleo"):
            Client().post(reverse("join", args=[session.join_code]), {"name": name})


@pytest.fixture
def lesson(site, session, co_teacher):
    return Lesson(session, co_teacher)


@pytest.fixture
def open_page(site, lesson, browser):
    devices = Devices(browser, site)

    def opened(teacher, url):
        page = signed_in(devices.new_page(CHROMEBOOK), site, teacher)
        page.goto(url)
        return page

    yield opened
    assert [each for each in devices.problems if "404 (Not Found)" not in each] == []


def caller(page, name):
    return page.locator("#callers li", has=page.locator(f"bdi:text-is('{name}')")).first


def chosen_for(page, name):
    return caller(page, name).locator("option:checked")


def test_admitting_one_name_keeps_every_other_half_made_choice(lesson, open_page):
    page = open_page(lesson.owner, lesson.board_url)
    caller(page, "Davy").get_by_role("combobox").select_option(label="Dev Patel")
    caller(page, "Elijah").get_by_role("combobox").select_option(label="Eli Stone")
    caller(page, "Cleo").get_by_role("combobox").select_option(label="A new student")
    page.get_by_label("Minutes until the bell").fill("17")
    with page.expect_navigation():
        caller(page, "Davy").get_by_role("button", name="Admit").click()
    expect(page.locator("#callers li")).to_have_count(4)
    expect(chosen_for(page, "Elijah")).to_have_text("Eli Stone")
    expect(chosen_for(page, "Clo")).to_have_text("Who is it?")
    expect(page.get_by_label("Minutes until the bell")).to_have_value("17")

    # A colleague turns the second Cleo away, so that a refresh suggests a match for the first.
    other = open_page(lesson.co_teacher, lesson.board_url)
    other.locator("#callers li").last.get_by_role("button", name="Turn away").click()
    expect(caller(page, "Cleo")).to_contain_text("exact match")
    expect(chosen_for(page, "Cleo")).to_have_text("A new student")


def test_a_removed_co_teachers_pages_close_and_say_why(lesson, open_page):
    pages = [open_page(lesson.co_teacher, url) for url in lesson.live_urls]
    owner = open_page(lesson.owner, reverse("sharing", args=[lesson.class_id]))
    owner.get_by_role("button", name="Remove").click()
    for page in pages:
        expect(page.locator("main")).to_contain_text("no longer shared with you")
        expect(page.locator("body")).not_to_contain_text("Ada")


def test_the_board_of_an_erased_class_closes_and_says_why(lesson, open_page):
    page = open_page(lesson.co_teacher, lesson.board_url)
    owner = open_page(lesson.owner, reverse("erase-class", args=[lesson.class_id]))
    owner.get_by_role("textbox").fill("Room 12")
    owner.get_by_role("button", name="Erase").click()
    expect(page.locator("main")).to_contain_text("has been erased")


def test_an_expired_login_leads_to_the_login_page_which_says_so(lesson, open_page):
    page = open_page(lesson.owner, lesson.board_url)
    page.context.clear_cookies()
    expect(page.locator("main")).to_contain_text("your login has expired")
    expect(page.locator("[name=next]")).to_have_value(lesson.board_url)


def test_a_proxys_own_404_leaves_the_board_in_place_until_the_server_is_back(lesson, open_page):
    page = open_page(lesson.owner, lesson.board_url)
    page.route("**/teach/**", lambda route: route.fulfill(status=404, body="page not found"))
    expect(page.locator("#offline")).to_be_visible()
    page.unroute("**/teach/**")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#callers li")).to_have_count(5)
