"""The whole class against the computer, and then a tournament, with the projector beside them."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.keyboard import KeyboardStudent
from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.student_page import StudentPage
from tests.browser.teacher_page import TeacherPage
from tests.support.games import call

pytestmark = pytest.mark.slow


def test_a_class_answers_argues_and_plays_its_choice_and_then_has_a_tournament(devices):
    teacher = devices.open_lesson(["Ada Byron", "Ben Okafor"], "Da Vinci Code", {})
    ada = devices.arrive("Ada Byron", PHONE)
    ada.page.get_by_role("link", name="My badges").click()
    ada.press("Pink")
    expect(ada.page.get_by_role("button", name="Pink")).to_have_attribute("aria-pressed", "true")
    assert_accessible(ada.page)

    projector = TeacherPage(teacher.page.context.new_page())
    projector.page.goto(f"{teacher.page.url}projector/class-game/")
    projector.press("Start Da Vinci Code")
    ben = KeyboardStudent(devices.arrive("Ben Okafor", CHROMEBOOK))
    expect(ada.page.get_by_role("heading", name="Which tile should we call")).to_be_visible()

    # The first try at fetching each step is lost, as on poor Wi-Fi.
    ada.page.route("**/play/class-game/", lambda route: route.abort(), times=1)
    for student in (ada, ben):
        student.tap(call(1, 0, 0))
        student.press("I’m sure")
    expect(projector.page.locator(".answered")).to_have_text("2 of 2 have answered")
    StudentPage(projector.page, "").tap(call(1, 0, 11))
    projector.page.get_by_label("Hands").fill("1")
    projector.press("Show the answers")
    expect(projector.page.locator(".share b")).to_have_text(["2", "1"])
    expect(ada.page.get_by_text("Look at the big screen.")).to_be_visible()

    projector.press("Ask the referee")
    expect(ben.part("own-verdict")).to_contain_text("be 0")
    assert_accessible(projector.page)
    assert_accessible(ben.page)
    projector.page.get_by_role("button", name="Play this").first.click()
    expect(projector.page.get_by_role("heading", name="What happened?")).to_be_visible()
    projector.press("Leave this game")
    expect(ada.part("lobby")).to_be_visible()

    teacher.page.get_by_role("link", name="Tournament").click()
    teacher.press("Start round 1: Da Vinci Code")
    expect(ben.page.locator(".player:not(.me) .avatar path").first).to_have_attribute(
        "fill", "#ff9ad5"
    )
    teacher.press("Finish, with a podium")
    expect(projector.page.locator("#podium bdi")).to_have_count(2)
    assert_accessible(projector.page)
