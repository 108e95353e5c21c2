"""A warm-up in teams, on several devices, with the projector beside them."""

from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from tests.browser.axe import assert_accessible
from tests.browser.keyboard import KeyboardStudent
from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.teacher_page import TeacherPage

pytestmark = pytest.mark.slow


def play_until(student, is_there):
    rng = Random(1)
    while not is_there(student.message()["view"]):
        student.move(choose_move(student.message(), rng, careless=0))


def check(student):
    assert_accessible(student.page)
    assert not student.scrolls_sideways()
    assert student.small_targets() == []


def test_a_class_warms_up_in_a_team_and_breaks_a_code_together(devices):
    teacher = TeacherPage(devices.new_page(CHROMEBOOK))
    teacher.make_account(devices.server.first_account_link)
    devices.codes = teacher.make_class(["Ada Byron", "Ben Okafor"])
    teacher.page.get_by_role("link", name="Warm-up").click()
    assert_accessible(teacher.page)
    teacher.press("Start the warm-up")
    devices.join_code = teacher.page.locator(".join-code").first.inner_text()
    projector = teacher.page.context.new_page()
    projector.goto(f"{teacher.page.url}projector/")

    ada = devices.arrive("Ada Byron", PHONE)
    ben = KeyboardStudent(devices.arrive("Ben Okafor", CHROMEBOOK))
    expect(ada.part("mates").locator("bdi")).to_have_text(["You", "Ben"])
    expect(projector.locator(".teams .members")).to_have_text("Ada, Ben")
    ada.move({"do": "next"})
    ada.move({"do": "show"})
    expect(ada.part("solution")).to_contain_text("=")
    check(ada)

    # A teammate's moves leave a half-typed answer alone.
    play_until(ada, lambda view: view["phase"] == "type")
    ada.part("typed").fill("12")
    play_until(ben, lambda view: view["events"])
    ada.wait_for_version(ben.message()["version"])
    expect(ada.part("typed")).to_have_value("12")
    expect(ada.part("team-clues").locator(".code")).to_have_count(
        len(ben.message()["view"]["clues"])
    )
    check(ada)

    # The picture of a wrong answer does not give away the right one.
    ada.move({"do": "answer", "text": "997"})
    expect(ada.part("slip-picture")).to_contain_text("= ?")

    play_until(ada, lambda view: view["phase"] == "guess")
    check(ada)
    play_until(ada, lambda view: view["codes"])
    expect(ben.part("codes-broken")).to_have_text("1 code broken")
    expect(projector.locator(".class-goal h2")).to_contain_text("Codes broken: 1 of")
    assert_accessible(projector)

    teacher.page.locator("#tables").get_by_role("link", name="Team 1").click()
    teacher.press("End this game")
    expect(ada.part("own-total")).to_contain_text("for your team")
    check(ada)
    expect(projector.locator(".class-goal h2")).to_contain_text("Together you broke 1 code!")
    projector.get_by_role("link", name="Talk it over").click()
    assert_accessible(projector)
