import re
import subprocess

import pytest
from playwright.sync_api import expect

from clients.server import MANAGE, environment
from tests.browser.people import CHROMEBOOK, PHONE
from tests.browser.teacher_page import TeacherPage

pytestmark = pytest.mark.slow


def test_a_teacher_copies_an_invitation_and_later_resets_a_forgotten_password(devices):
    page = devices.new_page(CHROMEBOOK)
    TeacherPage(page).make_account(devices.server.first_account_link)
    page.get_by_role("link", name="Account").click()
    page.get_by_role("button", name="Make an invitation link").click()
    link = page.locator("[data-part=link]").inner_text()
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    page.goto(link)
    expect(page.get_by_role("heading", name="Your link works")).to_be_visible()
    # Any text box will do for seeing what was copied.
    page.goto("/teach/login/")
    page.get_by_label("Username").press("ControlOrMeta+v")
    expect(page.get_by_label("Username")).to_have_value(link)

    printed = subprocess.check_output(
        [*MANAGE, "reset_password", "ms.rivera"], env=environment(devices.server.home), text=True
    )
    phone = devices.new_page(PHONE)
    phone.goto(re.search(r"/teach/reset/\S+", printed)[0])
    phone.get_by_label("New password", exact=True).fill("compass and ruler")
    phone.get_by_label("New password again").fill("compass and ruler")
    phone.get_by_role("button", name="Set my password").click()
    expect(phone.get_by_role("heading", name="Your classes")).to_be_visible()
    page.goto("/teach/")
    expect(page.get_by_role("heading", name="Teacher login")).to_be_visible()
