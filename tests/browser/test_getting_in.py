"""Cards, first names and shared devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import CHROMEBOOK, PHONE, TABLET
from tests.browser.student_page import StudentPage
from tests.support.games import draw

pytestmark = [pytest.mark.slow, pytest.mark.no_shortcuts]
NAMES = ["Ada Byron", "Ben Okafor"]


def asking(devices, name):
    student = StudentPage(devices.new_page(PHONE), name)
    student.ask_to_join(devices.join_code)
    return student


def test_two_namesakes_come_in_by_name_and_are_told_apart_at_one_table(devices):
    teacher = devices.open_lesson(["Sam Lee", "Sam Lee", "Zoë Fox"], "Da Vinci Code", {})
    students = [asking(devices, name) for name in ("Sam", "Sam", "zoe")]
    expect(teacher.page.locator("#applicants li")).to_have_count(3)
    teacher.press("Admit all exact matches (1)")
    for label in ("Sam Lee (1)", "Sam Lee (2)"):
        applicant = teacher.page.locator("#applicants li").first
        applicant.get_by_role("combobox").select_option(label=label)
        with teacher.page.expect_navigation():
            applicant.get_by_role("button", name="Admit").click()
    teacher.seat(3)

    for student, label in zip(students, ["Sam Lee (1)", "Sam Lee (2)", "Zoë"], strict=True):
        expect(student.page.locator(".who")).to_contain_text(f"You are {label}.")
        message = student.message()
        assert message["players"][message["seat"]] == label
    expect(students[0].part("rows")).to_contain_text("Sam Lee (2)")


def test_a_scanned_card_signs_in_and_nothing_of_that_student_stays_behind_back(devices):
    devices.open_lesson(NAMES, "Da Vinci Code", {})
    page = devices.new_page(TABLET)
    code = devices.codes["Ada Byron"].replace(" ", "")
    page.goto("/")
    page.goto(f"/#card={code}")
    expect(page.locator(".who")).to_contain_text("You are Ada.")
    page.get_by_role("button", name="Not you?").click()
    expect(page.get_by_role("heading", name="Join your class")).to_be_visible()
    while page.url != "about:blank":
        assert code not in page.url + page.content()
        expect(page.get_by_text("Ada")).to_have_count(0)
        page.go_back()


def test_a_student_whose_device_died_goes_on_at_another_and_the_old_one_is_out(devices):
    _, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    before = first.position()
    spare = devices.arrive(first.name, CHROMEBOOK)
    assert spare.position() == before
    expect(first.page.get_by_text("Your seat has moved to another device.")).to_be_visible()
    expect(first.page.locator(".board")).to_have_count(0)
    spare.move(draw("black"))


def test_two_students_share_a_device_as_a_pair(devices):
    teacher = devices.open_lesson(NAMES, "Da Vinci Code", {})
    ada = devices.arrive("Ada Byron")
    expect(ada.part("partner")).to_be_visible()
    ada.page.get_by_text("Sharing this device?").press("Enter")
    ada.page.get_by_label("your partner’s card").fill(devices.codes["Ben Okafor"])
    ada.page.get_by_role("button", name="Add my partner").click()
    expect(ada.page.locator(".who")).to_contain_text("You are Ada & Ben.")
    teacher.seat(1)
    assert sorted(ada.message()["players"]) == ["Ada & Ben", "Computer"]


def test_a_student_who_left_the_lobby_just_before_the_start_holds_up_nobody(devices):
    teacher = devices.open_lesson([*NAMES, "Cleo Marsh"], "Da Vinci Code", {})
    ada, _, cleo = (devices.arrive(name) for name in devices.codes)
    expect(teacher.page.locator("#seating")).to_contain_text("3 waiting")
    cleo.page.goto("about:blank")
    expect(teacher.page.locator("#seating")).to_contain_text("2 waiting")
    teacher.seat(2)
    assert sorted(ada.message()["players"]) == ["Ada", "Ben"]

    # Back again, she is a latecomer, and gets a game with no help from the teacher.
    teacher.page.close()
    cleo.page.goto("/play/")
    assert sorted(cleo.message()["players"]) == ["Cleo", "Computer"]
