"""The demo school, as a newcomer meets it."""

import re

import pytest
from playwright.sync_api import expect

from clients.server import Server
from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.student_page import StudentPage

pytestmark = pytest.mark.slow

PROJECTOR = {"width": 1280, "height": 720}
REPORTS = [
    "classes/1/progress/",
    "classes/1/progress/skills/",
    "classes/3/progress/groups/",
    "compare/",
    "students/5/progress/",
    "students/5/progress/moves/?topic=order",
    "students/5/progress/letter/",
    "sessions/1/report/",
    "sessions/1/report/kept-apart/",
    "seats/1/moves/",
]


@pytest.fixture
def server(tmp_path):
    # A database that does not exist: the demo must never reach for the real one.
    real = {"DATABASE_URL": "postgresql://nobody@127.0.0.1:1/real"}
    with Server(tmp_path / "home", real, flags=["--demo"]) as running:
        yield running
        assert "Traceback" not in running.output, running.output
    assert [each.name for each in running.home.iterdir()] == ["demo"]


def link(server, words):
    return re.search(rf"{words}.*?(http\S+)", server.output)[1]


def check_openings(page):
    """Each answers on its first screen, and the slip that it offers fits a projector."""
    for url in ("classes/1/progress/", "sessions/11/report/", "classes/3/progress/"):
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"/teach/{url}")
        for part in ("#top-need h3", "#top-need > .cases", "#project-slip", "#start-all button"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        page.set_viewport_size(PROJECTOR)
        page.goto(page.locator("#project-slip").get_attribute("href"))
        page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
        for part in ("target", "hand"):
            expect(page.locator(f"[data-part={part}]")).to_be_in_viewport(ratio=1)
        expect(page.locator("[data-part=hand] .card").first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollHeight") == PROJECTOR["height"]


def check_reports(page, tiles_replay):
    page.goto("/teach/classes/1/progress/skills/")
    cells = page.locator("#skills-davinci tbody tr").first.locator("td")
    assert len({cell.bounding_box()["y"] for cell in cells.all()}) == 1

    page.goto("/teach/students/5/progress/moves/?topic=codes")
    codes_replay = page.get_by_role("link", name="Replay").first.evaluate("link => link.href")
    replays = [tiles_replay, codes_replay]
    discussions = [url.replace("replay", "discuss") for url in replays]
    page.set_viewport_size(PHONE)
    # The longer language.
    page.set_extra_http_headers({"Accept-Language": "es"})
    for url in (*(f"/teach/{each}" for each in REPORTS), *replays, *discussions):
        assert page.goto(url).ok
        expect(page.locator("html")).to_have_attribute("lang", "es")
        page.locator("main details").evaluate_all("all => all.forEach(one => one.open = true)")
        assert not StudentPage(page, "").scrolls_sideways(), url
        assert_accessible(page)

    page.goto("/teach/classes/1/progress/letters/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 24


def test_a_newcomer_goes_from_the_dashboard_to_a_replay_prints_and_plays(devices):
    page = devices.new_page(CHROMEBOOK)
    page.goto(link(devices.server, "Be its teacher"))
    expect(page.get_by_text("Demo school")).to_be_visible()
    expect(page.locator("#analysis")).to_have_text("Every move so far has been analyzed.")

    page.get_by_role("link", name="Trends").click()
    section = page.locator("#trend-deduction details")
    section.locator("summary").click()
    section.locator("td").first.evaluate("cell => cell.textContent = 'stale'")
    # Any change to the class has its open reports fetched again.
    other = page.context.new_page()
    other.goto(re.sub(r"(/classes/\d+/).*", r"\1settings/", page.url))
    other.get_by_role("button", name="Save").click()
    expect(other.get_by_text("settings are saved")).to_be_visible()
    other.close()
    expect(section).not_to_contain_text("stale")
    expect(section.locator("table")).to_be_visible()

    page.get_by_role("link", name="Needs", exact=True).click()
    page.locator("#need-ignored_order a").first.click()
    page.get_by_role("link", name="Replay").first.click()
    expect(page.locator("#judgment")).to_contain_text("it sits to the")
    expect(page.locator(".tile.aimed-at")).to_have_count(1)
    replay = page.url
    version = int(page.locator(".board").get_attribute("data-version"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".board")).to_have_attribute("data-version", str(version + 1))

    check_openings(page)
    check_reports(page, replay)

    ada = StudentPage(devices.new_page(PHONE), "Ada")
    ada.page.goto(link(devices.server, "Play as"))
    assert sorted(ada.message()["players"]) == ["Ada", "Computer"]
