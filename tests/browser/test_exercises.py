"""Puzzles in the lobby, then a hint and a side guess at the table."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK
from tests.support.games import draw, match

pytestmark = pytest.mark.slow


def solve_a_sum(student):
    view = student.message()["view"]
    numbers = [card for card in view["hand"] if card != "±"]
    pairs = combinations(numbers, 2)
    student.tap(match(*next(pair for pair in pairs if sum(pair) == view["target"])))


def test_a_student_practices_until_seated_then_takes_hints_while_another_guesses_aside(devices):
    teacher = devices.open_lesson(["Ada Byron", "Ben Okafor"], "Da Vinci Code", {"Hints": "True"})
    students = [devices.arrive("Ada Byron"), devices.arrive("Ben Okafor", CHROMEBOOK)]
    ada = students[0]
    ada.page.get_by_role("button", name="Practice puzzles").click()
    for kind, question in [("Tiles", "be sure of"), ("Codes", "Find a code"), ("Sums", "Make")]:
        ada.page.get_by_role("button", name=kind, exact=True).click()
        expect(ada.part("activity-top")).to_contain_text(question)
        expect(ada.part("activity")).to_have_attribute("aria-busy", "false")
        assert_accessible(ada.page)
        assert not ada.scrolls_sideways()
    solve_a_sum(ada)
    expect(ada.part("puzzle-result")).to_contain_text("Yes!")
    expect(ada.page.get_by_role("button", name="Next puzzle")).to_be_focused()
    assert_accessible(ada.page)

    teacher.seat(2)
    expect(ada.part("activity")).to_be_hidden()
    mover, waiter = sorted(students, key=lambda student: student.message()["seat"])
    mover.move(draw("black"))
    for label in ("Hint", "Next hint", "Show the answer"):
        mover.page.get_by_role("button", name=label, exact=True).click()
    expect(mover.part("hints").locator("li")).to_have_count(3)
    expect(waiter.part("hints")).to_be_hidden()

    waiter.wait_for_version(1)
    waiter.page.locator("[data-seat='0'] button.tile").first.click()
    waiter.part("values").get_by_role("button", name="11", exact=True).click()
    waiter.part("side-call").click()
    expect(waiter.part("side-sentence")).to_contain_text("It can't be 11")
    assert waiter.message()["version"] == 1

    teacher.open_finished_report()
    totals = teacher.page.locator("#exercises .whole-class [data-outcome]")
    expect(totals).to_have_text(
        ["1 ruled out", "1 right", "1 where to look", "1 which clue", "1 the answer"]
    )
    assert_accessible(teacher.page)
