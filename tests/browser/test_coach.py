import pytest
from playwright.sync_api import expect

from analytics.tasks import review_backlog
from games.engine.catalog import GAMES
from tests.browser.axe import assert_accessible
from tests.browser.people import PHONE, Devices
from tests.browser.student_page import StudentPage
from tests.support.coached_games import TILES, WALKS
from tests.support.games import guess
from tests.support.room import Room
from tests.support.school import make_session, set_table_in_play

pytestmark = pytest.mark.slow


@pytest.fixture
def cards(site, teacher):
    """The join code, and the login codes of Ada, whose game has ended, and of Cleo, who is new."""
    room = Room(make_session(teacher, game="davinci"))
    table = set_table_in_play(room.session, TILES)
    room.post("end-table", table.pk)
    review_backlog()
    return room.session.join_code, room.students[0].login_code, room.students[2].login_code


def check(student):
    assert_accessible(student.page)
    assert not student.scrolls_sideways()


def follow(student, link, to_see):
    student.page.get_by_role("link", name=link, exact=True).click()
    expect(student.part("activity")).to_contain_text(to_see)
    check(student)


def make(student, move):
    version = student.message()["version"]
    student.tap(move)
    student.page.locator(f".board:not([data-version='{version}'])").wait_for()
    expect(student.part("coach")).to_be_focused()
    expect(student.part("coach")).to_be_in_viewport()
    assert not student.scrolls_sideways()


def test_a_new_child_wins_every_first_game_and_another_looks_back_at_a_game(site, cards, browser):
    join_code, adas_code, cleos_code = cards
    devices = Devices(browser, site)
    cleo, ada = (StudentPage(devices.new_page(PHONE), name) for name in ("Cleo", "Ada"))

    cleo.join(join_code, cleos_code)
    expect(cleo.part("activities").get_by_role("link").first).to_contain_text("Da Vinci Code")
    follow(cleo, "Rules", "Every row rises")
    follow(cleo, "Mystic Codes", "Make a secret code")
    cleo.part("close-activity").click()
    for game, (*moves, last) in WALKS.items():
        title = str(GAMES[game].title)
        follow(cleo, f"Learn {title}", title)
        for move in moves:
            make(cleo, move)
        cleo.part("activity-rules").click()
        expect(cleo.page.get_by_role("dialog", name="How to play")).to_be_in_viewport()
        cleo.page.keyboard.press("Escape")
        expect(cleo.part("activity-rules")).to_be_focused()
        if game == "mystic":
            cleo.tap(guess(1, "red red red"))
            expect(cleo.part("coach")).to_contain_text("Try again.")
            check(cleo)
        make(cleo, last)
        check(cleo)
        cleo.page.get_by_role("button", name="I know how to play!").click()

    ada.join(join_code, adas_code)
    follow(ada, "Look back at my game", "Your best deduction")
    follow(ada, "Watch the replay", "You move next.")
    follow(ada, "My next move", "Called 2")
    expect(ada.page.get_by_role("link", name="My next move")).to_be_focused()
    ada.part("close-activity").click()
    follow(ada, "My progress", "1 secret worked out for sure")
    assert devices.problems == []
