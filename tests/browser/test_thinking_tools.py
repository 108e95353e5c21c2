"""What a student does at the table besides moving."""

import pytest
from playwright.sync_api import expect

from tests.browser import crafted
from tests.browser.crafted import hint, message, show, tell_board
from tests.support.games import STOP, call, davinci, draw, guess, match, mystic, play, then

pytestmark = pytest.mark.slow
THREE_ROWS = davinci("B0 W4 B9 W11", "W1 B5 W8 W10", "B2 W6 B7 B11", pile="B1 W0 W2")
VERDICT = {"follows": False, "sentence": "You can see the white 4."}


def listen(student):
    student.page.evaluate(
        """() => {
            window.fired = [];
            for (const name of ["move", "side-guess", "hint"]) {
                addEventListener(name, (event) => fired.push([name, event.detail]));
            }
        }"""
    )
    return lambda: student.page.evaluate("fired.splice(0)")


def tile(student, seat, position):
    return student.page.locator(f"[data-seat='{seat}'] .tiles .tile").nth(position)


def test_tools_outlast_a_reload_but_are_not_left_for_the_next_child(student):
    cards, tiles = message(crafted.full_hands(), seat=1), message(THREE_ROWS, seat=0, table=2)
    hand = student.part("hand").get_by_role("button")
    show(student, cards)
    expect(hand.first).to_have_text("12")
    student.press("Sort")
    student.part("marks").first.click()
    student.page.get_by_role("toolbar", name="Slot 2").get_by_role("button", name="not red").click()
    show(student, tiles)
    seen = student.part("seen-black")
    expect(seen).to_have_accessible_name("Black tiles seen: 0, 9")
    student.press("Pencil")
    tile(student, 1, 1).click()
    for value in (2, 3, 4, 5, 7):
        student.press(str(value))
    student.press("Cover my tiles")

    student.page.reload()
    show(student, tiles)
    expect(tile(student, 1, 1)).to_have_text("?")
    expect(tile(student, 0, 0)).to_have_text("?")
    expect(seen).to_have_accessible_name("Black tiles seen: none")
    show(student, tiles | {"allows": {"chart": False}})
    expect(seen).to_be_hidden()
    show(student, cards)
    expect(hand.first).to_have_text("")
    hand.first.click()
    expect(hand.first).to_have_text("−999")
    expect(student.page.locator(".penciled .token")).to_have_count(5)
    show(student, tiles)
    expect(tile(student, 1, 1)).to_have_text("2…5 7")

    student.press("Not you?")
    student.press("Yes, sign out")
    student.page.wait_for_load_state()
    expect(student.page.get_by_role("heading", name="Join your class")).to_be_visible()
    assert [
        key for key in student.page.evaluate("Object.keys(sessionStorage)") if "notes" in key
    ] == []


def test_a_side_guess_comes_once_a_turn_and_never_becomes_a_move(student):
    fired = listen(student)
    drawn = then(THREE_ROWS, draw("black"))
    show(student, message(drawn, seat=2))
    tile(student, 0, 1).click()
    student.press("4")
    # The black 1 slides in before the picked tile.
    bens_turn = then(drawn, call(1, 0, 1), STOP)
    show(student, message(bens_turn, seat=2))
    student.press("Check")
    assert fired() == [["side-guess", call(0, 2, 4)]]
    tell_board(student, "showSideVerdict", VERDICT)
    expect(student.part("announcements")).to_contain_text(VERDICT["sentence"])
    student.page.reload()
    fired = listen(student)
    show(student, message(bens_turn, seat=2))
    expect(tile(student, 0, 0)).to_be_disabled()

    show(student, message(drawn, seat=1, table=2))
    tile(student, 0, 1).click()
    student.page.clock.install()
    student.page.clock.pause_at(2**41)
    show(student, message(bens_turn, seat=1, table=2))
    expect(student.part("calling")).to_be_hidden()
    expect(student.page.get_by_role("button", name="Draw white")).to_be_disabled()
    student.page.clock.resume()
    student.tap(draw("white"))
    assert fired() == [["move", draw("white")]]

    cards = crafted.full_hands()
    show(student, message(cards, seat=2, table=3))
    for name in ("Ben", "red", "red", "blue", "Check"):
        student.press(name)
    assert fired() == [["side-guess", guess(1, "red red blue")]]
    show(student, message(then(cards, play(8)), seat=2, table=3))
    show(student, message(then(cards, play(8), play(9)), seat=2, table=3))
    expect(student.part("side-picker")).to_be_hidden()


def check_the_nudge(student):
    """It comes after three cards played with no try at a sum, and goes with the next try."""
    game = then(mystic([7] * 6, [3, 4, 50, 51, 52, 53]), play(7))
    for card in (50, 51, 52):
        show(student, message(game, seat=1, table=9))
        expect(student.part("prompt")).to_contain_text("or play one card")
        student.tap(play(card))
        game = then(game, play(card), play(7))
    show(student, message(game, seat=1, table=9))
    expect(student.part("prompt")).to_contain_text("Try a sum this time. Which cards make 7?")
    student.tap(match(3, 53))
    show(student, message(then(game, match(3, 53)), seat=1, table=9))
    expect(student.part("prompt")).to_contain_text("or play one card")


def test_a_sum_is_urged_reordered_hinted_at_and_shown_on_a_number_line_when_wrong(student):
    check_the_nudge(student)
    student.page.emulate_media(reduced_motion="no-preference")
    fired = listen(student)
    cards = crafted.full_hands()
    show(student, message(cards, seat=1))
    student.press("Hint")
    tell_board(student, "showHints", [hint("Look at these.", cards=[10, "±"])])
    student.press("Next hint")
    assert fired() == [["hint", {"step": step, "target": None}] for step in (1, 2)]
    expect(student.page.locator(".hinted")).to_have_text(["±", "10"])

    for card in ("±", 3, -4):
        student.part("hand").locator(f"[data-card='{card}']").first.click()
    student.press("Move the marked card left")
    student.press("Move the marked card left")
    expect(student.part("equation")).to_have_text("−4−3= 7?")
    student.press("Match")
    assert fired() == [["move", match(-4, "-", 3)]]

    show(student, message(then(cards, match(-4, "-", 3)), seat=1))
    expect(student.page.locator(".hinted")).to_have_count(0)
    expect(student.part("slip-picture").get_by_role("img")).to_have_accessible_name(
        "A number line. The hops −4, −3 land on −7, and not on 7."
    )
