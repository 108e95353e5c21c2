"""What a student keeps, is asked and is told when their page, seat or game is cut short."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from playwright.sync_api import expect

from games.engine.history import Entry
from tests.browser.axe import assert_accessible
from tests.browser.networks import BlackHole
from tests.browser.people import PHONE, Devices
from tests.browser.student_page import StudentPage
from tests.support.games import call, davinci, draw, guess, mystic, play, then
from tests.support.room import Room
from tests.support.school import make_session, set_table_in_play, store_moves

pytestmark = pytest.mark.slow
TILES = davinci("B1 W3 B6 W9", "B0 W0 W1 B2", pile="B4 W8")


def aside(action, *arguments, **fields):
    """In a thread of its own, since Django refuses the database to the one that runs Playwright."""

    def act():
        try:
            return action(*arguments, **fields)
        finally:
            connections.close_all()

    with ThreadPoolExecutor() as pool:
        return pool.submit(act).result()


class Lesson:
    def __init__(self, room, devices):
        self.room, self.devices = room, devices

    def deal(self, history):
        return aside(lambda: set_table_in_play(self.room.session, history))

    def arrive(self, number):
        student = StudentPage(self.devices.new_page(PHONE), self.room.students[number].label)
        self.sign_in(student, number)
        return student

    def sign_in(self, student, number):
        student.type_first_code(self.room.students[number].login_code)
        expect(student.part("lobby-text")).not_to_have_text("Connecting…")


@pytest.fixture
def room(site, teacher):
    return Room(make_session(teacher, game="davinci", allows_hints=True))


@pytest.fixture
def lesson(room, site, browser):
    devices = Devices(browser, site)
    yield Lesson(room, devices)
    assert devices.problems == []


def move_and_close_the_tab(student, move):
    """The move never leaves the device. The student is then in a new tab, with no page yet."""
    expect(student.part("prompt")).to_be_visible()
    hole = BlackHole(student.page)
    student.page.reload()
    expect(student.part("prompt")).to_be_visible()
    hole.open()
    student.tap(move)
    expect(student.part("table")).to_have_attribute("aria-busy", "true")
    # Unlike closing the tab, this lets go of no request that the hole is holding.
    student.page.goto("about:blank")
    student.page = student.page.context.new_page()


def kept_on_device(student):
    return student.page.evaluate("Object.keys(localStorage)")


def test_hints_and_a_side_guesss_answer_outlast_a_reload_and_stay_under_cover(lesson):
    lesson.deal(then(TILES, draw("black")))
    ada, ben = lesson.arrive(0), lesson.arrive(1)
    ada.press("Hint")
    ada.press("Next hint")
    expect(ada.part("hints").locator("li")).to_have_count(2)
    hints = ada.part("hints").text_content()
    ada.page.reload()
    expect(ada.part("hints")).to_have_text(hints)
    expect(ada.page.locator(".tile.hinted")).to_have_count(1)
    expect(ada.part("hint")).to_have_text("Show the answer")

    ben.page.locator("[data-seat='0'] button.tile").first.click()
    ben.press("2")
    ben.press("Check")
    expect(ben.part("side-sentence")).to_contain_text("yourself")
    ben.press("Cover my tiles")
    ben.page.reload()
    expect(ben.part("uncover-help")).to_be_visible()
    assert "the black 2" not in ben.page.content()
    ben.part("uncover-help").click()
    expect(ben.part("side-sentence")).to_contain_text("you hold the black 2 yourself")

    ben.page = ben.page.context.new_page()
    ben.page.goto("/play/")
    expect(ben.part("side-sentence")).to_be_visible()
    expect(ben.part("side-note")).to_be_hidden()


def test_a_move_that_waited_is_sent_from_a_reopened_page_if_it_still_applies(lesson):
    table = lesson.deal(TILES)
    ada = lesson.arrive(0)
    move_and_close_the_tab(ada, draw("black"))
    ada.page.goto("/play/")
    expect(ada.part("notice")).to_contain_text("Your last move got through.")
    expect(ada.part("news")).to_have_text("You drew a black tile.")
    assert kept_on_device(ada) == []

    move_and_close_the_tab(ada, call(1, 0, 0))
    aside(lesson.room.post, "skip-turn", table.pk, 0, version=1)
    ada.page.goto("/play/")
    expect(ada.part("notice")).to_contain_text("could not be made")
    assert [event["kind"] for event in ada.message()["view"]["log"]] == ["drew", "skipped"]
    ada.page.reload()
    ada.wait_for_version(2)
    expect(ada.part("notice")).to_be_hidden()


def test_a_move_that_waited_is_never_sent_after_another_sign_in(lesson):
    table = lesson.deal(TILES)
    device = lesson.arrive(0)
    move_and_close_the_tab(device, draw("black"))
    lesson.sign_in(device, 0)
    expect(device.part("notice")).to_contain_text("Make it again.")

    move_and_close_the_tab(device, draw("black"))
    lesson.sign_in(device, 1)
    expect(device.part("notice")).to_be_hidden()
    assert kept_on_device(device) == []
    assert aside(table.moves.count) == 0


def test_leaving_in_mid_game_is_asked_about_and_being_moved_is_told(lesson):
    ada = lesson.arrive(0)

    def play_the_computer():
        ada.page.get_by_role("link", name="Play the computer").click()
        ada.press("Start the game")
        expect(ada.part("leave-solo-game")).to_be_visible()

    play_the_computer()
    for button, refusal in [
        ("Leave this game", "No, keep playing"),
        ("Not you?", "No, stay signed in"),
    ]:
        ada.press(button)
        expect(ada.page.get_by_role("button", name=refusal)).to_be_focused()
        expect(ada.page.get_by_role("button", name=refusal)).to_be_in_viewport(ratio=1)
        assert_accessible(ada.page)
        ada.press(refusal)
    ada.page.reload()
    ada.press("Leave this game")
    ada.press("Yes, leave")
    expect(ada.part("results-title")).to_have_text("This game was ended early.")
    expect(ada.part("notice")).to_be_hidden()

    play_the_computer()
    ada.press("Leave this game")
    aside(lesson.room.start, lesson.room.students[1:2])
    expect(ada.part("notice")).to_contain_text("table 1, so your game against the computer")
    assert_accessible(ada.page)
    ada.press("OK")
    expect(ada.part("prompt")).to_be_focused()

    ada.page.reload()
    expect(ada.part("prompt")).to_be_visible()
    expect(ada.part("notice")).to_be_hidden()

    ada.page.goto("/")
    ada.press("Not you?")
    ada.press("Yes, sign out")
    expect(ada.page.get_by_text("Go on playing")).to_be_hidden()


def test_a_student_at_a_puzzle_is_told_that_their_game_has_ended(lesson):
    table = lesson.deal(then(mystic([5], [3], [4]), play(5), guess(1, "yellow black green")))
    ben = lesson.arrive(1)
    ben.press("Practice puzzles")
    expect(ben.part("activity-board")).to_be_visible()
    expect(ben.part("game-ended")).to_be_hidden()
    aside(store_moves, table, [Entry(0, guess(2, "red blue green"))])
    expect(ben.part("game-ended")).to_be_visible()
    expect(ben.part("activity-board")).to_be_visible()
    assert_accessible(ben.page)
    ben.press("See who won")
    expect(ben.part("results-title")).to_be_focused()
    expect(ben.part("results-title")).to_contain_text("Ada")


def test_in_a_pause_only_a_student_with_a_game_is_told_that_it_waits(lesson):
    lesson.deal(TILES)
    seated, waiting = lesson.arrive(0), lesson.arrive(2)
    aside(lesson.room.press, "pause")
    expect(seated.page.get_by_text("Your game is waiting")).to_be_visible()
    expect(waiting.part("paused")).to_be_visible()
    expect(waiting.page.get_by_text("Your game is waiting")).to_be_hidden()


def test_a_student_who_is_swapped_is_told_even_if_their_page_was_closed_meanwhile(lesson):
    room = lesson.room
    aside(room.start, room.students)
    mover = room.students[0]
    table = aside(room.table_of, mover)
    other = aside(lambda: next(each for each in room.students if room.table_of(each) != table))
    student = lesson.arrive(0)
    student.page.goto("about:blank")
    seat = aside(lambda: room.person(mover).seat.number)
    aside(room.press_at_seat, "swap", mover, **{f"student-{seat}": other.pk})
    student.page.goto("/play/")
    expect(student.part("notice")).to_contain_text("You have a new seat, at table")


def test_a_student_whose_seat_was_given_away_hears_of_the_move_that_waited(lesson):
    table = lesson.deal(TILES)
    ada, _ = lesson.arrive(0), lesson.arrive(2)
    move_and_close_the_tab(ada, draw("black"))
    aside(lesson.room.post, "swap", table.pk, 0, **{"student-0": lesson.room.students[2].pk})
    ada.page.goto("/play/")
    expect(ada.part("notice")).to_contain_text("may not have got through")
    assert aside(table.moves.count) == 0
