import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.programs import CHROMIUM
from tests.browser.crafted import card, student  # noqa: F401
from tests.browser.people import Devices
from tests.support.services import require

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def browser():
    # Not for the whole session: while Playwright runs, Django refuses database calls.
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        chromium = playwright.chromium.launch(executable_path=require(CHROMIUM), args=QUIET)
        yield chromium
        chromium.close()


@pytest.fixture
def devices(server, browser):
    opened = Devices(browser, server)
    yield opened
    assert opened.problems == []
