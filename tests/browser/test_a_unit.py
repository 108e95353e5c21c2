"""A grade 5 teacher takes a class through a unit."""

import csv
import re
from fractions import Fraction
from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK, PHONE, TABLET
from tests.browser.student_page import StudentPage
from tests.browser.teacher_page import TeacherPage

pytestmark = pytest.mark.slow

NAMES = ["Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eli Stone"]
# Its midnight is a whole day before the next zone's, so moving the school makes today yesterday.
FAR_WEST, FAR_EAST = "Pacific/Pago_Pago", "Pacific/Kiritimati"


def right_answer(one, sign, other):
    values = [sum(map(Fraction, str(each).split())) for each in (one, other)]
    return str(values[0] - values[1] if sign == "-" else sum(values))


def adding_tops_and_bottoms(one, sign, other):
    if " " in one + other:
        return "1"
    (top, bottom), (next_top, next_bottom) = (map(int, each.split("/")) for each in (one, other))
    step = -1 if sign == "-" else 1
    return f"{top + step * next_top}/{bottom + step * next_bottom}"


def answer_problems(student, numbers, total, way):
    for number in numbers:
        expect(student.part("how-far")).to_have_text(f"Problem {number} of {total}")
        one, *sign, other = student.message()["view"]["problem"]
        student.part("typed").fill(way(one, "".join(sign), other))
        student.page.keyboard.press("Enter")
        if total != 12:
            expect(student.part("puzzle-result").get_by_role("button")).to_be_focused()
            student.page.keyboard.press("Enter")


def take_check(devices, way):
    ada = StudentPage(devices.new_page(TABLET), "Ada Byron")
    ada.type_first_code(devices.codes[ada.name])
    ada.part("to-do").get_by_role("button", name="Start").click()
    answer_problems(ada, range(1, 11), 12, way)
    expect(ada.part("how-far")).to_have_text("Problem 11 of 12")
    ada.press("I don’t know this one")
    expect(ada.part("how-far")).to_have_text("Problem 12 of 12")
    ada.page.get_by_role("button", name="I don’t know").dispatch_event("click", {"detail": 2})
    answer_problems(ada, [12], 12, way)
    expect(ada.part("finished")).to_contain_text("Your teacher has your answers")
    ada.press("OK")
    expect(ada.part("to-do")).to_contain_text("Done")
    return ada


def enter_paper_scores(teacher, scores):
    page = teacher.page
    expect(page.locator("[data-part=check-count]")).to_contain_text("1 of 5 done")
    page.locator("[data-part=check-count] a").click()
    page.get_by_role("link", name="Enter scores").click()
    for name, score in zip(NAMES[1:], scores, strict=True):
        page.get_by_label(name).fill(str(score))
    teacher.press("Save")


def go_to(page, section):
    page.locator(".class-nav").get_by_role("link", name=section, exact=True).click()


def check_and_warm_up(devices, teacher):
    page = teacher.page
    page.get_by_role("link", name="Follow a unit").click()
    page.get_by_text("Grade 5", exact=True).click()
    teacher.press("Follow Fractions with unlike denominators")
    teacher.press("Next lesson")
    board = page.url
    ada = take_check(devices, adding_tops_and_bottoms)
    enter_paper_scores(teacher, [7, 4, 6, 3])
    page.goto(board)
    teacher.press("Start the teams")
    ada.move({"do": "next"})
    ada.move(choose_move(ada.message(), Random(1), careless=0))
    teacher.press("End the session")
    ada.page.close()


def report_and_groups(teacher):
    page = teacher.page
    teacher.open_finished_report()
    expect(page.locator("#top-need")).to_contain_text("Adding tops and bottoms")
    expect(page.locator("#top-need")).to_contain_text("Ada")
    teacher.press("Start these groups")
    expect(page.get_by_text("The groups are in the seating plan")).to_be_visible()
    teacher.press("End the session")


