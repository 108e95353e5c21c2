"""The teacher's controls, as the children see them."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.teacher_page import TeacherPage
from tests.support.games import choose, draw, match, play

pytestmark = pytest.mark.slow
NAMES = ["Ada Byron", "Ben Okafor"]
FIVES = {"Deck": "own", "My own cards": "5x64", "Tries at a match": "3"}


def test_the_suggestion_follows_the_minutes_until_the_teacher_chooses(devices):
    teacher = TeacherPage(devices.new_page(CHROMEBOOK))
    teacher.make_account(devices.server.first_account_link)
    teacher.make_class(NAMES)
    page = teacher.page
    page.get_by_role("link", name="Mystic Codes").click()
    short, printed = (page.locator(f"[name=preset][value={key}]") for key in ("short", "printed"))
    expect(short).to_be_checked()
    page.get_by_label("Minutes until the bell").fill("90")
    expect(printed).to_be_checked()
    short.check()
    page.get_by_label("Students’ age").select_option("8")
    expect(page.locator(".preset", has_text="Suggested")).to_contain_text("First sums")
    expect(short).to_be_checked()


def test_three_wrong_sums_reach_the_teachers_phone_through_the_real_worker(devices):
    teacher, (first, second) = devices.start_lesson(NAMES, "Mystic Codes", FIVES)
    teacher.page.set_viewport_size(PHONE)
    for version, student, move in [
        (0, first, choose("red red red")),
        (1, second, choose("red red red")),
        (2, first, play(5)),
        *((version, second, match(5, 5)) for version in (3, 4, 5)),
    ]:
        student.wait_for_version(version)
        student.move(move)
    expect(teacher.alert("slips")).to_contain_text("3 wrong sums in a row")
    assert not teacher.page.locator("html").evaluate("page => page.scrollWidth > page.clientWidth")
    teacher.press("See the moves (secret)")
    expect(teacher.page.get_by_text("5 + 5 makes 10, not 5.")).to_have_count(3)


def test_the_teacher_watches_skips_a_turn_and_lends_a_seat_to_the_computer(devices):
    teacher, (first, second) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    teacher.watch(1)
    hidden_tiles = teacher.page.locator(".rack .tile.unknown")
    expect(hidden_tiles).to_have_count(8)
    teacher.page.locator("#seat-0").get_by_role("button", name="Show secrets").click()
    expect(hidden_tiles).to_have_count(4)
    teacher.page.get_by_role("button", name="Hide them").click()
    expect(hidden_tiles).to_have_count(8)

    teacher.press("Skip turn")
    expect(second.part("news")).to_contain_text("skipped a turn")
    teacher.page.locator("#seat-0").get_by_role("button", name="Let the computer play").click()
    expect(first.part("covered")).to_be_visible()
    first.page.get_by_role("button", name="Take my seat back").click()
    expect(first.part("covered")).to_be_hidden()
    second.move(draw("black"))


def test_a_finished_table_has_a_rematch_without_the_teacher(devices):
    teacher, students = devices.start_lesson(NAMES, "Da Vinci Code", {})
    teacher.watch(1)
    teacher.press("End this game")
    teacher.page.close()
    for student in students:
        student.page.get_by_role("button", name="Rematch").click()
    for student in students:
        expect(student.part("table-number")).to_have_text("Table 2")


def test_the_bell_warns_and_then_rings_with_the_teachers_tab_closed(devices):
    teacher, (first, _) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    expect(first.part("bell")).to_be_hidden()
    teacher.press("Set the bell")
    expect(first.part("bell")).to_contain_text("Last minutes!")
    teacher.page.close()
    first.page.clock.install()
    first.page.reload()
    first.wait_for_version(0)

    devices.server.query("UPDATE classroom_classsession SET bell_at = started_at")
    expect(first.part("results-title")).to_have_text("Time’s up!")
    expect(first.part("standings").get_by_role("listitem")).to_have_count(2)
    expect(first.part("what-next")).to_contain_text("You will be signed out")
    first.page.clock.fast_forward("01:00")
    expect(first.page.get_by_text("you have been signed out")).to_be_visible()


def test_games_are_kept_for_another_day_and_a_computer_covers_for_the_absent(devices):
    teacher, (first, second) = devices.start_lesson(NAMES, "Da Vinci Code", {})
    first.move(draw("black"))
    second.wait_for_version(1)
    own_row = second.message()["view"]["rows"][1]
    teacher.press("Keep for another day")
    expect(second.part("lobby-text")).to_contain_text("saved for next time")
    expect(second.page.locator(".board")).to_have_count(0)

    teacher.press("Open them again")
    expect(second.page.get_by_role("heading", name="Join your class")).to_be_visible()
    second.type_first_code(devices.codes[second.name])
    expect(second.part("paused")).to_be_visible()
    assert second.message()["view"]["rows"][1] == own_row
    teacher.press("Resume")
    second.page.locator(".board:not([data-version='1'])").wait_for()
    assert devices.server.query("SELECT made_by FROM games_move WHERE number = 2") == [
        ("computer",)
    ]


def test_the_projector_shows_who_has_joined_and_the_class_plays_its_demo_table(devices):
    teacher = devices.open_lesson(NAMES, "Da Vinci Code", {})
    with teacher.page.expect_popup() as opened:
        teacher.page.get_by_role("link", name="Projector", exact=True).click()
    projector = opened.value
    expect(projector.locator(".join-code")).to_have_text(devices.join_code)
    devices.arrive("Ada Byron")
    expect(projector.locator("#arrivals")).to_contain_text("1 of 2 joined Ada")

    projector.get_by_role("link", name="Demo table").click()
    projector.get_by_role("button", name="Draw black").click()
    expect(projector.locator("[data-part=news]")).to_have_text("You drew a black tile.")
    projector.get_by_role("button", name="Take back a move").click()
    expect(projector.get_by_role("button", name="Draw black")).to_be_enabled()
    assert devices.server.query("SELECT count(*) FROM games_table") == [(0,)]


def test_a_seating_plan_swaps_two_students_and_seats_them(devices):
    names = [*NAMES, "Cleo Marsh"]
    teacher = devices.open_lesson(names, "Da Vinci Code", {})
    ada, _, cleo = (devices.arrive(name) for name in names)
    page = teacher.page
    page.get_by_role("link", name="Seating plan").click()
    for seat, name in zip(["1, player 1", "1, player 2", "2, player 1"], names, strict=True):
        page.get_by_label(f"Table {seat}").select_option(label=name)
    page.get_by_label("Table 2, player 1").select_option(label="Ada Byron")
    page.get_by_label("Game at table 2").select_option(label="Mystic Codes: First sums")
    teacher.press("Save and seat those waiting")
    assert ada.message()["game"] == "mystic"
    assert sorted(cleo.message()["players"]) == ["Ben", "Cleo"]


@pytest.mark.parametrize("gap", [0, 300])
def test_a_double_click_acts_once_even_if_the_next_page_has_come(devices, gap):
    teacher = devices.open_lesson(NAMES, "Da Vinci Code", {})
    page = teacher.page
    posts = []
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    box = page.get_by_role("button", name="Lock").bounding_box()
    spot = box["x"] + 20, box["y"] + 20
    page.clock.set_fixed_time(0)
    page.mouse.click(*spot)
    if gap:
        expect(page.get_by_role("button", name="Unlock")).to_be_visible()
        page.wait_for_load_state()
        page.clock.set_fixed_time(gap / 1000)
    page.mouse.click(*spot)
    expect(page.get_by_role("button", name="Unlock")).to_be_visible()
    teacher.press("Pause everyone")
    assert [url.split("/")[-2] for url in posts] == ["lock", "pause"]
