"""What a page that refreshes itself keeps, and what it does when its teacher is shut out."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.contrib.sessions.models import Session
from django.db import connections
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from clients.waiting import wait_until
from games import controls
from games.models import MadeBy
from tests.browser.logins import signed_in
from tests.browser.networks import BlackHole, refuse_sockets
from tests.browser.people import CHROMEBOOK, Devices
from tests.support.room import Room
from tests.support.school import logged_in

pytestmark = pytest.mark.slow


def in_a_thread(work, *arguments):
    """Django refuses the database to the thread that runs the browser."""

    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work, *arguments)
        thread.submit(connections.close_all)
        return done.result()


class Lesson:
    """Everything that needs the database, which is out of reach once the browser runs."""

    def __init__(self, session, co_teacher):
        room = Room(session)
        room.start(room.students[:2])
        self.room, self.table = room, session.tables.get().table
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

    def opened(teacher, url, prepare=None):
        page = signed_in(devices.new_page(CHROMEBOOK), site, teacher)
        if prepare:
            prepare(page)
        page.goto(url)
        return page

    yield opened
    assert [each for each in devices.problems if "404 (Not Found)" not in each] == []


def applicant(page, name):
    return page.locator("#applicants li", has=page.locator(f"bdi:text-is('{name}')")).first


def chosen_for(page, name):
    return applicant(page, name).locator("option:checked")


def test_admitting_one_name_keeps_every_other_half_made_choice(lesson, open_page):
    page = open_page(lesson.owner, lesson.board_url)
    applicant(page, "Davy").get_by_role("combobox").select_option(label="Dev Patel")
    applicant(page, "Elijah").get_by_role("combobox").select_option(label="Eli Stone")
    applicant(page, "Cleo").get_by_role("combobox").select_option(label="A new student")
    page.get_by_label("Minutes until the bell").fill("17")
    with page.expect_navigation():
        applicant(page, "Davy").get_by_role("button", name="Admit").click()
    expect(page.locator("#applicants li")).to_have_count(4)
    expect(chosen_for(page, "Elijah")).to_have_text("Eli Stone")
    expect(chosen_for(page, "Clo")).to_have_text("Who is it?")
    expect(page.get_by_label("Minutes until the bell")).to_have_value("17")

    # A colleague turns the second Cleo away, so that a refresh suggests a match for the first.
    other = open_page(lesson.co_teacher, lesson.board_url)
    other.locator("#applicants li").last.get_by_role("button", name="Turn away").click()
    expect(applicant(page, "Cleo")).to_contain_text("exact match")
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
    in_a_thread(lambda: Session.objects.update(expire_date=timezone.now()))
    expect(page.locator("main")).to_contain_text("your login has expired")
    expect(page.locator("[name=next]")).to_have_value(lesson.board_url)


def test_a_proxys_own_404_leaves_the_board_in_place_until_the_server_is_back(lesson, open_page):
    page = open_page(lesson.owner, lesson.board_url, prepare=refuse_sockets)
    page.route("**/teach/**", lambda route: route.fulfill(status=404, body="page not found"))
    expect(page.locator("#offline")).to_be_visible()
    page.unroute("**/teach/**")
    expect(page.locator("#offline")).to_be_hidden()
    expect(page.locator("#applicants li")).to_have_count(5)


def skip_a_turn(table):
    table.refresh_from_db()
    assert controls.skip_turn(table.pk, table.waiting_for[0], MadeBy.TEACHER)


@pytest.mark.parametrize("prepare", [None, refuse_sockets], ids=["pushed", "polled"])
def test_the_board_the_projector_and_the_report_follow_the_lesson(lesson, open_page, prepare):
    room, (_, ben, _, dev, _) = lesson.room, lesson.room.students
    board, projector, _, report = (
        open_page(lesson.owner, url, prepare) for url in lesson.live_urls
    )
    requests = []
    board.on("request", lambda request: requests.append(request))
    alerts = board.locator("#alerts[aria-live]").element_handle()
    board.locator("#people").get_by_role("link", name="Eli").focus()
    in_a_thread(room.drop, ben)
    in_a_thread(room.arrive, [dev])
    in_a_thread(skip_a_turn, lesson.table)
    in_a_thread(skip_a_turn, lesson.table)
    expect(board.locator("[data-alert]")).to_contain_text("Ben disconnected")
    expect(board.locator("#tables")).to_contain_text("2 moves")
    expect(board.locator("#tables .to-move")).to_have_count(1)
    expect(board.locator("#people li")).to_have_text(
        ["Ada", "Ben offline", "Cleo not in", "Dev", "Eli not in"]
    )
    expect(projector.locator("#arrivals")).to_contain_text("3 of 5 joined. Waiting: Dev")
    fetches = [each for each in requests if each.url.endswith("/room/")]
    has_polled = any(each.headers["live-region"] == "whole" for each in fetches)
    assert has_polled == (prepare is refuse_sockets)

    in_a_thread(room.press, "pause")
    expect(board.get_by_role("button", name="Resume")).to_be_visible()
    expect(projector.locator("#paused")).to_be_visible()
    expect(board.locator("#people").get_by_role("link", name="Eli")).to_be_focused()
    # A screen reader announces only what changes inside an element that was already there.
    assert alerts.evaluate("each => each.isConnected && each.textContent.includes('Ben')")

    expect(report.locator("#in-play")).to_be_visible()
    in_a_thread(room.press, "end-session")
    expect(board.locator("#tables")).to_contain_text("ended early")
    expect(board.locator("#alerts")).to_be_hidden()
    expect(report.locator("#in-play")).to_have_count(0)


def test_a_board_whose_socket_broke_catches_up_with_what_it_missed(lesson, open_page):
    holes = []
    page = open_page(lesson.owner, lesson.board_url, lambda page: holes.append(BlackHole(page)))
    ada, ben, *_ = lesson.room.students
    in_a_thread(lesson.room.drop, ada)
    expect(page.locator("[data-alert] bdi")).to_have_text(["Ada"])
    holes[0].open()
    in_a_thread(lesson.room.reconnect, ada)
    in_a_thread(lesson.room.drop, ben)

    def has_lost_the_news():
        # Routes are served only while a call to the browser is under way.
        page.title()
        return any("Ben" in text for text in holes[0].swallowed)

    wait_until(has_lost_the_news, "the lost alert")
    holes[0].cut()
    expect(page.locator("[data-alert] bdi")).to_have_text(["Ben"])
