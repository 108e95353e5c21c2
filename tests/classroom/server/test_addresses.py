import socket
from types import SimpleNamespace

import psutil
import pytest

from classroom.server import addresses


@pytest.fixture(autouse=True)
def laptop(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "unplugged": "10.0.0.9",
        "no-dhcp": "169.254.3.4",
        "Wi-Fi": "192.168.1.20",
    }
    listed = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    stats = {name: SimpleNamespace(isup=name != "unplugged") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: listed)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(addresses, "listening_on", ("0.0.0.0", 8000))


def test_the_real_network_comes_first_and_dead_interfaces_are_left_out():
    assert addresses.student_urls() == ["http://192.168.1.20:8000", "http://172.17.0.1:8000"]


@pytest.mark.parametrize(
    ("teacher_uses", "students_get"),
    [("localhost:8000", "192.168.1.20:8000"), ("mac.local:8000", "mac.local:8000")],
)
def test_students_are_never_sent_to_localhost(rf, teacher_uses, students_get):
    assert addresses.student_url(rf.get("/", HTTP_HOST=teacher_uses)) == f"http://{students_get}"


def test_a_public_url_goes_before_any_other(rf, settings):
    settings.PUBLIC_URL = "https://games.school.example"
    assert addresses.student_url(rf.get("/")) == "https://games.school.example"
