import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.programs import CHROMIUM, HEADLESS_CHROMIUM
from tests.browser.crafted import disconnect
from tests.browser.people import CHROMEBOOK, Devices
from tests.browser.student_page import StudentPage
from tests.support.school import students_of
from tests.support.services import require

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]


@pytest.fixture
def browser():
    # Not for the whole session: while Playwright runs, Django refuses database calls.
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        program = HEADLESS_CHROMIUM.find() or require(CHROMIUM)
        chromium = playwright.chromium.launch(executable_path=program, args=[*QUIET, *NO_GPU])
        yield chromium
        chromium.close()


@pytest.fixture
def devices(server, browser):
    opened = Devices(browser, server)
    yield opened
    assert opened.problems == []


@pytest.fixture
def card(site, session):
    return session.join_code, students_of(session)[0].login_code


@pytest.fixture
def student(site, card, browser):
    """On a play page with no connection, so that it shows only what the test gives it."""
    devices = Devices(browser, site)
    signed_in = StudentPage(devices.new_page(CHROMEBOOK), "Ada")
    signed_in.join(*card)
    disconnect(signed_in)
    yield signed_in
    assert devices.problems == []
