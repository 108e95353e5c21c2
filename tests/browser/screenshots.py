"""What scripts/screenshots runs. Every student in the pictures is invented or simulated."""

import json
import re
import tempfile
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from clients.players import choose_move
from clients.server import Server
from clients.services import free_port
from clients.student import Student
from games.engine.catalog import GAMES
from games.engine.position import Position
from scripts.programs import CHROMIUM
from tests.browser import crafted
from tests.browser.people import CHROMEBOOK, Devices
from tests.browser.student_page import StudentPage
from tests.browser.teacher_page import TeacherPage
from tests.support.games import call

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"
# Narrow, so that the words are still readable in a page of the manual.
WINDOW = {"width": 1000, "height": 620}
MARGIN = 12
SCHOOL_URL = "http://games.school.example"
PLAYERS = ["Ada", "Mateo", "Priya", "Robot"]
NAMES = [
    *("Ada Byron", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Elena Ruiz", "Finn Walsh"),
    *("Grace Kim", "Hugo Silva", "Imani Cole", "Mateo Cruz", "Priya Shah", "Zoe Novak"),
]


class SchoolServer(Server):
    """Its cards and projector show a school's address, though it is reached on loopback."""

    def __init__(self, home, flags):
        super().__init__(home, {"SUMSLEUTH_PUBLIC_URL": SCHOOL_URL}, flags=flags)
        self.port = free_port()

    @property
    def output(self):
        return super().output.replace(SCHOOL_URL, self.url)


def main():
    IMAGES.mkdir(exist_ok=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM.find())
        with new_school(browser) as devices:
            picture_a_first_lesson(devices)
        with new_school(browser) as devices:
            picture_teams_and_class_game(devices)
        with new_school(browser, "--demo") as devices:
            picture_tables(StudentPage(open_link(devices, "Play as", CHROMEBOOK), "Ada"))
            picture_reports(open_link(devices, "Be its teacher", WINDOW))
            picture_assignments(open_link(devices, "Be its teacher", CHROMEBOOK))


@contextmanager
def new_school(browser, *flags):
    with tempfile.TemporaryDirectory() as home, SchoolServer(Path(home), flags) as server:
        yield Devices(browser, server)


def open_link(devices, words, size):
    page = devices.new_page(size)
    page.goto(re.search(rf"{words}.*?(http\S+)", devices.server.output)[1])
    return page


def save(name, page, *selectors):
    """The window, or else the part of the page that holds each selector's first match."""
    page.wait_for_load_state()
    page.mouse.move(0, 0)
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    image = Image.open(BytesIO(page.screenshot(full_page=bool(selectors)))).convert("RGB")
    if boxes := [page.locator(selector).first.bounding_box() for selector in selectors]:
        left = max(min(box["x"] for box in boxes) - MARGIN, 0)
        top = max(min(box["y"] for box in boxes) - MARGIN, 0)
        right = min(max(box["x"] + box["width"] for box in boxes) + MARGIN, image.width)
        bottom = min(max(box["y"] + box["height"] for box in boxes) + MARGIN, image.height)
        image = image.crop((left, top, right, bottom))
    path = IMAGES / f"{name}.png"
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(path, optimize=True)
    print(f"Wrote {path}.")


def picture_a_first_lesson(devices):
    page = devices.new_page(WINDOW)
    teacher = TeacherPage(page)
    teacher.make_account(devices.server.first_account_link)
    picture_preview(page)
    devices.codes = teacher.make_class(NAMES)
    page.get_by_role("link", name="Login cards").click()
    save("login-cards", page, "main .heading", "[data-student] >> nth=5")

    page.go_back()
    page.get_by_role("link", name="Choose a topic").click()
    page.get_by_label("Grade", exact=True).select_option("5")
    expect(page.locator(".sample")).to_be_visible()
    save("topic", page, "[data-part=set-up]")
    page.go_back()
    page.get_by_role("link", name="Mystic Codes").click()
    page.wait_for_url("**/mystic/")
    page.get_by_label("Students’ age").select_option("9")
    expect(page.locator(".preset", has_text="Suggested")).to_contain_text("First sums")
    save("set-up", page, "[data-part=set-up]")
    page.get_by_role("button", name="Start the class session").click()
    devices.join_code = page.locator(".join-code").inner_text()

    save("waiting", devices.arrive(NAMES[0], WINDOW).page)
    sockets = [signed_in(devices, name).connect() for name in NAMES[:9]]
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Projector", exact=True).click()
    expect(opened.value.locator("#arrivals")).to_contain_text("9 of 12 joined")
    save("projector", opened.value)
    opened.value.close()

    for name in ("Mateo", "Sam"):
        StudentPage(devices.new_page(WINDOW), name).ask_to_join(devices.join_code)
    expect(page.locator("#applicants li")).to_have_count(2)
    save("asking-to-come-in", page, "#join-requests")
    teacher.press("Turn all away")
    picture_live_board(teacher, sockets)


def picture_preview(page):
    untidy = ["1. Ada Byron", "2. Ben Okafor (nut allergy)", "3. Marsh, Cleo", "4. Mrs. Rivera"]
    page.get_by_label("Class name").fill("Room 12")
    page.get_by_label("Students").fill("\n".join(untidy))
    page.get_by_role("button", name="Make the class").click()
    page.set_viewport_size(WINDOW | {"height": 1200})
    save("preview", page, "main h1", ".list-preview")
    page.set_viewport_size(WINDOW)
    page.get_by_role("link", name="Cancel").click()


def signed_in(devices, name):
    student = Student(devices.server.url)
    student.join(devices.join_code, devices.codes[name])
    return student


def picture_live_board(teacher, sockets):
    teacher.seat(len(sockets))
    rng = Random(1)
    for socket in sockets:
        socket.wait_for_version(0)
    struggler, leaver = sockets[0], sockets[-1]
    # A code, and then two turns of two wrong sums and a card.
    while len(struggler.acknowledged) < 7:
        for socket in sockets:
            take_a_turn(socket, sockets, rng, adds_badly=socket is struggler)
    leaver.close()
    expect(teacher.alert("slips")).to_be_visible(timeout=20_000)
    expect(teacher.alert("offline")).to_be_visible(timeout=20_000)
    save("live-board", teacher.page, "main h1", "#alerts", "#tables")
    for socket in sockets:
        socket.close()


def take_a_turn(socket, sockets, rng, adds_badly):
    table = socket.latest["table"]
    newest = max(each.latest["version"] for each in sockets if each.latest["table"] == table)
    message = socket.wait_for_version(newest)
    if message["seat"] not in message["waiting_for"]:
        return
    move, view = choose_move(message, rng, careless=0), message["view"]
    if adds_badly and view["phase"] == "match":
        numbers = sorted(card for card in view["hand"] if card != "±")
        wrong = next(
            cards for cards in (numbers[-3:], numbers[-2:]) if sum(cards) != view["target"]
        )
        move = {"do": "match", "cards": wrong}
    socket.move(move)


def picture_teams_and_class_game(devices):
    teacher = TeacherPage(devices.new_page(WINDOW))
    teacher.make_account(devices.server.first_account_link)
    devices.codes = teacher.make_class(NAMES)
    teacher.page.get_by_role("link", name="Warm-up").click()
    teacher.press("Start the warm-up")
    devices.join_code = teacher.page.locator(".join-code").first.inner_text()
    ada = devices.arrive(NAMES[0], WINDOW)
    classmates = [signed_in(devices, name) for name in NAMES[1:]]
    sockets, rng = [each.connect() for each in classmates], Random(1)
    for socket in sockets:
        socket.wait_for_version(0)
        for _ in range(6):
            socket.move(choose_move(socket.latest, rng, careless=0))
    ada.move({"do": "next"})
    ada.move(choose_move(ada.message(), rng, careless=0))
    save("teams", ada.page, ".board")
    teacher.page.goto(f"{teacher.page.url}projector/")
    save("teams-projector", teacher.page)

    teacher.page.set_viewport_size(CHROMEBOOK)
    teacher.page.get_by_role("link", name="The class against the computer").click()
    teacher.press("Start Da Vinci Code")
    step = teacher.page.locator("[name=step]").input_value()
    for classmate in classmates:
        move = json.dumps(call(1, 0, rng.choice([0, 0, 1, 1, 2, 6])))
        fields = {"step": step, "move": move, "sure": rng.choice(["yes", "no"])}
        classmate.submit("/play/class-game/vote/", fields, page="/play/")
    teacher.press("Show the answers")
    teacher.press("Ask the referee")
    save("class-game", teacher.page, "[data-part=table]", ".discussion")
    for socket in sockets:
        socket.close()


def picture_tables(student):
    student.part("lobby-text").wait_for(state="attached")
    crafted.disconnect(student)
    for name, game, is_telling in [
        ("board", "mystic", is_late_subtraction),
        ("da-vinci-code", "davinci", is_call_after_misses),
    ]:
        message, move = find_moment(game, is_telling)
        crafted.show(student, message | {"name": "Ada", "players": PLAYERS})
        if game == "mystic":
            student.press("Sort")
        *taps, _send = student.controls(move)
        for control in taps:
            control.click()
        student.page.wait_for_load_state("networkidle")
        save(name, student.page, ".board")
        student.page.reload()


def find_moment(game, is_telling):
    """What the first seat sees, and its move, at the first such moment of a simulated game."""
    for seed in count():
        rng = Random(seed)
        position = Position.begin(GAMES[game], {}, len(PLAYERS))
        while not position.has_ended:
            position = position.dealt(position.shuffle(rng))
            seat = position.status.waiting_for[0]
            message = crafted.message_at(position, seat)
            move = choose_move(message, rng, careless=0)
            if seat == 0 and is_telling(message["view"], move):
                return message, move
            position = position.after(seat, move)


def is_late_subtraction(view, move):
    return view["round"] == 4 and len(view["hand"]) > 10 and "-" in move.get("cards", [])


def is_call_after_misses(view, move):
    misses = sum(len(slot["misses"]) for row in view["rows"] for slot in row if not slot["face_up"])
    return move["do"] == "guess" and misses >= 3


def picture_assignments(page):
    page.goto("/teach/")
    save("classes", page, "main h1", ".class-cards")
    page.get_by_role("link", name="unlike denominators: 10 problems").click()
    save("assignment", page, ".class-nav", ".assignment")
    page.goto("/teach/classes/3/checks/?topic=adding_decimals")
    save("before-and-after", page, "article")


def picture_reports(page):
    expect(page.locator("#analysis")).to_have_text("Every move so far has been analyzed.")
    save("dashboard", page, "main h1", "#opening", "#so-far")
    page.get_by_role("link", name="Skills", exact=True).click()
    save("skills", page, ".legend", "#skills-math tbody tr >> nth=9")
    page.get_by_role("link", name="Today").click()
    page.get_by_role("link", name="Report of").first.click()
    save("report", page, "main h1", "#opening", "#so-far")


if __name__ == "__main__":
    main()
