"""Launches in a real browser that blocks third-party cookies: from Open edX, and from our fake."""

import re

import httpx
import pytest
from playwright.sync_api import expect

from classroom.integrations.lti.actions.platforms import invite
from classroom.models import Teacher
from clients.waiting import wait_until
from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK, PHONE, Devices
from tests.browser.teacher_page import TeacherPage
from tests.support.lti import ADA, RIVERA
from tests.support.lti_platform import REGISTRATION_TOKEN, Platform
from tests.support.open_edx import open_edx

pytestmark = pytest.mark.slow
SETS_PLAIN_COOKIE = """() => {
    document.cookie = "plain=1; SameSite=None; Secure";
    return document.cookie.includes("plain");
}"""
# As in a Safari that has no partitioned cookies.
HIDE_COOKIES_IN_FRAMES = """if (parent !== window)
    Object.defineProperty(document, "cookie", { get: () => "" })"""


def new_page(devices, size):
    page = devices.new_page(size)
    blocking = {
        "enableThirdPartyCookieRestriction": True,
        "disableThirdPartyCookieMetadata": True,
        "disableThirdPartyCookieHeuristics": True,
    }
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCookieControls", blocking)
    return page


def press(place, name, role="button"):
    place.get_by_role(role, name=name).press("Enter")


def in_new_tab(page, place, name, role="button"):
    with page.context.expect_page() as opening:
        press(place, name, role)
    return opening.value


def frame_of(page, url):
    page.goto(url)
    return page.locator("iframe:not([hidden])").content_frame


def problems_of(devices):
    return [each for each in devices.problems if not re.search("another origin|favicon|404", each)]


def register_by_hand(page, edx):
    details = httpx.get(f"{edx}/details/", trust_env=False).json()
    page.goto("/teach/school/platforms/")
    press(page, "Register by hand", "link")
    fields = {
        "The platform’s name": "Open edX",
        "Issuer": edx,
        "Client ID": details["client_id"],
        "Deployment IDs": details["deployment_id"],
        "Authorization URL": details["oidc_callback"],
        "Access token URL": details["token_url"],
        "The platform’s keyset URL": details["keyset_url"],
    }
    for label, value in fields.items():
        page.get_by_label(label, exact=True).fill(value)
    press(page, "Save")
    expect(page.get_by_text("The platform is saved.")).to_be_visible()


def make_class_and_pick(page, edx):
    picker = frame_of(page, f"{edx}/course/0/?pick")
    press(picker, "I am new to Sumsleuth")
    press(picker, "Make a new class")
    tab = in_new_tab(page, picker, "Set one in a new tab")
    assert not picker.locator("body").evaluate(SETS_PLAIN_COOKIE)
    press(tab, "Set an assignment", "link")
    tab.get_by_label("Number of problems").fill("1")
    tab.get_by_label("Title").fill("One sum")
    press(tab, "Set the assignment")
    expect(tab.get_by_role("heading", name="One sum")).to_be_visible()
    tab.close()
    press(picker, "Update the list")
    press(picker, "One sum")
    expect(picker.get_by_text("successfully saved in the LMS")).to_be_visible()


@pytest.mark.peers
def test_open_edx_makes_a_class_picks_an_assignment_and_gets_its_grade(devices, server, tmp_path):
    def seen():
        return httpx.get(f"{edx}/details/", trust_env=False).json()

    with open_edx(server.url, tmp_path) as edx:
        office, laptop = new_page(devices, CHROMEBOOK), new_page(devices, CHROMEBOOK)
        TeacherPage(office).make_account(server.first_account_link)
        register_by_hand(office, edx)
        make_class_and_pick(laptop, edx)
        teacher = in_new_tab(laptop, frame_of(laptop, f"{edx}/course/0/"), "Open Sumsleuth")
        expect(teacher.locator("[data-work]")).to_have_count(105)
        assert seen()["roster_pages"] == 3

        # Ben does not sign out, and Ada comes after him.
        shared = new_page(devices, PHONE)
        for number, name in [(2, "Ben"), (1, "Ada")]:
            tab = in_new_tab(shared, frame_of(shared, f"{edx}/course/{number}/"), "Open Sumsleuth")
            expect(tab.locator("[data-own-name]").first).to_have_text(name)
        press(tab, "I don’t know this one")
        wait_until(
            lambda: server.query("SELECT 1 FROM classroom_assignedwork WHERE answers"), "her answer"
        )

        press(teacher, "See each score", "link")
        press(teacher, "Send the rest now")
        wait_until(
            lambda: server.query("SELECT 1 FROM classroom_sentscore WHERE sent_at"),
            "the worker",
            90,
        )
        assert seen()["grades"] == [["user-1", 1.0]]
        teacher.reload()
        expect(teacher.get_by_role("row", name="Ada Byron")).to_contain_text("Sent")
    devices.problems[:] = problems_of(devices)


@pytest.fixture
def platform():
    fake = Platform()
    yield fake
    fake.stop()


@pytest.fixture
def invitation(site):
    return invite(Teacher.objects.create(username="principal", is_administrator=True), site.url)


def test_a_frame_with_no_cookies_uses_platform_storage_or_else_offers_a_new_tab(
    site, platform, invitation, browser
):
    devices, course = Devices(browser, site), platform.add_course("Math 5", [RIVERA, ADA])
    page = new_page(devices, PHONE)
    page.context.add_init_script(HIDE_COOKIES_IN_FRAMES)

    def launch(who, **more):
        fields = platform.login_request(who, course) | more
        return frame_of(page, platform.page_around(f"{site.url}/lti/login/", fields))

    def lose_cookies(call):
        page.context.clear_cookies()
        call.continue_()

    query = {
        "openid_configuration": f"{platform.url}/configuration",
        "registration_token": REGISTRATION_TOKEN,
    }
    dialog = frame_of(page, platform.page_around(f"{site.url}/lti/register/{invitation}/", query))
    press(dialog, "Register Sumsleuth")
    press(dialog, "Back to the platform")
    expect(page.get_by_role("heading")).to_have_text("org.imsglobal.lti.close")
    platform.tool_keys = httpx.get(f"{site.url}/lti/keys/", trust_env=False).json()

    tab = in_new_tab(page, launch(RIVERA), "Open in a new tab", "link")
    for button in ("I am new to Sumsleuth", "Make a new class"):
        expect(tab.get_by_role("button", name=button)).to_be_visible()
        assert_accessible(tab)
        press(tab, button)
    expect(tab).to_have_url(re.compile("/teach/classes/"))

    page.route("**/authorize?*", lose_cookies)
    with page.expect_request(lambda each: "secret=" in (each.post_data or "")):
        frame = launch(ADA, lti_storage_target="keeper")
    expect(frame.get_by_role("heading")).to_have_text("Hello, Ada!")
    assert problems_of(devices) == []