def homework_done_late(devices, teacher):
    page = teacher.page
    page.get_by_role("link", name="Room 12").click()
    page.get_by_role("link", name="Set an assignment").click()
    page.get_by_label("Number of problems").fill("3")
    page.get_by_label("Due", exact=True).fill(page.get_by_label("Starts").input_value())
    teacher.press("Set the assignment")
    assignment = page.url
    link = "/assignment/" + page.locator("[data-part=link]").inner_text().split("/assignment/")[1]

    def come_by_link(size):
        ada = StudentPage(devices.new_page(size), "Ada Byron")
        ada.page.goto(link)
        ada.page.get_by_label("Type the code from your card").fill(devices.codes[ada.name])
        ada.press("Next")
        return ada

    on_phone = come_by_link(PHONE)
    answer_problems(on_phone, [1], 3, right_answer)
    expect(on_phone.part("how-far")).to_have_text("Problem 2 of 3")
    assert_accessible(on_phone.page)
    on_phone.press("Close")
    expect(on_phone.part("to-do")).to_contain_text("Due today 1 of 3")
    assert_accessible(on_phone.page)
    assert (on_phone.small_targets(), on_phone.scrolls_sideways()) == ([], False)
    on_phone.page.close()

    go_to(page, "Settings")
    page.get_by_role("link", name="School settings").click()
    expect(page.get_by_label("The school’s time zone")).to_have_value(FAR_WEST)
    page.get_by_label("The school’s time zone").select_option(FAR_EAST)
    teacher.press("Save")
    page.get_by_role("link", name="Your classes").click()
    page.locator(".class-card h2 a").click()
    on_laptop = come_by_link(CHROMEBOOK)
    answer_problems(on_laptop, [2, 3], 3, right_answer)
    expect(on_laptop.part("finished")).to_contain_text("3 of 3 right")
    on_laptop.page.close()

    page.goto(assignment)
    expect(page.locator("[data-work]", has_text="Ada")).to_contain_text("Done late at home")
    page.get_by_label("Ben Okafor").check()
    teacher.press("Excuse")
    expect(page.locator("#counts")).to_have_text(
        "Late: 3 Done late: 1 Excused: 1", use_inner_text=True
    )
    page.get_by_role("link", name="What to teach next").click()
    expect(page.locator("#so-far")).to_contain_text("1 of 5 students")


def second_check(devices, teacher):
    page = teacher.page
    go_to(page, "Today")
    page.get_by_role("link", name="See the unit").click()
    teacher.press("Start Check B")
    take_check(devices, right_answer)
    enter_paper_scores(teacher, [11, 10, 12, 8])
    page.get_by_role("link", name="Before and after").click()
    expect(page.locator("#finding")).to_contain_text("went from 4.0 to 10.4")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="Letter"))) == 1


def test_from_the_first_check_to_letters_and_grades(devices):
    teacher = TeacherPage(devices.new_page(CHROMEBOOK, timezone_id=FAR_WEST))
    page = teacher.page
    teacher.make_account(devices.server.first_account_link)
    devices.codes = teacher.make_class(NAMES)
    check_and_warm_up(devices, teacher)
    report_and_groups(teacher)
    homework_done_late(devices, teacher)
    second_check(devices, teacher)

    go_to(page, "Reports")
    expect(page.locator("#analysis")).to_have_text("Every move so far has been analyzed.")
    page.get_by_role("link", name="For parents").click()
    expect(page.locator(".letter").first).to_contain_text("At home, Ada has practiced on")
    go_to(page, "Assignments")
    page.get_by_role("link", name="Grades").click()
    with page.expect_download() as downloading:
        page.get_by_role("link", name="CSV", exact=True).click()
    rows = list(csv.reader(downloading.value.path().read_text("utf-8-sig").splitlines()))
    assert rows[1:3] == [
        ["Byron", "Ada", "", "0.0", "100.0", "91.7"],
        ["Okafor", "Ben", "", "58.3", "", "91.7"],
    ]
