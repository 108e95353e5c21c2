"""A browser that is too old is told so, though it can run none of our modules."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.people import PHONE, Devices

pytestmark = pytest.mark.slow
# What Safari 15.3 and Chrome 99 lack.
AS_IF_OLD = "delete AbortSignal.prototype.throwIfAborted"
NOTICES = {"en": "This browser is too old", "es": "Este navegador es demasiado antiguo"}


def test_only_an_old_browser_is_told_so_in_its_readers_language(site, teacher, browser):
    devices = Devices(browser, site)
    recent = devices.new_page(PHONE)
    recent.goto("/check/")
    expect(recent.get_by_text("This device is ready to play.")).to_be_visible()
    expect(recent.get_by_text(NOTICES["en"])).to_be_hidden()
    recent.add_init_script(AS_IF_OLD)
    recent.reload()
    expect(recent.get_by_text("Live updates (WebSockets) get through.")).to_be_visible()
    expect(recent.get_by_text("This device is ready to play.")).to_be_hidden()

    for language, notice in NOTICES.items():
        old = devices.new_page(PHONE, locale=language)
        old.add_init_script(AS_IF_OLD)
        old.route(
            lambda url: url.endswith(".js") and not url.endswith("/browser-check.js"),
            lambda module: module.fulfill(content_type="text/javascript"),
        )
        for url in ("/", "/teach/", "/check/"):
            old.goto(url)
            expect(old.get_by_role("alert").filter(has_text=notice)).to_be_in_viewport()
        assert_accessible(old)
    assert devices.problems == []
