"""An administrator imports the school's list, and a child of two classes does both homeworks."""

import pytest
from playwright.sync_api import expect

from classroom.classes.actions.lists import create_class
from classroom.classes.actions.membership import add_to_class
from classroom.roster.names import Name
from tests.browser.axe import assert_accessible
from tests.browser.logins import signed_in
from tests.browser.people import CHROMEBOOK, PHONE, Devices
from tests.browser.student_page import StudentPage
from tests.support.assignments import set_homework, today
from tests.support.school_lists import oneroster_zip

pytestmark = pytest.mark.slow


def test_an_administrator_imports_a_oneroster_export_and_gets_the_teachers_links(
    site, principal, browser
):
    devices = Devices(browser, site)
    page = signed_in(devices.new_page(CHROMEBOOK), site, principal.client)
    page.goto("/teach/school/classes/")
    page.get_by_role("link", name="Import the whole school").click()
    export = {"name": "export.zip", "mimeType": "application/zip", "buffer": oneroster_zip()}
    page.get_by_label("The school’s list").set_input_files(export)
    page.get_by_role("button", name="Show the preview").click()
    expect(page.locator("#totals")).to_contain_text("2 classes · 3 students · 2 new teachers’")
    page.get_by_text("1 class is left out").click()
    assert_accessible(page)

    page.get_by_label("Tom Chen").select_option("principal")
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("2 classes are imported.")).to_be_visible()
    page.get_by_role("button", name="Make their links").click()
    expect(page.locator("tbody th")).to_have_text(["mrivera"])
    assert_accessible(page)
    assert devices.problems == []


@pytest.fixture
def card_of_two_classes(site, teacher):
    homeroom = create_class(teacher, "Room 12", [Name("Ada", "Byron")])
    club, ada = create_class(teacher, "Math Club", []), homeroom.students.get()
    add_to_class(ada, club)
    set_homework(homeroom, title="Monday’s sums", due_on=today())
    set_homework(club, title="Club puzzles")
    return ada.login_code


def test_a_child_at_home_goes_from_one_classs_homework_to_the_others(
    site, card_of_two_classes, browser
):
    devices = Devices(browser, site)
    ada = StudentPage(devices.new_page(PHONE), "Ada")
    ada.type_first_code(card_of_two_classes)
    expect(ada.part("to-do").locator("strong")).to_have_text(["Monday’s sums", "Math Club"])
    assert_accessible(ada.page)
    ada.press("Go there")
    expect(ada.part("to-do").locator("strong")).to_have_text(["Club puzzles", "Room 12"])
    ada.press("Start")
    expect(ada.part("how-far")).to_have_text("Problem 1 of 4")
    assert devices.problems == []
