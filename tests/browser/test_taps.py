"""Nothing is triggered by moving under a tap, and no tap that was meant is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser import crafted
from tests.browser.crafted import hint, message, show, tell_board
from tests.browser.people import Devices
from tests.browser.touch import LOOKING_MS, SMALL_PHONE, TOUCH_SCREEN, TouchStudent, middle_of
from tests.support.games import call, davinci, draw, match, mystic, play, then

pytestmark = pytest.mark.slow
QUICK_MS = 120
# What the page's own handlers get.
NOTE_CLICKS = """() => {
    window.clicked = [];
    const note = ({ target }) => clicked.push(target.closest("a, button")?.textContent.trim());
    document.addEventListener("click", note, true);
}"""
CONTROL_AT = """([x, y]) =>
    document.elementFromPoint(x, y).closest("a, button:enabled")?.textContent.trim() ?? null"""
DREW = then(davinci("B0 W4 B9 W11", "W1 B5 W10 B11", pile="B2"), draw("black"))
HIT = then(DREW, call(1, 0, 1))
TO_MATCH = then(mystic([7, 1, 2], [3, 4, "±", 5, 9]), play(7))


@pytest.fixture
def ada(site, card, browser):
    devices = Devices(browser, site)
    student = TouchStudent(devices.new_page(SMALL_PHONE, **TOUCH_SCREEN), "Ada")
    student.page.clock.install()
    student.join(*card)
    yield student
    assert devices.problems == []


@pytest.fixture
def at_table(ada):
    crafted.disconnect(ada)
    ada.stop_the_clock()
    ada.page.evaluate(NOTE_CLICKS)
    return ada


def clicked(student):
    return [each for each in student.page.evaluate("clicked.splice(0)") if each is not None]


def spots_on(control):
    x, y = middle_of(control)
    box = control.bounding_box()
    return [
        (x + box["width"] * dx, y + box["height"] * dy) for dx in (-0.3, 0.3) for dy in (-0.3, 0.3)
    ]


def ready_to_send(student, history, move, table):
    """Gives the button that sends the move."""
    show(student, message(history, history.latest().status.waiting_for[0], table))
    controls = student.controls(move)
    # A card, or a tile and a number.
    for _ in range(1 if "card" in move else 2):
        student.touch(next(controls))
    clicked(student)
    return next(controls)


@pytest.mark.parametrize(
    ("history", "move"),
    [(DREW, call(1, 0, 1)), (DREW, call(1, 0, 2)), (crafted.full_hands(), play(12))],
    ids=["a right call", "a wrong call", "a card"],
)
def test_a_double_tap_that_sends_a_move_does_nothing_else(at_table, history, move):
    seat = history.latest().status.waiting_for[0]
    came_under_the_finger = []
    for table in range(4):
        send = ready_to_send(at_table, history, move, table)
        label, spot = send.inner_text(), spots_on(send)[table]
        at_table.tap_spot(spot, LOOKING_MS)
        show(at_table, message(then(history, move), seat, table))
        came_under_the_finger.append(at_table.page.evaluate(CONTROL_AT, spot))
        # Too late to be a reaction to the answer, and soon enough for a double tap.
        at_table.tap_spot(spot, 400)
        assert clicked(at_table) == [label]
    assert any(came_under_the_finger)


def test_a_tap_on_its_way_when_news_comes_is_dropped_and_the_next_one_counts(at_table):
    send = ready_to_send(at_table, DREW, call(1, 0, 1), table=1)
    spot = middle_of(send)
    at_table.page.clock.run_for(LOOKING_MS)
    show(at_table, message(HIT, seat=0))
    newcomer = at_table.page.evaluate(CONTROL_AT, spot)
    assert newcomer

    at_table.tap_spot(spot, QUICK_MS)
    assert clicked(at_table) == []
    at_table.tap_spot(spot, LOOKING_MS)
    assert clicked(at_table) == [newcomer]


@pytest.mark.parametrize("is_first_in_time", [True, False])
def test_drumming_on_call_takes_no_hint_however_long_it_lasts(at_table, is_first_in_time):
    spot = middle_of(ready_to_send(at_table, DREW, call(1, 0, 1), table=1))
    at_table.page.clock.run_for(LOOKING_MS)
    if is_first_in_time:
        at_table.tap_spot(spot, 0)
    show(at_table, message(HIT, seat=0))
    newcomer = at_table.page.evaluate(CONTROL_AT, spot)
    for _ in range(6):
        at_table.tap_spot(spot, 2 * QUICK_MS)
    assert clicked(at_table) == ["Call 1"] * is_first_in_time

    at_table.tap_spot(spot, LOOKING_MS)
    assert clicked(at_table) == [newcomer]


@pytest.mark.parametrize(
    ("history", "seat", "selector"),
    [
        (DREW, 0, "[data-tool=cover]"),
        (DREW, 0, "[data-part=pencil]"),
        (DREW, 0, "[data-seat='1'] button.tile"),
        (TO_MATCH, 1, "[data-part=hand] button"),
    ],
    ids=["the cover", "the pencil", "a tile", "a card"],
)
def test_a_double_tap_does_not_undo_itself(at_table, history, seat, selector):
    show(at_table, message(history, seat))
    switch = at_table.page.locator(selector).first
    spot = middle_of(switch)
    for after_ms in (LOOKING_MS, QUICK_MS):
        at_table.tap_spot(spot, after_ms)
    assert switch.get_attribute("aria-pressed") == "true"


def test_a_double_tap_takes_one_hint_and_leaves_the_rules_once(at_table):
    show(at_table, message(DREW, seat=0))
    spot = middle_of(at_table.part("hint"))
    at_table.tap_spot(spot, LOOKING_MS)
    tell_board(at_table, "showHints", [hint("Look here.")])
    at_table.tap_spot(middle_of(at_table.part("hint")), QUICK_MS)
    assert clicked(at_table) == ["Hint"]

    at_table.touch(at_table.part("show-rules"))
    spot = middle_of(at_table.part("close-rules"))
    for after_ms in (LOOKING_MS, QUICK_MS):
        at_table.tap_spot(spot, after_ms)
    assert clicked(at_table) == ["Rules", "Back to the game"]


def test_a_double_click_is_guarded_too_and_keys_never_are(at_table):
    send = ready_to_send(at_table, DREW, call(1, 0, 1), table=1)
    spot = middle_of(send)
    at_table.page.clock.run_for(LOOKING_MS)
    at_table.page.mouse.click(*spot)
    show(at_table, message(HIT, seat=0))
    assert at_table.page.evaluate(CONTROL_AT, spot)
    at_table.page.clock.run_for(400)
    at_table.page.mouse.down(click_count=2)
    at_table.page.mouse.up(click_count=2)
    at_table.part("stop").press("Enter")
    assert clicked(at_table) == ["Call 1", "Stop here"]


def test_quick_taps_that_were_meant_all_count(at_table):
    def tap_quickly(move):
        at_table.page.clock.run_for(LOOKING_MS)
        for control in at_table.controls(move):
            at_table.tap_spot(middle_of(control), QUICK_MS)
        return clicked(at_table)

    show(at_table, message(DREW, seat=0))
    assert tap_quickly(call(1, 0, 1)) == ["?", "1", "Call 1"]
    show(at_table, message(TO_MATCH, seat=1, table=2))
    assert tap_quickly(match(3, "+", 4))[:4] == ["3", "±", "−", "4"]
    show(at_table, message(crafted.guessing_after(0), seat=0, table=3))
    code = {"do": "guess", "target": 1, "colors": ["red", "red", "red"]}
    assert tap_quickly(code).count("red") == 3


def test_a_double_tap_that_opens_the_coach_or_a_puzzle_does_nothing_in_it(ada):
    ada.stop_the_clock()
    ada.page.evaluate(NOTE_CLICKS)
    came_under_the_finger = []
    for name in ("Learn Mystic Codes", "Learn Da Vinci Code", "Practice puzzles"):
        opener = ada.part("activities").get_by_text(name, exact=True)
        for corner in range(4):
            spot = spots_on(opener)[corner]
            ada.tap_spot(spot, LOOKING_MS)
            expect(ada.part("activity")).to_be_visible()
            came_under_the_finger.append(ada.page.evaluate(CONTROL_AT, spot))
            ada.tap_spot(spot, 400)
            assert clicked(ada) == [name]
            ada.touch(ada.part("close-activity"))
            clicked(ada)
    assert any(came_under_the_finger)
