"""What a child sees when the page, the network or the server lets them down."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import StudentPage
from tests.support.games import choose, draw, match, play

pytestmark = pytest.mark.slow
NAMES = ["Ada Byron", "Ben Okafor"]


def test_a_reload_and_a_second_tab_show_the_same_seat_and_position(devices):
    _, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    before = first.message()
    first.page.reload()
    assert first.message() == before

    second_tab = StudentPage(first.page.context.new_page(), first.name)
    second_tab.page.goto("/play/")
    second_tab.move(draw("black"))
    first.wait_for_version(1)
    assert first.message() == second_tab.message()


def test_a_move_made_while_the_server_is_down_is_made_once_it_is_back(devices):
    _, (first, second) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    devices.server.kill()
    expect(first.part("trouble")).to_contain_text("No connection")
    first.tap(draw("white"))
    devices.server.start()
    for student in (first, second):
        expect(student.part("news")).to_contain_text("drew a white tile")
        expect(student.part("trouble")).to_be_hidden()
    assert devices.server.query("SELECT count(*) FROM games_move") == [(1,)]


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(devices):
    _, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    moves_sent = []

    def lose_everything_after_the_first_move(page_side):
        server_side = page_side.connect_to_server()

        def from_page(text):
            if json.loads(text)["type"] == "move":
                moves_sent.append(text)
            server_side.send(text)

        page_side.on_message(from_page)
        server_side.on_message(lambda text: len(moves_sent) == 1 or page_side.send(text))

    first.page.route_web_socket("**/ws/play/", lose_everything_after_the_first_move)
    first.page.reload()
    first.move(draw("black"))
    assert len(moves_sent) > 1
    assert len(set(moves_sent)) == 1
    assert devices.server.query("SELECT count(*) FROM games_move") == [(1,)]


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


def test_the_bell_shows_standings_and_signing_out_leaves_nothing_behind(devices):
    teacher, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    teacher.page.get_by_role("button", name="End the session").click()
    expect(first.part("results-title")).to_have_text("Time’s up!")
    expect(first.part("what-next")).to_contain_text("session has ended")
    first.page.get_by_role("button", name="Sign out").click()
    expect(first.page.get_by_role("heading", name="Join your class")).to_be_visible()
    first.page.go_back()
    expect(first.page.get_by_text(first.name.split()[0])).to_have_count(0)
