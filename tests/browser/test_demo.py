"""The demo school, as a newcomer meets it."""

import re

import pytest
from playwright.sync_api import expect

from bench.server import Server
from tests.browser.people import CHROMEBOOK, PHONE, StudentPage

pytestmark = pytest.mark.slow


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


def test_a_newcomer_goes_from_the_dashboard_to_a_replay_prints_and_plays(devices):
    page = devices.new_page(CHROMEBOOK)
    page.goto(link(devices.server, "Be its teacher"))
    expect(page.get_by_text("Demo school")).to_be_visible()
    expect(page.locator("#analysis")).to_have_text("Every move so far has been analyzed.")

    section = page.locator("#trend-deduction details")
    section.locator("summary").click()
    section.locator("td").first.evaluate("cell => cell.textContent = 'stale'")
    expect(section).not_to_contain_text("stale")
    expect(section.locator("table")).to_be_visible()

    page.locator("#need-ignored_order a").first.click()
    page.get_by_role("link", name="fits", exact=True).click()
    page.get_by_role("link", name="Replay").first.click()
    expect(page.locator("#judgment")).to_contain_text("it sits to the")
    expect(page.locator(".tile.aimed-at")).to_have_count(1)
    version = int(page.locator(".board").get_attribute("data-version"))
    page.keyboard.press("ArrowRight")
    expect(page.locator(".board")).to_have_attribute("data-version", str(version + 1))

    page.goto("/teach/classes/1/progress/letters/")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 24

    page.set_viewport_size(PHONE)
    for url in ("classes/1/progress/", "students/5/progress/", "sessions/1/report/"):
        page.goto(f"/teach/{url}")
        assert not StudentPage(page, "").scrolls_sideways()

    ada = StudentPage(devices.new_page(PHONE), "Ada")
    ada.page.goto(link(devices.server, "Play as"))
    assert sorted(ada.message()["players"]) == ["Ada", "Computer"]
