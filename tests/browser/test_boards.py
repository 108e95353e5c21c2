"""The boards, through reloads and other players' moves."""

from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from tests.browser.student_page import StudentPage, turns
from tests.support.games import call, choose, draw, match, play

pytestmark = pytest.mark.slow
NAMES = ["Ada Byron", "Ben Okafor"]


def survives_reload(student):
    before = student.position(), student.part("prompt").text_content()
    student.page.reload()
    return (student.position(), student.part("prompt").text_content()) == before


def reload_in_each_phase(students, phases, next_move):
    """Plays on until every phase has come."""
    for student, message in turns(students):
        if message["view"]["phase"] in phases:
            phases.remove(message["view"]["phase"])
            for each in students:
                each.wait_for_version(message["version"])
                assert survives_reload(each)
        if not phases:
            return
        student.move(next_move(message))
    pytest.fail(f"The game ended without these phases: {phases}")


def check_reload_at_the_end(teacher, student):
    teacher.watch(1)
    teacher.press("End this game")
    expect(student.part("results")).to_be_visible()
    assert survives_reload(student)
    expect(student.part("results")).to_be_visible()


def test_a_reload_loses_nothing_in_any_phase_of_mystic_codes(devices):
    options = {"Deck": "own", "My own cards": "5x64", "Cards in a hand": "6"}
    teacher, students = devices.start_lesson(NAMES, "Mystic Codes", options)
    rng = Random(1)
    phases = {"choose", "play", "match", "extra", "guess"}
    reload_in_each_phase(students, phases, lambda message: choose_move(message, rng))
    check_reload_at_the_end(teacher, students[0])


def test_a_reload_loses_nothing_in_any_phase_of_da_vinci_code(devices):
    options = {"Highest number": "7", "Play with dashes": True}
    teacher, students = devices.start_lesson(NAMES, "Da Vinci Code", options)
    phases = {"arrange", "draw", "guess", "again", "place", "reveal"}
    rng = Random(1)

    def one_hit_then_misses(message):
        """Misses empty the pile and so bring every phase. The test peeks, to be sure of it."""
        view, target = message["view"], 1 - message["seat"]
        if view["phase"] not in ("guess", "again"):
            return choose_move(message, rng)
        students[target].wait_for_version(message["version"])
        row = students[target].message()["view"]["rows"][target]
        place = next(place for place, slot in enumerate(row) if not slot["face_up"])
        truth = row[place]["value"]
        return call(target, place, truth if "again" in phases else int(truth == 0))

    reload_in_each_phase(students, phases, one_hit_then_misses)
    check_reload_at_the_end(teacher, students[0])


def test_a_second_tab_shows_the_same_seat_and_can_move(devices):
    _, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    second_tab = StudentPage(first.page.context.new_page(), first.name)
    second_tab.page.goto("/play/")
    second_tab.move(draw("black"))
    first.wait_for_version(1)
    assert first.position() == second_tab.position()


def test_a_half_chosen_code_survives_anothers_move_and_a_wrong_sum_is_private(devices):
    options = {"Deck": "own", "My own cards": "5x64"}
    _, (first, second) = devices.start_lesson(NAMES, "Mystic Codes", options)
    blue = second.part("palette").get_by_role("button", name="blue")
    blue.click()
    first.move(choose("red red red"))
    second.wait_for_version(1)
    expect(blue).to_be_focused()
    second.move(choose("red green"))
    assert second.message()["view"]["code"] == ["blue", "red", "green"]

    first.wait_for_version(2)
    first.move(play(5))
    second.wait_for_version(3)
    second.move(match(5, 5))
    expect(second.part("wrong-sum")).to_have_text(
        "Not quite: 5 + 5 makes 10, not 5. Tries left: 1."
    )
    expect(first.part("news")).to_contain_text("tried a match and missed.")
    expect(first.part("wrong-sum")).to_be_hidden()
