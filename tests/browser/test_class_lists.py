import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.teacher_page import TeacherPage
from tests.support.lists import SAMPLES

pytestmark = pytest.mark.slow


def test_a_teacher_uploads_a_list_checks_it_and_prints_the_cards(devices):
    page = devices.new_page(CHROMEBOOK)
    TeacherPage(page).make_account(devices.server.first_account_link)
    page.get_by_label("Class name").fill("7B")
    upload = page.get_by_label("Or upload")
    upload.set_input_files({"name": "big.csv", "mimeType": "text/csv", "buffer": b"x" * 6_000_000})
    assert "5 MB" in upload.evaluate("input => input.validationMessage")
    upload.set_input_files(SAMPLES / "canvas-gradebook.csv")
    page.get_by_role("button", name="Make the class").click()
    page.get_by_label("Lio Testa").uncheck()
    page.get_by_role("button", name="Make the class").click()
    page.get_by_role("link", name="Students", exact=True).click()
    expect(page.get_by_role("heading", name="6 students")).to_be_visible()

    page.get_by_role("link", name="Import a list").click()
    page.get_by_label("Or upload").set_input_files(SAMPLES / "canvas-reimport-split-names.csv")
    page.get_by_role("button", name="Show the preview").click()
    expect(page.locator("#rename")).to_contain_text("was Siobhán O'Dunleavy")
    page.get_by_role("button", name="Save the changes").click()

    page.get_by_text("Add students").click()
    page.get_by_label("Students").fill("Maximiliane Featherstonehaugh-Okonwe\n" * 17)
    page.get_by_role("button", name="Add them").click()
    page.get_by_role("button", name="Save the changes").click()
    page.get_by_role("link", name="Login cards").click()
    expect(page.locator("[data-student] svg")).to_have_count(24)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_a_teacher_corrects_a_pasted_list_by_keyboard_on_a_narrow_screen(devices):
    page = devices.new_page(PHONE)
    TeacherPage(page).make_account(devices.server.first_account_link)
    page.get_by_label("Class name").fill("7B")
    page.get_by_label("Students").fill("Mrs. Boss\n1 - Orla Fenwright (IEP)\n2 - Tobais Quennell")
    page.get_by_role("button", name="Make the class").click()
    expect(page.get_by_label("Mrs. Boss")).not_to_be_checked()
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_label("First name, row 2").press("Enter")
    expect(page.get_by_label("First name, row 3")).to_be_focused()
    page.keyboard.press("ControlOrMeta+A")
    page.keyboard.type("Tobias")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Students", exact=True).click()
    students = page.locator(".class-members li bdi")
    expect(students).to_have_text(["Orla Fenwright", "Tobias Quennell"])
    expect(page.locator(".with-ticked")).to_be_hidden()
    page.locator(".class-members input[type=checkbox]").first.check()
    expect(page.locator(".with-ticked")).to_be_visible()


def test_the_hidden_link_to_saving_does_not_widen_a_narrow_screen(devices):
    page = devices.new_page(PHONE)
    TeacherPage(page).make_account(devices.server.first_account_link)
    page.get_by_label("Class name").fill("7B")
    page.get_by_label("Students").fill("1 - Orla Fenwright")
    page.get_by_role("button", name="Make the class").click()
    expect(page.locator(".list-row")).to_have_count(1)
    # It follows a sentence, whose last line ends at a different place at each width.
    for width in range(320, 900, 20):
        page.set_viewport_size({"width": width, "height": 700})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
