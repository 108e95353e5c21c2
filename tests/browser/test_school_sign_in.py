"""School sign-in in a real browser, against the certified oidc-provider."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.people import CHROMEBOOK, PHONE, Devices
from tests.support.oidc_provider import oidc_provider
from tests.support.provider import CLIENT_ID, CLIENT_SECRET, DOMAIN
from tests.support.school import students_of
from tests.support.sign_in import PASSWORD, with_password

pytestmark = [pytest.mark.slow, pytest.mark.peers]
BUTTON = "Sign in with a school account"


@pytest.fixture
def issuer(site):
    with oidc_provider(f"{site.url}/sign-in/callback/") as address:
        yield address


@pytest.fixture
def cards(session, teacher):
    teacher.is_administrator = True
    with_password(teacher)
    return [each.login_code for each in students_of(session)]


def new_page(devices, size):
    page = devices.new_page(size)
    # The provider's own pages ask for a font from the internet.
    page.context.route(lambda url: urlsplit(url).hostname != "127.0.0.1", lambda each: each.abort())
    return page


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).press("Enter")


def sees(page, heading):
    expect(page.get_by_role("heading", name=heading, exact=True)).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def sign_in_at_provider(page, login):
    page.locator("[name=login]").fill(login)
    page.locator("[name=password]").fill("any")
    press(page, "Sign-in")
    # It asks for consent once for each of its own sessions.
    consent = page.get_by_role("button", name="Continue")
    expect(consent.or_(page.locator(".masthead"))).to_be_visible()
    if consent.is_visible():
        consent.press("Enter")


def set_up(page, issuer):
    page.goto("/teach/school/sign-in/")
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")
    sees(page, "School sign-in")
    press(page, "Another provider", "link")
    sees(page, "School sign-in: Another provider")
    assert_accessible(page)
    page.get_by_label("Issuer", exact=True).fill(issuer)
    page.get_by_label("Client ID").fill(CLIENT_ID)
    page.get_by_label("Client secret").fill(CLIENT_SECRET)
    page.get_by_label("The claim that names the school").fill("hd")
    page.get_by_label("Its value for this school").fill(DOMAIN)
    press(page, "Save")
    sees(page, "School sign-in")
    press(page, "Test it")
    sign_in_at_provider(page, f"rivera@{DOMAIN}")
    sees(page, "The test passed")
    expect(page.get_by_text("asks for the password at every sign-in")).to_be_visible()
    press(page, "Turn it on")
    expect(page.get_by_text("It is on.")).to_be_visible()


def link_and_log_in(page):
    page.goto("/teach/account/")
    press(page, "Link my school account", "link")
    sees(page, "Link your school account")
    page.get_by_label("Type your password").fill(PASSWORD)
    press(page, "Link my school account")
    sign_in_at_provider(page, f"rivera@{DOMAIN}")
    expect(page.get_by_text("Your school account is linked.")).to_be_visible()
    press(page, "Log out")
    sees(page, "Teacher login")
    press(page, BUTTON)
    sign_in_at_provider(page, f"rivera@{DOMAIN}")
    expect(page.get_by_role("heading", name="Your classes")).to_be_visible()


def arrive(page, login):
    page.goto("/")
    press(page, BUTTON)
    sign_in_at_provider(page, login)


def test_a_school_sets_it_up_and_a_teacher_and_two_children_at_one_device_sign_in(
    site, cards, issuer, browser
):
    devices = Devices(browser, site)
    laptop, shared = new_page(devices, CHROMEBOOK), new_page(devices, PHONE)
    set_up(laptop, issuer)
    link_and_log_in(laptop)

    # Nobody signs out, of Sumsleuth or of the provider, and each is still asked who they are.
    for name, card in zip(["Ada", "Ben"], cards, strict=False):
        arrive(shared, f"{name}@{DOMAIN}")
        sees(shared, "One more step")
        shared.get_by_label("type the code from your card").fill(card)
        press(shared, "Let’s play")
        expect(shared.locator("[data-own-name]").first).to_have_text(name)
    arrive(shared, f"Ada@{DOMAIN}")
    sees(shared, "Are you Ada?")
    assert_accessible(shared)
    press(shared, "Yes, that’s me")
    expect(shared.locator("[data-own-name]").first).to_have_text("Ada")
    assert [each for each in devices.problems if "another origin" not in each] == []
