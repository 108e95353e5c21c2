"""The most crowded tables, on every screen."""

import pytest
from playwright.sync_api import expect

from tests.browser import crafted
from tests.browser.axe import assert_accessible
from tests.browser.crafted import hint, message, show, tell_board
from tests.browser.people import CHROMEBOOK, PHONE, TABLET

pytestmark = pytest.mark.slow
TABLET_ON_ITS_SIDE = {"width": 1024, "height": 768}
ZOOMED_CHROMEBOOK = {"width": 683, "height": 384}
CLOCKS = {"bell_seconds": 100, "turn_seconds": 100}
LONG = "Look at the two that are nearest, and think about what is left once you have used one. "
# The board clips what sticks out of it, so the page's own width would not tell.
CUT_OFF = """(board) => [...board.querySelectorAll("button, .tile, .card, .player, .thought")]
    .filter((each) => each.checkVisibility() && !each.closest(".pad"))
    .filter((each) => {
        const [piece, frame] = [each.getBoundingClientRect(), board.getBoundingClientRect()];
        const isBelow = piece.bottom > frame.bottom && !each.closest(".sidebar");
        return piece.left < frame.left || piece.right > frame.right || isBelow;
    })
    .map((each) => each.outerHTML)"""
CLIPPED = "(boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length"


def crowded_tables(student):
    """Shows each in turn, and gives its name."""
    show(student, message(crafted.wrong_sum(), seat=1) | CLOCKS)
    for card in (999, "±", -999, 12, 11):
        student.part("hand").locator(f"[data-card='{card}']").first.click()
    tell_board(student, "showHints", [hint(LONG, cards=[3, 5, -1])] * 3)
    yield "16 cards, a wrong sum, a new sum, hints and the clocks"

    show(student, message(crafted.full_hands(), seat=2))
    student.part("marks").first.click()
    student.part("sheet").get_by_role("button").first.click()
    yield "16 cards, a side guess and pencil marks"

    show(student, message(crafted.guessing_after(12), seat=0))
    yield "a guess after many clues"

    student.part("show-rules").click()
    yield "the rules"

    show(student, message(crafted.longest_row(), seat=0, table=2))
    yield "a dash to place in the longest row"

    show(student, message(crafted.long_rows(), seat=1, table=3))
    student.page.locator("[data-seat='2'] .unknown").first.click()
    tell_board(student, "showHints", [hint(LONG, target=0, position=0)] * 3)
    yield "long rows, the numbers and hints"

    show(student, message(crafted.long_rows(), seat=2, table=3) | {"is_out": True})
    student.page.locator("[data-seat='0'] .unknown").first.click()
    yield "long rows, a side guess and the menu for those who are out"

    show(student, message(crafted.long_rows(), seat=2, table=3) | CLOCKS | {"is_out": True})
    # The page offers these two only once the game has ended.
    after_game = student.page.locator("[data-needs=ended_game], [data-needs=solo_games]")
    after_game.evaluate_all("(links) => links.forEach((link) => link.remove())")
    yield "the same with the clocks"


def check_every_size(student, name):
    for size in (PHONE, ZOOMED_CHROMEBOOK, TABLET, TABLET_ON_ITS_SIDE, CHROMEBOOK):
        student.page.set_viewport_size(size)
        where = name, size
        assert not student.scrolls_sideways(), where
        assert student.page.locator(".board").evaluate(CUT_OFF) == [], where
        assert student.page.locator(".clues").evaluate_all(CLIPPED) == 0, where
        assert student.small_targets() == [], where
        if size in (TABLET_ON_ITS_SIDE, CHROMEBOOK):
            assert not student.scrolls_down(), where


def test_crowded_tables_fit_every_screen_in_both_languages(student):
    for name in crowded_tables(student):
        check_every_size(student, name)
        assert_accessible(student.page)

    with student.page.expect_navigation():
        student.page.get_by_role("button", name="Español").click()
    student.page.evaluate("sessionStorage.clear()")
    for name in crowded_tables(student):
        check_every_size(student, name)


def test_the_way_back_from_the_rules_is_in_sight_at_their_end(student):
    show(student, message(crafted.full_hands(), seat=1))
    student.page.set_viewport_size(PHONE)
    student.part("show-rules").click()
    student.part("rules").get_by_text("With a keyboard").scroll_into_view_if_needed()
    expect(student.part("close-rules")).to_be_in_viewport(ratio=1, timeout=2000)
