import platform
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup
from django.test import Client
from django.utils import timezone

from tests.support.laptop import WIFI

STUDENTS_DEVICE = "192.168.1.77"
HOTSPOT = "172.20.10.2"


@pytest.fixture
def check(teachers_client, laptop):
    def read(query=None, **request):
        page = teachers_client.get("/teach/connection/", query, HTTP_HOST="localhost", **request)
        return " ".join(BeautifulSoup(page.text, "html.parser").text.split())

    return read


def visit(path="/check/", sender=STUDENTS_DEVICE, reached=WIFI):
    return Client().get(path, REMOTE_ADDR=sender, SERVER_NAME=reached)


def test_until_a_device_arrives_the_check_gives_the_address_and_every_cause(check):
    page = check()
    assert f"http://{WIFI}:8000/check/" in page
    assert "No student’s device has reached" in page
    for cause in ("guest network", "https://", "firewall in the way", "hotspot", "TCP port 8000"):
        assert cause in page


def test_a_device_that_gets_through_rules_out_the_firewall_and_is_not_named(check):
    assert "Pages get through" in visit().text
    page = check()
    assert "Another device got through just now" in page
    assert "firewall" not in page
    assert STUDENTS_DEVICE not in page


@pytest.mark.parametrize("sender", ["127.0.0.1", "::1", WIFI, "", "not an address"])
def test_this_computer_or_an_unknown_sender_is_not_another_device(check, sender):
    visit(sender=sender)
    assert "No student’s device has reached" in check()


@pytest.mark.parametrize("path", ["/healthz", "/teach/connection/findings/"])
def test_a_monitor_or_the_teachers_phone_is_not_a_students_device(check, path):
    visit(path)
    assert "No student’s device has reached" in check()


def test_a_teacher_reading_on_a_phone_is_not_sent_to_the_firewall(check):
    page = check(REMOTE_ADDR="192.168.1.50")
    assert "The device in your hands gets through" in page
    assert "firewall" not in page


def test_a_visit_from_an_earlier_lesson_is_dated_and_proves_nothing(check, monkeypatch):
    visit()
    later = timezone.now() + timedelta(hours=2)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert "Waiting for a device… The last one opened a page 2 hours ago" in check()


def test_a_success_on_a_hotspot_stops_counting_back_on_the_schools_wifi(check, laptop):
    laptop.networks = {"Wi-Fi": HOTSPOT}
    visit(reached=HOTSPOT)
    assert "Another device got through" in check()
    laptop.networks = {"Wi-Fi": WIFI}
    assert "on a network that this computer has since left" in check()


def test_a_changed_address_is_pointed_out(check, laptop):
    assert "address has changed" not in check()
    laptop.networks = {"Wi-Fi": HOTSPOT}
    page = check()
    assert f"Anything that shows http://{WIFI}:8000 is out of date" in page
    assert f"http://{HOTSPOT}:8000/check/" in page


@pytest.mark.parametrize(
    ("host", "networks", "finding"),
    [
        ("127.0.0.1", {"Wi-Fi": WIFI}, "listens only on this computer"),
        ("0.0.0.0", {"lo": "127.0.0.1"}, "is on no network"),
        (WIFI, {"Wi-Fi": HOTSPOT}, "an address that this computer no longer has"),
    ],
)
def test_when_no_device_could_connect_the_check_says_only_why(
    check, laptop, host, networks, finding
):
    laptop.start(host)
    laptop.networks = networks
    page = check()
    assert finding in page
    assert "/check/" not in page


def test_with_a_vpn_each_address_is_listed_and_can_be_tested(check, laptop):
    laptop.networks = {"School VPN": "10.8.0.6", "Wi-Fi": WIFI}
    page = check()
    assert f"http://{WIFI}:8000/check/" in page
    assert "http://10.8.0.6:8000 School VPN, probably a VPN" in page
    assert "http://10.8.0.6:8000/check/" in check({"site": "http://10.8.0.6:8000"})


def test_a_vpn_with_no_wifi_is_pointed_out(check, laptop):
    laptop.networks = {"utun3": "10.8.0.6"}
    assert "only network (utun3) is probably a VPN" in check()


def test_a_link_cannot_put_another_site_in_the_qr_code(check):
    assert f"http://{WIFI}:8000/check/" in check({"site": "http://elsewhere.example"})


@pytest.mark.parametrize(
    ("system", "advice"),
    [("Windows", "Windows Firewall"), ("Darwin", "System Settings"), ("Linux", "ufw allow 8000")],
)
def test_the_firewall_advice_fits_the_system(check, monkeypatch, system, advice):
    monkeypatch.setattr(platform, "system", lambda: system)
    assert advice in check()


def test_a_hosted_school_is_sent_to_its_web_filter_and_not_to_a_hotspot(check, laptop, settings):
    settings.PUBLIC_URL = "https://games.school.example"
    laptop.start("127.0.0.1")
    page = check()
    assert "https://games.school.example/check/" in page
    assert "web filter" in page
    assert "hotspot" not in page
