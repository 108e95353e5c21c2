"""A covered board is the same, to its last attribute, whatever its student's secrets are."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from classroom.practice.queries import hints_as_json, verdict_as_json
from games.engine.history import Entry
from tests.browser.axe import assert_accessible
from tests.browser.crafted import PLAYERS, message, message_at, show, tell_board
from tests.support.games import (
    STOP,
    call,
    choose,
    davinci,
    draw,
    guess,
    match,
    mystic,
    place,
    play,
    then,
)

pytestmark = pytest.mark.slow
# Seat 0's secrets, in two games that look the same to everybody else.
CARDS = [
    {"code": "red red blue", "hand": [6, -2, 9, 1, 3], "wrong": [6, 9]},
    {"code": "green yellow black", "hand": [1, "±", 7, 3, 12], "wrong": [12, "-", 7]},
]
TILES = [
    {"row": "B0 B3 W6 B7", "pile": "W2 B2"},
    {"row": "B2 B- W3 B6", "pile": "W- B0"},
]


def cover(student):
    student.page.locator("[data-tool=cover]").click()


def pick_cards(student, cards):
    for card in cards:
        student.part("hand").locator(f"[data-card='{card}']").first.click()


def give_hints(student, history):
    position = history.latest()
    steps = position.game.exercises.hints(position.view(0), None, PLAYERS)
    tell_board(student, "showHints", hints_as_json(steps))


def give_verdict(student, history, move):
    position = history.latest()
    verdict = position.game.exercises.judge(position.view(0), move)
    tell_board(student, "showSideVerdict", verdict_as_json(verdict))


def moments_with_cards(student, code, hand, wrong):
    """Shows each moment in turn."""

    def at(history):
        show(student, message(history, seat=0))
        return history

    dealt = mystic(hand, [4, 8, 5, 5], codes=[code, "white white white"])
    at(replace(dealt, entries=[]))
    for color in code.split():
        student.part("palette").get_by_role("button", name=color).click()
    yield
    at(replace(dealt, entries=[Entry(0, choose(code))]))
    yield
    at(dealt)
    pick_cards(student, hand[:1])
    yield
    at(then(dealt, play(1)))
    yield
    matching = at(then(dealt, play(1), play(4)))
    pick_cards(student, hand[1:3])
    give_hints(student, matching)
    yield
    at(then(matching, match(*wrong)))
    yield
    out_of_tries = at(then(matching, match(*wrong), match(*wrong)))
    yield
    at(then(out_of_tries, play(3), play(8)))
    yield

    show(student, message(short := mystic([5, 3], [3, 3], codes=[code, code]), seat=0, table=2))
    guessing = then(short, play(5), play(3), match(3))
    show(student, message(guessing, seat=0, table=2))
    give_hints(student, guessing)
    yield

    extra = then(mystic(hand, [3, 8], codes=[code, code]), play(1), play(3), match(3))
    show(student, message(extra, seat=0, table=3))
    pick_cards(student, [hand[2]])
    yield

    losing = then(mystic(hand, [1], codes=[code, code]), play(1), match(1))
    show(student, message(losing, seat=0, table=4))
    give_verdict(student, losing, guess(1, "red red red"))
    yield


def moments_with_tiles(student, row, pile):
    def at(history):
        show(student, message(history, seat=0))
        return history

    dealt = davinci(row, "B1 W1 B4 W7", pile=pile, top=7, dashes=True)
    at(replace(dealt, entries=[]))
    if "-" in row:
        student.press("Move black dash →")
    yield
    at(replace(dealt, entries=dealt.entries[:1]))
    yield
    at(dealt)
    yield
    guessing = at(then(dealt, draw("white")))
    give_hints(student, guessing)
    yield
    student.press("Pencil")
    student.page.locator("[data-seat='1'] .tiles .tile").first.click()
    student.part("sheet").get_by_role("button", name=row[1], exact=True).click()
    yield
    student.press("Done")
    at(then(guessing, call(1, 0, 1)))
    yield
    placing = at(then(guessing, call(1, 0, 1), STOP))
    yield
    waiting = at(then(placing, place(1)))
    give_verdict(student, waiting, call(1, 2, 3))
    yield

    with_no_pile = replace(waiting.latest().state, pile=(), turn=0, phase="guess")
    revealing = replace(waiting.latest(), state=with_no_pile).after(0, call(1, 1, 0))
    show(student, message_at(revealing, seat=0))
    yield


def under_cover(student, moments):
    """The phase, and the board before and after it is covered, for each moment."""
    seen = []
    board = student.page.locator(".board")
    for _ in moments:
        in_sight = board.evaluate("board => board.outerHTML")
        cover(student)
        covered = board.evaluate("board => board.outerHTML")
        seen.append((student.message()["view"]["phase"], in_sight, covered))
        cover(student)
    student.page.evaluate("sessionStorage.clear()")
    student.page.reload()
    return seen


@pytest.mark.parametrize(
    ("moments", "secrets", "phases"),
    [
        (moments_with_cards, CARDS, "choose play match extra guess"),
        (moments_with_tiles, TILES, "arrange draw guess again place reveal"),
    ],
    ids=["mystic", "davinci"],
)
def test_a_covered_board_is_the_same_whatever_the_secret_is(student, moments, secrets, phases):
    one, other = (under_cover(student, moments(student, **each)) for each in secrets)
    assert {phase for phase, _, _ in one} == set(phases.split())
    for (phase, in_sight, covered), (_, other_in_sight, other_covered) in zip(
        one, other, strict=True
    ):
        assert in_sight != other_in_sight, phase
        assert covered.split("><") == other_covered.split("><"), phase


def test_what_comes_or_is_chosen_under_cover_is_there_once_the_cover_is_off(student):
    dealt = mystic([6, -2, 9, 1], [4, 8])
    show(student, message(replace(dealt, entries=[]), seat=0))
    cover(student)
    student.part("palette").get_by_role("button", name="green").click()
    expect(student.part("announcements")).to_have_text("Slot 1: covered")
    assert_accessible(student.page)
    student.press("Slot 1: covered")
    expect(student.part("slots")).to_contain_text("green")

    matching = then(dealt, play(1), play(4))
    show(student, message(matching, seat=0))
    pick_cards(student, [9, -2])
    cover(student)
    expect(student.part("match")).to_be_disabled()
    give_hints(student, matching)
    assert "6" not in "".join(student.page.locator(".board > :not(dialog)").all_text_contents())
    assert_accessible(student.page)
    student.press("Uncover to read this")
    expect(student.part("hints")).to_contain_text("6 + (−2) makes 4")
    expect(student.part("equation")).to_have_text("9+(−2)= 4?")


def test_what_was_half_chosen_outlasts_a_reload_unless_the_game_has_moved_on(student):
    def reload_to(history, table=1):
        student.page.reload()
        show(student, message(history, seat=0, table=table))

    dealt = mystic([6, -2, 9, 1], [4, 8])
    choosing, matching = replace(dealt, entries=[]), then(dealt, play(1), play(4))
    reload_to(choosing)
    student.part("palette").get_by_role("button", name="green").click()
    reload_to(choosing)
    expect(student.part("slots")).to_contain_text("green")
    reload_to(matching)
    pick_cards(student, [9, -2])
    reload_to(matching)
    student.press("Move the marked card left")
    expect(student.part("equation")).to_have_text("−2+9= 4?")
    reload_to(then(matching, match(-2, 9)))
    expect(student.part("match")).to_be_disabled()

    tiles = davinci("B2 B- W3 B6", "B1 W1 B4 W7", dashes=True)
    reload_to(replace(tiles, entries=[]), table=2)
    student.press("Move black dash →")
    reload_to(replace(tiles, entries=[]), table=2)
    expect(student.page.locator(".me .tiles .tile")).to_have_text(["2", "3", "–", "6"])
    reload_to(then(tiles, draw("black")), table=2)
    student.page.locator("[data-seat='1'] .tiles .tile").first.click()
    student.press("5")
    reload_to(then(tiles, draw("black")), table=2)
    expect(student.part("call")).to_have_text("Call 5")
