"""What a child sees when the network or the server lets them down."""

import json
from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from clients.waiting import wait_until
from tests.browser.networks import BlackHole, refuse_sockets
from tests.browser.student_page import turns
from tests.support.games import choose, draw, play

pytestmark = pytest.mark.slow
NAMES = ["Ada Byron", "Ben Okafor"]


def test_a_move_made_while_the_server_is_down_is_made_once_it_is_back(devices):
    teacher, (first, second) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    devices.server.kill()
    expect(teacher.page.locator("#offline")).to_be_visible()
    expect(first.part("trouble")).to_contain_text("No connection")
    first.tap(draw("white"))
    devices.server.start()
    for student in (first, second):
        expect(student.part("news")).to_contain_text("drew a white tile")
        expect(student.part("trouble")).to_be_hidden()
    assert devices.server.query("SELECT count(*) FROM games_move") == [(1,)]
    expect(teacher.page.locator("#tables")).to_contain_text("1 move")
    expect(teacher.page.locator("#offline")).to_be_hidden()


def test_a_move_whose_answer_is_lost_is_sent_twice_and_made_once(devices):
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


def test_a_page_that_is_asked_to_rest_neither_pings_nor_worries_and_can_still_move(devices):
    _, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    pings, polls = [], []

    def ask_for_a_long_rest(page_side):
        server_side = page_side.connect_to_server()

        def from_server(text):
            message = json.loads(text)
            if message["type"] == "pong":
                pings.append(message)
                message["rest_seconds"] = 3600
            page_side.send(json.dumps(message))

        server_side.on_message(from_server)

    first.page.route_web_socket("**/ws/play/", ask_for_a_long_rest)
    first.page.clock.install()
    first.page.reload()
    wait_until(lambda: first.page.evaluate("true") and pings, "a heartbeat")
    first.page.on("request", lambda request: "/poll/" in request.url and polls.append(request))
    first.page.clock.run_for(20_000)
    expect(first.part("trouble")).to_be_hidden()
    assert polls == []
    first.move(draw("black"))
    assert len(pings) < 6


def test_a_student_whose_traffic_is_dropped_for_two_turns_is_told_and_catches_up(devices):
    teacher, students = devices.start_lesson([*NAMES, "Cleo Marsh"], "Mystic Codes", {})
    for version, student in enumerate(students):
        student.wait_for_version(version)
        student.move(choose("red red red"))
    unlucky = students[2]
    hole = BlackHole(unlucky.page)
    unlucky.page.reload()
    unlucky.wait_for_version(3)
    hole.open()

    for student, message in turns(students):
        student.move(choose_move(message, Random(1)))
        if student.message()["waiting_for"] == [2]:
            break
    expect(unlucky.part("trouble")).to_contain_text("No connection")
    expect(teacher.alert("offline")).to_contain_text("Table 1 is waiting")
    assert unlucky.message()["version"] == 3

    hole.is_open = False
    unlucky.wait_for_version(students[1].message()["version"])
    expect(unlucky.part("trouble")).to_be_hidden()
    expect(teacher.alert("offline")).to_have_count(0)
    unlucky.move(play(unlucky.message()["view"]["hand"][0]))


def test_a_device_that_slept_shows_the_true_board_though_its_socket_is_dead(devices):
    _, (first, second) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    second.page.clock.install()
    hole = BlackHole(second.page)
    second.page.reload()
    second.wait_for_version(0)
    hole.open()
    second.page.unroute("**/play/poll/")
    second.page.clock.pause_at(second.page.evaluate("Date.now() / 1000 + 1"))
    first.move(draw("white"))

    # The lid opens ten minutes later, and the page gets one tick of its clock.
    second.page.clock.fast_forward("10:00")
    expect(second.part("news")).to_contain_text("drew a white tile")


def test_a_game_is_played_to_its_end_where_websockets_are_refused(devices):
    options = {"Highest number": "7"}
    teacher, students = devices.start_lesson(
        NAMES, "Da Vinci Code", options, prepare=refuse_sockets
    )
    rng = Random(1)
    for student, message in turns(students):
        student.move(choose_move(message, rng))
    for student in students:
        expect(student.part("results-title")).to_contain_text("won!")
        expect(student.part("trouble")).to_be_hidden()
    expect(teacher.page.locator("#tables")).to_contain_text("finished")


def test_a_pause_outlasts_a_restart_of_the_server(devices):
    teacher, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {"Turn timer": "120"})
    teacher.press("Pause everyone")
    expect(first.part("paused")).to_be_visible()
    expect(first.part("table")).to_be_hidden()
    seconds = first.message()["turn_seconds"]

    devices.server.kill()
    expect(first.part("trouble")).to_contain_text("No connection")
    devices.server.start()
    expect(first.part("trouble")).to_be_hidden()
    first.page.reload()
    expect(first.part("paused")).to_be_visible()
    assert first.message()["turn_seconds"] == seconds

    teacher.press("Resume")
    expect(first.part("timer")).to_be_visible()
    first.move(draw("black"))
