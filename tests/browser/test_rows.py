"""Where the parts of a Da Vinci Code table lie, on every screen and in both languages."""

from itertools import pairwise

import pytest

from tests.browser import crafted
from tests.browser.crafted import message, show
from tests.browser.people import CHROMEBOOK, TABLET
from tests.browser.touch import SMALL_PHONE
from tests.support.games import call, davinci, draw, then

pytestmark = pytest.mark.slow
# The last two are what a browser's own bars leave of an iPad on its side and of a Chromebook.
SIZES = [
    SMALL_PHONE,
    TABLET,
    CHROMEBOOK,
    {"width": 1024, "height": 690},
    {"width": 1366, "height": 657},
]
BOXES = """(root, selector) => [...root.querySelectorAll(selector)]
    .map((each) => each.getBoundingClientRect().toJSON())
    .filter((box) => box.width > 0)"""
SPILLED = "(cells) => cells.filter((each) => each.scrollWidth > each.clientWidth).length"


def missed_1_and_0():
    history = davinci("B0 W4 B9 W11", "W2 B5 W10 B11", pile="B3 W6 B7")
    for target, value in [(1, 1), (0, 8), (1, 0)]:
        history = then(history, draw("white" if value == 8 else "black"), call(target, 0, value))
    return history


TABLES = {
    "the start, on one's own turn": (davinci(*crafted.ROWS, dashes=True), 0),
    "the start, with a side guess on offer": (davinci(*crafted.ROWS), 1),
    "long rows": (crafted.long_rows(), 1),
    "long rows, with a side guess on offer": (crafted.long_rows(), 2),
    "the longest row, with places for a dash": (crafted.longest_row(), 0),
    "the longest row, as another sees it": (crafted.longest_row(), 1),
    "missed calls of 1 and 0": (missed_1_and_0(), 0),
}


def boxes(root, selector):
    return root.evaluate(BOXES, selector)


def check_ends(row):
    low, high = boxes(row, ".end")
    pieces = boxes(row, ".tiles .tile, .gap")
    assert low["right"] <= min(piece["left"] for piece in pieces)
    assert high["left"] >= max(piece["right"] for piece in pieces)
    for end, piece in [(low, pieces[0]), (high, pieces[-1])]:
        assert piece["top"] < (end["top"] + end["bottom"]) / 2 < piece["bottom"]


def check_own_row(board, size):
    (own,) = boxes(board, ".me")
    bar_tops = [bar["top"] for bar in boxes(board, ".controls")]
    assert own["bottom"] <= min(bar_tops, default=own["bottom"])
    assert boxes(board, ".me .tile")[0]["bottom"] <= size["height"]


def check_chart(board):
    for color in ("black", "white"):
        assert len({cell["top"] for cell in boxes(board, f"[data-part=seen-{color}] span")}) == 1
    assert board.locator(".seen-chart, .seen-chart *").evaluate_all(SPILLED) == 0


@pytest.fixture(params=["English", "Español"])
def reader(request, student):
    if request.param != "English":
        with student.page.expect_navigation():
            student.page.get_by_role("button", name=request.param).click()
    return student


def test_ends_stay_at_the_ends_and_ones_own_row_and_the_chart_are_whole(reader, subtests):
    board = reader.page.locator(".board")
    for table, (name, (history, seat)) in enumerate(TABLES.items()):
        show(reader, message(history, seat, table))
        for size in SIZES:
            reader.page.set_viewport_size(size)
            reader.page.evaluate("scrollTo(0, 0)")
            with subtests.test(name, **size):
                for row in board.locator(".player").all():
                    check_ends(row)
                check_own_row(board, size)
                check_chart(board)


def is_above_the_bar(board, selector):
    (bar,) = boxes(board, ".controls")
    limit = min(bar["top"], SMALL_PHONE["height"])
    return all(box["bottom"] <= limit for box in boxes(board, selector))


def test_on_a_small_phone_the_bar_hides_neither_a_fourth_row_nor_the_picked_tile(reader):
    reader.page.set_viewport_size(SMALL_PHONE)
    board = reader.page.locator(".board")
    drawn = then(davinci(*crafted.ROWS), draw("black"))
    for seat, last_row in [(0, 3), (1, 0)]:
        show(reader, message(drawn, seat))
        reader.page.evaluate("scrollTo(0, 0)")
        assert is_above_the_bar(board, ".rows .tile")

        board.locator(f"[data-seat='{last_row}'] button.tile").first.dispatch_event("click")
        assert is_above_the_bar(board, ".tile[aria-pressed=true]")
        reader.page.reload()
        show(reader, message(drawn, seat))
        reader.page.evaluate("new Promise(requestAnimationFrame)")
        assert board.locator(".tile[aria-pressed=true]").count() == 1
        assert is_above_the_bar(board, ".tile[aria-pressed=true]")


def test_ones_own_row_comes_into_sight_for_a_new_tile_and_for_its_place(student):
    student.page.set_viewport_size(SMALL_PHONE)
    board = student.page.locator(".board")
    history = davinci(*crafted.ROWS, pile="W-", dashes=True)
    show(student, message(history, seat=0))
    for move in (draw("white"), call(3, 0, 1)):
        student.page.evaluate("scrollTo(0, 400)")
        history = then(history, move)
        show(student, message(history, seat=0))
        (prompt,), (own,) = boxes(board, ".prompt"), boxes(board, ".me")
        assert prompt["bottom"] <= own["top"]


def test_each_missed_call_has_a_box_of_its_own_with_no_sign_before_it(student):
    show(student, message(missed_1_and_0(), seat=0))
    slot = student.page.locator("[data-seat='1'] .slot", has=student.page.locator("s"))
    assert sorted(slot.locator("s").all_inner_texts()) == ["0", "1"]
    looks = """(calls) => calls.map((call) => [
        getComputedStyle(call, "::before").content,
        getComputedStyle(call).boxShadow !== "none",
    ])"""
    assert slot.locator("s").evaluate_all(looks) == [["none", True]] * 2
    for size in SIZES:
        student.page.set_viewport_size(size)
        for one, other in pairwise(boxes(slot, "s")):
            assert other["left"] - one["right"] >= 6
