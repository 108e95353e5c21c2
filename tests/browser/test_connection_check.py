import pytest
from playwright.sync_api import expect

from tests.browser.people import CHROMEBOOK, PHONE, Devices
from tests.browser.teacher_page import TeacherPage
from tests.support.laptop import WIFI
from tests.support.school import logged_in

pytestmark = pytest.mark.slow


@pytest.fixture
def teachers_cookie(site, teacher, settings):
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": logged_in(teacher).cookies[name].value, "url": site.url}


def test_the_check_follows_the_laptop_onto_wifi_and_sees_a_device_arrive(
    laptop, site, teachers_cookie, browser
):
    devices = Devices(browser, site)
    laptop.networks = {}
    check = devices.new_page(CHROMEBOOK)
    check.context.add_cookies([teachers_cookie])
    check.goto("/teach/connection/")
    expect(check.get_by_text("This computer is on no network")).to_be_visible()

    laptop.networks = {"Wi-Fi": WIFI}
    expect(check.get_by_text(f"http://{WIFI}:8000/check/")).to_be_visible()
    expect(check.get_by_text("Waiting for a device")).to_be_visible()

    phone = devices.new_page(PHONE)
    # The server believes a proxy on its own machine, which lets loopback stand in for a phone.
    phone.set_extra_http_headers({"X-Forwarded-For": "192.168.1.77"})
    phone.goto("/check/")
    expect(phone.get_by_text("Live updates (WebSockets) get through")).to_be_visible()
    expect(check.get_by_text("Another device got through")).to_be_visible()
    assert devices.problems == []


def test_the_test_page_says_when_websockets_are_refused(site, browser):
    phone = Devices(browser, site).new_page(PHONE)
    phone.route_web_socket("**/ws/play/", lambda socket: socket.close())
    phone.goto("/check/")
    expect(phone.get_by_text("Live updates (WebSockets) are blocked")).to_be_visible()


def test_the_test_page_gives_up_on_a_websocket_that_opens_and_stays_silent(site, browser):
    phone = Devices(browser, site).new_page(PHONE)
    phone.clock.install()
    phone.route_web_socket("**/ws/play/", lambda socket: None)
    phone.goto("/check/")
    expect(phone.get_by_text("Testing live updates")).to_be_visible()
    phone.clock.fast_forward(10_000)
    expect(phone.get_by_text("Live updates (WebSockets) are blocked")).to_be_visible()


def test_a_server_started_for_one_computer_says_so(devices):
    check = devices.new_page(CHROMEBOOK)
    TeacherPage(check).make_account(devices.server.first_account_link)
    check.goto("/teach/connection/")
    expect(check.get_by_text("Sumsleuth listens only on this computer")).to_be_visible()
