"""What scripts/screenshots runs. Both pictures are of the demo school's simulated students."""

import re
import tempfile
from itertools import count
from pathlib import Path
from random import Random

from playwright.sync_api import expect, sync_playwright

from clients.players import choose_move
from clients.server import Server
from games.engine.catalog import GAMES
from games.engine.position import Position
from scripts.programs import CHROMIUM
from tests.browser import crafted
from tests.browser.people import CHROMEBOOK, Devices
from tests.browser.student_page import StudentPage

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
PLAYERS = ["Ada", "Mateo", "Priya", "Robot"]


def main():
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as home,
        Server(Path(home), flags=["--demo"]) as server,
        sync_playwright() as playwright,
    ):
        devices = Devices(playwright.chromium.launch(executable_path=CHROMIUM.find()), server)
        picture_board(open_link(devices, "Play as"))
        picture_dashboard(open_link(devices, "Be its teacher"))
    print(f"Wrote board.png and dashboard.png in {IMAGES}.")


def open_link(devices, words):
    page = devices.new_page(CHROMEBOOK)
    page.goto(re.search(rf"{words}.*?(http\S+)", devices.server.output)[1])
    return page


def picture_board(page):
    student = StudentPage(page, "Ada")
    student.part("lobby-text").wait_for(state="attached")
    crafted.disconnect(student)
    message, move = a_subtraction_in_a_later_round()
    crafted.show(student, message | {"name": "Ada", "players": PLAYERS})
    page.get_by_role("button", name="Sort").click()
    *cards, _ = student.controls(move)
    for card in cards:
        card.click()
    page.mouse.move(0, 0)
    page.wait_for_load_state("networkidle")
    page.locator("main").screenshot(path=IMAGES / "board.png")


def a_subtraction_in_a_later_round():
    for seed in count():
        rng = Random(seed)
        position = Position.begin(GAMES["mystic"], {}, len(PLAYERS))
        while not position.has_ended:
            position = position.dealt(position.shuffle(rng))
            seat = position.status.waiting_for[0]
            message = crafted.message_at(position, seat)
            move = choose_move(message, rng, careless=0)
            view = message["view"]
            is_well_along = view["round"] == 4 and len(view["hand"]) > 10
            if seat == 0 and is_well_along and "-" in move.get("cards", []):
                return message, move
            position = position.after(seat, move)


def picture_dashboard(page):
    expect(page.locator("#analysis")).to_have_text("Every move so far has been analyzed.")
    page.set_viewport_size(CHROMEBOOK | {"height": 900})
    page.screenshot(path=IMAGES / "dashboard.png")


if __name__ == "__main__":
    main()
