"""Whole games in the engines of Safari and Firefox, and by touch in Chromium."""

from random import Random

import pytest
from playwright.sync_api import expect

from clients.players import choose_move
from games.engine.catalog import TURN_BASED
from tests.browser.engines import firefox, webkit
from tests.browser.people import CHROMEBOOK, TABLET, Devices
from tests.browser.touch import SMALL_PHONE, TOUCH_SCREEN, TouchStudent
from tests.support.games import davinci, mystic
from tests.support.school import make_session, set_table, students_of

pytestmark = pytest.mark.slow
DEALS = {
    "mystic": mystic(
        [4, 9, 3, "±", 5, 2], [7, 6, 1, 8, 2, 3], codes=["red red blue"] * 2, hand=6, colors=4
    ),
    "davinci": davinci("B0 W2 B4 W7", "W1 B3 W5 B6", top=7, dashes=True),
}
NOTE_PROBLEMS = """window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.blockedURI));"""
LOOKS = """const page = document.documentElement;
    const pieces = [...document.querySelectorAll(".hand .card, .tile[aria-disabled=false]")];
    const mark = getComputedStyle(document.querySelector(".to-move h2 small"), "::before");
    return {
        problems,
        scrolls_sideways: page.scrollWidth > page.clientWidth,
        small_pieces: pieces.filter((each) => each.offsetWidth && each.offsetWidth < 44).length,
        has_turn_mark: parseFloat(mark.borderLeftWidth) > 0,
        is_called_old: document.querySelector(".old-browser-notice").offsetHeight > 0,
    };"""
AS_IT_SHOULD = {
    "problems": [],
    "scrolls_sideways": False,
    "small_pieces": 0,
    "has_turn_mark": True,
    "is_called_old": False,
}


class Game:
    """Ada, in seat 0, plays in a browser. Ben plays over a socket."""

    def __init__(self, site, teacher, key):
        session = make_session(teacher, game=key)
        set_table(session, DEALS[key])
        ada, ben, *_ = students_of(session)
        self.card = session.join_code, ada.login_code
        self.ben = site.connect(site.sign_in(session, ben))

    def play(self, ada):
        """To its end. Gives the kinds of move that Ada made, and the title that she should see."""
        rng = Random(2)
        kinds = set()
        while (latest := self.ben.wait_for_version(0))["standings"] is None:
            if latest["waiting_for"][0] == 1:
                self.ben.move(choose_move(latest, rng))
                continue
            ada.wait_for_version(latest["version"])
            move = choose_move(ada.message(), rng)
            ada.tap(move)
            kinds.add(move["do"])
            self.ben.wait_for_version(latest["version"] + 1)
        ada.wait_for_version(latest["version"])
        assert not latest["ended_early"]
        return kinds, "You won!" if latest["standings"][0] == 1 else "\u2068Ben\u2069 won!"


class WindowStudent:
    def __init__(self, window):
        self.window = window

    def join(self, url, join_code, login_code):
        self.window.go(f"{url}/join/{join_code}/")
        self.window.type(".code-input", login_code)
        self.window.click("main .primary")
        self.window.wait_for(".board")
        self.window.run(NOTE_PROBLEMS)

    def wait_for_version(self, version):
        self.window.wait_for(f":not([aria-busy=true]) > .board[data-version='{version}']")

    def message(self):
        return self.window.run("return document.querySelector('.board').message")

    def tap(self, move):
        assert self.window.run(LOOKS) == AS_IT_SHOULD
        for selector in controls(move):
            self.window.click(selector)


def controls(move):
    """What to click for a move at a table for two."""
    match move:
        case {"colors": colors}:
            yield from (f"[data-part=palette] [data-color={color}]" for color in colors)
            yield "[data-part=send-code]"
        case {"do": "play" | "match"}:
            for term in move.get("cards", [move.get("card")]):
                yield f".hand [data-card='{'±' if term == '-' else term}'][aria-pressed=false]"
            yield f"[data-part={move['do']}]"
        case {"do": "draw", "color": color}:
            yield f".pile [data-color={color}]"
        case {"do": "guess", "position": position, "value": value}:
            yield f"[data-seat='1'] .tiles > :nth-child({position + 1}) .tile"
            yield f".values [aria-label='{'dash' if value == '-' else value}']"
            yield "[data-part=call]"
        case {"do": "place", "position": position}:
            yield f".gap[aria-label='Put it at place {position + 1}']"
        case {"do": "reveal", "position": position}:
            yield f".me .tiles > :nth-child({position + 1}) .tile"
            yield "[data-part=reveal]"
        case _:
            yield "[data-part=ready]" if move["do"] == "arrange" else "[data-part=stop]"


@pytest.fixture(params=TURN_BASED)
def game(request, site, teacher):
    return Game(site, teacher, request.param)


@pytest.fixture(params=[(webkit, TABLET), (firefox, CHROMEBOOK)], ids=["webkit", "firefox"])
def window(request, tmp_path):
    engine, size = request.param
    with engine(size, tmp_path) as opened:
        yield opened


# The window comes first, since a game moves on without a player who is slow to arrive.
def test_a_student_plays_a_whole_game_in_another_engine(site, window, game):
    ada = WindowStudent(window)
    ada.join(site.url, *game.card)
    kinds, title = game.play(ada)
    assert len(kinds) >= 3
    heading = "return document.querySelector('.results:not([hidden]) h1').textContent"
    assert window.run(heading) == title
    assert window.run("return problems") == []


def test_a_student_plays_a_whole_game_by_touch(site, game, browser):
    devices = Devices(browser, site)
    ada = TouchStudent(devices.new_page(SMALL_PHONE, **TOUCH_SCREEN), "Ada")
    ada.page.clock.install()
    ada.join(*game.card)
    kinds, title = game.play(ada)
    assert len(kinds) >= 3
    expect(ada.part("results-title")).to_have_text(title)
    assert devices.problems == []
