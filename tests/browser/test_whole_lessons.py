"""A teacher and several students at once, from the first link to the report.

The students play by keyboard alone.
"""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from games.engine.record import review_record
from tests.browser.axe import assert_accessible
from tests.browser.keyboard import KeyboardStudent
from tests.browser.student_page import turns
from tests.browser.tally import Tally
from tests.support import brute_force
from tests.support.games import call, choose, guess, match

pytestmark = [pytest.mark.slow, pytest.mark.no_shortcuts]
NAMES = ["Ada Byron", "Zoë Fox", "Ben Okafor", "Dev Patel"]


def play_game(students, mistakes, usual_move=choose_move):
    """Play to the end. Each mistake is made at its first chance; gives who made it, and how."""
    rng = Random(1)
    tally = Tally()
    made = {}
    phases = set()
    for student, message in turns(students):
        if message["view"]["phase"] not in phases:
            phases.add(message["view"]["phase"])
            assert_accessible(student.page)
        move = usual_move(message, rng)
        for mistake in mistakes:
            if mistake not in made and (wrong_move := mistake(message["view"])):
                move = wrong_move
                made[mistake] = student.name, move
                break
        tally.note(student.name, message, move)
        student.move(move)
        assert not student.scrolls_sideways()
    return tally, made


def wrong_sum(view):
    numbers = [card for card in view["hand"] if card != "±"][:2]
    is_first_try = view["phase"] == "match" and view["tries_used"] == 0
    if is_first_try and len(numbers) == 2 and sum(numbers) != view["target"]:
        return match(*numbers)


def wrong_sum_with_a_plus_card(view):
    if "±" in view["hand"] and (move := wrong_sum(view)):
        return match(move["cards"][0], "+", move["cards"][1])


def all_red_at_first(message, rng):
    """Nobody's code is all red, so no game can end without a second guess at some code."""
    move = choose_move(message, rng)
    if move["do"] == "guess" and not message["view"]["players"][move["target"]]["clues"]:
        return guess(move["target"], "red red red")
    return move


def all_red_again(view):
    for target in view["to_guess"]:
        if view["players"][target]["clues"]:
            return guess(target, "red red red")


def check_the_end(teacher, students, tally):
    winner = students[students[0].message()["standings"].index(1)]
    for student in students:
        title = "You won!" if student is winner else f"\u2068{winner.name.split()[0]}\u2069 won!"
        expect(student.part("results-title")).to_have_text(title)
        student.check_nothing_was_missed()
    assert_accessible(winner.page)

    with teacher.page.expect_download() as download:
        teacher.page.get_by_role("link", name="Download the record").click()
    review = review_record(json.loads(download.value.path().read_bytes()))
    assert review.winner == students.index(winner)

    teacher.open_finished_report()
    for student in students:
        assert teacher.numbers(student.name) == dict(tally.by_name[student.name])


def test_a_class_plays_mystic_codes_and_the_report_counts_their_moves(devices):
    options = {"Cards in a hand": "6", "Code colors": "4"}
    teacher, students = devices.start_lesson(NAMES[:3], "Mystic Codes", options)
    students = [KeyboardStudent(student) for student in students]
    assert_accessible(students[0].page)

    for version, student in enumerate(students):
        student.wait_for_version(version)
        student.move(choose("green blue green"))
    students[0].wait_for_version(3)

    mistakes = [wrong_sum, wrong_sum_with_a_plus_card, all_red_again]
    tally, made = play_game(students, mistakes, all_red_at_first)
    check_the_end(teacher, students, tally)

    name, move = made[wrong_sum]
    right, wrong = (tally.by_name[name]["sums", outcome] for outcome in ("right", "wrong"))
    percent = int(100 * right / (right + wrong) + 0.5)
    expect(teacher.cell(name, "sums").locator(".percent")).to_have_text(f"{percent}%")
    teacher.cell(name, "sums").get_by_role("link", name="wrong").click()
    expect(teacher.page.locator(".sentence")).to_have_count(wrong)
    total = str(sum(move["cards"])).replace("-", "−")
    expect(teacher.page.locator(".sentence").first).to_contain_text(f"makes {total}, not")

    teacher.page.go_back()
    name, _ = made[all_red_again]
    teacher.cell(name, "code_guesses").get_by_role("link", name="ruled out").click()
    expect(teacher.page.get_by_text("It can't be red-red-red").first).to_be_visible()


def test_a_class_plays_da_vinci_code_and_the_report_counts_their_moves(devices):
    options = {"Highest number": "7", "Play with dashes": True}
    teacher, students = devices.start_lesson(NAMES, "Da Vinci Code", options)
    students = [KeyboardStudent(student) for student in students]

    def ruled_out_call(view):
        if view["phase"] == "guess":
            for (target, position), possible in brute_force.tile_counts(view)[1].items():
                if impossible := set(range(8)) - set(possible):
                    return call(target, position, min(impossible))

    tally, made = play_game(students, [ruled_out_call])
    check_the_end(teacher, students, tally)

    name, move = made[ruled_out_call]
    teacher.cell(name, "tile_guesses").get_by_role("link", name="ruled out").click()
    expect(teacher.page.locator(".sentence").first).to_contain_text(f"It can't be {move['value']}:")


def test_a_stored_name_with_markup_stays_text_on_every_board(devices):
    teacher = devices.open_lesson(NAMES[:2], "Da Vinci Code", {})
    # Lists cannot bring such a name in, but an earlier release may have stored it.
    devices.server.query("UPDATE classroom_student SET label = '<b>Zoë</b>' WHERE given = 'Zoë'")
    ada, _ = (devices.arrive(name) for name in NAMES[:2])
    teacher.seat(2)
    ada.wait_for_version(0)
    for page in (ada.page, teacher.page):
        expect(page.locator("main")).to_contain_text("<b>Zoë</b>")
        expect(page.locator("b", has_text="Zoë")).to_have_count(0)
