import asyncio

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.programs import CHROMIUM, HEADLESS_CHROMIUM
from tests.browser.crafted import disconnect
from tests.browser.people import CHROMEBOOK, Devices, DevicesWithShortcuts
from tests.browser.student_page import StudentPage
from tests.support.school import students_of
from tests.support.services import require

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
# No process for the network, and no new frame for each page that a tab loads. Pages cannot tell.
THRIFTY = ["--enable-features=NetworkServiceInProcess2,RenderDocument:level/crashed-frame"]


@pytest.fixture(scope="session")
def shared_chromium():
    """With Playwright's event loop, which is marked as running only during a test that uses it.

    While it is so marked, Django refuses database calls and no other loop can run.
    """
    program = HEADLESS_CHROMIUM.find() or require(CHROMIUM)
    with sync_playwright() as playwright:
        expect.set_options(timeout=30_000)
        flags = [*QUIET, *NO_GPU, *THRIFTY]
        chromium = playwright.chromium.launch(executable_path=program, args=flags)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield chromium, loop
        asyncio._set_running_loop(loop)
        chromium.close()


@pytest.fixture
def browser(shared_chromium):
    """Cookies, storage and caches belong to a context, so nothing is left for the next test."""
    chromium, loop = shared_chromium
    asyncio._set_running_loop(loop)
    yield chromium
    try:
        for context in chromium.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture
def devices(server, browser, request):
    kind = Devices if request.node.get_closest_marker("no_shortcuts") else DevicesWithShortcuts
    opened = kind(browser, server)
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
