"""Lessons with a topic, from the set-up page to the misconception in the report."""

from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from games.engine.arithmetic.errors import mistaken_answers
from games.engine.arithmetic.problems import Problem
from games.engine.arithmetic.writing import write_like
from tests.browser.axe import assert_accessible
from tests.browser.crafted import message, show
from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.student_page import turns
from tests.browser.teacher_page import TeacherPage
from tests.support.games import match, mystic, play, then

pytestmark = pytest.mark.slow
# A topic and a level, the error that Ada has, how often she shows it, and its name in the report.
LESSONS = [
    ("3", "Times tables", "3.", "added_for_times", 4, "Adding in place of multiplying"),
    ("5", "Adding and subtracting decimals", "4.", "misaligned", 3, "Lining up the last digits"),
    ("5", "Fractions with unlike denominators", "1.", "across", 3, "Adding tops and bottoms"),
]


def choose_topic(page, grade, topic, level):
    page.get_by_role("link", name="Choose a topic").click()
    for choose in (
        lambda: page.get_by_label("Grade", exact=True).select_option(grade),
        lambda: page.get_by_label(topic, exact=True).check(),
        lambda: page.get_by_role("group", name="Level").get_by_label(level).check(),
        lambda: page.locator("#game-mystic").check(),
    ):
        choose()
        expect(page.locator("[data-part=offer]:not([aria-busy=true])")).to_be_visible()
    expect(page.locator("[data-part=suggestion]")).to_contain_text("Mystic Codes at tables of")


def answer_with_error(student, error, times):
    student.press("Practice puzzles")
    while times:
        expect(student.part("number-pad")).to_be_visible()
        problem = Problem.of(tuple(student.message()["view"]["problem"]))
        mistaken = mistaken_answers(error, problem)
        times -= bool(mistaken)
        answer = str(mistaken[0] if mistaken else write_like(problem.total, problem.cards))
        if times:
            expect(student.part("typed")).to_be_focused()
            student.page.keyboard.type(answer)
        else:
            for key in answer:
                student.part("keys").locator(f"[data-key='{key}']").click()
        student.press("Check")
        expect(student.part("puzzle-result")).to_contain_text(
            "Not this time" if mistaken else "Yes"
        )
        if times:
            student.press("Next puzzle")
    student.page.locator("[data-part=activity] [data-close]").first.click()


def test_a_teacher_goes_through_three_topics_and_the_report_names_each_misconception(devices):
    teacher = TeacherPage(devices.new_page(CHROMEBOOK))
    teacher.make_account(devices.server.first_account_link)
    devices.codes = teacher.make_class(["Ada Byron", "Ben Okafor"])
    students = []
    for grade, topic, level, error, times, _ in LESSONS:
        choose_topic(teacher.page, grade, topic, level)
        if not students:
            assert_accessible(teacher.page)
        teacher.press("Play this next" if students else "Start the class session")
        devices.join_code = teacher.page.locator(".join-code").first.inner_text()
        students = students or [devices.arrive("Ada Byron"), devices.arrive("Ben Okafor")]
        answer_with_error(students[0], error, times)

    teacher.seat(2)
    rng, matches = Random(1), 0
    for student, seen in turns(sorted(students, key=lambda each: each.message()["seat"])):
        move = choose_move(seen, rng, careless=0)
        student.move(move)
        if (matches := matches + (move["do"] == "match")) == 2:
            break
    expect(student.part("equation")).to_contain_text("✓")

    teacher.open_finished_report()
    teacher.page.get_by_role("link", name="Needs", exact=True).click()
    for *_, error, _, name in LESSONS:
        need = teacher.page.locator(f"#need-{error}")
        expect(need).to_contain_text(name)
        expect(need.locator(".names bdi")).to_have_text(["Ada"])


def facing(target, *hand, **options):
    return then(mystic([target, 1], hand, **{"max_match": 2} | options), play(target))


def test_signs_are_laid_by_keys_and_the_equation_marks_what_comes_first(student):
    show(student, message(facing(14, 2, 3, 4, max_match=3, free_signs=["-", "×", "÷"]), 1))
    for name in ("2", "3", "times", "4"):
        student.page.locator("[data-part=hand], [data-part=signs]").get_by_label(
            name, exact=True
        ).click()
    expect(student.part("equation")).to_have_text("2+3×4= 14?")
    expect(student.part("equation").locator(".comes-first")).to_have_text(["3", "×", "4"])

    show(student, message(facing("3/4", "1 1/2", "0.5", free_signs=["×"], decimal_mark=","), 1, 2))
    for name in ("1 and 1 half", "0,5"):
        student.part("hand").get_by_role("button", name=name).click()
    expect(student.part("equation").get_by_role("button")).to_have_text(["112", "×", "0,5"])
    expect(student.part("target").get_by_role("img")).to_have_accessible_name("3 quarters")


WRONG = [
    (48, (7, "×", 8), ".array", "7 rows of 8 are 56."),
    ("3/5", ("3/5", "×", "1/5"), ".array", "3 of the 25 parts"),
    ("2.8", ("0.4", "×", "0.7"), ".array", "28 of the 100 parts"),
    ("4/9", ("3/5", "1/4"), ".fraction-bars", "target"),
    ("0.467", ("0.415", 52), ".place-values", "1000"),
    (-12, (-3, "×", -4), ".number-line", "target −12"),
]


def test_a_wrong_match_gets_the_picture_that_suits_it_and_it_fits_a_phone(student):
    student.page.set_viewport_size(PHONE)
    for table, (target, cards, picture, words) in enumerate(WRONG):
        game = facing(target, *(card for card in cards if card != "×"), 9, free_signs=["×"])
        show(student, message(then(game, match(*cards)), 1, table))
        expect(student.part("slip-picture").locator(picture)).to_contain_text(words)
        assert not student.scrolls_sideways()
    assert_accessible(student.page)
