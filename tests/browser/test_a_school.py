"""An administrator, a teacher and a substitute, each in a browser of their own."""

import zipfile

import pytest
from playwright.sync_api import expect

from clients.teacher import PASSWORD
from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK, TABLET, Devices
from tests.browser.teacher_page import TeacherPage

pytestmark = pytest.mark.slow


def follow(page, *links):
    for name in links:
        page.get_by_role("link", name=name).first.click()


def link_on(page):
    """Its path, since the server names itself by an address that students can reach."""
    return "/" + page.locator("[data-part=link]").inner_text().split("/", 3)[3]


def test_a_substitute_covers_for_a_teacher_whose_class_then_moves_up(server, browser):
    devices = Devices(browser, server)
    principal = TeacherPage(devices.new_page(CHROMEBOOK))
    principal.make_account(server.first_account_link)
    office = principal.page
    follow(office, "Account", "Look after the school")
    office.get_by_label("How many teachers may use it").fill("20")
    principal.press("Make an invitation link")

    teacher = TeacherPage(devices.new_page(CHROMEBOOK))
    teacher.make_account(link_on(office), "ms.ito")
    devices.codes = teacher.make_class(["Ada", "Ben"])

    office.get_by_role("link", name="Classes", exact=True).click()
    follow(office, "Substitute for")
    principal.press("Make the link")
    substitute = TeacherPage(devices.new_page(TABLET))
    substitute.page.goto(link_on(office))
    substitute.press("Open the class")
    assert_accessible(substitute.page)
    devices.join_code = substitute.start_session("Da Vinci Code", {})
    students = [devices.arrive(name) for name in ("Ada", "Ben")]
    substitute.seat(len(students))
    expect(students[0].page.locator(".board")).to_be_visible()
    expect(substitute.page.get_by_role("link", name="Report")).to_have_count(0)
    substitute.press("End the session")
    expect(substitute.page.locator("#ended")).to_contain_text("teacher will read its report")

    office.get_by_role("link", name="Classes", exact=True).click()
    follow(office, "End of the year")
    office.get_by_label("What happens to it").select_option("Move its students up")
    office.get_by_label("Next year’s name").fill("Owls")
    principal.press("End the year")
    follow(office, "Server")
    office.get_by_label("Type your password").fill(PASSWORD)
    with office.expect_download() as download:
        office.get_by_role("button", name="Download a backup").click()
    assert zipfile.is_zipfile(download.value.path())

    teacher.page.goto("/teach/")
    expect(teacher.page.locator(".class-card h2")).to_have_text(["Owls"])
    expect(teacher.page.locator("#news li")).to_contain_text(["moved the students", "substitute"])
    teacher.page.get_by_text("Archived classes").click()
    teacher.page.locator("#archived a").click()
    expect(teacher.page.locator("#past")).to_contain_text("Da Vinci Code")
    assert_accessible(teacher.page)
    assert devices.problems == []
